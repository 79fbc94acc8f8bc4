"""Telling apart people who go by the same name."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

_FEWEST_DIGITS = 4


def told_apart(people: Sequence[tuple[str, int | None]]) -> list[str]:
    """Given each plain name and Discord id, namesakes get the end of their id: `Alex (4821)`.

    So a person has the same tag on every list. An AI or deleted player has no id, and gets none.
    """
    ids_by_look = defaultdict(list)
    for name, discord_id in people:
        ids_by_look[_visible(name)].append(discord_id)
    if len(ids_by_look) == len(people):
        return [name for name, _ in people]
    names = []
    for name, discord_id in people:
        others = [str(id) for id in ids_by_look[_visible(name)] if id != discord_id]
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
