"""A lobby, under each policy."""

import pytest

from bot.errors import Refused
from bot.round.actions import Expire, Resume
from bot.round.phases import Timers
from bot.rules.modes import BANKER, Stakes
from bot.rules.shuffle import LARGEST_CUT
from bot.table.actions import BeginRound, Cut, Deal, Join, Leave, RoundSettled, Stop
from bot.table.options import Ending, Options, TablePhase
from bot.table.policy import MATCH, SINGLE_ROUND, TableId
from bot.table.refusals import MatchReason, SingleRoundReason, TableReason
from bot.table.state import TableState
from bot.table.transitions import apply

NOW = 1_000
ANN, BO, CY, DI, ED, FAY = range(101, 107)
each_policy = pytest.mark.parametrize("policy", [SINGLE_ROUND, MATCH], ids=["round", "match"])


def play(table, *actions, now=NOW):
    for action in actions:
        table = apply(table, action, now)
        if table.phase is TablePhase.DUE:
            table = apply(table, BeginRound(Timers()), now)
    return table


def lobby(*people, policy=SINGLE_ROUND, previous=()):
    options = Options(policy.most_rounds, BANKER, 100, Stakes.COINS, True)
    terms = TableId(policy, 7), options, "", NOW, NOW + 30, Timers()
    return play(TableState(*terms, previous_players=frozenset(previous)), *map(Join, people))


def dealt():
    return play(lobby(ANN, BO), Deal(ANN))


@pytest.mark.parametrize(
    ("table", "action", "reason"),
    [
        (lobby(ANN), Join(ANN), TableReason.ALREADY_SEATED),
        (dealt(), Join(ANN), TableReason.ALREADY_SEATED),
        (dealt(), Join(FAY), SingleRoundReason.NO_ROUND_TO_COME),
        (lobby(ANN), Leave(None), SingleRoundReason.NOT_SEATED),
        (lobby(ANN, policy=MATCH), Leave(None), MatchReason.NOT_SEATED),
        (lobby(ANN), Deal(None), SingleRoundReason.NOT_SEATED),
        (lobby(ANN), Cut(None, 8), SingleRoundReason.NOT_SEATED),
        (lobby(ANN, BO), Deal(BO), TableReason.NOT_YOUR_DEAL),
        (dealt(), Leave(ANN), SingleRoundReason.ALREADY_BEGUN),
        (dealt(), Deal(ANN), SingleRoundReason.ALREADY_BEGUN),
        (dealt(), Cut(ANN, 8), SingleRoundReason.ALREADY_BEGUN),
        (play(lobby(ANN, BO), Cut(ANN, 0)), Cut(BO, 8), TableReason.ALREADY_CUT),
        (lobby(ANN), Cut(ANN, -1), TableReason.BAD_CUT),
        (lobby(ANN), Cut(ANN, LARGEST_CUT + 1), TableReason.BAD_CUT),
        (play(lobby(ANN), Leave(ANN)), Join(BO), SingleRoundReason.OVER),
    ],
)
def test_an_action_that_is_not_allowed_is_refused_with_its_reason(table, action, reason):
    with pytest.raises(Refused) as refusal:
        play(table, action)
    assert refusal.value.reason is reason


@each_policy
def test_people_are_dealt_in_as_they_joined_and_the_first_may_deal(policy):
    table = play(lobby(ANN, BO, CY, policy=policy), Leave(ANN), Join(DI), Deal(BO))
    assert [(each.person, each.position) for each in table.seated] == [(BO, 0), (CY, 1), (DI, 2)]


@each_policy
def test_a_lobby_that_everyone_left_closes(policy):
    table = play(lobby(ANN, BO, policy=policy), Leave(ANN), Leave(BO), now=NOW + 3)
    assert (table.phase, table.deadline) == (TablePhase.CLOSED, NOW + 3)


def test_the_fifth_person_starts_the_deal_of_a_single_round_only():
    assert lobby(ANN, BO, CY, DI).phase is TablePhase.LOBBY
    assert lobby(ANN, BO, CY, DI, ED).phase is TablePhase.PLAYING
    assert lobby(*range(1, 11), policy=MATCH).phase is TablePhase.LOBBY


@each_policy
def test_the_countdown_deals(policy):
    table = lobby(ANN, policy=policy)
    assert play(table, Expire(table.phase, table.deadline)).phase is TablePhase.PLAYING


def test_a_following_round_deals_once_all_the_previous_players_sit():
    waiting = lobby(ANN, CY, previous=[ANN, BO])
    assert waiting.phase is TablePhase.LOBBY
    assert play(waiting, Join(BO)).phase is TablePhase.PLAYING
    assert play(waiting, Leave(ANN), Join(BO)).phase is TablePhase.LOBBY
    assert lobby(ANN, previous=[ANN]).phase is TablePhase.PLAYING


def test_a_cut_stands_after_its_maker_leaves():
    assert play(lobby(ANN, BO), Cut(BO, 88), Leave(BO), Deal(ANN)).cut == 88


@pytest.mark.parametrize(
    ("policy", "phase"), [(SINGLE_ROUND, TablePhase.FINISHED), (MATCH, TablePhase.REVEAL)]
)
def test_only_a_table_that_keeps_score_outlasts_its_first_round(policy, phase):
    assert play(lobby(ANN, policy=policy), Deal(ANN), RoundSettled(frozenset())).phase is phase


def test_a_lobby_resumes_unless_it_is_more_than_two_minutes_overdue():
    table = lobby(ANN)
    resumed = play(table, Resume(), now=table.deadline + 120)
    assert (resumed.phase, resumed.deadline) == (TablePhase.LOBBY, table.deadline + 150)
    assert play(table, Resume(), now=table.deadline + 121).phase is TablePhase.CLOSED


def test_a_stop_closes_a_lobby_but_lets_a_dealt_round_be_played_out():
    assert play(lobby(ANN, BO), Stop(Ending.ADMIN)).phase is TablePhase.CLOSED
    assert play(dealt(), Stop(Ending.ADMIN)).phase is TablePhase.PLAYING


@pytest.mark.parametrize(("seconds", "deadline"), [(19, 30), (20, 30), (20.5, 31), (29, 39)])
def test_a_join_leaves_at_least_ten_seconds(seconds, deadline):
    assert play(lobby(ANN), Join(BO), now=NOW + seconds).deadline == NOW + deadline


@each_policy
def test_anyone_seated_may_deal_from_the_tenth_second(policy):
    table = lobby(ANN, BO, policy=policy)
    with pytest.raises(Refused):
        play(table, Deal(BO), now=NOW + 9.9)
    assert play(table, Deal(BO), now=NOW + 10).phase is TablePhase.PLAYING
