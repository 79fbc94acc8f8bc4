"""What can befall a tournament too rarely to leave to a quick batch."""

from random import Random
from unittest.mock import AsyncMock, Mock

import pytest
from sqlalchemy import update

from bot.casino.dealer import Dealer
from bot.casino.people import privacy
from bot.casino.tables import play, seating
from bot.casino.tables.table_request import TableRequest
from bot.casino.tournaments import entry, organising, saving
from bot.casino.tournaments.organising import Steward, TournamentRequest
from bot.discord_ui.delivery.table_messages import TableMessages
from bot.round.actions import Choose
from bot.round.phases import Phase, Timers
from bot.store import schema
from bot.store.engine.database import Database
from bot.store.reports import nights
from bot.store.tables import rounds
from bot.store.tables.channels import Place
from bot.table.actions import Leave
from bot.table.options import Status
from bot.table.policy import MATCH, TableId
from bot.tournament.state import Stage, TournamentId
from tests.discord_ui.tournaments.night import Night
from tests.plans import StandInPlanner
from tests.simulation.clock import SteppedClock
from tests.simulation.gate import InjectedError
from tests.simulation.tournaments.presses import visitor

SERVER, NIGHT, USERS = 1, TournamentId(1), (101, 102, 103, 104)
ORGANISER, TABLE = Steward(100, SERVER, is_admin=False), TableId(MATCH, 1)


@pytest.fixture
def clock():
    return SteppedClock(1_800_000_000)


def new_dealer(database, clock):
    return Dealer(database, lambda _: None, clock, Random(1), Timers(), StandInPlanner())


@pytest.fixture
async def dealer(database, clock):
    """Its tournament has four people, and has just been started."""
    dealer, asked = new_dealer(database, clock), TournamentRequest(heats=2, rounds=2)
    await dealer.write(organising.organise, visitor(ORGANISER.discord_id), Place(SERVER, 2), asked)
    for user in USERS:
        await dealer.write(entry.join, visitor(user), SERVER, NIGHT)
    await dealer.write(organising.start, ORGANISER, NIGHT)
    yield dealer
    await dealer.close()


async def state(dealer):
    return (await dealer.read(saving.look, NIGHT)).state


async def wait(dealer, clock, *steps):
    for seconds in steps:
        clock.advance(seconds)
        await dealer.wait_until_idle()


async def play_round(dealer, clock, round_id):
    """They all bid, and the rest goes by the clock, up to whatever follows the reveal."""
    for user in USERS:
        await dealer.write(play.choose, round_id, user, lambda seat: Choose(seat, Phase.BIDDING, 0))
    await wait(dealer, clock, 10, 10)


async def test_the_writer_sees_what_another_process_did_to_a_tournament(dealer, database, clock):
    async with Database(database.address) as elsewhere:
        other = new_dealer(elsewhere, clock)
        await other.write(entry.join, visitor(105), SERVER, NIGHT)
        await other.close()
    await dealer.write(entry.join, visitor(106), SERVER, NIGHT)

    assert len((await state(dealer)).competitors) == len(USERS) + 2


async def test_nobody_has_missed_a_round_that_the_organiser_ended(dealer, clock):
    await wait(dealer, clock, 3, 4)
    await dealer.write(organising.end, ORGANISER, NIGHT)

    table = (await dealer.read(play.look, TABLE)).state
    assert table.rounds_dealt == 1
    assert {each.status for each in table.entrants} == {Status.LEFT}


async def call_off(dealer, database, clock, round_id):
    """Every request fails for over ten minutes."""
    failing = {round_id: rounds.Sighting(failed_at=clock.now() + 700)}
    await database.write(lambda tx: rounds.note_sightings(tx, failing))
    await wait(dealer, clock, 700)


async def test_a_heat_that_is_called_off_in_its_first_round_earns_nothing(dealer, database, clock):
    await wait(dealer, clock, 3, 4)
    await call_off(dealer, database, clock, round_id=1)

    assert [(seat.is_finished, seat.place) for seat in (await state(dealer)).seats] == [
        (True, None)
    ] * len(USERS)


async def test_whoever_leaves_in_a_round_that_is_called_off_earns_nothing(dealer, database, clock):
    await wait(dealer, clock, 3, 4)
    await play_round(dealer, clock, 1)
    await dealer.write(entry.leave, USERS[0], SERVER, NIGHT)
    await call_off(dealer, database, clock, round_id=2)

    assert [bool(seat.place) for seat in (await state(dealer)).seats] == [False, True, True, True]


async def test_an_error_in_the_check_of_members_holds_up_no_heat(dealer, clock, monkeypatch):
    monkeypatch.setattr(dealer, "_before_deal", AsyncMock(side_effect=InjectedError))
    await wait(dealer, clock, 3)

    assert (await state(dealer)).heat == 1


async def test_join_deletes_the_card_that_a_kill_left_unrecorded(club, ann):
    night = await Night.open(club, [])
    unrecorded = update(schema.messages).values(channel_id=None, message_id=None)
    await club.database.write(lambda tx: tx.execute(unrecorded))
    await club.restart()
    older, newer = night.cards
    await ann.press(older, "Join")

    assert [card.id for card in night.cards] == [newer.id]
    assert "1 joined" in newer.text


async def test_the_last_finalist_to_go_has_no_rank_if_they_delete_their_data(dealer, clock):
    for round_ids in (1, 2), (3, 4):
        await wait(dealer, clock, 3, 4)
        for round_id in round_ids:
            await play_round(dealer, clock, round_id)
    await wait(dealer, clock, 3)
    assert (await state(dealer)).is_final_drawn
    for user in USERS[1:]:
        await dealer.write(entry.leave, user, SERVER, NIGHT)
    await dealer.write(privacy.erase, USERS[0])

    ranking = await dealer.read(lambda unit: nights.ranking(unit.tx, NIGHT.number))
    assert sorted(row.discord_id or 0 for row in ranking) == list(USERS[1:])


async def test_join_ends_the_wait_for_people_who_all_sat_at_another_table(dealer, clock):
    for user in USERS:
        await dealer.write(seating.start, visitor(user), Place(SERVER, 3), MATCH, TableRequest())
    await wait(dealer, clock, 3)
    assert (await state(dealer)).stage is Stage.DESERTED
    await dealer.write(play.act, TABLE, USERS[0], Leave)
    await dealer.write(entry.join, visitor(USERS[0]), SERVER, NIGHT)
    await wait(dealer, clock, 3)

    assert (await state(dealer)).heat == 1


async def test_a_table_that_is_clicked_before_the_resumption_follows_its_tournament(dealer, clock):
    await wait(dealer, clock, 3)
    messages = TableMessages(Mock(clock=clock))
    await dealer.write_then_publish(messages.publish, lambda unit: play.publish_again(unit, TABLE))
    await dealer.write_then_publish(
        messages.publish, lambda unit: entry.join(unit, visitor(105), SERVER, NIGHT)
    )

    assert messages.get(TABLE).messages.update.tournament.person_of(105)
