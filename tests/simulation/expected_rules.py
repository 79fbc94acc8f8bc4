"""Which house rules a table must get, and who must bank, as docs/house-rules.md tells it.

It takes only names and plain values from the bot.
"""

from bot.round.house_rules import HouseRules
from bot.rules import shuffle
from bot.rules.bankers import BID, BLIND_BID, BULL_BULL_BANKS, ROTATING
from bot.rules.modes import ALL_VS_ALL, BANKER, MODES, THREE_FACE, Stakes
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED
from tests.values import replace

WITH_BIDDING = (BID, BLIND_BID)
_SMALL_HANDS = {"no_bull", *(f"{name}_{n}" for name in ("bull", "points") for n in range(10))}
# In 10,000 deals, as the bot rounds them: from no bull up, without and with the swap of 3 and 6.
_DEALS_BY_BULL = (
    (3360, 660, 650, 660, 650, 680, 650, 660, 650, 660, 720),
    (2230, 540, 520, 300, 540, 770, 870, 820, 1120, 1030, 1260),
    # The same with jokers.
    (2760, 540, 530, 540, 540, 580, 560, 600, 660, 820, 1870),
    (1880, 440, 430, 250, 440, 630, 720, 690, 1010, 1080, 2430),
)
_DEALS = {"pair": 800, "tonku": 100, "straight": 40, "flush": 20, "full_house": 14}
_DEALS |= {"silver": 17, "all_small": 17}
_DEALS_WITH_JOKERS = {"pair": 1310, "tonku": 290, "straight": 110, "flush": 38, "full_house": 29}
_DEALS_WITH_JOKERS |= {"silver": 27, "all_small": 27, "bomb": 29}


class ServerRules:
    def __init__(self):
        self.saved = {}
        self.default_key, self.default_banker, self.default_set_at = "golden_bull", BID, 0

    def has(self, key):
        return key in SHIPPED or key in self.saved

    @property
    def default(self):
        return self._with_ruleset(HouseRules(banker_rule=self.default_banker), self.default_key)

    def allows(self, asked, mode):
        """`mode` is None unless it was asked for too."""
        is_found = asked.rules_key is None or asked.may_be_deleted or self.has(asked.rules_key)
        return is_found and _suits(asked, mode)

    def changed(self, house, asked):
        if asked.rules_key:
            house = self._with_ruleset(house, asked.rules_key)
        has_show = house.has_show if asked.has_show is None else asked.has_show
        return replace(house, banker_rule=asked.banker_rule or house.banker_rule, has_show=has_show)

    def usual_after(self, match):
        """A channel keeps its last match's, as they now stand, until there is a new default."""
        if match.opened_at <= self.default_set_at:
            return self.default
        house = match.options.house
        key = house.saved_as or next(id for id in SHIPPED if SHIPPED[id] == house.rules)
        return self._with_ruleset(house, key)

    def _with_ruleset(self, house, key):
        """The default stands in for one that was deleted."""
        key = key if self.has(key) else self.default_key
        if key in SHIPPED:
            return replace(house, rules=SHIPPED[key], saved_as="")
        return replace(house, rules=self.saved[key], saved_as=key)


def coins_at_stake(options):
    return options.base if options.stakes is Stakes.COINS else 0


def coins_to_sit(options):
    return bases_to_sit(options.house, options.mode) * coins_at_stake(options)


def bases_to_sit(house, mode):
    house = as_played(house, mode)
    excess = _mean_square_pay(house.rules) - _mean_square_pay(GOLDEN_BULL)
    return min(max(20 + round(20 * excess), 20) * (2 if house.has_push else 1), 1000)


def _mean_square_pay(rules):
    deals = _DEALS_BY_BULL[rules.swap_3_6 + 2 * rules.jokers]
    mean = sum(n * pay * pay for n, pay in zip(deals, (1, *rules.bulls), strict=True)) / 10_000
    mean += 0.02 * (mean - 1) * rules.three_alike
    listed, other = (_DEALS_WITH_JOKERS, 6) if rules.jokers else (_DEALS, 3)
    gains = (listed.get(id, other) * (pay * pay - mean) for id, pay in rules.specials.items())
    return mean + sum(gains) / 10_000


def is_no_surprise(options, known):
    """To somebody who sat down for the `known` ones. Rules may pay a little more."""
    house, expected = (as_played(each.house, each.mode) for each in (options, known))
    is_wilder = house.has_push > expected.has_push or house.rules.jokers > expected.rules.jokers
    is_dearer = options.base > known.base or coins_to_sit(options) > 2 * coins_to_sit(known)
    return not (is_wilder or is_dearer)


def mode_under(asked, usual, modes_on):
    """If none suits, Banker is off, and so the request is refused."""
    return next((m for m in (usual, *map(MODES.get, modes_on)) if _suits(asked, m)), BANKER)


def as_played(house, mode):
    rules, name = (GOLDEN_BULL, "") if mode == THREE_FACE else (house.rules, house.saved_as)
    if mode == ALL_VS_ALL:
        return HouseRules(rules, name, BID, has_show=False)
    has_show = house.has_show or house.banker_rule != BID
    return HouseRules(rules, name, house.banker_rule, has_show, has_push=house.has_push)


def banker_without_bids(round, last, longest_seated):
    """`last` is the match's round before, if there was one."""
    rule, seats = round.house.banker_rule, range(round.seat_count)
    if last is None and rule == ROTATING:
        return shuffle.choose_banker(round.seed, round.cut, [0 for _ in seats], format=1)
    if last is None:
        return longest_seated
    seat, hands = last.banker, last.outcome.hands
    best = max(hands, key=lambda hand: hand.strength)
    if rule == BULL_BULL_BANKS and best.kind.id not in _SMALL_HANDS:
        seat = hands.index(best)
    now_at = _seat_now(seat, last, round)
    if now_at is not None and rule != ROTATING:
        return now_at
    if now_at == seat:
        return (seat + 1) % round.seat_count
    # The banker has moved or gone, so it passes to whoever sat next and is still here.
    for step in range(1, last.seat_count + 1):
        if (heir := _seat_now((seat + step) % last.seat_count, last, round)) is not None:
            return heir
    return 0


def _seat_now(seat, last, round):
    """A person may have moved, and an AI player is gone once a person has its seat."""
    if person := last.occupants.get(seat):
        return next((each for each, who in round.occupants.items() if who == person), None)
    return seat if seat < round.seat_count and seat not in round.occupants else None


def _suits(asked, mode):
    if mode == THREE_FACE:
        return asked.rules_key is None
    return mode != ALL_VS_ALL or asked.banker_rule is None
