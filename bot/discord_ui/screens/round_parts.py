"""The pieces that the table, the reveal and the private hand have in common."""

from bot.casino.tables.updates import PublicRound, PublicTable
from bot.discord_ui.screens.house_rules import game_name
from bot.discord_ui.screens.markup import bold, code, dotted, lines, literal, small
from bot.discord_ui.screens.names import marked, names_of
from bot.discord_ui.screens.parts import Button, Row, Screen, Tone, custom_id
from bot.locales.dealer_lines import DEALER_NAME, dealer_line
from bot.locales.vocabulary import unbroken
from bot.locales.words import Words
from bot.phrases import phrase
from bot.round.phases import Outage, Phase
from bot.round.views import PublicView, SeatView
from bot.rules.modes import BIDS, MULTIPLIERS, Stakes
from bot.table.policy import TableId
from bot.table.scores import Contestant

# Half a SHA-256 is enough to hold a host to, and fits one line of a phone.
SHOWN_COMMITMENT_DIGITS = 32
_PROMPTS = {
    Phase.BIDDING: phrase("Bid for banker"),
    Phase.MULTIPLYING: phrase("Multiplier"),
    Phase.SHOWING: phrase("Show your hand"),
}
_OUTAGES = {
    Outage.REQUESTS: phrase("Your cards didn't get through to Discord, so the clock starts again."),
    Outage.SOLVING: phrase("The AI players are learning these rules. The clock waits for them."),
    Outage.SOLVER_FAILED: phrase("The AI players couldn't learn these rules. My host can see why."),
    Outage.SOLVER_TOO_SLOW: phrase("The AI players took over a minute to learn these rules."),
    Outage.RESTART: phrase("I was restarted, so the clock starts again."),
    Outage.GATEWAY: phrase("I lost my connection to Discord, so the clock starts again."),
    Outage.FREEZE: phrase("My computer stalled, so the clock starts again."),
    Outage.DATABASE: phrase("I couldn't save choices for a moment, so the clock starts again."),
}


def table_words(update: PublicTable | PublicRound) -> Words:
    venue = update.venue
    if venue.second_language:
        return Words(venue.language, venue.second_language)
    return Words.shared(venue.language, (each.person.language for each in update.players.values()))


def plain_names(update: PublicRound, words: Words) -> list[str]:
    seated = (Contestant.in_seat(seat.person, seat.position) for seat in update.view.seats)
    return names_of(seated, update.players, words)


def shown_names(update: PublicRound, words: Words) -> dict[int, str]:
    names = plain_names(update, words)
    return {s.position: marked(names[s.position], s.person, words) for s in update.view.seats}


def terms(view: PublicView, words: Words, is_brief: bool = False) -> str:
    base = phrase("base {base} points") if view.stakes is Stakes.POINTS else phrase("base {base}")
    return dotted(game_name(view.mode, view.house, words, is_brief), words(base, base=view.base))


def round_name(view: PublicView, words: Words) -> str:
    table = TableId.of_round(view.id, view.in_match)
    return words(table.policy.wording.round_name, number=view.number, table=str(table.number))


def round_number(round_id: int, words: Words) -> str:
    return words("Round {number}", number=str(round_id))


def dealer_says(update: PublicRound, words: Words) -> str:
    names = {n: bold(literal(name)) for n, name in enumerate(plain_names(update, words))}
    return quote_dealer(dealer_line(update.view, update.venue.sequence, names, words), words)


def quote_dealer(line: str, words: Words) -> str:
    return "> " + words("{dealer}: {line}", dealer=words(DEALER_NAME), line=line)


def prompt(view: PublicView, words: Words) -> str:
    return words.both(_PROMPTS[view.phase])


def outage_note(outage: Outage | None, words: Words) -> str | None:
    """A stop has a notice of its own, which delivery adds."""
    return small(f"⏱️ {words(_OUTAGES[outage])}") if outage in _OUTAGES else None


def proof_lines(about: str, cut: int | None, commitment: str, words: Words) -> str:
    cut_at = None if cut is None else unbroken(words("Cut at {number}", number=code(cut)))
    return lines(small(dotted(about, cut_at)), small(code(commitment[:SHOWN_COMMITMENT_DIGITS])))


def choices(view: PublicView, words: Words, own: SeatView | None = None) -> Row:
    """On somebody's own message, they show the stakes and what was chosen."""
    is_done, offers = bool(own and not own.seat.is_undecided), pushes_on_offer(view, own)
    if view.phase is Phase.SHOWING:
        return (Button(words.both("Show"), custom_id("show", view.id), Tone.MAIN, is_done),)
    if view.phase is Phase.BIDDING:
        verb, chosen = "bid", own and own.bid
        labels = {bid: f"×{bid}" if bid else words.both("No bid") for bid in BIDS}
    else:
        verb, chosen = "multiplier", own and own.multiplier
        stake = view.base * (view.banker_bid or 1)
        # Five buttons with their stakes would take three rows of a phone.
        labels = {
            each: f"×{each} · {stake * each:,}" if own and not offers else f"×{each}"
            for each in MULTIPLIERS
        }

    def tone(value: int) -> Tone:
        return Tone.GOOD if value == chosen else Tone.MAIN if value and not is_done else Tone.PLAIN

    buttons = tuple(
        Button(label, custom_id(verb, view.id, value), tone(value), is_done)
        for value, label in labels.items()
    )
    if not offers:
        return buttons
    # The table's one button serves everybody, so it names an offer only if they all have the same.
    offer = max(offers)
    label = words.both("Push") + f" ×{offer}" * (len(offers) == 1)
    label = dotted(label, f"{stake * offer:,}" if own else None)
    return *buttons, Button(label, custom_id("push", view.id), tone(offer), is_done)


def pushes_on_offer(view: PublicView, own: SeatView | None = None) -> set[int]:
    """Those that a message has a button for."""
    readers = [own.position] if own else [seat.position for seat in view.seats if seat.person]
    offers = {offer for position, offer in view.pushes.items() if position in readers}
    return offers if view.phase is Phase.MULTIPLYING else set()


def push_name(multiplier: int | None, words: Words) -> str:
    return words("push ×{multiplier}", multiplier=multiplier)


def play_on(table: TableId, words: Words) -> Row:
    again = Button(words.both("Play again"), custom_id("again", table.number), Tone.GOOD)
    # A table that keeps score plays on by itself.
    return () if table.policy.keeps_score else (again, offer_match(table.number, words))


def details_button(view: PublicView, words: Words) -> Button:
    return Button(words.both("Details"), custom_id("details", view.id))


def offer_match(round_id: int, words: Words) -> Button:
    return Button(words.both("Match"), custom_id("match-after", round_id))


def my_cards(table: TableId, words: Words) -> Button:
    return Button(words.both("My cards"), table_verb("cards", table), Tone.GOOD)


def table_verb(verb: str, table: TableId) -> str:
    """The id of a button that every kind of table has."""
    return custom_id(table.policy.wording.verb_prefix + verb, table.number)


def back_button(words: Words) -> Button:
    """It closes a private answer, which leaves them where they were."""
    return Button(words("Back to the game"), "back", Tone.GOOD)


def has_choices_of(round_id: int, shown: Screen) -> bool:
    """Whether it has buttons to bid or multiply in that round."""
    starts = tuple(custom_id(verb, round_id) + ":" for verb in ("bid", "multiplier"))
    controls = (each for block in shown.blocks if isinstance(block, tuple) for each in block)
    return any(isinstance(each, Button) and each.custom_id.startswith(starts) for each in controls)
