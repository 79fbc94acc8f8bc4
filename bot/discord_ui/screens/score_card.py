"""The score card, which stays in the channel when a match is over."""

from bot.casino.tables.updates import PublicTable
from bot.discord_ui.screens import round_parts, table_parts
from bot.discord_ui.screens.house_rules import rules_name
from bot.discord_ui.screens.markup import code, dotted, heading, lines, rank_mark, small
from bot.discord_ui.screens.parts import Picture, Screen, screen
from bot.discord_ui.screens.table_parts import Names
from bot.discord_ui.screens.verdicts import right_of
from bot.locales.vocabulary import HAND_NAMES, mode_name, signed, unbroken
from bot.locales.words import Words
from bot.phrases import phrase
from bot.pictures.sizes import score_card_size
from bot.pictures.subjects import Blank, FinalScores
from bot.review.summaries import Honours
from bot.rules.modes import BANKER
from bot.table.options import Ending
from bot.table.scores import ScoreCard

_MOST_NAMED = 2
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
    early = None
    if state.ending in _EARLY_ENDINGS:
        facts = {"number": state.rounds_dealt, "rounds": state.options.rounds}
        early = small(words(_EARLY_ENDINGS[state.ending], **facts))
    ranking = (
        f"{rank_mark(each.rank)} {names[each.contestant]} {signed(each.total)}"
        for each in card.ranking
    )
    about = dotted(table_parts.title(state.id, words), _rounds(card, words))
    proof = round_parts.proof_lines(about, state.cut, state.commitment, words)
    return screen(
        lines(heading(top_winner(card, names, words)), early),
        _picture(table, card, _highlights(card, names, words), words),
        lines(*ranking),
        table.honours and _honours(table.honours, names, words),
        lines(small(table_parts.terms(state.options, words)), proof),
        (
            table_parts.review_button(state.id.number, words),
            table_parts.rematch_button(state.id.number, words),
        ),
    )


def top_winner(card: ScoreCard, names: Names, words: Words) -> str:
    if not card.winners:
        return words.both("All even")
    title = words.both("Top winner") if len(card.winners) == 1 else words.both("Top winners")
    winners = words.listed(names[who] for who in card.winners)
    return "🏆 " + words("{title}: {names}", title=title, names=winners)


def _highlights(card: ScoreCard, names: Names, words: Words) -> str:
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
    return lines(small(best_hand), small(code(best.hand)), small(biggest_swing))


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


def _picture(table: PublicTable, card: ScoreCard, in_words: str, words: Words) -> Picture:
    plain = table_parts.plain_names(table, words)
    names = tuple(plain[each.contestant] for each in card.ranking)
    ranking = (
        f"{each.rank}. {plain[each.contestant]} {signed(each.total)}" for each in card.ranking
    )
    alt_text = words("The score card: {ranking}", ranking=words.listed(ranking))
    options = table.state.options
    game = (
        rules_name(options.house, words)
        if options.mode is BANKER
        else mode_name(options.mode, words)
    )
    caption = dotted(_rounds(card, words), game, table_parts.stakes(options, words))
    subject = FinalScores(card, names, caption, words)
    return Picture(subject, alt_text, in_words, blank=Blank(score_card_size(card)))
