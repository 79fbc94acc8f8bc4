"""The pieces that the table, the reveal and the private hand have in common."""

from bot.casino.updates import PublicUpdate
from bot.discord_ui.screens.markup import (
    bold,
    code,
    countdown,
    dotted,
    lines,
    literal,
    shortened,
    small,
)
from bot.discord_ui.screens.names import told_apart
from bot.discord_ui.screens.parts import Button, Row, Tone, custom_id
from bot.locales.dealer_lines import DEALER_NAME, dealer_line
from bot.locales.terms import AI_NAMES, mode_name, unbroken
from bot.locales.words import Words
from bot.phrases import phrase
from bot.rules.modes import BIDS, MULTIPLIERS
from bot.table.terms import SEATING_SECONDS, Outage, Phase
from bot.table.views import PublicView

# Half a SHA-256 is enough to hold a host to, and fits one line of a phone.
SHOWN_COMMITMENT_DIGITS = 32
_OUTAGES = {
    Outage.RESTART: phrase("I was restarted, so the clock starts again."),
    Outage.GATEWAY: phrase("I lost my connection to Discord, so the clock starts again."),
    Outage.FREEZE: phrase("My computer stalled, so the clock starts again."),
    Outage.DATABASE: phrase("I couldn't save choices for a moment, so the clock starts again."),
}


def table_words(update: PublicUpdate) -> Words:
    if update.second_language:
        return Words(update.language, update.second_language)
    return Words.shared(update.language, (each.person.language for each in update.players.values()))


def plain_names(update: PublicUpdate, words: Words) -> dict[int, str]:
    """By position, short enough to share a line of a phone, and all different."""
    people: list[tuple[str, int | None]] = []
    for seat in update.view.seats:
        if seat.person is None:
            people.append((words(AI_NAMES[seat.position]), None))
        elif discord_id := (player := update.players[seat.person]).person.discord_id:
            unnamed = words("Seat {number}", number=seat.position + 1)
            people.append((shortened(player.name) or unnamed, discord_id))
        else:
            people.append((words("Deleted player"), None))
    positions = (seat.position for seat in update.view.seats)
    return dict(zip(positions, told_apart(people), strict=True))


def shown_names(update: PublicUpdate, words: Words) -> dict[int, str]:
    """By position, safe to put in a message."""
    names = {position: bold(literal(name)) for position, name in plain_names(update, words).items()}
    for seat in update.view.seats:
        if seat.person is None:
            names[seat.position] += "\N{NO-BREAK SPACE}" + code(words("AI"))
    return names


def opener_name(lobby: PublicUpdate) -> str:
    return shown_names(lobby, Words())[lobby.view.may_deal or 0]


def terms(view: PublicView, words: Words) -> str:
    return dotted(mode_name(view.mode, words), words("base {base}", base=view.base))


def round_number(round_id: int, words: Words) -> str:
    return words("Round {number}", number=str(round_id))


def dealer_says(update: PublicUpdate, words: Words) -> str:
    names = {n: bold(literal(name)) for n, name in plain_names(update, words).items()}
    line = dealer_line(update.view, update.sequence, names, words)
    return "> " + words("{dealer}: {line}", dealer=words(DEALER_NAME), line=line)


def prompt(view: PublicView, words: Words) -> str:
    """With the time in words, as a countdown may not tick on a phone."""
    is_bidding = view.phase is Phase.BIDDING
    choice = words.both("Bid for banker") if is_bidding else words.both("Your multiplier")
    return dotted(bold(choice), words("{seconds} s", seconds=view.timers.seconds_for(view.phase)))


def deals_within(view: PublicView, words: Words) -> str:
    # A late join adds to a short clock.
    seconds = max(view.timers.lobby_seconds, SEATING_SECONDS if len(view.seats) > 1 else 0)
    return words("Deals within {seconds} seconds.", seconds=seconds)


def closing(view: PublicView, words: Words) -> str | None:
    return None if view.reveal else words("closes {when}", when=countdown(view.deadline))


def outage_note(view: PublicView, words: Words) -> str | None:
    return view.outage and small(f"⏱️ {words(_OUTAGES[view.outage])}")


def small_print(view: PublicView, words: Words) -> str:
    cut = None if view.cut is None else unbroken(words("Cut at {number}", number=code(view.cut)))
    commitment = code(view.commitment[:SHOWN_COMMITMENT_DIGITS])
    about = dotted(round_number(view.id, words), closing(view, words), cut)
    return lines(small(about), small(commitment))


def bid_row(view: PublicView, words: Words, chosen: int | None = None) -> Row:
    return tuple(
        Button(
            f"×{bid}" if bid else words.both("No bid"),
            custom_id("bid", view.id, bid),
            _tone(bid, chosen) if bid or chosen is not None else Tone.PLAIN,
            chosen is not None,
        )
        for bid in BIDS
    )


def multiplier_row(view: PublicView, chosen: int | None = None) -> Row:
    stake = view.base * (view.banker_bid or 1)
    return tuple(
        Button(
            f"×{multiplier} · {stake * multiplier:,}",
            custom_id("multiplier", view.id, multiplier),
            _tone(multiplier, chosen),
            chosen is not None,
        )
        for multiplier in MULTIPLIERS
    )


def banker_line(view: PublicView, names: dict[int, str], words: Words) -> str:
    by_lot = words("by lot") if view.lots_were_drawn else None
    return dotted(f"👑 {names[view.banker or 0]} ×{view.banker_bid}", by_lot)


def after_the_reveal(view: PublicView, words: Words) -> Row:
    again = Button(words.both("Play again"), custom_id("again", view.id), Tone.GOOD)
    return again, Button(words.both("Details"), custom_id("details", view.id))


def my_cards(round_id: int, words: Words) -> Button:
    return Button(words.both("My cards"), custom_id("cards", round_id), Tone.GOOD)


def _tone(value: int, chosen: int | None) -> Tone:
    return Tone.GOOD if value == chosen else Tone.MAIN if chosen is None else Tone.PLAIN
