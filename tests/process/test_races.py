"""Interactions that are in flight together. Each race has one outcome, and all get an answer."""

import asyncio
import time

import pytest

from tests.process.people import Server, finish, shows
from tests.process.waiting import until
from tests.stand_in import wording
from tests.stand_in.reading import is_revealed, round_of

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def server(running):
    return Server(running.discord)


async def test_ten_people_press_join_for_the_last_seat(running, server):
    opener, *others = server.people(14)
    seated, rivals = others[:3], others[3:]
    table = await opener.start()
    for person in seated:
        await person.press(table, "Join")

    clicks = [person.press(table, "Join") for person in rivals]
    await asyncio.gather(*clicks)
    # On a slow machine a click is acknowledged first, and refused afterwards.
    await until(lambda: sum(bool(click.reply) for click in clicks) >= 9, table)
    answers = [click.reply for click in clicks]
    refusals = [answer for answer in answers if answer]
    assert len(refusals) == 9
    assert all(each.is_private and wording.MISSED_THE_DEAL in each.text for each in refusals)
    has_seat = [bool(await running.choices(person)) for person in rivals]
    assert has_seat == [answer is None for answer in answers]


async def test_one_person_bids_in_the_dm_and_the_channel_at_once(running, server):
    ann, ben = server.people(2)
    table, dm, _ = await server.deal(ann, ben)

    by_dm, in_channel = await asyncio.gather(ann.press(dm, "×1"), ann.press(table, "×4"))
    (refusal,) = filter(None, (by_dm, in_channel))
    assert wording.ALREADY_CHOSEN in refusal.text
    bid = 4 if by_dm else 1
    assert await running.choices(ann) == [(bid, None)]
    await shows(dm, wording.OWN_BID.format(bid=bid))


async def test_one_person_sits_down_in_two_channels_at_once(running, server):
    (ann,) = server.people(1)
    channels = server.channel, server.new_channel()

    answers = await asyncio.gather(*[ann.start(channel=each) for each in channels])
    table, refusal = sorted(answers, key=lambda answer: answer.is_private)
    assert "Join" in table.labels
    assert wording.SEATED_ELSEWHERE.format(round=round_of(table)) in refusal.text
    seats = await running.query(f"SELECT * FROM entrants WHERE server_id = {server.id}")
    assert len(seats) == 1


async def test_five_people_start_at_once_and_share_one_table(running, server):
    people = server.people(5)
    await asyncio.gather(*[person.start() for person in people])
    dms = [await person.first_dm() for person in people]
    (table,) = server.tables
    assert {round_of(dm) for dm in dms} == {round_of(table)}


async def test_a_click_at_the_deadline_is_either_played_or_refused(running, server):
    people = server.people(5)
    await server.set_timers(bid_seconds=2, multiplier_seconds=1)
    table, *_ = [await person.start() for person in people]
    await until(lambda: "Join" not in table.labels, table)
    rows = await running.query("SELECT deadline FROM rounds WHERE id = :id", id=round_of(table))

    async def bid_at(person, offset_seconds):
        await asyncio.sleep(min(rows[0].deadline + offset_seconds - time.time(), 3))
        return await person.press_control(table, f"bid:{round_of(table)}:3")

    answers = await asyncio.gather(*map(bid_at, people, (-0.05, -0.01, -0.003, 0, 0.05)))
    await until(lambda: is_revealed(table), table)
    for person, refusal in zip(people, answers, strict=True):
        assert (await running.choices(person))[0].bid == (0 if refusal else 3)
        assert not refusal or any(words in refusal.text for words in wording.TOO_LATE)


async def test_racing_dailies_pay_once(running, server):
    (ann,) = server.people(1)
    channels = [server.new_channel() for _ in range(4)]
    answers = await asyncio.gather(*[ann.slash("daily", each) for each in channels])
    gifts = await running.query(
        "SELECT movement FROM journal WHERE server_id = :id AND account != 0"
        " AND movement LIKE 'daily:%'",
        id=server.id,
    )
    refusals = [answer for answer in answers if wording.DAILY_CLAIMED in answer.text]
    # The race may straddle midnight.
    days = {gift.movement.rpartition(":")[2] for gift in gifts}
    assert len(answers) - len(refusals) == len(gifts) == len(days) > 0


async def test_clicks_in_a_dm_on_shard_0_move_a_table_on_another_shard(running, server):
    gateway = running.discord.gateway
    assert gateway.shard_of(server.id) != 0
    (ann,) = server.people(1)
    table, dm = await server.deal(ann)

    click = ann.press(dm, "No bid")
    assert click.interaction.event in gateway.sessions[0].frames[-1]
    assert await click is None
    await finish(table, ann)

    await until(lambda: is_revealed(dm), dm)
    next_dm = await ann.press(dm, "Play again") or dm
    await until(lambda: len(server.tables) == 2, next_dm)
    assert round_of(server.tables[1]) == round_of(next_dm)
    assert not [path for _, path in running.discord.requests if "/members/" in path]
