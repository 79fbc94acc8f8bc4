"""What delivery relies on in Discord's answers, tried as delivery does it."""

from collections.abc import Awaitable, Callable
from secrets import token_hex

import discord

from bot.discord_ui.delivery.live_message import Failure, Upload
from bot.discord_ui.delivery.sender import classify, upload_in
from bot.discord_ui.errors import explain
from bot.discord_ui.layout import Json, KeptPicture
from bot.discord_ui.screens.parts import Screen
from bot.host.check.posts import Posts
from bot.host.check.report import Report
from bot.structs import replace

Screens = dict[str, Screen]
Send = Callable[..., Awaitable[discord.Message]]


class _Differs(Exception):
    """Says what Discord did instead."""


async def check_assumptions(posts: Posts, screens: Screens, report: Report) -> None:
    trials: dict[str, Callable[[Posts, Screens], Awaitable[None]]] = {
        "A table can be edited and moved, and its old copy is then known to be gone": _move,
        "A post that is repeated shows once": _repeat,
        "A plain message can be edited into components": _convert,
    }
    if posts.has_pictures:
        trials["A picture can take the place of words, stay through an edit, and be shared"] = (
            _share
        )
    for assumption, trial in trials.items():
        await try_out(assumption, trial(posts, screens), report)


async def try_out(assumption: str, trial: Awaitable[object], report: Report) -> None:
    try:
        await trial
    except (_Differs, discord.HTTPException) as error:
        instead = error if isinstance(error, _Differs) else f"it refused ({explain(error)})"
        cause = f"The bot assumes: {assumption}.\nDiscord's answer differs: {instead}."
        report.failed("Answers", cause, "Report it as a bug, with this report.")
    else:
        report.passed("Answers", f"{assumption}.")


async def _move(posts: Posts, screens: Screens) -> None:
    old = await posts.post(screens["lobby"])
    edited = await posts.edit(old["id"], screens["bids"])
    _expect(edited["edited_timestamp"], "the edit was not made")
    new = await posts.post(screens["bids"])
    _expect(int(new["id"]) > int(old["id"]), "a newer message has a lower id")
    await posts.delete(old["id"])
    try:
        await posts.edit(old["id"], screens["multipliers"])
    except discord.HTTPException as error:
        gone = classify(error) is Failure.MESSAGE_GONE
        _expect(gone, f"editing a deleted message gave {explain(error)}")
    else:
        raise _Differs("a deleted message could be edited")


async def _repeat(posts: Posts, screens: Screens) -> None:
    nonce = token_hex(8)
    first, second = [await posts.post(screens["lobby"], nonce) for _ in range(2)]
    _expect(first["id"] == second["id"], "the same nonce made a second message")


async def _convert(posts: Posts, screens: Screens) -> None:
    """As a hand by DM is, which is posted plain so that it notifies."""
    plain, later = screens["a hand's bids"], screens["a hand's multipliers"]
    sent = await posts.post(plain)
    if posts.has_pictures:
        edited = await _edit_keeping(posts, sent["id"], later, _upload(sent, plain))
    else:
        edited = await posts.edit(sent["id"], later)
    _expect(
        edited["flags"] & discord.MessageFlags.components_v2.flag and not edited["content"],
        "it stayed a plain message",
    )


async def _share(posts: Posts, screens: Screens) -> None:
    reveal, result = screens["reveal"], screens["a hand's result"]
    table = await posts.post(screens["bets down"])
    drawn = _upload(await posts.edit(table["id"], reveal), reveal)
    await _edit_keeping(posts, table["id"], reveal, drawn)
    result = _by_address(result, drawn)
    _expect_shared(await posts.post(result), result)


async def share_between_players(posts: Posts, screens: Screens, first: Send, other: Send) -> None:
    """As at a tournament's heat, where one player's message has the upload."""
    result = screens["a hand's result"]
    async with posts.to_one_person(first, result) as uploaded:
        result = _by_address(result, upload_in(uploaded, result))
        async with posts.to_one_person(other, result) as sent:
            _expect_shared(sent, result)


def _by_address(screen: Screen, upload: Upload | None) -> Screen:
    if not (screen.picture and upload and upload.url.startswith("https://")):
        raise _Differs("it gave no address for an upload")
    return screen.replacing_picture(replace(screen.picture, url=upload.url))


def _expect_shared(sent: Json, screen: Screen) -> None:
    shown = upload_in(sent, screen)
    _expect(shown and shown.url, "another message's picture, named by its address, was dropped")


async def _edit_keeping(posts: Posts, message_id: int, screen: Screen, upload: Upload) -> Json:
    edited = await posts.edit(message_id, screen, KeptPicture(upload.attachment_id))
    is_kept = _upload(edited, screen).attachment_id == upload.attachment_id
    _expect(is_kept, "an upload that an edit listed by its id was not kept")
    return edited


def _upload(sent: Json, screen: Screen) -> Upload:
    upload = upload_in(sent, screen)
    if not (upload and upload.attachment_id):
        raise _Differs("it gave no attachment_id for an upload")
    return upload


def _expect(condition: object, instead: str) -> None:
    if not condition:
        raise _Differs(instead)
