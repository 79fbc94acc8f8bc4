"""Short answers, and the buttons that many answers share."""

from bot.casino.cashier import Gift
from bot.discord_ui.screens.markup import bold, countdown, lines, literal, message_url
from bot.discord_ui.screens.parts import (
    GREEN,
    GREY,
    RED,
    Button,
    Link,
    Row,
    Screen,
    Tone,
    custom_id,
    screen,
)
from bot.discord_ui.screens.round_parts import my_cards
from bot.errors import Refused
from bot.locales.words import Words


def shown_name(name: str, words: Words) -> str:
    """A name may be all invisible marks, which would leave bare markup behind."""
    return literal(name) or words("Unnamed player")


def refusal_screen(refusal: Refused, words: Words, owner: int, server_id: int | None) -> Screen:
    offer = _rescue(words, owner) if refusal.facts.get("needs_rescue") and server_id else ()
    facts = {name: _shown(name, value) for name, value in refusal.facts.items()}
    return screen(
        words(refusal.reason.value, **facts), *offer, _way_on(refusal, words), accent=GREY
    )


def gift_screen(gift: Gift, words: Words, owner: int, *, is_rescue: bool) -> Screen:
    when = countdown(gift.next_at)
    if is_rescue:
        news = words("Rescued: +{amount} coins", amount=gift.amount)
        due = words("The next rescue is due {when}.", when=when)
    else:
        news = words("Today's coins: +{amount}", amount=gift.amount)
        due = words("The next are due {when}.", when=when)
    balance = words("Your balance is {balance}.", balance=gift.balance)
    offer = _rescue(words, owner) if gift.needs_rescue else ()
    return screen(lines(bold(news), balance, due), *offer, accent=GREEN)


def confirmation(question: str, label: str, yes: str, owner: int, words: Words) -> Screen:
    cancel = Button(words("Cancel"), custom_id("cancel", owner))
    return screen(question, (cancel, Button(label, yes, Tone.GRAVE)), accent=RED)


def pager(prefix: str, page: int, has_more: bool, words: Words) -> Row:
    """Each button's id is the prefix, with its page as the last argument."""
    if not page and not has_more:
        return ()
    return (
        Button(words("Previous"), custom_id(prefix, page - 1), is_disabled=not page),
        Button(words("Next"), custom_id(prefix, page + 1), is_disabled=not has_more),
    )


def _way_on(refusal: Refused, words: Words) -> Row:
    match refusal.facts:
        case {"next_after": int(round_id)}:
            return (Button(words("Next table"), custom_id("again", round_id), Tone.GOOD),)
        case {"round": int(round_id), "seat_at": (int(server), int(channel), int(message))}:
            link = Link(words("Back to the table"), message_url(server, channel, message))
            return my_cards(round_id, words), link
    return ()


def _rescue(words: Words, owner: int) -> tuple[str, Row]:
    offer = words("Short of a seat? Once a day, the house will top you up.")
    return offer, (Button(words("Rescue"), custom_id("rescue", owner), Tone.GOOD),)


def _shown(name: str, value: int | str | tuple[int, ...]) -> int | str:
    if isinstance(value, tuple):
        return " ".join(f"<#{channel}>" for channel in value)
    forms = {"channel": "<#{}>", "until": "<t:{0}:f> (<t:{0}:R>)", "round": "{}"}
    return forms[name].format(value) if name in forms else value


def tab(label: str, custom_id: str, is_current: bool) -> Button:
    return Button(label, custom_id, Tone.MAIN if is_current else Tone.PLAIN, is_current)
