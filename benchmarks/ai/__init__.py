"""Trying to win from the AI players, on real deals. See docs/ai.md.

All amounts are in multiples of the base. A card is its index in the deck, and a bid its own index.
"""

import bot.ai.solver  # noqa: F401 (before NumPy, to keep that to one core)
