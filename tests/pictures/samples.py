"""Subjects to draw: really dealt rounds, and rounds with chosen cards."""

from hashlib import sha256
from itertools import cycle, islice
from random import Random

from bot.locales.words import Words, languages
from bot.pictures.subjects import (
    Chart,
    FinalScores,
    Podium,
    PrivateHand,
    Reading,
    RevealedHands,
    lesson,
)
from bot.round.actions import Choose, Deal
from bot.round.phases import Phase, Timers
from bot.round.state import RoundState
from bot.round.transitions import apply
from bot.round.views import public_view
from bot.rules.cards import SUITED_CARDS, from_codes
from bot.rules.hands import rank_hand
from bot.rules.modes import BIDS, LARGEST_BASE, MODES, MULTIPLIERS
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED, Ruleset
from bot.rules.settlement import Showdown, Stake, settle
from bot.rules.specials import NIU_NIU_SPECIALS
from bot.table.scores import Contestant, Result, score_card
from tests.rules.examples import SPECIAL_HANDS
from tests.values import replace

PHONE_WIDTH = 300
NAMES = ("Mei", "Oliver", "阿龙", "Peony", "Koi")
AWKWARD_NAMES = ("W" * 32, "🐂🔥", "龘龍龙" * 10, "𝓙𝓸𝓼𝓮\u0301 مرحبا Łoś\n\u202eЖук", "")
CAPTION = "Match 12 · Grab the Banker · base 100 · points"
EVERY_WORDS = (*map(Words, languages()), Words("en", "zh-CN"), Words("zh-TW", "en"))
BIG_HANDS = {
    5: ("As 2h 2c 3d Ah", "9s 9h 9c 9d 4s", "Ks Kd Qh Jc Jd", "Kc Qs 10s 6d 4h", "Kh 8s 7d 6c 3s"),
    3: ("7s 7h 7c", "Ks Qh Jc", "Qd 5s 4h", "9c 6d 3s", "Jh 4c 6s"),
}
EVERY_RULE = Ruleset(
    dict.fromkeys(NIU_NIU_SPECIALS, 20), GOLDEN_BULL.bulls, swap_3_6=True, three_alike=True
)
HOUSE_HANDS = (
    *(SPECIAL_HANDS[id] for id in NIU_NIU_SPECIALS),
    "3s 3h 8c 4d 3d",
    "7s 7h 7c 9d 2s",
)
WILD_HANDS = ("Kd 7s Xr 5h 4c", "Xr Xb 9h Qh Kh", "Xb Qs 9d 9c 3h")
BALANCES = (
    (0, 0, 0),
    (10**12,) * 3,
    (500,) * 201,
    (*(0, 10**12) * 100, 0),
    (10**12 - 1, 10**12, 10**12),
    (10_000, 9_400, 9_400, 11_800, 14_800, 13_600, 13_600, 12_900, 17_900),
)


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def dealt_table(mode, number=0, base=100):
    """Three people and two AI players, who all choose at random."""
    choices = Random(number)
    table = RoundState(number, mode, base, Timers(), sha256(b"%d" % number).digest(), deadline=30)
    table = apply(table, Deal([1, 2, 3, None, None], dict.fromkeys((1, 2, 3), 1_000 * base)), 0)
    while table.undecided:
        value = choices.choice(BIDS if table.phase is Phase.BIDDING else MULTIPLIERS)
        table = apply(table, Choose(table.undecided[0].position, table.phase, value), now=0)
    return table


def dealt_reveal(mode, words, names=NAMES, number=0):
    return RevealedHands(public_view(dealt_table(mode, number)), names, words)


def extreme_reveal(mode, words, names=AWKWARD_NAMES, base=LARGEST_BASE, hands=BIG_HANDS):
    """Every big hand at once, at the highest stakes."""
    table = dealt_table(mode, base=base)
    seats = tuple(
        replace(seat, cards=from_codes(codes), stack=10**12)
        for seat, codes in zip(table.seats, hands[mode.hand_size], strict=True)
    )
    if mode.has_banker:
        banker, *others = seats
        others = [replace(seat, bid=0, multiplier=max(MULTIPLIERS)) for seat in others]
        seats = replace(banker, bid=max(BIDS), multiplier=None), *others
        table = replace(table, banker=0)
    return RevealedHands(public_view(replace(table, seats=seats)), names, words)


def reveal_of(count, mode, words, names=NAMES, base=100, hands=None, rules=GOLDEN_BULL):
    """A table of any size, with dealt cards or else with `hands` over and over."""
    view, size = public_view(dealt_table(mode)), mode.hand_size
    deck = Random(count).sample(SUITED_CARDS, len(SUITED_CARDS))
    dealt = [tuple(deck[n * size : (n + 1) * size]) for n in range(count)]
    held = islice(cycle(map(from_codes, hands[size])), count) if hands else dealt
    stakes = tuple(Stake(cards, None, max(MULTIPLIERS)) for cards in held)
    banker = 0 if mode.has_banker else None
    outcome = settle(Showdown(base, stakes, banker, view.banker_bid or 1, rules))
    seats = tuple(replace(view.seats[n % len(view.seats)], position=n) for n in range(count))
    view = replace(view, seats=seats, banker=banker, reveal=replace(view.reveal, outcome=outcome))
    return RevealedHands(view, tuple(islice(cycle(names), count)), words)


def wild_reveal(count, words, names=NAMES, multiplier=10):
    """Everyone holds a joker, and was offered a push of 10."""
    reveal = reveal_of(count, MODES["banker"], words, names, 100, {5: WILD_HANDS}, SHIPPED["wild"])
    banker, *others = reveal.view.seats
    seats = banker, *(replace(seat, push=10, multiplier=multiplier) for seat in others)
    return replace(reveal, view=replace(reveal.view, seats=seats))


def final_scores(count, rounds, words, names=NAMES, base=100, hand_size=5):
    """Ten at most play each round, and the fourth and fifth contestants are AI players."""
    luck, results = Random(count * rounds), []
    everyone = [Contestant.in_seat(None if n in (3, 4) else n, n) for n in range(count)]
    for number in range(1, rounds + 1):
        seated = [everyone[(number * 10 + n) % count] for n in range(min(count, 10))]
        nets = [base * luck.randint(-12, 12) for _ in seated[1:]]
        for who, net in zip(seated, [-sum(nets), *nets], strict=True):
            results.append(
                Result(
                    number, who, rank_hand(luck.sample(SUITED_CARDS, hand_size), GOLDEN_BULL), net
                )
            )
    return _final_scores(results, dict(zip(everyone, cycle(names))), words)


def one_round_scores(nets, words, names=NAMES):
    everyone, hand = (
        map(Contestant, range(len(nets))),
        rank_hand(from_codes(BIG_HANDS[5][4]), GOLDEN_BULL),
    )
    named = dict(zip(everyone, cycle(names)))
    results = [Result(1, who, hand, net) for who, net in zip(named, nets, strict=True)]
    return _final_scores(results, named, words)


def _final_scores(results, names, words):
    card = score_card(results)
    return FinalScores(card, tuple(names[s.contestant] for s in card.ranking), CAPTION, words)


def every_subject(words):
    yield PrivateHand(from_codes("Ks 10h 7c Ad"))
    yield PrivateHand(from_codes("Qd Jc"))
    for mode in MODES.values():
        yield dealt_reveal(mode, words)
        yield extreme_reveal(mode, words)
        yield reveal_of(10, mode, words, AWKWARD_NAMES, LARGEST_BASE, BIG_HANDS)
        yield lesson(mode.hand_size, GOLDEN_BULL, words)
    for codes in (*BIG_HANDS[5], *BIG_HANDS[3]):
        yield Reading(rank_hand(from_codes(codes), GOLDEN_BULL), words)
    for some in HOUSE_HANDS[:10], HOUSE_HANDS[10:]:
        yield reveal_of(len(some), MODES["banker"], words, hands={5: some}, rules=EVERY_RULE)
    yield Reading(rank_hand(from_codes(HOUSE_HANDS[-1]), EVERY_RULE), words)
    yield PrivateHand(from_codes("Xr Ks Xb 7h"))
    yield wild_reveal(5, words, AWKWARD_NAMES)
    yield lesson(5, SHIPPED["wild"], words)
    caption = words("Tournament {number}", number="1234")
    for names in AWKWARD_NAMES[:3], AWKWARD_NAMES[-3:], NAMES[:1]:
        scores = ("−12,345,678", words("left"), words("{points} points", points=45))[: len(names)]
        sharpest = words("Sharpest: {names}", names=words.listed(names[:2]))
        yield Podium(tuple(names), scores, sharpest, caption, words)
    for balances in BALANCES:
        yield Chart(balances, words)
