"""One round as a pure state machine, and the views of it that may be shown."""
