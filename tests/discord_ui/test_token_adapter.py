"""The adapter writes HTTP itself, so here it meets each shape of answer on a real socket."""

import asyncio
from types import SimpleNamespace

import aiohttp
import pytest
from discord.http import Route

from bot.discord_ui import token_adapter
from bot.discord_ui.errors import DISCORD_ERRORS
from bot.discord_ui.holds import Holds

OK = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n"
FIRST, SECOND = (OK + b"Content-Length: 3\r\n\r\n[%d]" % number for number in (1, 2))


@pytest.fixture
async def wire(monkeypatch):
    """Its `answers` are given in turn, where None is silence, and `heads` gains each request's."""
    answers, heads = [], []

    async def serve(reader, writer):
        while head := await reader.read(65536):
            heads.append(head.decode())
            writer.write(answer := answers.pop(0) or b"")
            if b"Connection: close" in answer:
                break
        writer.close()

    async def ask(method="POST", **options):
        return await adapter.request(Route(method, "/webhooks/1/token"), None, **options)

    async with (
        await asyncio.start_server(serve, "127.0.0.1") as server,
        aiohttp.TCPConnector() as pool,
    ):
        monkeypatch.setattr(
            Route, "BASE", f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/api"
        )
        adapter = token_adapter.TokenAdapter(
            Holds(), SimpleNamespace(connector=pool, user_agent="test")
        )
        yield SimpleNamespace(answers=answers, heads=heads, ask=ask)


@pytest.mark.parametrize(
    "answer",
    [
        OK + b"Transfer-Encoding: chunked\r\n\r\n2\r\n[1\r\n1\r\n]\r\n0\r\n\r\n",
        OK + b"Connection: close\r\n\r\n[1]",
        b"HTTP/1.1 103 Early Hints\r\n\r\n" + FIRST,
    ],
    ids=["chunked", "ended by closing", "after a hint"],
)
async def test_each_request_gets_its_own_answer(wire, answer):
    wire.answers += answer, SECOND
    assert [await wire.ask(), await wire.ask()] == [[1], [2]]


@pytest.mark.parametrize("answer", [b"nonsense\r\n\r\n", None], ids=["nonsense", "silence"])
async def test_a_broken_answer_is_discords_failure_and_spoils_no_other(wire, answer, monkeypatch):
    wire.answers += answer, SECOND
    with monkeypatch.context() as patch:
        patch.setattr(token_adapter, "_TIMEOUT", aiohttp.ClientTimeout(sock_read=0.2))
        with pytest.raises(DISCORD_ERRORS):
            await wire.ask()
    assert await wire.ask() == [2]


async def test_only_a_body_has_a_type_and_only_a_dm_the_login_token(wire):
    wire.answers += FIRST, SECOND
    await wire.ask("DELETE")
    await wire.ask(payload={"content": "hi"}, auth_token="secret")
    assert ["Content-Type" in head for head in wire.heads] == [False, True]
    assert ["Authorization: Bot secret" in head for head in wire.heads] == [False, True]
