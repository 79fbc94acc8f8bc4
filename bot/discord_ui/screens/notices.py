"""Short answers, and the buttons that many answers share."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.casino.coins.cashier import Gift
from bot.casino.tables.seating import TermsUnseen
from bot.discord_ui.screens import table_parts, tournament_parts
from bot.discord_ui.screens.markup import (
    bold,
    code,
    countdown,
    lines,
    literal,
    message_url,
    small,
    with_text_suits,
)
from bot.discord_ui.screens.names import told_apart
from bot.discord_ui.screens.parts import (
    GREEN,
    GREY,
    RED,
    Block,
    Button,
    Link,
    Row,
    Screen,
    Tone,
    custom_id,
    screen,
)
from bot.discord_ui.screens.round_parts import my_cards, offer_match
from bot.errors import Refused
from bot.locales.vocabulary import HAND_NAMES, mode_names
from bot.locales.words import Words
from bot.phrases import phrase
from bot.rules.ruleset import SHIPPED
from bot.structs import replace
from bot.table.policy import TableId
from bot.table.refusals import SingleRoundReason
from bot.tournament.state import TournamentId

# Each follows a refusal whose fact of that name isn't 0.
_ADVICE = {
    "affordable": phrase("The largest base you can afford is {affordable}."),
    "daily": phrase("`/daily` brings {daily} coins."),
    "next_daily": phrase("Your next daily coins are due on {next_daily}."),
    "next_rescue": phrase("Your next rescue is due on {next_rescue}."),
}


def shown_name(name: str, words: Words) -> str:
    """A name may be all invisible marks, which would leave bare markup behind."""
    return literal(name) or words("Unnamed player")


def shown_names(people: Sequence[tuple[str, int | None]], words: Words) -> list[str]:
    """For one list of people, given each name and Discord id."""
    return told_apart(
        [(shown_name(name, words) if id else words("Deleted player"), id) for name, id in people]
    )


def refusal_screen(refusal: Refused, words: Words, owner: int, server_id: int | None) -> Screen:
    offer: tuple[Block, ...] = (
        _rescue(words, owner) if refusal.facts.get("needs_rescue") and server_id else ()
    )
    ways = _ways_to_coins(refusal.facts, words)
    if isinstance(match_id := refusal.facts.get("joining_match"), int):
        ways, rescue = ways_into_match(refusal.facts, match_id, words)
        offer = (rescue,)
    if refusal.facts.get("is_broke") and server_id:
        offer += ((Button(words("Match for points"), custom_id("play-points"), Tone.GOOD),),)
    if isinstance(number := refusal.facts.get("tournament"), int):
        join = tournament_parts.button(words("Join the tournament"), "join", TournamentId(number))
        more = tournament_parts.more_button(TournamentId(number), words)
        offer += ((replace(join, tone=Tone.GOOD), more),)
    facts = {name: _shown(name, value, words) for name, value in refusal.facts.items()}
    if isinstance(refusal, TermsUnseen):
        facts["terms"] = table_parts.full_terms(refusal.table, words)
        offer = ((table_parts.join_button(refusal.table, words, shows_terms=True),),)
    return screen(
        lines(
            with_text_suits(words(refusal.reason.value, **facts)),
            *ways,
        ),
        *offer,
        _way_on(refusal, words),
        accent=GREY,
    )


def ways_into_match(facts: Mapping[str, Any], match_id: int, words: Words) -> tuple[list[str], Row]:
    """For somebody who is short of its stakes. A smaller base is no way in, so it goes unsaid."""
    is_enough = facts.get("needs_rescue") and facts["rescued_balance"] >= facts["needed"]
    rescue = Button(words("Rescue and join"), custom_id("match-rescue", match_id), Tone.GOOD)
    return _ways_to_coins({**facts, "affordable": 0}, words), (rescue,) if is_enough else ()


def _ways_to_coins(facts: Mapping[str, object], words: Words) -> list[str]:
    shown = {name: _shown(name, value, words) for name, value in facts.items()}
    return [words(text, **shown) for name, text in _ADVICE.items() if facts.get(name)]


def gift_screen(gift: Gift, words: Words, owner: int, *, is_rescue: bool) -> Screen:
    when = countdown(gift.next_at)
    if is_rescue:
        news = words("Rescued: +{amount} coins", amount=gift.amount)
        due = words("The next rescue is due {when}.", when=when)
    else:
        news = words("Today's coins: +{amount}", amount=gift.amount)
        due = words("The next are due {when}.", when=when)
    balance = words("Your balance is {balance}.", balance=gift.balance)
    offer: tuple[Block, ...] = _rescue(words, owner) if gift.needs_rescue else ()
    if is_rescue:
        offer = ((Button(words("Play"), custom_id("play"), Tone.MAIN),),)
    else:
        about = words("Today's hands: five decisions, the same for everyone here.")
        offer += (about, (offer_hands(words),))
    return screen(lines(bold(news), balance, due), *offer, accent=GREEN)


def hello_screen(words: Words) -> Screen:
    return screen(
        lines(
            bold(words("Hello! I deal Niu Niu (Bull Bull), a quick card game.")),
            words("Press **Play** for a round, or type `/niuniu rules` to learn it."),
            small(words("Entertainment for adults. Coins have no cash value.")),
        ),
        (Button(words.both("Play"), "play", Tone.MAIN),),
    )


def with_stop_notice(shown: Screen, words: Words) -> Screen:
    notice = words.both("I'm offline for now, and will be back. Nobody will be timed out.")
    return replace(shown, blocks=(bold(f"💤 {notice}"), *shown.blocks), accent=GREY)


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
        case {"next_after": str(text)}:
            policy, number = TableId.parse(text)
            again = custom_id(policy.wording.again_verb, number)
            next_table = Button(words(policy.wording.next_table), again, Tone.GOOD)
            is_late = refusal.reason is SingleRoundReason.NO_ROUND_TO_COME
            return (next_table, offer_match(number, words)) if is_late else (next_table,)
        case {"offers_practice": True}:
            return (offer_practice(words),)
        case {"offers_hands": True}:
            return (offer_hands(words),)
        case {"seat_at": (str(text), int(server), int(channel), int(message))}:
            link = Link(words("Back to the table"), message_url(server, channel, message))
            return my_cards(TableId.parse(text), words), link
    return ()


def offer_practice(words: Words) -> Button:
    return Button(words("Practice"), custom_id("practice"))


def offer_hands(words: Words) -> Button:
    return Button(words("Today's hands"), custom_id("today"), Tone.MAIN)


def tab(label: str, custom_id: str, is_current: bool) -> Button:
    return Button(label, custom_id, Tone.MAIN if is_current else Tone.PLAIN, is_current)


def _rescue(words: Words, owner: int) -> tuple[str, Row]:
    offer = words("Short of a seat? Once a day, the house will top you up.")
    return offer, (Button(words("Rescue"), custom_id("rescue", owner), Tone.GOOD),)


def _shown(name: str, value: Any, words: Words) -> object:
    match name:
        case "modes":
            return mode_names(value, words)
        case "better_hand" | "worse_hand":
            return words(HAND_NAMES[value])
        case "typed_rules" | "typed_hand":
            return literal(value)
        case "rulesets":
            return words.listed(code(key) if key in SHIPPED else literal(key) for key in value)
        case "zones":
            return words.listed(map(code, value))
        case "channels":
            return " ".join(f"<#{channel}>" for channel in value)
        case "until" | "next_daily" | "next_rescue":
            return f"<t:{value}:f> ({countdown(value)})"
    return value
