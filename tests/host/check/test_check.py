"""`niuniu check`, against the stand-in."""

import asyncio
import time
from types import SimpleNamespace

import pytest
from discord import Permissions

from bot.discord_ui.login import log_in
from bot.errors import HostError
from bot.host import check as command
from bot.host.check import basics, channel, posts, press
from bot.settings import Settings
from bot.store.upkeep import backups
from tests.conftest import draw_once
from tests.driver import new_bot
from tests.stand_in import editing, payloads
from tests.stand_in.errors import ApiError, Code, invalid
from tests.stand_in.redirect import TOKEN
from tests.stand_in.state import Listener
from tests.stand_in.troubles import Trouble


@pytest.fixture
def cards(discord):
    return discord.add_channel(discord.add_guild())


class Presser(Listener):
    """The host, who presses the button when it shows."""

    def __init__(self, discord):
        self._discord = discord

    def on_message(self, message, through):
        if message.controls:
            self._discord.click(message.channel.guild.owner, message, *message.controls)


@pytest.fixture
async def check(discord, database, cards, capsys, monkeypatch):
    """Returns the failures of the report, after a first start. No message may be left."""
    async with new_bot(database) as bot:
        await log_in(bot, TOKEN)
    discord.requests.clear()
    discord.listeners.append(Presser(discord))
    monkeypatch.setattr(posts, "draw", draw_once)
    monkeypatch.setattr("bot.host.check.samples.time", SimpleNamespace(time=lambda: 1_800_000_000))

    async def run(channel=None, token=TOKEN, leaves=0, **settings):
        settings = Settings(**{"database_url": str(database.address.file), **settings})
        has_failed = False
        try:
            await command.check(settings, token, channel and channel.id)
        except HostError:
            has_failed = True
        run.report = report = capsys.readouterr().out
        assert token not in report
        assert len([m for m in discord.state.messages.values() if not m.is_deleted]) == leaves
        failures = [part.partition("\nok ")[0] for part in report.split("\nFAIL  ")[1:]]
        assert has_failed == bool(failures)
        return "\n".join(failures)

    return run


@pytest.fixture
def one_language(monkeypatch):
    monkeypatch.setattr(channel, "languages", lambda: ["en"])


def posted(discord):
    return list(discord.state.messages.values())


async def test_it_says_when_no_backup_can_be_made(check, database, monkeypatch):
    folder = backups.folder_of(database.address.file)
    folder.touch()
    assert f"Backups: {folder} can't be written" in await check()
    assert await check(niuniu_backups=0) == ""
    folder.unlink()
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1_000_000))
    assert "Backups: The disk is too full" in await check()


async def test_it_passes_with_every_kind_in_each_language_and_touches_nothing(
    check, discord, database, cards
):
    assert await database.take_lead(), "as a running bot has"
    files = [database.address.file.with_name(name) for name in ("niuniu.db", "niuniu.db-wal")]
    before = [file.read_bytes() for file in files]
    assert await check(cards) == ""
    assert check.report.count("Discord took all 15 kinds, with their pictures") == 3
    assert check.report.count("ok    Answers") == 10
    for score_card in ("The score card", "总战绩", "總戰績"):
        assert any(score_card in m.alt_text and m.picture_urls for m in posted(discord))
    assert not any(m.pinged or m.controls for m in posted(discord))
    assert [file.read_bytes() for file in files] == before
    written = {path.split("/")[1] for method, path in discord.requests if method != "GET"}
    assert written == {"channels", "interactions", "webhooks", "users"}
    assert str(cards.id) not in check.report


async def test_it_shares_a_picture_between_players_and_closed_dms_are_no_failure(
    check, discord, cards, one_language
):
    def close_dms(call):
        if call.channel and call.channel.recipient:
            raise ApiError(Code.DMS_CLOSED)

    class Looker(Listener):
        def on_message(self, message, through):
            if message.is_private and not message.uploads:
                shared.extend(discord.pictures_in(message))

    shared = []
    discord.listeners.append(Looker())
    assert await check(cards) == ""
    assert [picture.dimensions for picture in shared] == [(750, 600)] * 2
    discord.rest.before_route = close_dms
    assert await check(cards) == ""
    assert "takes no DMs" in check.report


async def test_with_pictures_off_it_uploads_nothing_and_needs_no_attach_files(
    check, discord, cards, one_language
):
    cards.denied = Permissions(attach_files=True).value
    assert await check(cards, niuniu_pictures=False) == ""
    assert "in text alone" in check.report
    assert not any(m.uploads or m.picture_urls for m in posted(discord))


async def test_a_wrong_token_is_named_and_nothing_more_is_asked(check, discord, cards):
    assert "Discord rejected DISCORD_TOKEN" in await check(cards, token="a.stale.token")
    assert len(discord.requests) == 1


async def test_each_missing_permission_is_named(check, discord, cards, one_language):
    thread = discord.add_channel(cards.guild)
    thread.parent = cards
    for place, denied, name in (
        (cards, Permissions(send_messages=True), "Send Messages"),
        (thread, Permissions(send_messages_in_threads=True), "Send Messages in Threads"),
        (thread, Permissions(send_messages=True, attach_files=True), "Attach Files"),
    ):
        assert not posted(discord)
        cards.denied = denied.value
        assert (await check(place)).startswith(f"Channel: The bot lacks {name} there")


async def test_a_commands_only_install_is_named_in_the_application_and_in_the_server(
    check, discord, cards
):
    discord.state.application = payloads.application()
    cards.guild.has_bot = False
    failures = await check(cards)
    assert "Add App: It installs the commands alone" in failures
    assert "Servers: The bot is in no server" in failures
    assert "that server has installed the commands alone" in failures
    assert f"client_id={payloads.BOT.id}" in failures


async def test_the_applications_other_faults_the_commands_and_the_clock_are_each_named(
    check, discord, monkeypatch
):
    application = discord.state.application
    application |= {
        "interactions_endpoint_url": "https://a.invalid",
        "bot_require_code_grant": True,
    }
    application["integration_types_config"]["0"]["oauth2_install_params"]["permissions"] = "3072"
    admin = discord.state.commands["niuniu-admin"]
    admin["options"] = [each for each in admin["options"] if each["name"] != "export"]
    monkeypatch.setattr(basics, "time", SimpleNamespace(time=lambda: time.time() - 7200))
    failures = await check()
    for cause in (
        "Interactions Endpoint URL",
        "code grant",
        "without Send Messages in Threads, Attach Files",
        "differ from this release's: /niuniu-admin export.",
        "s behind Discord",
    ):
        assert cause in failures


async def test_a_ledger_that_is_missing_or_no_ledger_is_named_and_none_is_made(check, tmp_path):
    other = tmp_path / "other.db"
    assert "There is no ledger" in await check(database_url=str(other))
    assert not other.exists()
    other.write_text("Not a database at all, but long enough to be read as one.")
    assert "not a database" in await check(database_url=str(other))


async def test_a_channel_that_is_none_is_named(check, discord, cards):
    assert "no such channel" in await check(SimpleNamespace(id=cards.guild.id))
    assert "No table can open" in await check(SimpleNamespace(id=cards.guild.owner.dm_channel_id))


async def test_a_rejected_message_is_named_with_discords_reason_and_the_rest_go_on(
    check, discord, cards, one_language
):
    def reject_score_cards(call):
        if "rematch:" in str(call.sent):
            raise invalid("planted: too many components")

    discord.rest.before_route = reject_score_cards
    failures = await check(cards, niuniu_pictures=False)
    assert "Messages in en: Discord rejected: score card (HTTP 400, code 50035" in failures
    assert "too many components" in failures
    assert "ok    Answers" in check.report


async def test_answers_that_differ_from_what_we_assume_are_named(
    check, discord, cards, monkeypatch
):
    resolve = editing._resolve

    def resolve_with_no_id(media, uploads):
        upload = resolve(media, uploads)
        media.pop("attachment_id", None)
        return upload

    def refuse_with_another_code(call):
        if call.method == "PATCH" and discord.state.messages[int(call.segments[-1])].is_deleted:
            raise ApiError(Code.UNKNOWN_CHANNEL)

    monkeypatch.setattr(channel, "languages", list)
    monkeypatch.setattr(editing, "_resolve", resolve_with_no_id)
    discord.rest.before_route, discord.rest.honours_nonce = refuse_with_another_code, False
    failures = await check(cards)
    assert "editing a deleted message gave HTTP 404, code 10003" in failures
    assert "the same nonce made a second message" in failures
    assert failures.count("no attachment_id") == 2


async def test_each_step_that_discord_refuses_a_token_is_named(check, discord, cards, monkeypatch):
    def refuse(call):
        if call.path.startswith("/webhooks/") and call.method != "DELETE":
            raise ApiError(Code.MISSING_ACCESS)

    monkeypatch.setattr(channel, "languages", list)
    discord.rest.before_route = refuse
    failures = await check(cards)
    for step in ("clicked message by its id", "private follow-up", "edited through the channel"):
        assert step in failures


async def test_a_button_that_nobody_presses_is_skipped(check, discord, cards, monkeypatch):
    monkeypatch.setattr(channel, "languages", list)
    monkeypatch.setattr(press, "PRESS_SECONDS", 0)
    discord.listeners.pop()
    assert await check(cards) == ""
    assert "skip  Button" in check.report


async def test_a_failure_half_way_leaves_nothing_even_of_a_post_whose_answer_was_lost(
    check, discord, cards
):
    def go_wrong(call):
        if call.method == "POST" and len(posted(discord)) == 1:
            discord.troubles[cards.id] = Trouble.DROPPED_ANSWER
        elif call.method == "POST" and len(posted(discord)) == 2:
            discord.troubles.clear()
        elif call.method == "POST" and len(posted(discord)) == 4:
            raise ApiError(Code.MISSING_ACCESS)

    discord.rest.before_route = go_wrong
    assert "Channel: Discord refused (HTTP 403, code 50001" in await check(cards)
    assert discord.troubles_met[cards.id]


async def test_messages_that_cannot_be_deleted_are_owned_up_to(check, discord, cards):
    def refuse_deletions(call):
        if call.method == "DELETE":
            raise ApiError(Code.MISSING_ACCESS)

    discord.rest.before_route = refuse_deletions
    assert "Delete them by hand" in await check(cards, leaves=5, niuniu_pictures=False)


async def test_a_stop_while_a_post_is_unanswered_still_deletes_it(check, discord, cards):
    discord.rest.before_route = lambda call: (
        call.method == "POST" and len(posted(discord)) == 2 and checking.cancel()
    )
    checking = asyncio.create_task(check(cards))
    with pytest.raises(asyncio.CancelledError):
        await checking
    assert [message.is_deleted for message in posted(discord)] == [True] * 3


@pytest.mark.parametrize("typed", ["#cards", "", "12", "9" * 30])
def test_a_channels_name_is_refused_in_a_line(discord, typed):
    with pytest.raises(HostError, match="a channel's id or link"):
        command.run_check(typed)
