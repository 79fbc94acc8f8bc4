"""Today's hands in the store, on each kind of database."""

import asyncio
import json
from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from bot.casino.learning import todays_hands
from bot.casino.people import privacy
from bot.casino.servers import admin
from bot.store.community.days import DAY_SECONDS, Calendar
from tests.plans import planner_for_tests
from tests.store.room import ANN, BO, BOSS, CHANNEL, CY, OTHER_SERVER, SERVER, member

HOUR = 60 * 60
zones = st.sampled_from(["UTC", "UTC+14:00", "UTC-12:00", "UTC+05:45", "Asia/Shanghai"])


async def test_racing_openers_get_one_set_and_racing_answers_count_once(room):
    undealt = [await room.write(todays_hands.begin, each, SERVER) for each in (ANN, BO)]
    dealt = [todays_hands.deal(planner_for_tests(), each) for each in undealt]
    assert dealt[0].questions != dealt[1].questions
    anns, bos = await asyncio.gather(
        *(
            room.write(todays_hands.begin, who, SERVER, it)
            for who, it in zip((ANN, BO), dealt, strict=True)
        )
    )
    assert anns.set == bos.set
    for turn, (_, decision) in enumerate(anns.set.questions):
        which = ANN, SERVER, anns.set.dealt_at, turn
        taps = await asyncio.gather(
            *(room.write(todays_hands.answer, *which, option) for option in decision.values)
        )
        assert sum(each.verdict.has_counted for each in taps) == 1
        assert len({each.verdict.solution.chosen for each in taps}) == 1
    [(scores,)] = await room.sql("SELECT scores FROM daily_sets")
    assert [count for *_, count in json.loads(scores)] == [1]


async def test_places_go_by_right_answers_and_then_by_value_given_up(room):
    crowd = list(map(member, range(25)))
    for each in crowd:
        await room.play_hands(each)
    attempts = [await room.open_hands(each) for each in crowd]
    choices = [each.set.choices(each.answers) for each in attempts]
    keys = [(-sum(c.is_right for c in its), round(sum(c.loss for c in its), 2)) for its in choices]
    for attempt, key in zip(attempts, keys, strict=True):
        standing = await room.read(todays_hands.standing, attempt, attempt.score)
        assert standing == (sorted(keys).index(key) + 1, 25, 1)
    board = await room.read(todays_hands.board, attempts[0].set, CHANNEL)
    best_first = [crowd[n].name for n in sorted(range(25), key=keys.__getitem__)]
    names = [row.name for row in board.rows]
    assert (names[:15], len(names), board.sharers) == (best_first[:15], 20, 25)


async def test_a_streak_holds_through_summer_time_and_ends_at_a_missed_day(room):
    await room.write(admin.change_settings, BOSS, lambda _: {"time_zone": "America/New_York"})
    # From Friday 6 March 2026 at 00:10. Sunday has 23 hours, so the fourth is Monday at 23:50.
    room.clock.time, streaks = 1_772_773_800, []
    for minutes in 0, 47 * 60 + 40, 20, 46 * 60 + 40, 20, 48 * 60:
        room.clock.advance(minutes * 60)
        streaks.append((await room.play_hands(ANN)).streak)
    assert streaks == [1, 2, 3, 4, 5, 1]


@given(st.lists(st.tuples(st.integers(1, 12 * HOUR), zones), min_size=2, max_size=40), zones)
def test_no_changes_of_zone_break_the_streak_of_one_who_plays_every_24_hours(steps, zone):
    """Somebody opens the hands before each change, and the player at every second one."""
    calendar, dealt_at, played = Calendar(zone), None, None
    times = accumulate((seconds for seconds, _ in steps), initial=1_767_571_200)
    for number, (now, (_, zone)) in enumerate(zip(list(times)[1:], steps, strict=True)):
        if dealt_at is None or calendar.next_day(dealt_at) <= now:
            dealt_at = now
        assert not calendar.skips_a_day(dealt_at, now)
        if number % 2:
            assert not (played and calendar.skips_a_day(played, dealt_at))
            played = dealt_at
        calendar = Calendar(zone, (*calendar.past_time_zones, (now, calendar.time_zone)))
    assert calendar.skips_a_day(dealt_at, now + 4 * DAY_SECONDS)


async def test_a_deletion_takes_one_person_s_rows_and_a_purge_those_of_one_server(room):
    for person, server in (ANN, SERVER), (BO, SERVER), (BO, OTHER_SERVER), (CY, SERVER):
        await room.play_hands(person, server)
    await room.write(privacy.erase, CY.discord_id)
    for table in "daily_attempts", "daily_shares":
        assert await room.sql(f"SELECT DISTINCT person_id FROM {table} ORDER BY 1") == [(1,), (2,)]
    await room.purge()
    assert str(SERVER) not in repr(await room.everything())
    assert await room.sql("SELECT discord_id FROM people WHERE discord_id > 0") == [
        (BO.discord_id,)
    ]
    assert (await room.open_hands(BO, OTHER_SERVER)).score
