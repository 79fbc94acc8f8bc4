"""Solving the bidding of any game, from `rank_hand` and the pays. See docs/ai.md.

This needs NumPy, so the bot runs it as a child process and never imports it.

All amounts are in multiples of the base. A card is its index in the deck, and a bid its own index.
"""

import os

# NumPy reads these when it is first imported. Its threads would take the bot's core, and on a busy
# machine they spend many times longer waiting for each other than working.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
