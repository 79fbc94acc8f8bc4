"""What pictures would have said, for a host who has switched them off."""

from itertools import groupby

from bot.discord_ui.screens.markup import bold, dotted, lines, literal, rank_mark, small
from bot.discord_ui.screens.names import marked
from bot.discord_ui.screens.parts import Picture, Screen
from bot.discord_ui.screens.reveal import centre_last, seat_result
from bot.locales.vocabulary import signed
from bot.pictures.subjects import Chart, FinalScores, RevealedHands, Subject
from bot.structs import replace

_MOST_LEADERS = 5


def without_pictures(screen: Screen) -> Screen:
    if (picture := screen.picture) is None:
        return screen
    return screen.replacing_picture(lines(picture.in_words, _only_drawn(picture.subject)))


def for_a_dm(picture: Picture) -> Picture:
    """The table's picture, for a reader who doesn't have the table's text beside it."""
    match picture.subject:
        case RevealedHands(view, names, words) if view.reveal:
            seats = centre_last(view.reveal.outcome)
            rows = [
                seat_result(view, n, marked(names[n], view.seats[n].person, words), words)
                for n in seats
            ]
        case FinalScores(card, names, _, words):
            rows = [
                f"{rank_mark(rank)} {marked(name, who.person, words)} {signed(total)}"
                for (rank, who, total), name in zip(card.ranking, names, strict=True)
            ]
            rows.append(picture.in_words)
        case _:
            return picture
    return replace(picture, in_words=lines(*rows))


def _only_drawn(subject: Subject) -> str | None:
    match subject:
        case RevealedHands(view, names, words) if view.banker is not None:
            banker = bold(literal(names[view.banker]))
            return small(dotted(f"👑 {banker}", words("banker at ×{bid}", bid=view.banker_bid)))
        case Chart(balances, words):
            facts = {"low": min(balances), "high": max(balances)}
            return words("Lowest balance: **{low}** · highest: **{high}**", **facts)
        case FinalScores():
            return small(_leaders(subject))
    return None


def _leaders(scores: FinalScores) -> str:
    """The latest changes of the lead, in place of the chart of running totals."""
    after_each = list(zip(*scores.card.running_totals, strict=True))
    leader_after = {
        number: totals.index(max(totals))
        for number, totals in enumerate(after_each)
        if totals.count(max(totals)) == 1
    }
    words = scores.words
    spells = [
        words("{name} in round {number}", name=literal(scores.names[place]), number=next(numbers))
        for place, numbers in groupby(leader_after, leader_after.__getitem__)
    ]
    shown = ["…", *spells[-_MOST_LEADERS:]] if len(spells) > _MOST_LEADERS else spells
    return words("Took the lead: {names}", names=words.listed(shown)) if shown else ""
