import asyncio
import io
import os
import shutil
import signal
import sys
from typing import NamedTuple

import discord as library
import pytest
from discord.gateway import DiscordWebSocket

from bot import cli
from bot.errors import HostError
from bot.settings import Settings
from tests.plans import PLAN_FOLDER
from tests.stand_in.redirect import point_at
from tests.stand_in.server import StandIn
from tests.store.room import open_room


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty working folder, and none of the developer's own settings."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.lower() in (*Settings.model_fields, "_niuniu_invoked_as"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("NIUNIU_PLAN_FOLDER", str(PLAN_FOLDER))
    return tmp_path


@pytest.fixture
def niuniu(capfd, monkeypatch):
    """Runs a command line in this process. What would be a traceback fails the test."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["niuniu", *map(str, arguments)])
        # Each run adds the ledger's commands again, and would be slower than the last.
        monkeypatch.setattr(cli.app, "registered_groups", [])
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        out, err = capfd.readouterr()
        if isinstance(code := stopped.value.code, str):
            return Ran(1, out, f"{err}{code}\n")
        return Ran(code or 0, out, err)

    def stop_before_discord(*_, **__):
        raise HostError("would log in")

    monkeypatch.setattr("bot.host.serve.build_bot", stop_before_discord)
    monkeypatch.setattr("bot.host.logs.start_logging", lambda token: None)
    handlers = {name: signal.getsignal(name) for name in (signal.SIGINT, signal.SIGTERM)}
    yield run
    for name, handler in handlers.items():
        signal.signal(name, handler)


@pytest.fixture
def start_bot(niuniu, monkeypatch):
    """Runs a start up to the login."""
    monkeypatch.setenv("DISCORD_TOKEN", "abc.def")
    return niuniu


@pytest.fixture(scope="session")
def played_ledger(tmp_path_factory):
    async def play(path):
        async with open_room(str(path)) as room:
            await room.spend_an_evening()
        return path

    return asyncio.run(play(tmp_path_factory.mktemp("played") / "niuniu.db"))


@pytest.fixture
def ledger(played_ledger, folder):
    """Five finished rounds in two servers, where the default settings look for them."""
    return shutil.copy(played_ledger, folder / "niuniu.db").resolve()


@pytest.fixture
async def discord(monkeypatch):
    """The stand-in, with this process's own discord.py pointed at it until the test ends."""
    for owner, name in ((library.http.Route, "BASE"), (DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    async with StandIn(shard_count=1) as discord:
        point_at(discord.port)
        yield discord
    assert not [each for each in discord.malformed if "planted" not in each]
