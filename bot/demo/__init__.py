"""The real bot inside SimCord, a simulator of Discord."""
