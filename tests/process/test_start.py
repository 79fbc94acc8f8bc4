"""What a host sees as the real process starts, or fails to."""

import signal
import socket

import pytest

from tests.process.host import needs_signals
from tests.stand_in.payloads import BOT
from tests.stand_in.redirect import TOKEN
from tests.stand_in.troubles import GatewayTrouble


def syncs(discord):
    return sum(method == "PUT" and path.endswith("/commands") for method, path in discord.requests)


async def test_a_start_names_its_database_and_syncs_commands_only_when_they_changed(host, discord):
    first = await host.start()
    assert f"Database: {host.file} (new)" in first.output
    invite = f"https://discord.com/oauth2/authorize?client_id={BOT.id}"
    assert invite in first.output
    assert "WARNING" not in first.output
    assert syncs(discord) == 1
    first.kill()

    second = await host.start()
    assert f"Database: {host.file} (existing)" in second.output
    assert syncs(discord) == 1
    second.kill()

    await host.change("UPDATE meta SET value = 'of an older release' WHERE key = 'commands'")
    await host.start()
    assert syncs(discord) == 2


async def test_a_rejected_token_is_explained_and_never_shown(host):
    bot = host.launch(DISCORD_TOKEN="a.stale.token")
    assert await bot.exit_code() == 1
    _, *explanation = bot.output.splitlines()
    assert explanation[0].startswith("Discord rejected DISCORD_TOKEN")
    assert len(explanation) <= 2
    assert "a.stale.token" not in bot.output


async def test_a_token_that_is_reset_while_the_bot_runs_is_explained_too(host, discord):
    bot = await host.start()
    discord.gateway.token = f"newer.than.{TOKEN}"
    discord.gateway.drop_connections()
    assert await bot.exit_code() == 1
    assert "Discord rejected DISCORD_TOKEN" in bot.output


async def test_a_gateway_that_hangs_up_is_logged_in_a_line(host, discord):
    discord.gateway.trouble = GatewayTrouble.CLOSE_BEFORE_HELLO
    bot = await host.launch().says("Retrying")
    bot.kill()
    assert "Failed to connect" in bot.output.splitlines()[-1]


async def test_an_unreachable_discord_is_explained_in_a_line(host):
    # Bound and not listening: the port is closed, and nobody else can take it.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        bot = host.launch(port=closed.getsockname()[1])
        assert await bot.exit_code() == 1
    _, explanation = bot.output.splitlines()
    assert explanation.startswith("Can't reach Discord")


@needs_signals
async def test_a_crash_loop_on_a_procfile_host_is_warned_and_spares_the_last_logins(host, discord):
    discord.gateway.logins_left = 3
    bot = host.launch(DYNO="worker.1", DATABASE_URL=str(host.file))
    await bot.says("Only 3 logins are left today")
    assert "SQLite and every coin in it won't last" in bot.output
    assert await bot.stop(signal.SIGINT) == 0
    assert discord.gateway.logins == 0


@pytest.mark.postgres
async def test_a_procfile_host_with_postgresql_gets_no_warning_and_shows_no_password(
    host, postgres
):
    bot = await host.start(DYNO="worker.1", DATABASE_URL=postgres.new_database())
    assert f"Database: postgresql://127.0.0.1:{postgres.port}/" in bot.output
    assert "WARNING" not in bot.output
    assert "secret" not in bot.output
