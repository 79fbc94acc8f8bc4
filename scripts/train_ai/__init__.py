"""Solving for the AI's policy, and training a challenger to beat it. See docs/ai.md.

All amounts are in multiples of the base. A card is its index in `DECK`, and a bid is its own index.
"""
