"""`/niuniu review`: one's own choices and luck, in a round or a match."""

from collections.abc import Sequence
from itertools import accumulate

from bot.discord_ui.screens import round_parts, table_parts
from bot.discord_ui.screens.markup import bold, code, dotted, heading, lines, small
from bot.discord_ui.screens.notices import offer_practice
from bot.discord_ui.screens.parts import Button, Picture, Screen, accent_for, custom_id, screen
from bot.discord_ui.screens.verdicts import odds, right_of, verdict
from bot.locales.vocabulary import hand_name, signed, unbroken
from bot.locales.words import Words
from bot.pictures.subjects import LuckChart
from bot.review.grades import Choice, Played, Review, Split
from bot.review.summaries import Accuracy
from bot.round.views import PublicView
from bot.rules.cards import to_symbols
from bot.rules.modes import SEATS
from bot.table.policy import TableId

_MISTAKES_SHOWN = 3


def round_review_screen(review: Review, view: PublicView, words: Words) -> Screen:
    played, buttons = review.played, [offer_practice(words)]
    if (table := TableId.of_round(view.id, view.in_match)).policy.keeps_score:
        buttons.insert(0, Button(words("Whole match"), custom_id("review-match", table.number)))
    choices = (
        lines(odds(each.decision, len(played.seen), words), verdict(each, played.base, words))
        for each in review.choices
    )
    return screen(
        heading(dotted(words("Review"), round_parts.round_name(view, words))),
        bold(code(to_symbols(played.seen))) if review.choices else None,
        *choices,
        _ending(view, played.seat.position, words),
        _split(review.split, played, words) if review.choices else _ungraded([review], words),
        tuple(buttons),
        accent=accent_for(played.net),
    )


def match_review_screen(match_id: int, reviews: Sequence[Review], words: Words) -> Screen:
    title = heading(dotted(words("Review"), table_parts.match_number(match_id, words)))
    accent = accent_for(sum(each.played.net for each in reviews))
    choices = [choice for review in reviews for choice in review.choices]
    if not choices:
        return screen(lines(title, _ungraded(reviews, words)), accent=accent)
    splits = [each.split for each in reviews if not each.played.is_beyond_review]
    total = Split(*map(sum, zip(*splits, strict=True)))
    left_out = [each for each in reviews if each.played.is_beyond_review]
    mistakes = [(review, choice) for review in reviews for choice in review.choices if choice.loss]
    worst = sorted(mistakes, key=lambda each: each[1].loss, reverse=True)[:_MISTAKES_SHOWN]
    rounds = {review.played.round_id: _round_of_match(review, words) for review, _ in worst}
    rows = (
        lines(
            small(
                dotted(
                    rounds[review.played.round_id],
                    code(to_symbols(review.played.seen)),
                    _against(choice, words),
                )
            ),
            verdict(choice, review.played.base, words),
        )
        for review, choice in worst
    )
    buttons = (Button(label, custom_id("review", id)) for id, label in rounds.items())
    return screen(
        lines(title, right_of(Accuracy.of(choices), words)),
        _chart(splits, total, words),
        _split(total, reviews[-1].played, words),
        _ungraded(left_out, words) if left_out else None,
        lines(bold(words("Costliest choices")), *rows) if worst else None,
        (*buttons, offer_practice(words)),
        accent=accent,
    )


def _ending(view: PublicView, position: int, words: Words) -> str:
    assert view.reveal
    hands, centre = view.reveal.outcome.hands, view.reveal.outcome.centre
    own, theirs = (
        bold(unbroken(hand_name(hands[each].kind, words))) for each in (position, centre)
    )
    rival = None
    if position == view.banker:
        beaten = sum(each.strength < hands[position].strength for each in hands)
        rival = words(
            "As banker, you beat {beaten} of {count}.", beaten=beaten, count=len(hands) - 1
        )
    elif view.banker is not None:
        rival = words("The banker had {hand}.", hand=theirs)
    return lines(f"{code(hands[position])} {own}", rival)


def _against(choice: Choice, words: Words) -> str | None:
    bid = choice.decision.banker_bid
    return None if bid is None else words("banker at ×{bid}", bid=max(bid, 1))


def _round_of_match(review: Review, words: Words) -> str:
    assert review.played.in_match
    return words("Round {number}", number=review.played.in_match.number)


def _ungraded(reviews: Sequence[Review], words: Words) -> str:
    net = signed(sum(each.played.net for each in reviews))
    if any(each.played.is_beyond_review for each in reviews):
        return words("**{net}** with pushing on. Rounds with pushing aren't graded.", net=net)
    return words("**{net}**, and all of it luck: you chose nothing with cards in sight.", net=net)


def _split(split: Split, played: Played, words: Words) -> str:
    parts = words(
        "Luck **{luck}**\nYour choices **{choices}**",
        luck=signed(split.luck),
        choices=signed(split.choices),
    )
    note = words("Judged by what wins on average, if the others play as the AI does.")
    if played.rules.jokers and played.seat_count > SEATS:
        note = words.sentences(
            note, words("With jokers at so large a table, the amounts are rough.")
        )
    return lines(parts, bold(words("Result {net}", net=signed(sum(split)))), small(note))


def _chart(splits: Sequence[Split], total: Split, words: Words) -> Picture | None:
    if len(splits) < 2:
        return None
    luck = tuple(accumulate((each.luck for each in splits), initial=0))
    choices = tuple(accumulate((each.choices for each in splits), initial=0))
    alt_text = words(
        "Round by round, luck came to {luck}, and choices to {choices}.",
        luck=signed(total.luck),
        choices=signed(total.choices),
    )
    return Picture(LuckChart(luck, choices, words), alt_text)
