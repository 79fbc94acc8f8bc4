"""The real bot, as its own process, under load from players on a stand-in for Discord."""
