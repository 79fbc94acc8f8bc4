"""A tournament: who is in, who sits where, and the standings. Its tables are ordinary ones."""
