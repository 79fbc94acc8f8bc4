"""How a command fails."""


class HostError(Exception):
    """A line or two for the host: what went wrong, and what to do. Never a secret."""


class TokenRejected(HostError):
    """In a terminal, the host can be asked for another."""
