"""The seeds of a match. Each round's seed is the next one's commitment, so a reveal fixes the next
deal without giving it away."""

from hashlib import sha256

LENGTH = 50
"""Whatever the options, so that changing them in the lobby can't change the commitment."""


def seed_of_round(last_seed: bytes, number: int, length: int = LENGTH) -> bytes:
    """The first round is number 1. Number 0 gives the lobby's commitment."""
    return hashed(last_seed, length - number)


def are_linked(seed: bytes, other: bytes) -> bool:
    """Whether two seeds can be of one match."""
    pairs = (seed, other), (other, seed)
    return any(hashed(later, n) == earlier for n in range(LENGTH) for later, earlier in pairs)


def hashed(seed: bytes, times: int) -> bytes:
    for _ in range(times):
        seed = sha256(seed).digest()
    return seed
