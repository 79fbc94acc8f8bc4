import pytest
import pytest_asyncio

from tests.process.host import Host
from tests.process.people import Server
from tests.stand_in.server import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord


@pytest.fixture
def server(discord):
    return Server(discord)


@pytest.fixture
async def host(discord, tmp_path):
    async with Host(discord, tmp_path) as host:
        yield host
    assert not host.complaints()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    """A host whose bot serves a whole module, as a start takes seconds. The books must balance."""
    async with StandIn() as discord, Host(discord, tmp_path_factory.mktemp("host")) as host:
        await host.start()
        yield host
        assert "The audit is clean" in await host.run("audit")
    assert not host.complaints()
