import pytest

from tests.store.room import open_room


@pytest.fixture
async def room(database_url):
    """On each kind of database. Whatever a test does there, the books must balance."""
    async with open_room(database_url) as room:
        await room.dealer.resume()
        yield room
        assert await room.faults() == []


@pytest.fixture
async def evening(room):
    await room.spend_an_evening()
    return room
