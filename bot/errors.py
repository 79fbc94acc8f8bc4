"""The one way in which a command fails."""


class HostError(Exception):
    """A line or two for the host: what went wrong, and what to do. Never a secret."""
