"""A table as a pure state machine: who sits, when the next round comes, and who has won."""
