"""Daily coins, the rescue and the leaderboards."""
