"""Niu Niu for Discord.

Every module in this package is private. The public interface is the `niuniu` command, its
settings and printed records, and the commands and buttons in Discord.
"""

__all__: list[str] = []
