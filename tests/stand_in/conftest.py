import aiohttp
import pytest

from tests.stand_in.bare_bot import BareBot
from tests.stand_in.server import StandIn


@pytest.fixture
def options():
    """The stand-in's. A test overrides them by parametrizing."""
    return {}


@pytest.fixture
async def discord(options):
    async with StandIn(shard_count=1, **options) as discord:
        yield discord


@pytest.fixture
async def bot(discord):
    async with aiohttp.ClientSession() as session:
        yield BareBot(discord, session)
