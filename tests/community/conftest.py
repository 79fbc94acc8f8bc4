import pytest

from tests.driver import Club


@pytest.fixture
def ann(club):
    return club.player("Ann")


@pytest.fixture
def ben(club):
    return club.player("Ben")


@pytest.fixture
def boss(club):
    return club.admin()


@pytest.fixture
async def other_club(club):
    """A second server with the same bot in it."""
    other = Club(club.env, club.database, "Harbour")
    await club.env.settle()
    return other
