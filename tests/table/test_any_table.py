"""Whatever is done to a match, in whatever order."""

from contextlib import suppress
from random import Random

import pytest

from bot.errors import Refused
from bot.round.actions import Expire, Resume
from bot.round.phases import Timers
from bot.rules.cards import from_codes
from bot.rules.hands import rank_hand
from bot.rules.modes import BANKER, MOST_SEATS, SEATS, Stakes
from bot.rules.ruleset import GOLDEN_BULL
from bot.table import actions
from bot.table.options import Options, Status, TablePhase
from bot.table.policy import MATCH, TableId
from bot.table.scores import Contestant, Result, ranked, score_card
from bot.table.state import TableState
from bot.table.transitions import apply


def lobby(rounds=10, has_ai=True):
    return TableState(
        TableId(MATCH, 1), Options(rounds, BANKER, 1, Stakes.POINTS, has_ai), "", 0, 180, Timers()
    )


def any_action(state, people, random):
    person = random.randrange(1, people + 1)
    if state.phase is TablePhase.DUE:
        return actions.BeginRound(Timers())
    if state.phase is TablePhase.PLAYING and random.random() < 0.3:
        dealt_in = [each.person for each in state.seated if each.position is not None]
        return actions.RoundSettled(frozenset(each for each in dealt_in if random.random() < 0.1))
    choices = [actions.Join(person)] * 6 + [actions.Next(person, state.rounds_dealt)] * 3
    choices += [each(person) for each in (actions.Leave, actions.Pause, actions.Unpause)]
    choices += [actions.Unseat(person, Status.EXCLUDED)]
    if state.phase is not TablePhase.PLAYING:
        choices += [Expire(state.phase, state.deadline), Resume()]
    return actions.End(person) if random.random() < 0.01 else random.choice(choices)


@pytest.mark.parametrize("seed", range(8))
def test_every_deal_fills_its_seats_and_nobody_escapes_one(seed):
    random, deals = Random(seed), 0
    for _ in range(10):
        state, people = lobby(has_ai=random.random() < 0.5), random.choice((2, 4, 7, 14))
        state = apply(state, actions.Join(1), 0)
        while not state.phase.is_over:
            before = state
            with suppress(Refused):
                state = apply(state, any_action(state, people, random), 0)
            seats = {
                each.person: each.position for each in state.seated if each.position is not None
            }
            were = {
                each.person: each.position for each in before.seated if each.position is not None
            }
            assert len(state.seated) <= MOST_SEATS
            assert state.rounds_dealt <= state.options.rounds
            if before.phase is state.phase is TablePhase.PLAYING:
                assert seats == were
            elif state.phase is TablePhase.PLAYING:
                deals += 1
                size = max(len(state.seated), SEATS if state.options.has_ai else 2)
                assert len({*seats.values()} & {*range(size)}) == len(state.seated)
                assert sorted(were, key=were.get) == sorted(were, key=seats.get)
                assert were.items() <= seats.items() or max(were.values()) >= size
        assert not state.seated
    assert deals > 10


def test_past_its_limit_of_people_a_match_refuses_newcomers():
    state = lobby()
    for person in range(1, MATCH.most_people + 1):
        state = apply(state, actions.Join(person), 0)
    with pytest.raises(Refused, match="FULL"):
        apply(state, actions.Join(MATCH.most_people + 1), 0)


def test_equal_totals_share_a_rank():
    ann, ben, koi = Contestant(1), Contestant(2), Contestant(None, 4)
    assert ranked({koi: 5, ann: -10, ben: 5}) == ((1, ben, 5), (1, koi, 5), (3, ann, -10))


def test_a_score_card_carries_totals_over_missed_rounds():
    ann, ben, cai = map(Contestant, (1, 2, 3))
    poor, bomb = (
        rank_hand(from_codes(each), GOLDEN_BULL) for each in ("Ks Qh 9c 8d 4h", "9s 9h 9c 9d Ah")
    )
    results = [
        *(Result(1, ann, poor, -600), Result(1, ben, bomb, 600)),
        *(Result(2, ann, poor, 700), Result(2, cai, poor, -700)),
    ]
    card = score_card(results)
    assert card.winners == [ben]
    assert card.running_totals == ((0, 600, 600), (0, -600, 100), (0, 0, -700))
    assert (card.best_hand, card.biggest_swing) == (results[1], results[2])
