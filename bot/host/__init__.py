"""What the `niuniu` command does for a host."""
