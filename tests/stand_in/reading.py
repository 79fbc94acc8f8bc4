"""Telling the bot's messages apart, by their buttons' ids, which outlast any rewording."""

import re
from itertools import chain

from tests.stand_in import wording
from tests.stand_in.models import LOADING, Interaction, Message

CHOICES = ("bid", "multiplier")
_AT_A_SEAT = {*CHOICES, "deal", "leave", "cards"}
_OF_A_ROUND = {*_AT_A_SEAT, "join", "again", "details"}
_OF_A_MATCH = {"match-join", "match-leave", "match-cards", "next", "resume", "rematch"}
_UNDER_MORE = {"more-leave", "match-more-leave"}
_COMMANDS = {"niuniu start", "niuniu match"}
_ASKING_TO_PLAY = {*_OF_A_ROUND, *_OF_A_MATCH, *_UNDER_MORE, *_COMMANDS} - {"details"}
_BLANK_PICTURE = "blank.png"
_CARD = re.compile(r"(10|[2-9AJQK])\s?([♠♥♦♣])")


def round_of(message: Message) -> int | None:
    """None for what is no round's table, hand or result, such as a last call."""
    if message.content and not any(map(message.offers, (*CHOICES, "again"))):
        return None
    # A result may also lead to the next round's lobby, so its own buttons come first.
    ending = message.offers("details") + message.offers("again")
    for control in chain(ending, reversed(message.controls_ever)):
        verb, _, arguments = control.partition(":")
        if verb in _OF_A_ROUND:
            return int(arguments.partition(":")[0])
    return None


def is_last_call(message: Message) -> bool:
    """A hand that should notify is posted as plain content too, but it offers a choice."""
    return bool(message.content) and not choices_in(message)


def match_of(message: Message) -> int | None:
    """A hand names no match until its first result."""
    for control in () if is_last_call(message) else message.controls_ever:
        verb, _, arguments = control.partition(":")
        if verb in _OF_A_MATCH:
            return int(arguments.partition(":")[0])
    return None


def number_in_match(message: Message) -> int:
    """0 if it shows no round of a match."""
    found = re.search(wording.ROUND_OF_A_MATCH, message.text)
    return int(found[1]) if found else 0


def round_on_buttons(message: Message) -> int | None:
    """For a match's messages, whose earlier buttons may be of an earlier round."""
    ids = (button.get("custom_id", "").split(":") for button in message.buttons)
    return next((int(id[1]) for id in ids if id[0] in (*CHOICES, "details")), None)


def shows_final_scores(message: Message) -> bool:
    return bool(message.offers("rematch"))


def choices_in(message: Message) -> list[str]:
    return [control for verb in CHOICES for control in message.offers(verb)]


def shows_bets_down(message: Message) -> bool:
    """A settled round whose last card is held back. It has no buttons to be known by."""
    return not message.controls and bool(re.search(wording.HELD_CARD, message.text))


def has_ended(message: Message) -> bool:
    return bool(message.offers("again") or message.offers("details"))


def had_choices(message: Message) -> bool:
    starts = tuple(f"{verb}:{round_of(message)}:" for verb in CHOICES)
    return any(control.startswith(starts) for control in message.controls_ever)


def is_revealed(message: Message) -> bool:
    """A table that closed undealt has ended too, but is not revealed."""
    return has_ended(message) and bool(
        message.offers("details") or message.picture_urls or had_choices(message)
    )


def is_closed(lobby: Message) -> bool:
    return lobby.is_deleted or (has_ended(lobby) and not is_revealed(lobby))


def is_refusal(message: Message, through: Interaction | None) -> bool:
    """A new private message that answers a move, and is neither a seat, a hand nor a result."""
    if not (through and through.verb in _ASKING_TO_PLAY and message.is_private):
        return False
    if message.id == through.clicked_id or message.content or message.flags & LOADING:
        return False
    verbs = {control.partition(":")[0] for control in message.controls_ever}
    is_at_a_seat = verbs & _AT_A_SEAT or "match-leave" in verbs
    is_of_a_round = message.picture_urls or shows_bets_down(message) or is_revealed(message)
    return not (is_at_a_seat or is_of_a_round)


def has_picture(message: Message) -> bool:
    """The blank with which older releases hold a picture's place is none."""
    attached = (each.url for each in message.attachments if each.dimensions)
    return any(_BLANK_PICTURE not in url for url in chain(message.picture_urls, attached))


def all_words(message: Message) -> str:
    """A reveal and a score card give their names and hands only in the picture."""
    return f"{message.text}\n{message.alt_text}"


def names(table: Message, name: str) -> bool:
    return name in all_words(table)


def shows_in_a_seat(table: Message, name: str) -> bool:
    """Whoever is coming to a match, or sitting out, is named only in small print."""
    lines = all_words(table).splitlines()
    return any(name in line for line in lines if not line.startswith("-#"))


def shows_as_banker(table: Message, name: str) -> bool:
    return wording.BANKER.format(name=name) in table.text


def shows_as_undecided(table: Message, name: str) -> bool:
    """Once the bids are in, a large table names only the first few."""
    return any(name in awaited for awaited in re.findall(wording.UNDECIDED, table.text))


def cards_in(hand: Message) -> str | None:
    """The cards that a private hand shows before the reveal, as in `K♠ 10♥`."""
    is_settled = has_ended(hand) or shows_bets_down(hand)
    rows = () if is_settled else map(_CARD.findall, hand.text.splitlines())
    cards = next((row for row in rows if len(row) > 1), None)
    return " ".join(map("".join, cards)) if cards else None


def deadline_in(message: Message) -> int:
    found = re.search(r"<t:(\d+):R>", message.text)
    assert found, message
    return int(found[1])
