"""Runs `niuniu` with discord.py pointed at the stand-in, whose port is the one argument."""

import sys

# The bot's own child processes import this file too, and must not load all that.
if __name__ == "__main__":
    from bot.cli import main
    from tests.stand_in.redirect import point_at

    point_at(int(sys.argv.pop()))
    main()
