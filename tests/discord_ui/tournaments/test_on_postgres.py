import pytest

from bot.store.engine.address import read_address
from bot.store.engine.database import Database
from bot.store.upkeep.migrate import migrate
from tests.discord_ui.tournaments.night import Night
from tests.life import sheet

pytestmark = pytest.mark.postgres


@pytest.fixture
async def database(postgres):
    async with Database(read_address(postgres.new_database())) as database:
        await migrate(database)
        yield database


async def test_a_night_is_played_through_a_restart_and_reported(club, boss):
    ann, *_ = people = club.players(4)
    night = await Night.open(club, people)
    await night.press(night.organiser, "Start")
    await night.play(until=lambda: "Heat 2" in night.card.text)
    await club.restart()
    await night.play(until=lambda: "Champion" in night.card.text)
    rows = sheet((await boss.slash("niuniu-admin export")).files["tournaments.csv"])
    assert [row["rank"] for row in rows] == ["1", "2", "3", "4"]
    assert rows[0]["name"] in (await ann.press(await ann.slash("balance"), "🏆")).text
    assert "Tournaments won" in (await ann.slash("niuniu stats")).text
    assert (await ann.slash("niuniu history")).labels == ["Tournament 1"]
