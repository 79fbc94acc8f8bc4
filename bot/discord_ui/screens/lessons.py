"""`/niuniu rules` and `/niuniu hand`."""

from bot.discord_ui.screens.house_rules import rules_name
from bot.discord_ui.screens.markup import bold, code, dotted, heading, lines, literal, small
from bot.discord_ui.screens.notices import offer_practice, tab
from bot.discord_ui.screens.odds import odds_text
from bot.discord_ui.screens.parts import Picture, Row, Screen, custom_id, screen
from bot.discord_ui.screens.round_parts import back_button
from bot.discord_ui.screens.rules_numbers import name_number
from bot.locales.vocabulary import (
    BANKER_RULE_DESCRIPTIONS,
    HAND_DESCRIPTIONS,
    hand_name,
    mode_name,
    row_name,
)
from bot.locales.words import Words
from bot.phrases import phrase
from bot.pictures.subjects import Reading, lesson
from bot.round.house_rules import HouseRules
from bot.rules.bulls import count
from bot.rules.cards import Cards, to_symbols
from bot.rules.hands import Hand, pay_table, rank_hand
from bot.rules.modes import BIDS, MODES, MULTIPLIERS, PUSHES, Mode
from bot.rules.ruleset import Ruleset
from bot.rules.specials import SPECIALS
from bot.rules.stacks import FEWEST_BASES_TO_SIT, bases_to_sit

_HOW_TO_COUNT = {
    5: phrase(
        "You get five cards. Make 10, 20 or 30 with three (A is 1; J, Q and K are 10). Add the "
        "other two: the last digit is your bull, and 0 is Bull Bull."
    ),
    3: phrase(
        "You get three cards. Add them up (A is 1; J, Q and K are 0): the last digit is your "
        "points."
    ),
}
_OPEN_BIDS = phrase("See {seen} cards and bid, up to ×{bid}. The highest bidder is the banker.")
_BLIND_BIDS = phrase("Bid unseen, up to ×{bid}. The highest bidder is the banker.")
_MULTIPLIERS = phrase(
    "The rest pick a multiplier, up to ×{multiplier}, and each plays against the banker."
)
_SHOW = phrase("Then each looks at their whole hand, and presses **Show**.")
_PAY_WITH_BIDS = phrase(
    "The worse hand pays the better **base × bid × multiplier × winning hand**."
)
_PAY_WITHOUT = phrase("The worse hand pays the better **base × multiplier × winning hand**.")
_WITH_NO_BANKER = (
    phrase("There is no banker and nothing to choose."),
    phrase("Everyone pays the best hand **base × winning hand**."),
)
_SWAPS = phrase("Any 3 may count as a 6, and any 6 as a 3.")
_THREE_ALIKE = phrase("Three of one rank also make a bull.")
_JOKERS = phrase("The deck has two jokers, and each stands for whichever card is best.")
_PUSHING = phrase(
    "Beat the banker, and next round you may push, but not twice running: a multiplier of "
    "{least} plus your win in bases, up to ×{most}."
)
_A_BULL = phrase("{two} make {total}, and its last digit is the bull.")
_BULL_BULL = phrase("{two} make {total}, and a last digit of 0 is Bull Bull.")


def rules_screen(mode: Mode, house: HouseRules, words: Words, tabs: Row = ()) -> Screen:
    house = house.for_mode(mode)
    size, rules, steps = mode.hand_size, house.rules, _steps(mode, house, words)
    base = words("The base is the table's smallest stake.")
    example = lesson(size, rules, words)
    called = dotted(code(example.hand), bold(hand_name(example.hand.kind, words)))
    worked = lines(called, working(example.hand, words))
    ties = words("Ties go to the highest card, then {suits}.", suits=code("♠♥♣♦"))
    if rules.jokers:
        ties = words(
            "Ties go to fewer jokers, then the highest card, then {suits}.", suits=code("♠♥♣♦")
        )
    in_play = (SPECIALS[kind.id] for kind in rules.special_kinds[size])
    other_ties = (words(special.ties_by_rank) for special in in_play if special.ties_by_rank)
    title, counting = mode_name(mode, words), words(_HOW_TO_COUNT[size])
    if mode.takes_ruleset:
        title = dotted(title, literal(rules_name(house, words)))
        counting = words.sentences(counting, *_other_bulls(rules, words))
    notice = words(
        "Entertainment for adults. Coins have no cash value, and can't be bought, cashed "
        "out or handed on."
    )
    return screen(
        lines(heading(title), counting),
        Picture(example, _as_alt_text(example.hand, words), worked),
        words.sentences(*steps, base, seat_note(rules, words, house.has_push)),
        lines(bold(words("Hands, best first")), *_pays(rules, size, words)),
        small(words.sentences(ties, *other_ties, notice)),
        tabs,
        # With no tabs, it is a table's own.
        (offer_practice(words),) if tabs else (offer_practice(words), back_button(words)),
    )


def seat_note(rules: Ruleset, words: Words, has_push: bool = False) -> str | None:
    """Only where the rules have raised it."""
    if (bases := bases_to_sit(rules, has_push)) == FEWEST_BASES_TO_SIT:
        return None
    return words("A seat for coins takes {bases} × base.", bases=bases)


def mode_tabs(shown: Mode, rules_key: str | None, words: Words) -> Row:
    """With no key, they show the server's default rules."""
    named = [name_number(rules_key)] if rules_key else []
    return tuple(
        tab(mode_name(mode, words), custom_id("rules", mode.number, *named), mode is shown)
        for mode in MODES.values()
    )


def reading_screen(
    cards: Cards, has_made_up_suits: bool, house: HouseRules, words: Words
) -> Screen:
    """A whole hand is named. One that lacks its last card gets its odds."""
    rules, suits = house.rules, _about_suits(cards, house.rules, words)
    # Three Face has one ranking.
    name_of_rules = literal(rules_name(house, words)) if len(cards) > 3 else ""
    small_print = lines(small(suits) if has_made_up_suits else None, small(name_of_rules))
    if len(cards) not in rules.rankings:
        odds = odds_text(cards, rules, words)
        return screen(lines(heading(code(to_symbols(cards))), odds, small_print))
    hand = rank_hand(cards, rules)
    name = hand_name(hand.kind, words)
    return screen(
        heading(dotted(name, words("pays ×{pays}", pays=hand.kind.pays))),
        Picture(
            Reading(hand, words),
            _as_alt_text(hand, words),
            lines(bold(code(hand)), working(hand, words)),
        ),
        small_print,
    )


def _as_alt_text(hand: Hand, words: Words) -> str:
    return f"{hand}: {hand_name(hand.kind, words)}. {working(hand, words).replace('`', '')}"


def _steps(mode: Mode, house: HouseRules, words: Words) -> list[str | None]:
    if not mode.has_banker:
        return [words(step) for step in _WITH_NO_BANKER]
    rule = house.banker_rule
    bids = _BLIND_BIDS if rule.is_blind else _OPEN_BIDS
    who_banks = words(bids, seen=mode.cards_seen_first, bid=max(BIDS))
    if not rule.has_bidding:
        who_banks = words("{rule}.", rule=words(BANKER_RULE_DESCRIPTIONS[rule.id]))
    return [
        who_banks,
        words(_MULTIPLIERS, multiplier=max(MULTIPLIERS)),
        words(_PUSHING, least=max(MULTIPLIERS), most=max(PUSHES)) if house.has_push else None,
        words(_SHOW) if house.has_show else None,
        words(_PAY_WITH_BIDS if rule.has_bidding else _PAY_WITHOUT),
    ]


def _other_bulls(rules: Ruleset, words: Words) -> list[str]:
    ways = (_SWAPS, rules.swap_3_6), (_THREE_ALIKE, rules.three_alike), (_JOKERS, rules.jokers)
    return [words(way) for way, is_in_play in ways if is_in_play]


def _about_suits(cards: Cards, rules: Ruleset, words: Words) -> str:
    size = min(size for size in rules.rankings if size >= len(cards))
    in_play = (SPECIALS[kind.id] for kind in rules.special_kinds[size])
    if by_suit := [words(special.name) for special in in_play if special.suit_sets]:
        return words(
            "I picked the missing suits so that they add nothing. Type them, as they count for: "
            "{hands}.",
            hands=words.listed(by_suit),
        )
    return words("Suits only decide between equal hands, so I picked the missing ones.")


def _pays(rules: Ruleset, size: int, words: Words) -> list[str]:
    """A line for each special hand, and one for all the rest."""
    specials, others = [], []
    for row in pay_table(rules, size):
        pay = f"{row_name(row, words)} ×{row[0].pays}"
        if special := SPECIALS.get(row[0].id):
            specials.append(words("{pay} ({what})", pay=pay, what=words(special.description)))
        else:
            others.append(pay)
    return [*specials, dotted(*others)]


def working(hand: Hand, words: Words) -> str:
    what = HAND_DESCRIPTIONS.get(hand.kind.id)
    if not hand.has_bull:
        if what:
            return words(what)
        total = count(card for card in hand.cards if not card.is_face)
        return words("The cards add up to {total}, and the last digit is the points.", total=total)
    three, two = map(code, str(hand).split(" · "))
    ten, total = (count(group, hand.swapped) for group in hand.played_groups)
    bull = words("{three} make {ten}.", three=three, ten=ten)
    if ten % 10:
        bull = words("{three} are of one rank, which makes a bull.", three=three)
    swaps = words(_SWAPS) if hand.swapped else None
    if what:
        return lines(words(what), words.sentences(swaps, bull))
    rest = words(_A_BULL if total % 10 else _BULL_BULL, two=two, total=total)
    return words.sentences(swaps, bull, rest)
