"""Kills, signals and handovers."""

import signal
import time

from tests.process.host import needs_signals
from tests.process.kills import play_through_kills
from tests.process.people import finish
from tests.process.waiting import until
from tests.stand_in import wording
from tests.stand_in.reading import cards_in, deadline_in, is_closed, is_revealed
from tests.stand_in.troubles import Trouble


async def test_kills_at_random_moments_lose_nothing(tmp_path):
    totals = await play_through_kills(tmp_path, kills=3, seed=5)
    assert totals.is_clean, totals
    assert totals.choices_confirmed
    assert totals.hands_seen
    assert totals.matches_finished
    assert totals.champions


async def test_after_a_long_outage_old_buttons_work_and_nobody_was_timed_out(host, server):
    ann, ben, cai = server.people(3)
    bot = await host.start()
    table, anns_dm, bens_dm = await server.deal(ann, ben)
    lobby = await cai.start()
    cards = cards_in(bens_dm)
    assert await ann.press(anns_dm, "×3") is None
    await host.runs_out_of("messages WHERE message_id IS NULL")
    bot.kill()

    for name in ("rounds", "tables"):
        await host.change(f"UPDATE {name} SET deadline = deadline - 3600")
    first_deadline = deadline_in(bens_dm)
    await until(lambda: time.time() + 120 > first_deadline)
    await host.start()
    await until(lambda: is_closed(lobby), lobby)
    await until(lambda: deadline_in(bens_dm) > first_deadline, bens_dm)
    assert cards_in(bens_dm) == cards
    assert await ben.press(bens_dm, "×1") is None
    await finish(table, ann, ben)
    assert [(await host.choices(each))[0].bid for each in (ann, ben)] == [3, 1]
    assert not await host.query("SELECT 1 FROM seats WHERE bid_timed_out OR multiplier_timed_out")
    tables = [each for each in server.tables if not is_closed(each)]
    assert [len(tables), len(ann.dms), len(ben.dms)] == [1, 1, 1]


async def test_a_dm_sent_but_not_recorded_is_not_repeated_and_still_gets_its_result(
    host, discord, server
):
    (ann,) = server.people(1)
    bot = await host.start()
    discord.troubles[ann.dm_channel] = Trouble.SLOW_ANSWER
    table, dm = await server.deal(ann)
    await ann.press(table, "No bid")
    await finish(table, ann)
    bot.kill()
    discord.recover()

    await host.start()
    await host.runs_out_of("messages")
    assert [is_revealed(each) for each in ann.dms] == [True], dm


async def test_when_a_kill_repeats_a_message_both_copies_work(host, discord, server):
    ann, ben = server.people(2)
    discord.rest.honours_nonce = False
    bot = await host.start()
    discord.troubles |= dict.fromkeys([ann.dm_channel, ben.dm_channel], Trouble.SLOW_ANSWER)
    table, *_ = await server.deal(ann, ben)
    bot.kill()
    discord.recover()

    await host.start()
    await until(lambda: len(ann.dms) == len(ben.dms) == 2)
    assert cards_in(ann.dms[0]) == cards_in(ann.dms[1])
    assert await ann.press(ann.dms[0], "×2") is None
    assert await ben.press(ben.dms[1], "×4") is None
    await finish(table, ann, ben)
    await until(lambda: is_revealed(ann.dms[0]) and is_revealed(ben.dms[1]), ann.dms + ben.dms)


@needs_signals
async def test_a_second_process_waits_and_takes_over_mid_round(host, discord, server):
    ann, ben = server.people(2)
    first = await host.start()
    table, anns_dm, bens_dm = await server.deal(ann, ben)
    assert await ann.press(anns_dm, "×2") is None

    second = await host.launch().says("Waiting to take over")
    assert str(host.file) in second.output
    assert wording.ALREADY_CHOSEN in (await ann.press(anns_dm, "×4")).text
    assert "Database:" not in second.output, "that line follows the migration"
    assert discord.requests.count(("GET", "/users/@me")) == 1

    assert await first.stop(signal.SIGTERM) == 0
    await second.says("Connected")
    assert await ben.press(bens_dm, "×1") is None
    await finish(table, ann, ben)
    assert (await host.choices(ann))[0].bid == 2
    assert await second.stop(signal.SIGINT) == 0
    assert [each.output.split()[-1] for each in (first, second)] == ["Stopped", "Stopped"]


@needs_signals
async def test_sigterm_ends_it_cleanly_though_discord_never_answers(host, discord, server):
    ann, ben, cai = server.people(3)
    bot = await host.start()
    discord.troubles[ann.dm_channel] = Trouble.SLOW_REQUEST
    discord.troubles[ben.dm_channel] = Trouble.RATE_LIMIT
    table = await ann.start()
    await ben.press(table, "Join")
    await ann.press(table, "Deal")
    discord.troubles[elsewhere := server.new_channel()] = Trouble.SLOW_REQUEST
    cai.start(channel=elsewhere)
    await until(lambda: len(discord.troubles_met) == 3, discord.troubles_met)

    assert await bot.stop() == 0
    assert "Traceback" not in bot.output
    assert len(await host.query("SELECT 1 FROM messages WHERE message_id IS NULL")) >= 3, "owed"
