"""People and servers, with their settings, logs and progress."""
