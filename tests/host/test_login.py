"""What a start does to the application and its commands, and what it says when it can't."""

import asyncio
import logging
import shutil
import ssl
import subprocess

import pytest
from aiohttp import web
from discord.http import Route

from bot.discord_ui.login import log_in
from bot.discord_ui.places import INVITE_PERMISSIONS
from bot.errors import HostError
from tests.driver import new_bot
from tests.stand_in import payloads
from tests.stand_in.errors import invalid
from tests.stand_in.redirect import TOKEN
from tests.stand_in.routes import ENTRY_POINT

OWN = {"scopes": ["bot"], "permissions": "8"}


@pytest.fixture
def start(discord, database, caplog):
    """Returns what it logged."""
    caplog.set_level(logging.INFO, "bot")

    async def run():
        caplog.clear()
        async with new_bot(database) as bot:
            await log_in(bot, TOKEN)
        return caplog.text

    return run


async def test_a_start_that_is_told_to_wait_does_so_before_it_ends(start, discord, monkeypatch):
    async def ban(*_):
        return web.Response(status=429, text="error code: 1015", headers={"Retry-After": "3600"})

    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr(discord.rest, "serve", ban)
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: waits.append(seconds) or sleep(0))
    with pytest.raises(HostError, match="told to wait 3600 s"):
        await start()
    assert 3600 in waits


async def test_only_the_first_start_sets_add_app_up(start, discord):
    assert "Add App is set up" in await start()
    params = {"scopes": ["applications.commands", "bot"], "permissions": INVITE_PERMISSIONS.value}
    application = discord.state.application
    assert application["integration_types_config"] == {"0": {"oauth2_install_params": params}}
    assert application["install_params"] == params

    discord.state.application = payloads.application()
    assert "Add App" not in await start()
    assert discord.state.application == payloads.application()


@pytest.mark.parametrize(
    "own",
    [
        {"integration_types_config": {"0": {"oauth2_install_params": OWN}}},
        {"integration_types_config": {"1": {}}},
        {"custom_install_url": "https://a.invalid"},
        {"bot_public": False},
    ],
)
async def test_what_the_host_has_set_stands(start, discord, own):
    discord.state.application |= own
    assert "Add App" not in await start()
    assert discord.state.application == payloads.application() | own


async def test_refusals_are_logged_with_discords_reason_and_tried_at_the_next_start(start, discord):
    def refuse_changes(call):
        if call.method != "GET":
            raise invalid("planted reason")

    discord.rest.before_route = refuse_changes
    sync, add_app = (await start()).splitlines()
    assert "Commands were not synced" in sync
    assert "Add App was not set up" in add_app
    assert all("planted reason" in line for line in (sync, add_app))

    discord.rest.before_route = lambda call: None
    assert "Add App is set up" in await start()
    assert "niuniu" in discord.state.commands


async def test_the_entry_point_that_activities_add_is_kept_and_causes_no_second_sync(
    start, discord
):
    launch = {"id": "1", "application_id": "2", "name": "launch", "type": ENTRY_POINT, "handler": 2}
    discord.state.commands["launch"] = launch
    assert "Commands synced" in await start()
    assert discord.state.commands["launch"] == launch
    assert "Commands" not in await start()


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
async def test_a_certificate_that_python_cannot_verify_is_named(start, tmp_path):
    pem = str(tmp_path / "unknown.pem")
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=unknown"
    command = [*make.split(), "-keyout", pem, "-out", f"{pem}.crt"]
    await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(f"{pem}.crt", pem)
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", ssl=context) as server:
        Route.BASE = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        with pytest.raises(HostError, match=r"(?s)certificate.*Install Certificates\.command"):
            await start()
