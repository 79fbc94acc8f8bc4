"""The pieces that the table, the reveal and the private hand have in common."""

from bot.casino.updates import PublicUpdate
from bot.discord_ui.screens.markup import bold, code, dotted, heading, lines, literal, small
from bot.discord_ui.screens.parts import Button, Row, Tone, custom_id
from bot.locales.dealer_lines import DEALER_NAME, dealer_line
from bot.locales.terms import AI_NAMES, mode_name
from bot.locales.words import Words
from bot.phrases import phrase
from bot.rules.modes import BIDS, MULTIPLIERS, SEATS
from bot.table.terms import Outage, Phase
from bot.table.views import PublicView

_OUTAGES = {
    Outage.RESTART: phrase("I was restarted, so the clock starts again."),
    Outage.GATEWAY: phrase("I lost my connection to Discord, so the clock starts again."),
    Outage.FREEZE: phrase("My computer stalled, so the clock starts again."),
    Outage.DATABASE: phrase("I couldn't save choices for a moment, so the clock starts again."),
}


def table_words(update: PublicUpdate) -> Words:
    readers = (player.person.language for player in update.players.values())
    return Words.shared(update.language, readers)


def plain_names(update: PublicUpdate, words: Words) -> list[str]:
    """A name for each position, as typed. An empty seat has its AI player's."""
    names = [words(name) for name in AI_NAMES[:SEATS]]
    for seat in update.view.seats:
        if seat.person is not None:
            player = update.players[seat.person]
            names[seat.position] = (
                player.name if player.person.discord_id else words("Deleted player")
            )
    return names


def shown_names(update: PublicUpdate, words: Words) -> list[str]:
    """A name for each position, safe to put in a message."""
    people = {seat.position for seat in update.view.seats if seat.person is not None}
    tag = code(words("AI"))
    names = enumerate(_bold_names(update, words))
    return [name if position in people else f"{name} {tag}" for position, name in names]


def terms(view: PublicView, words: Words) -> str:
    return dotted(mode_name(view.mode, words), words("base {base}", base=view.base))


def round_number(round_id: int, words: Words) -> str:
    return words("Round {number}", number=str(round_id))


def title(update: PublicUpdate, words: Words) -> str:
    """The table's heading, and what the dealer is saying."""
    line = dealer_line(update.view, _bold_names(update, words), words)
    says = words("{dealer}: {line}", dealer=words(DEALER_NAME), line=line)
    return lines(heading(terms(update.view, words)), f"> {says}")


def outage_note(view: PublicView, words: Words) -> str | None:
    return view.outage and small(f"⏱️ {words(_OUTAGES[view.outage])}")


def small_print(view: PublicView, names: list[str], words: Words) -> str:
    cut = None
    if view.cut is not None:
        cutter = next((names[seat.position] for seat in view.seats if seat.made_cut), None)
        number = code(view.cut)
        cut = words("Cut at {number}", number=number)
        if cutter:
            cut = words("{name} cut at {number}", name=cutter, number=number)
    return lines(
        small(dotted(round_number(view.id, words), cut)),
        small(words("Commitment {hash}", hash=code(view.commitment))),
        small(words("Seed {seed}", seed=code(view.reveal.seed))) if view.reveal else None,
    )


def bid_row(view: PublicView, words: Words, chosen: int | None = None) -> Row:
    is_spent = view.phase is not Phase.BIDDING or chosen is not None
    return tuple(
        Button(
            f"×{bid}" if bid else words.both("No bid"),
            custom_id("bid", view.id, bid),
            _tone(bid, chosen, is_spent or not bid),
            is_spent,
        )
        for bid in BIDS
    )


def bankers_duty(words: Words) -> str:
    """It goes below the bids, with a harmless button, and the multipliers below those.

    Whether the chat holds a growing message by its top or its bottom, a second tap on a bid then
    lands on no multiplier.
    """
    duty = words(
        "The highest bid is banker and plays all four others, with every win and loss "
        "multiplied by that bid."
    )
    return small(duty)


def called_bid(bid: int, words: Words) -> str:
    return words("bid ×{bid}", bid=bid) if bid else words("No bid")


def multiplier_row(view: PublicView, chosen: int | None = None) -> Row:
    stake = view.base * (view.banker_bid or 1)
    return tuple(
        Button(
            f"×{multiplier} · {stake * multiplier:,}",
            custom_id("multiplier", view.id, multiplier),
            _tone(multiplier, chosen, chosen is not None),
            chosen is not None,
        )
        for multiplier in MULTIPLIERS
    )


def play_again(view: PublicView, words: Words) -> Button:
    return Button(words.both("Play again"), custom_id("again", view.id), Tone.GOOD)


def _bold_names(update: PublicUpdate, words: Words) -> list[str]:
    names = enumerate(plain_names(update, words), 1)
    return [bold(literal(name) or words("Seat {number}", number=seat)) for seat, name in names]


def _tone(value: int, chosen: int | None, is_muted: bool) -> Tone:
    return Tone.GOOD if value == chosen else Tone.PLAIN if is_muted else Tone.MAIN
