"""What to call each player, also when two go by the same name."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from bot.discord_ui.screens.markup import bold, code, literal, shortened
from bot.locales.vocabulary import AI_NAMES
from bot.locales.words import Words
from bot.store.tables.rounds import Player
from bot.table.scores import Contestant

_FEWEST_DIGITS = 4
_MOST_LISTED = 3


def names_of(whom: Iterable[Contestant], players: Mapping[int, Player], words: Words) -> list[str]:
    """Short enough to share a line of a phone, and all different."""

    def with_id(who: Contestant) -> tuple[str, int | None]:
        if who.person is None:
            return words(AI_NAMES[who.ai_position or 0]), None
        name, id = players[who.person].name, players[who.person].person.discord_id
        return (shortened(name) or words("Unnamed player")) if id else words("Deleted player"), id

    return told_apart([with_id(who) for who in whom])


def marked(name: str, person: int | None, words: Words) -> str:
    """Safe to put in a message, with a mark on an AI player."""
    return bold(literal(name)) + ("" if person else "\N{NO-BREAK SPACE}" + code(words("AI")))


def some(names: Sequence[str], words: Words, most: int = _MOST_LISTED) -> str:
    """A list that stays short: `Ann, Ben, Cai, and 4 more`."""
    if (more := len(names) - most) > 1:
        names = [*names[:most], words("and {count} more", count=more)]
    return words.listed(names)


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
