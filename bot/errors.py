"""How a command fails: in Discord, and in the host's terminal."""

from enum import Enum


class Refused(Exception):
    """Nothing was changed. The reason's value is its wording, and `facts` fill that in."""

    def __init__(self, reason: Enum, **facts: int | str | tuple[int, ...]) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.facts = facts


class HostError(Exception):
    """A line or two for the host: what went wrong, and what to do. Never a secret."""


class TokenRejected(HostError):
    """In a terminal, the host can be asked for another."""
