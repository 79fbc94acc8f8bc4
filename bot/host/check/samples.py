"""Every kind of table message, from a round and a match that are played in memory."""

import time
from collections.abc import Iterator
from dataclasses import replace

from bot.casino.tables.updates import EntrantUpdate, PublicMatch, PublicRound, SeatUpdate
from bot.discord_ui.screens.entrant import entrant_screen
from bot.discord_ui.screens.hand import TableLink, hand_screen
from bot.discord_ui.screens.last_call import last_call_screen
from bot.discord_ui.screens.markup import message_url
from bot.discord_ui.screens.match_table import match_screen
from bot.discord_ui.screens.parts import Picture, Screen
from bot.discord_ui.screens.table import table_screen
from bot.locales.words import ENGLISH
from bot.round.actions import Choose, Deal, DealToSeats, Expire, Show, Sit
from bot.round.house_rules import HouseRules
from bot.round.phases import InMatch, Phase, Timers
from bot.round.state import RoundState, Seat
from bot.round.transitions import apply
from bot.round.views import SeatView, public_view, seat_views
from bot.rules import chain
from bot.rules.modes import BANKER, MOST_SEATS, Stakes
from bot.rules.shuffle import SEED_BYTES
from bot.store.community.people import Person
from bot.store.tables.channels import Place
from bot.store.tables.rounds import Player
from bot.table import actions, scores, transitions
from bot.table.options import FEWEST_ROUNDS, LOBBY_SECONDS, Options
from bot.table.state import TableState

_NAMES = ("Mei", "Oliver", "阿龙", "Sam", "小雨", "Priya", "Tomás", "Kit", "家豪", "Noor")
# No round, match or Discord account has these numbers.
_TABLE, _READER = 0, 1
_BASE, _BALANCE, _SEED = 100, 100_000, bytes(SEED_BYTES)


def sample_screens(language: str, channel: Place) -> dict[str, Screen]:
    """By a name for the report."""
    samples = _Samples(language, channel)
    return samples.of_a_round() | samples.of_a_match()


class _Samples:
    def __init__(self, language: str, channel: Place) -> None:
        self._now = int(time.time())
        second_language = None if language == ENGLISH else ENGLISH
        self._place = channel.server_id, channel.channel_id, language, second_language, 1
        self._players = {
            id: Player(Person(id, id, language), name, _BALANCE)
            for id, name in enumerate(_NAMES, 1)
        }
        self._reader = self._players[_READER].person

    def of_a_round(self) -> dict[str, Screen]:
        lobby = self._empty_round(_SEED, HouseRules(has_show=True))
        for person in (_READER, _READER + 1):
            lobby = apply(lobby, Sit(person, _BALANCE), self._now)
        bids, multipliers, showing, settled = self._phases(apply(lobby, Deal(0), self._now))
        reveal = table_screen(self._public(settled))
        return {
            "lobby": table_screen(self._public(lobby)),
            "bids": table_screen(self._public(bids)),
            "multipliers": table_screen(self._public(multipliers)),
            "showing": table_screen(self._public(showing)),
            "reveal": reveal,
            "a hand's bids": hand_screen(self._seat(bids), self._link()),
            "a hand's multipliers": hand_screen(self._seat(multipliers), self._link()),
            "a hand's result": hand_screen(self._seat(settled), self._link(reveal.picture)),
            "last call": last_call_screen(self._seat(bids), is_in_channel=True),
        }

    def of_a_match(self) -> dict[str, Screen]:
        """With every seat taken, as those messages are the longest."""
        options, now = Options(FEWEST_ROUNDS, BANKER, _BASE, Stakes.COINS, True), self._now
        commitment, pause = chain.seed_of_round(_SEED, 0).hex(), Timers().pause_seconds
        match = TableState(_TABLE, options, commitment, now, now + LOBBY_SECONDS, pause)
        for person in self._players:
            match = transitions.apply(match, actions.Join(person), now)
        results: list[scores.Result] = []
        screens = {"match lobby": match_screen(self._public_match(match, None, results))}
        for number in range(1, options.rounds + 1):
            match = self._after_the_wait(match)
            seats = tuple(Seat(each.position or 0, each.person, _BALANCE) for each in match.seated)
            empty = self._empty_round(chain.seed_of_round(_SEED, number), options.house)
            empty = replace(empty, seats=seats, in_match=InMatch(_TABLE, number))
            bids, _, settled = self._phases(apply(empty, DealToSeats(MOST_SEATS), now))
            screens["match round"] = match_screen(self._public_match(match, bids, results))
            results += _results(settled, number)
            match = transitions.apply(match, actions.RoundSettled(frozenset()), now)
            between = self._public_match(match, settled, results)
        reveal = match_screen(between)
        own = EntrantUpdate(between, self._reader, self._hand(settled), None)
        over = self._public_match(self._after_the_wait(match), settled, results)
        return screens | {
            "match reveal": reveal,
            "a match's own result": entrant_screen(own, self._link(reveal.picture)),
            "score card": match_screen(over),
        }

    def _empty_round(self, seed: bytes, house: HouseRules) -> RoundState:
        deadline = self._now + Timers().lobby_seconds
        return RoundState(_TABLE, BANKER, _BASE, Timers(), seed, deadline, house=house)

    def _phases(self, round: RoundState) -> Iterator[RoundState]:
        """The round as each phase opens, to its settlement."""
        while not round.phase.is_over:
            yield round
            for seat in round.undecided:
                choice = Choose(seat.position, round.phase, 1 + seat.position % 3)
                is_showing = round.phase is Phase.SHOWING
                round = apply(round, Show(seat.position) if is_showing else choice, self._now)
        yield round

    def _after_the_wait(self, match: TableState) -> TableState:
        due = transitions.apply(match, Expire(match.phase, match.deadline), self._now)
        return transitions.apply(due, actions.BeginRound(match.pause_seconds), self._now)

    def _public(self, round: RoundState) -> PublicRound:
        players = {person: self._players[person] for person in round.people}
        return PublicRound(players, *self._place, public_view(round))

    def _link(self, picture: Picture | None = None) -> TableLink:
        return TableLink("", message_url(*self._place[:2], None), picture)

    def _hand(self, round: RoundState) -> SeatView:
        return seat_views(round, public_view(round))[0]

    def _seat(self, round: RoundState) -> SeatUpdate:
        return SeatUpdate(self._public(round), self._reader, self._hand(round))

    def _public_match(
        self, match: TableState, round: RoundState | None, results: list[scores.Result]
    ) -> PublicMatch:
        totals = dict.fromkeys(map(scores.Contestant, self._players), 0)
        for result in results:
            totals[result.contestant] += result.net
        card = scores.score_card(results) if match.phase.is_over else None
        shown = self._public(round) if round else None
        standings = scores.ranked(totals)
        return PublicMatch(self._players, *self._place, match, shown, standings, card, None)


def _results(settled: RoundState, number: int) -> Iterator[scores.Result]:
    reveal = public_view(settled).reveal
    assert reveal
    for seat, hand, net in zip(
        settled.seats, reveal.outcome.hands, reveal.outcome.net, strict=True
    ):
        yield scores.Result(number, scores.Contestant(seat.person), hand, net)
