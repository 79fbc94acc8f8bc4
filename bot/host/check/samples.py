"""Every kind of table message, from tables that are played in memory."""

import time
from collections.abc import Iterator

from bot.casino.tables.dealing import undealt_round
from bot.casino.tables.updates import OwnUpdate, PublicTable
from bot.discord_ui.screens.beats import showdown_screen
from bot.discord_ui.screens.last_call import last_call_screen
from bot.discord_ui.screens.own import Setting, own_screen
from bot.discord_ui.screens.parts import Screen
from bot.discord_ui.screens.table import table_screen
from bot.locales.words import ENGLISH, Words
from bot.round import transitions as round_transitions
from bot.round.actions import Choose, Deal, Expire, Show
from bot.round.house_rules import HouseRules
from bot.round.phases import Phase, Timers
from bot.round.state import RoundState
from bot.round.views import public_view, seat_views
from bot.rules import chain
from bot.rules.modes import BANKER, SEATS, Stakes
from bot.rules.settlement import settle
from bot.rules.shuffle import SEED_BYTES
from bot.store.community.people import Person
from bot.store.tables.channels import Place, Venue
from bot.store.tables.rounds import Player
from bot.store.tables.tables import StoredTable
from bot.structs import replace
from bot.table import actions, scores, transitions
from bot.table.options import Options
from bot.table.policy import MATCH, SINGLE_ROUND, Policy, TableId
from bot.table.state import TableState

_NAMES = ("Mei", "Oliver", "阿龙", "Sam", "小雨", "Priya", "Tomás", "Kit", "家豪", "Noor")
_BASE, _BALANCE, _SEED = 100, 100_000, bytes(SEED_BYTES)


def sample_screens(language: str, channel: Place) -> dict[str, Screen]:
    """By a name for the report."""
    options = Options(1, BANKER, _BASE, Stakes.COINS, True, HouseRules(has_show=True))
    lobby, bids, multipliers, showing, reveal = _play(SINGLE_ROUND, options, 2, language, channel)
    # With every seat taken, as those messages are the longest.
    options = replace(options, rounds=2, house=HouseRules())
    match = list(_play(MATCH, options, len(_NAMES), language, channel))
    return {
        "lobby": table_screen(lobby.public),
        "bids": table_screen(bids.public),
        "multipliers": table_screen(multipliers.public),
        "showing": table_screen(showing.public),
        "bets down": showdown_screen(reveal.public, Words(language)),
        "reveal": table_screen(reveal.public),
        "a hand's bids": _own(bids),
        "a hand's multipliers": _own(multipliers),
        "a hand's result": _own(reveal),
        "last call": last_call_screen(bids, is_in_channel=True),
        "match lobby": table_screen(match[0].public),
        "match round": table_screen(match[-4].public),
        "match reveal": table_screen(match[-2].public),
        "a match's own result": _own(match[-2]),
        "score card": table_screen(match[-1].public),
    }


def _own(update: OwnUpdate) -> Screen:
    return own_screen(update, Setting(True, table_screen(update.public).picture))


def _play(
    policy: Policy, options: Options, people: int, language: str, place: Place
) -> Iterator[OwnUpdate]:
    """What the first to sit sees at each stage. No table or Discord account has these numbers."""
    now, results = int(time.time()), list[scores.Result]()
    players = {
        id: Player(Person(id, id, language), name, _BALANCE)
        for id, name in enumerate(_NAMES[:people], 1)
    }
    second_language = None if language == ENGLISH else ENGLISH
    venue = Venue(place.server_id, place.channel_id, language, second_language, 1)
    commitment = chain.seed_of_round(_SEED, 0, policy.most_rounds).hex()
    state = TableState(TableId(policy, 0), options, commitment, now, now + 30, Timers())
    table = StoredTable(state, _SEED, place, venue, players)

    def apply(*each: actions.Action) -> StoredTable:
        state = table.state
        for action in each:
            state = transitions.apply(state, action, now)
        return replace(table, state=state)

    table = apply(*map(actions.Join, players))
    while True:
        yield _as_seen(table, results)
        if table.state.phase.is_over:
            return
        table = apply(Expire(table.state.phase, table.state.deadline), actions.BeginRound(Timers()))
        if table.state.phase.is_over:
            continue
        deal = Deal([*players, *[None] * (SEATS - people)], dict.fromkeys(players, _BALANCE))
        round = undealt_round(table, table.state.rounds_dealt, now)
        round = round_transitions.apply(round, deal, now)
        while not round.phase.is_over:
            yield _as_seen(replace(table, round=round), results)
            round = _after_choices(round, now)
        outcome = settle(round.showdown)
        for seat, hand, net in zip(round.seats, outcome.hands, outcome.net, strict=True):
            who = scores.Contestant.in_seat(seat.person, seat.position)
            results.append(scores.Result(table.state.rounds_dealt, who, hand, net))
        table = replace(apply(actions.RoundSettled(frozenset())), round=round)


def _after_choices(round: RoundState, now: int) -> RoundState:
    for seat in round.undecided:
        choice = Choose(seat.position, round.phase, 1 + seat.position % 3)
        action = Show(seat.position) if round.phase is Phase.SHOWING else choice
        round = round_transitions.apply(round, action, now)
    return round


def _as_seen(table: StoredTable, results: list[scores.Result]) -> OwnUpdate:
    public = PublicTable.of(table)
    if results:
        card = scores.score_card(results)
        totals = {score.contestant: score.total for score in card.ranking}
        public = replace(
            public, totals=totals, score_card=card if public.needs_score_card else None
        )
    hand = seat_views(table.round, public_view(table.round))[0] if table.round else None
    return OwnUpdate(public, table.players[1].person, hand)
