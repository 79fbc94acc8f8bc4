"""Each test breaks the bot in one way, and the simulation must notice."""

import re
from contextlib import nullcontext
from math import ceil, inf
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import update

from bot.casino.dealer import Dealer
from bot.casino.tables import ai_turns, payment, play, seating, updates
from bot.discord_ui.delivery import message_transitions as transitions
from bot.discord_ui.delivery.followed_table import FollowedTable
from bot.discord_ui.delivery.live_message import MessageKind
from bot.round import state, views
from bot.round.phases import Phase
from bot.rules import chain
from bot.rules.cards import to_codes
from bot.rules.hands import rank_hand
from bot.rules.modes import Stakes
from bot.store import cache, schema
from bot.store.coins import ledger
from bot.store.engine.sqlite_driver import Writer
from bot.store.tables import messages, rounds
from bot.table import transitions as table_transitions
from bot.table.options import Ending, TablePhase
from bot.table.state import TableState
from tests.plans import StandInPlanner
from tests.simulation import network, planner, table_crowd, table_requests, world
from tests.simulation.gate import Call, Fault
from tests.simulation.memory import Memory
from tests.simulation.runs import run_quickly
from tests.simulation.violation import Violation
from tests.values import replace

BETWEEN_ROUNDS = TablePhase.REVEAL, TablePhase.PAUSED

ROUNDS = 10


async def caught(promise, first_seed):
    """The first seed catches it. After a change to the crowd, the search goes on from there."""

    report = None
    for seed in range(first_seed, first_seed + 60):
        try:
            await run_quickly(seed, ROUNDS)
        except Violation as violation:
            # One fault can break several promises, and any of them may be met first.
            if re.search(promise, report := str(violation)):
                return report
    pytest.fail(f"No run reported {promise!r}. The last report was: {report}")


@pytest.fixture
def frequent_faults(monkeypatch):
    """For a bug that only a fault brings out."""
    monkeypatch.setattr(world, "FAULT_RATES", (0.15,))


@pytest.fixture
def bad_network(monkeypatch, frequent_faults):
    """With a sound database and no crashes, as a restart would mend the messages."""
    monkeypatch.setattr(Call, "possible_faults", [None])
    monkeypatch.setattr(world, "TAKEOVER_RATE", 0)


@pytest.fixture
def walkers(monkeypatch):
    monkeypatch.setattr(table_crowd, "WALKING_RATE", 0.2)


@pytest.fixture
def long_outages(monkeypatch):
    monkeypatch.setattr(world, "NETWORK_LOSS_RATE", 0.02)
    monkeypatch.setattr(world, "SECONDS_DOWN", (1000,))


@pytest.fixture
def no_cache(monkeypatch):
    """For a bug in what is stored, so that it shows in play and not only as a stale cache."""
    monkeypatch.setattr(cache, "attach", lambda _: None)
    monkeypatch.setattr(Memory, "check_dealer", AsyncMock())


@pytest.fixture
def double_payout(monkeypatch):
    move = ledger.move

    def move_twice(tx, server_id, movement, amounts, now):
        balances = move(tx, server_id, movement, amounts, now)
        if movement == "round:3":
            move(tx, server_id, "again:3", dict.fromkeys(amounts, 1), now)
        return balances

    monkeypatch.setattr(ledger, "move", move_twice)


async def test_a_double_payout_is_caught_though_its_journal_balances(double_payout):
    await caught("a wallet holds the wrong amount", first_seed=1)


async def test_a_failure_names_the_seed_that_replays_it(double_payout):
    report = await caught(
        f"Replay it: python -m tests.simulation --rounds {ROUNDS} --seed ", first_seed=1
    )

    with pytest.raises(Violation) as replayed:
        await run_quickly(int(report.split()[-1]), ROUNDS)

    assert str(replayed.value) == report


async def test_a_choice_that_is_confirmed_but_not_stored_is_caught(monkeypatch, no_cache):
    save = rounds.save

    def save_without_bids(tx, before, round, venue):
        is_a_bid = before.phase is round.phase is Phase.BIDDING
        save(tx, before, replace(round, seats=before.seats) if is_a_bid else round, venue)

    monkeypatch.setattr(rounds, "save", save_without_bids)
    await caught("a confirmed choice was lost", first_seed=1)


async def test_other_cards_after_a_restart_are_caught(monkeypatch):
    resume = play.resume

    def resume_with_other_cards(unit, id, outage):
        table = play.load(unit, id)
        if (round := table.round) and round.undecided:
            for seat in round.seats:
                row = update(schema.seats).filter_by(round_id=round.id, position=seat.position)
                unit.tx.execute(row.values(cards=to_codes(seat.cards[::-1])))
            cache.tables(unit.tx).clear()
        return resume(unit, id, outage)

    monkeypatch.setattr(play, "resume", resume_with_other_cards)
    await caught("other cards", first_seed=3)


@pytest.mark.parametrize(
    ("secret", "leak"),
    [
        ("bid", lambda table: {"banker_bid": table.banker_bid}),
        ("seed", lambda table: {"timers": table.seed.hex()}),
        ("card", lambda table: {"timers": table.seats and table.seats[0].cards}),
    ],
)
async def test_a_secret_in_the_public_view_is_caught(monkeypatch, secret, leak):
    view = updates.public_view
    monkeypatch.setattr(updates, "public_view", lambda table: replace(view(table), **leak(table)))
    await caught(f"a secret was shown early.*{secret}", first_seed=1)


async def test_a_bankers_hand_that_is_turned_early_is_caught(monkeypatch):
    def the_bankers_too(table, seat):
        is_turned = table.phase is Phase.SHOWING and seat.has_shown
        return rank_hand(seat.cards, table.rules) if is_turned else None

    monkeypatch.setattr(views, "_shown_hand", the_bankers_too)
    await caught("a secret was shown early.*card", first_seed=1)


async def test_a_bank_that_never_passes_on_is_caught(monkeypatch):
    monkeypatch.setattr(state, "next_banker", lambda *_: 0)
    await caught("wrong banker", first_seed=5)


async def test_a_match_that_skips_a_seed_of_its_chain_is_caught(monkeypatch):
    seed_of = chain.seed_of_round
    monkeypatch.setattr(chain, "seed_of_round", lambda last, n, *a: seed_of(last, n + (n > 1), *a))
    await caught("wrong commitment", first_seed=1)


async def test_points_that_are_paid_into_wallets_are_caught(monkeypatch, no_cache):
    pay = payment.pay

    def pay_points_too(tx, table, round):
        wallets = [id for id, player in table.players.items() if player.balance is not None]
        if round.stakes is Stakes.POINTS and wallets:
            ledger.move(tx, table.place.server_id, f"points:{round.id}", {wallets[0]: 1}, 0)
        return pay(tx, table, round)

    monkeypatch.setattr(payment, "pay", pay_points_too)
    await caught("a wallet holds the wrong amount", first_seed=25)


async def test_the_next_seed_in_a_reveal_is_caught(monkeypatch):
    public_of = updates.PublicTable.of

    def with_the_next_seed(table):
        public = public_of(table)
        if table.state.phase not in BETWEEN_ROUNDS:
            return public
        seed = chain.seed_of_round(table.last_seed, table.state.rounds_dealt + 1)
        return replace(public, venue=public.venue._replace(second_language=seed.hex()))

    monkeypatch.setattr(updates.PublicTable, "of", with_the_next_seed)
    await caught("a secret was shown early.*seed", first_seed=1)


async def test_a_reveal_that_an_outage_cuts_short_is_caught(monkeypatch):
    give_time_back = table_transitions._give_time_back

    def but_not_to_a_reveal(state, *details):
        return state if state.phase in BETWEEN_ROUNDS else give_time_back(state, *details)

    monkeypatch.setattr(table_transitions, "_give_time_back", but_not_to_a_reveal)
    await caught("wrong clock|timed out early|timed out by an outage", first_seed=3)


@pytest.mark.parametrize(
    ("owner", "name", "broken", "seed"),
    [
        (cache, "drop_tables_of", lambda *_: None, 1),
        (cache, "dropped_on_rollback", nullcontext, 31),
        (Writer, "has_changed_elsewhere", lambda _: False, 21),
    ],
    ids=["after a change to a person", "after a failed commit", "after a standby's turn"],
)
async def test_a_stale_cache_is_caught(monkeypatch, owner, name, broken, seed):
    monkeypatch.setattr(owner, name, broken)
    await caught("the cache differs from the database|StaleTable", seed)


async def test_a_dealer_who_remembers_an_old_version_is_caught(monkeypatch):
    set_timer = Dealer._set_timer

    def only_for_a_new_deadline(dealer, public):
        known = dealer._tables.get(public.id)
        if not known or known.public.expiry != public.expiry:
            set_timer(dealer, public)

    monkeypatch.setattr(Dealer, "_set_timer", only_for_a_new_deadline)
    await caught("memory is stale", first_seed=1)


async def test_an_ai_player_that_borrows_a_plan_is_caught(monkeypatch, frequent_faults):
    take_turns = ai_turns.take_turns

    def by_any_plan(unit, round):
        return take_turns(replace(unit, planner=StandInPlanner()), round)

    monkeypatch.setattr(ai_turns, "take_turns", by_any_plan)
    monkeypatch.setattr(planner, "TROUBLE_RATE", 0.5)
    await caught("an AI player chose without its plan", first_seed=17)


async def test_a_dealer_who_never_recovers_from_an_outage_is_caught(monkeypatch, frequent_faults):
    monkeypatch.setattr(Dealer, "_recover_from", lambda *_: None)
    monkeypatch.setattr(Memory, "check_dealer", AsyncMock())
    # A restart would recover for it.
    monkeypatch.setattr(world, "TAKEOVER_RATE", 0)
    monkeypatch.setattr(Call, "possible_faults", [Fault.ANSWER_LOST])
    await caught(
        "a table is stuck|timed out by an outage|never delivered|old version", first_seed=5
    )


async def test_a_restart_that_forgets_owed_messages_is_caught(monkeypatch, frequent_faults):
    monkeypatch.setattr(messages, "subjects_with_pending", lambda _: [])
    await caught("never delivered|old version|left behind|still recorded as pending", first_seed=1)


async def test_a_stale_edit_is_caught_when_a_newer_version_is_taken_for_sent(
    monkeypatch, bad_network
):
    written = transitions._written

    def take_the_newest_for_shown(message, event, now):
        message = written(message, event, now)
        return replace(message, shown=transitions.next_screen(message))

    monkeypatch.setattr(transitions, "_written", take_the_newest_for_shown)
    await caught("a message ends at an old version", first_seed=6)


async def test_a_stale_edit_is_caught_when_a_late_one_is_left_standing(monkeypatch, bad_network):
    monkeypatch.setattr(transitions, "RECHECK_SECONDS", inf)
    monkeypatch.setattr(network, "FATES", [network.Fate.LATE])
    await caught("a message ends at an old version", first_seed=6)


async def test_a_lost_reveal_is_caught(monkeypatch, bad_network):
    in_doubt = transitions._in_doubt

    def give_up_on_the_last_version(message, request, now):
        is_reveal = message.is_final and message.kind is MessageKind.TABLE
        return replace(in_doubt(message, request, now), is_refused=is_reveal)

    monkeypatch.setattr(transitions, "_in_doubt", give_up_on_the_last_version)
    monkeypatch.setattr(network, "FATES", [network.Fate.REQUEST_LOST])
    await caught("(old version|never delivered).*TABLE", first_seed=1)


async def test_a_repeated_message_is_caught(monkeypatch, bad_network):
    in_doubt = transitions._in_doubt
    monkeypatch.setattr(transitions, "_in_doubt", lambda *a: replace(in_doubt(*a), token=None))
    monkeypatch.setattr(network, "FATES", [network.Fate.ANSWER_LOST])
    await caught("a message was posted twice", first_seed=13)


async def test_a_timeout_while_the_gateway_is_down_is_caught(monkeypatch):
    async def always(_):
        return True

    monkeypatch.setattr(world.World, "_can_clicks_arrive", always)
    monkeypatch.setattr(world, "GATEWAY_LOSS_RATE", 0.05)
    await caught("timed out by an outage", first_seed=1)


async def test_a_deal_to_somebody_who_walked_away_is_caught(monkeypatch, walkers):
    monkeypatch.setattr(TableState, "idle", [])
    monkeypatch.setattr(table_crowd, "CHOICELESS_RATE", 1)
    await caught("somebody who has walked away was dealt in", first_seed=2)


async def test_a_deal_on_unseen_terms_is_caught_though_the_model_allows_it(monkeypatch):
    monkeypatch.setattr(seating, "_may_sit_unasked", lambda *_: True)
    monkeypatch.setattr(table_requests, "_expects", lambda *_: True)
    monkeypatch.setattr(table_requests.Join, "_knows_terms", lambda *_: True)
    await caught("somebody was dealt in on unseen terms", first_seed=57)


async def test_a_timeout_of_a_round_that_nobody_saw_is_caught(monkeypatch, long_outages):
    monkeypatch.setattr(rounds, "note_sightings", lambda *_: None)
    await caught("a round that nobody saw was timed out", first_seed=1)


async def test_calling_off_a_round_that_somebody_saw_is_caught(monkeypatch, long_outages):
    def note_failures_alone(followed, message):
        if message.state.failures and (round := followed.public.round):
            failure = rounds.Sighting(failed_at=ceil(followed._sync.clock.now()))
            followed._sync.delivery_log.note_sighting(round.view.id, failure)

    monkeypatch.setattr(FollowedTable, "_note_sighting", note_failures_alone)
    await caught("a round was called off though somebody saw it", first_seed=5)


async def test_an_absence_that_ends_a_match_is_caught(monkeypatch, walkers):
    paused = table_transitions._paused

    def only_with_enough_people(state, now, **details):
        if state.has_enough_people:
            return paused(state, now, **details)
        return table_transitions._finish(state, Ending.TOO_FEW, now)

    monkeypatch.setattr(table_transitions, "_paused", only_with_enough_people)
    await caught("an absence ended a match without a wait", first_seed=1)
