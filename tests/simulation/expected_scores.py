"""A table's standings and score card, added up from the rounds that the model settled."""

from tests.simulation.violation import require


class ExpectedScores:
    def __init__(self):
        self._totals = {}
        """By contestant: a person and None, or None and an AI player's position."""
        self._totals_by_round = [{}]
        self._results = []

    def note(self, number, round):
        people = round.occupants
        for position in range(round.seat_count):
            who = (people[position], None) if position in people else (None, position)
            self._totals.setdefault(who, 0)
            if round.outcome:
                net = round.outcome.net[position]
                self._totals[who] += net
                self._results.append((number, who, round.outcome.hands[position], net))
        if round.outcome:
            self._totals_by_round.append(dict(self._totals))

    def take_back_the_deal(self):
        self._totals = dict(self._totals_by_round[-1])

    @property
    def people(self):
        return {person for person, _ in self._totals if person}

    @property
    def winning_people(self):
        most = max([1, *self._totals.values()])
        return {person for (person, _), total in self._totals.items() if person and total == most}

    def check_standings(self, shown):
        totals = sorted(self._totals.values(), reverse=True)
        is_right = {each.contestant: each.total for each in shown} == self._totals
        ranks = [(totals.index(total) + 1, total) for total in totals]
        is_in_order = [(each.rank, each.total) for each in shown] == ranks
        require(is_right and is_in_order, "the standings are wrong", shown, self._totals)

    def check_card(self, card, standings):
        require(card, "a score card is missing")
        chart = tuple(
            tuple(totals.get(each.contestant, 0) for totals in self._totals_by_round)
            for each in standings
        )
        _, _, hands, nets = zip(*self._results, strict=True)
        for what, found, expected in (
            ("ranking", card.ranking, standings),
            ("chart", card.running_totals, chart),
            ("best hand", card.best_hand.hand.strength, max(hand.strength for hand in hands)),
            ("biggest swing", abs(card.biggest_swing.net), max(map(abs, nets))),
        ):
            require(found == expected, f"a score card has the wrong {what}", found, expected)
        for result in (card.best_hand, card.biggest_swing):
            require(result in self._results, "a score card tells of no real result", result)
