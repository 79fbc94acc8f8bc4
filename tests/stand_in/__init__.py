"""A stand-in for Discord on 127.0.0.1, for the process tests and the benchmarks.

Start at `server.py`. It follows Discord's documentation, and was never compared with Discord.
Nothing is imported here, as the bot's own process loads `redirect.py` and has its memory measured.
"""
