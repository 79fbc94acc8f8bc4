"""Print one game's plan: `python -m bot.ai.solver HAND_SIZE SEATS RULES [push]`."""

import os
import sys

if __name__ == "__main__":
    # Before the slow imports, so that on a single core the bot still comes first. Any lower,
    # and a busy bot would starve the solver while a table waits for it.
    if sys.platform != "win32":
        os.nice(5)

    from bot.ai.plan import Game
    from bot.ai.solver.equilibrium import make_plan
    from bot.rules.ruleset import from_text

    hand_size, seats, rules, *push = sys.argv[1:]
    plan = make_plan(Game(from_text(rules), int(hand_size), int(seats), bool(push)))
    sys.stdout.buffer.write(plan.to_bytes())
