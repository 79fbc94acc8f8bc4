"""The game on paper: cards, hands, payouts and the deal. No I/O, no clock, no randomness."""
