"""The real process on PostgreSQL, where the lock is the database's own."""

import pytest

from tests.process.host import Host
from tests.process.people import finish
from tests.process.waiting import until
from tests.stand_in import wording
from tests.stand_in.reading import all_words, cards_in

pytestmark = pytest.mark.postgres


@pytest.fixture
async def host(discord, tmp_path, postgres):
    async with Host(discord, tmp_path, postgres.new_database()) as host:
        yield host
        assert "The audit is clean" in await host.run("audit")
    assert not host.complaints()


@pytest.fixture
def people(server):
    return server.people(2)


async def half_bid(server, ann, ben):
    table, anns_dm, bens_dm = await server.deal(ann, ben)
    assert await ann.press(anns_dm, "×3") is None
    return table, bens_dm


async def play_on(host, table, bens_dm, ann, ben):
    """Ben tries again for as long as he is refused, or the process that he reached is leaving."""

    async def has_bid():
        if (await host.choices(ben))[0].bid is not None:
            return True
        if host.discord.gateway.is_connected:
            ben.press(bens_dm, "×1")
        return False

    await until(has_bid, host.processes, every_seconds=0.5)
    await finish(table, ann, ben)
    assert [(await host.choices(each))[0].bid for each in (ann, ben)] == [3, 1]


async def test_a_standby_takes_over_mid_round(host, discord, server, people):
    first = await host.start()
    table, dm = await half_bid(server, *people)
    cards = cards_in(dm)
    second = await host.launch().says("Waiting to take over")
    assert "Database:" not in second.output, "that line follows the migration"
    assert discord.requests.count(("GET", "/users/@me")) == 1

    first.kill()
    await second.says("Connected")
    await play_on(host, table, dm, *people)
    assert all(card in all_words(table) for card in cards.split())
    assert await second.stop() == 0


async def test_the_bot_survives_a_restart_of_the_database(host, postgres, server, people):
    bot = await host.start()
    table, dm = await half_bid(server, *people)

    postgres.stop()
    try:
        click = people[1].press(dm, "×4")
        assert wording.BUSY in (await until(lambda: click.reply)).text
    finally:
        postgres.start()
    await bot.says("The database is back")
    await play_on(host, table, dm, *people)


@pytest.mark.parametrize("quicker", ["leader", "standby"])
async def test_exactly_one_process_leads_after_a_restart_of_the_database(
    host, postgres, server, people, quicker
):
    leader = await host.start()
    table, dm = await half_bid(server, *people)
    standby = await host.launch().says("Waiting to take over")
    winner, loser = (leader, standby) if quicker == "leader" else (standby, leader)

    with loser.frozen():
        postgres.stop()
        postgres.start()
        await until(lambda: host.query("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"))
    await winner.says("Connected")
    await loser.says("Waiting to take over")
    await play_on(host, table, dm, *people)
    assert loser.output.splitlines()[-1].endswith("Waiting to take over when it stops")

    takeovers = loser.output.count("Connected")
    assert await winner.stop() == 0
    await until(lambda: loser.output.count("Connected") > takeovers, loser)
