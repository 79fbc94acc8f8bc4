"""Telling apart people who go by the same name."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_FEWEST_DIGITS = 4


def told_apart(people: Sequence[tuple[str, int | None]]) -> list[str]:
    """Given each plain name and Discord id, namesakes get the end of their id: `Alex (4821)`.

    So a person has the same tag on every list. An AI or deleted player has no id, and gets none.
    """
    names = []
    for name, discord_id in people:
        look = _visible(name)
        others = [str(id) for other, id in people if id != discord_id and _visible(other) == look]
        if discord_id and others:
            digits = _FEWEST_DIGITS
            while any(other[-digits:] == str(discord_id)[-digits:] for other in others):
                digits += 1
            name = f"{name} ({str(discord_id)[-digits:]})"
        names.append(name)
    return names


@lru_cache(maxsize=4096)
def _visible(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in letters if letter.isprintable() and not letter.isspace())
