"""Solving the bidding of any game, from `rank_hand` and the pays. See docs/ai.md.

This needs NumPy, so the bot runs it as a child process and never imports it.

All amounts are in multiples of the base. A card is its index in `DECK`, and a bid is its own index.
"""
