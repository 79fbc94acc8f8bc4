"""The score card, which stays in the channel when a match is over."""

from itertools import groupby

from bot.casino.tables.updates import PublicTable
from bot.discord_ui.screens import round_parts, table_parts
from bot.discord_ui.screens.house_rules import rules_name
from bot.discord_ui.screens.markup import code, dotted, heading, lines, rank_mark, small
from bot.discord_ui.screens.parts import Button, Picture, Screen, custom_id, screen
from bot.discord_ui.screens.table_parts import Names
from bot.discord_ui.screens.verdicts import right_of
from bot.locales.vocabulary import HAND_NAMES, mode_name, signed, unbroken
from bot.locales.words import Words
from bot.phrases import phrase
from bot.pictures.sizes import listed_count
from bot.pictures.subjects import FinalScores
from bot.review.summaries import Honours
from bot.rules.modes import BANKER
from bot.table.options import Ending
from bot.table.scores import ScoreCard

_MOST_NAMED, _MOST_LEADERS = 2, 5
_EARLY_ENDINGS = {
    Ending.OPENER: phrase("The opener ended it after round {number} of {rounds}."),
    Ending.TOO_FEW: phrase("Too few were left after round {number} of {rounds}."),
    Ending.ADMIN: phrase("An admin ended it after round {number} of {rounds}."),
    Ending.SEASON: phrase("The season ended after round {number} of {rounds}."),
    Ending.SETTINGS: phrase("A change of settings ended it after round {number} of {rounds}."),
    Ending.SOLVER: phrase("The AI players lost these rules after round {number} of {rounds}."),
    Ending.UNSEEN: phrase("I couldn't show anyone their cards after round {number} of {rounds}."),
    Ending.OUTAGE: phrase("Nobody resumed it after round {number} of {rounds}."),
}


def score_card_screen(table: PublicTable, words: Words) -> Screen:
    card, state, names = table.score_card, table.state, table_parts.shown_names(table, words)
    assert card
    early, number = None, state.id.number
    if state.ending in _EARLY_ENDINGS:
        facts = {"number": state.rounds_dealt, "rounds": state.options.rounds}
        early = words(_EARLY_ENDINGS[state.ending], **facts)
    return screen(
        _picture(table, card, words),
        table.honours and _honours(table.honours, names, words),
        small(dotted(table_parts.title(state.id, words), early)),
        (
            table_parts.review_button(number, words),
            Button(words.both("Details"), custom_id("match-details", number)),
            # Last, as it calls everybody, and a late tap on Next must not land on it.
            table_parts.rematch_button(number, words),
        ),
    )


def match_details_screen(table: PublicTable, words: Words) -> Screen:
    state = table.state
    assert table.score_card
    proof = round_parts.proof_lines(
        table_parts.title(state.id, words), state.cut, state.commitment, words
    )
    return screen(
        in_words(table, table.score_card, words), proof, (round_parts.back_button(words),)
    )


def in_words(table: PublicTable, card: ScoreCard, words: Words) -> str:
    """All that the picture says."""
    names = table_parts.shown_names(table, words)
    ranking = (f"{rank_mark(e.rank)} {names[e.contestant]} {signed(e.total)}" for e in card.ranking)
    terms = dotted(_rounds(card, words), table_parts.terms(table.state.options, words))
    notes = *_highlights(card, names, code(card.best_hand.hand), words), terms
    return lines(heading(top_winner(card, names, words)), *ranking, *map(small, notes))


def top_winner(card: ScoreCard, names: Names, words: Words) -> str:
    if not card.winners:
        return words.both("All even")
    title = words.both("Top winner") if len(card.winners) == 1 else words.both("Top winners")
    winners = words.listed(names[who] for who in card.winners)
    return "🏆 " + words("{title}: {names}", title=title, names=winners)


def _highlights(card: ScoreCard, names: Names, cards: str, words: Words) -> list[str]:
    best, swing = card.best_hand, card.biggest_swing
    best_hand = words(
        "Best hand: {name}, {hand} in round {number}",
        name=names[best.contestant],
        hand=unbroken(words(HAND_NAMES[best.hand.kind.id])),
        number=best.number,
    )
    biggest_swing = words(
        "Biggest swing: {name}, {net} in round {number}",
        name=names[swing.contestant],
        net=signed(swing.net),
        number=swing.number,
    )
    return [f"{best_hand} {cards}", biggest_swing, _leaders(card, names, words)]


def _leaders(card: ScoreCard, names: Names, words: Words) -> str:
    """The latest changes of the lead, in place of the chart of running totals."""
    leader_after = {
        number: card.ranking[totals.index(max(totals))].contestant
        for number, totals in enumerate(zip(*card.running_totals, strict=True))
        if totals.count(max(totals)) == 1
    }
    spells = [
        words("{name} in round {number}", name=names[who], number=next(numbers))
        for who, numbers in groupby(leader_after, leader_after.__getitem__)
    ]
    shown = ["…", *spells[-_MOST_LEADERS:]] if len(spells) > _MOST_LEADERS else spells
    return words("Took the lead: {names}", names=words.listed(shown)) if shown else ""


def _honours(honours: Honours, names: Names, words: Words) -> str:
    luck = {"name": names[honours.luckiest], "luck": signed(honours.luck)}
    luckiest = "🍀 " + words("Luckiest: {name}, {luck}", **luck)
    if not honours.sharpest:
        return luckiest
    sharpest = words.listed(names[who] for who in honours.sharpest)
    if honours.accuracy:
        return lines("🎯 " + dotted(sharpest, right_of(honours.accuracy, words)), luckiest)
    if len(honours.sharpest) > _MOST_NAMED:
        sharpest = words("{count} players, tied", count=len(honours.sharpest))
    return lines("🎯 " + words("Sharpest: {names}", names=sharpest), luckiest)


def _rounds(card: ScoreCard, words: Words) -> str:
    return words("{count} rounds", count=card.rounds_played)


def _picture(table: PublicTable, card: ScoreCard, words: Words) -> Picture:
    plain = table_parts.plain_names(table, words)
    names = tuple(plain[each.contestant] for each in card.ranking)
    ranking = (
        f"{each.rank}. {plain[each.contestant]} {signed(each.total)}"
        for each in card.ranking[: listed_count(card)]
    )
    options = table.state.options
    game = (
        rules_name(options.house, words)
        if options.mode is BANKER
        else mode_name(options.mode, words)
    )
    caption = dotted(_rounds(card, words), game, table_parts.stakes(options, words))
    title = words("The score card: {ranking}", ranking=words.listed(ranking))
    alt_text = dotted(title, *_highlights(card, plain, str(card.best_hand.hand), words), caption)
    return Picture(FinalScores(card, names, caption, words), alt_text, in_words(table, card, words))
