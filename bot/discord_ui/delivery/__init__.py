"""Keeping each round's messages up to date on a display that may fail."""
