"""Wallets, the journal and the leaderboards."""
