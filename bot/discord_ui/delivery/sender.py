"""Makes one request to Discord for a live message, and says what came of it."""

import asyncio
import logging
from collections import deque
from hashlib import sha256
from itertools import chain
from math import inf
from typing import Any

import discord
from discord.http import Route, handle_message_parameters
from discord.utils import MISSING
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.discord_ui import layout
from bot.discord_ui.delivery.live_message import (
    Answer,
    ApiCall,
    ApiResult,
    Delete,
    Deleted,
    DmOpened,
    Failed,
    Failure,
    MessageKind,
    OpenDm,
    Upload,
    Write,
    Written,
)
from bot.discord_ui.delivery.message_sync import Tracked
from bot.discord_ui.delivery.message_transitions import ANSWER_SECONDS
from bot.discord_ui.delivery.uplink import Uplink
from bot.discord_ui.errors import DISCORD_ERRORS, describe, explain
from bot.discord_ui.layout import Json
from bot.discord_ui.picture_renderer import PATIENCE_SECONDS, PictureRenderer
from bot.discord_ui.screens.parts import Screen
from bot.structs import replace

log = logging.getLogger(__name__)

_ANSWER_BY_EDIT = discord.InteractionResponseType.message_update
_ANSWER_BY_POST = discord.InteractionResponseType.channel_message
_LONGEST_NONCE = 25
# A request that hangs is given up in time for another try, and each try gets longer.
REQUEST_SECONDS = 8
_FAILURES = {
    10008: Failure.MESSAGE_GONE,
    10003: Failure.CHANNEL_GONE,
    50001: Failure.CHANNEL_GONE,
}
# Missing permissions, too large, taken for explicit, a bad form, and uploads being limited.
_CODES_OF_A_REFUSED_PICTURE = (50013, 40005, 20009, 50035, 400001)
# The bot is taken for a spammer, or opens DMs too fast. Neither is one person's own choice.
_CODES_OF_BLOCKED_DMS = (20026, 40003)
# Discord doesn't say for how long, and each refusal counts toward a ban.
NO_NEW_DMS_SECONDS = 10 * 60
# It is reported to refuse a few dozen at once.
MOST_NEW_DMS, NEW_DMS_SECONDS = 20, 10


class Sender:
    def __init__(self, client: discord.Client, renderer: PictureRenderer) -> None:
        self._client = client
        self._renderer = renderer
        self._uplink = Uplink()
        self._blocks_told: set[int] = set()
        self._no_new_dms_until = self._last_dm_turn = 0.0
        self._dms_opened_at = deque([-inf] * MOST_NEW_DMS, maxlen=MOST_NEW_DMS)

    async def send(self, message: Tracked, request: ApiCall) -> ApiResult:
        if self._no_new_dms_until and self._is_blocked(message, request):
            return Failed(request, Failure.REFUSED)
        if isinstance(request, OpenDm) and (wait := self._wait_to_open_a_dm()):
            return Failed(request, Failure.TRANSIENT, wait)
        seconds = REQUEST_SECONDS * (1 + message.state.failures)
        if isinstance(request, Write) and request.token and request.token.answer is Answer.DUE:
            seconds = ANSWER_SECONDS + PATIENCE_SECONDS
        try:
            async with asyncio.timeout(seconds):
                return await self._make(message, request)
        except DISCORD_ERRORS as error:
            level = logging.DEBUG if message.reader else logging.INFO
            log.log(level, "A message of %s failed: %s", message.key.subject, describe(error))
            if isinstance(error, discord.HTTPException) and error.code in _CODES_OF_BLOCKED_DMS:
                self._block_new_dms(error)
            retry_after = error.retry_after if isinstance(error, discord.RateLimited) else 0
            return Failed(request, classify(error), retry_after)

    def _is_blocked(self, message: Tracked, request: ApiCall) -> bool:
        is_post = isinstance(request, Write) and not (request.message_id or request.token)
        is_new_dm = isinstance(request, OpenDm) or (
            is_post and message.state.kind is MessageKind.DM
        )
        return is_new_dm and asyncio.get_running_loop().time() < self._no_new_dms_until

    def _wait_to_open_a_dm(self) -> float:
        """Those who must wait are told different times, so that each asks only once more."""
        now = asyncio.get_running_loop().time()
        if (free_at := self._dms_opened_at[0] + NEW_DMS_SECONDS) <= now:
            self._dms_opened_at.append(now)
            return 0
        self._last_dm_turn = max(self._last_dm_turn, free_at) + NEW_DMS_SECONDS / MOST_NEW_DMS
        return self._last_dm_turn - now

    def _block_new_dms(self, error: discord.HTTPException) -> None:
        self._no_new_dms_until = asyncio.get_running_loop().time() + NO_NEW_DMS_SECONDS
        if error.code not in self._blocks_told:
            self._blocks_told.add(error.code)
            log.warning(
                "Discord is blocking the bot's new DMs (%s). Cards are shown in the channel. "
                "If it lasts, the developer portal says how to appeal",
                explain(error),
            )

    async def _make(self, message: Tracked, request: ApiCall) -> ApiResult:
        match request:
            case OpenDm():
                assert message.reader
                user = discord.Object(message.reader.discord_id or 0)
                return DmOpened((await self._client.create_dm(user)).id)
            case Delete(channel_id, message_id, token):
                if token:
                    await token.handle.delete_message(message_id)
                else:
                    await self._client.http.delete_message(channel_id or 0, message_id)
                return Deleted(message_id)
            case Write():
                return await self._write(message, request)

    async def _write(self, message: Tracked, request: Write) -> Written:
        screen, picture = request.screen, request.screen.picture
        if picture is None or picture.url:
            return await self._write_screen(message, request, screen, [])
        try:
            if request.upload:
                kept = layout.KeptPicture(request.upload.attachment_id)
                return await self._write_screen(message, request, screen, [kept])
            if written := await self._upload(message, request):
                return written
        except discord.HTTPException as error:
            if error.status != 413 and error.code not in _CODES_OF_A_REFUSED_PICTURE:
                raise
        return await self._write_screen(message, request, screen.text_only(), [])

    async def _upload(self, message: Tracked, request: Write) -> Written | None:
        """None if the picture has to be left out."""
        picture = request.screen.picture
        assert picture
        has_failed = picture.is_large and message.state.failures >= 2
        if has_failed or self._uplink.is_full or not self._may_attach(message):
            return None
        if (image := await self._renderer.render(picture.subject)) is None:
            return None
        is_spaced = message.is_in_a_crowd and not (
            request.token and request.token.answer is Answer.DUE
        )
        async with self._uplink.turn(is_large=picture.is_large, is_spaced=is_spaced) as has_turn:
            if not has_turn:
                return None
            files = [layout.picture_file(image, picture)]
            return await self._write_screen(message, request, request.screen, files)

    def _may_attach(self, message: Tracked) -> bool:
        if message.state.kind is MessageKind.DM:
            return True
        channel = self._client.get_channel(message.table_channel_id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return channel.permissions_for(channel.guild.me).attach_files
        return True

    async def _write_screen(
        self, message: Tracked, request: Write, screen: Screen, files: list[Any]
    ) -> Written:
        token, is_private = request.token, message.state.kind is MessageKind.PRIVATE
        is_plain = screen.notifies and not is_private and not request.is_edit
        content = layout.plain_content(screen) if is_plain else layout.content(screen)
        content |= {"content": None, "attachments": files} if request.is_edit else {"files": files}
        # A last call that is posted again is a call still, but a lobby that moves is not.
        if screen.pinged_ids and not request.is_edit and (is_plain or not request.replaced_ids):
            content["allowed_mentions"] = layout.pings(screen)
        if token and is_private and not request.is_edit:
            content["flags"] = discord.MessageFlags(ephemeral=True)
        if token and token.answer is Answer.DUE:
            sent = await _answer(token.handle, content, request.message_id, bool(files))
        else:
            sent = await self._post_or_edit(message, request, content)
        if token and token.answer is not Answer.GIVEN:
            # The webhook is all that later edits need, at a fraction of the memory.
            token = replace(token, handle=token.handle.followup, answer=Answer.GIVEN)
        upload = (request.upload or upload_in(sent, screen)) if files else None
        return Written(request, request.message_id or int(sent["id"]), token, upload)

    async def _post_or_edit(self, message: Tracked, request: Write, content: Json) -> Any:
        """By the library's lower layer, which doesn't build a whole `Message` from each answer."""
        http, token, id = self._client.http, request.token, request.message_id
        nonce = None if token or id else _nonce(message, request)
        params = handle_message_parameters(**content, nonce=nonce)
        if token:
            hook = token.handle if token.answer is Answer.GIVEN else token.handle.followup
            # Editing an answer in doubt works only if it did arrive, so nothing is posted twice.
            which = "@original" if token.answer is Answer.IN_DOUBT else id
            path = f"/webhooks/{hook.id}/{hook.token}" + (f"/messages/{which}" if which else "")
            options: Json = {"params": {"with_components": 1} | ({} if which else {"wait": 1})}
        elif message.state.kind is MessageKind.DM:
            # Nothing else writes there, so it can do without the library's turns for a channel.
            path = f"/channels/{request.channel_id}/messages" + (f"/{id}" if id else "")
            options = {"auth_token": http.token}
        elif id:
            return await http.edit_message(request.channel_id or 0, id, params=params)
        else:
            return await http.send_message(request.channel_id or 0, params=params)
        options["ignores_answer"] = id and not params.files
        route = Route("PATCH" if request.is_edit else "POST", path)
        return await async_context.get().request(route, MISSING, **options, **params._asdict())


async def _answer(click: Any, content: Json, message_id: int | None, has_files: bool) -> Any:
    """Returns the message, if that tells something new."""
    kind = _ANSWER_BY_EDIT if message_id else _ANSWER_BY_POST
    params = interaction_message_response_params(type=kind.value, **content)
    route = Route("POST", f"/interactions/{click.id}/{click.token}/callback")
    query = {"with_response": 1} if has_files or not message_id else {}
    sent = await async_context.get().request(route, MISSING, params=query, **params._asdict())
    click.response._response_type = kind
    return query and sent["resource"]["message"]


def _nonce(message: Tracked, request: Write) -> str:
    """The same after a restart, so Discord drops a repeat of a post that we never recorded."""
    identity = str((message.nonce_seed, message.key, request.replaced_ids[-1:]))
    return sha256(identity.encode()).hexdigest()[:_LONGEST_NONCE]


def upload_in(sent: Json, screen: Screen) -> Upload | None:
    """A message's `attachments` leaves out the files that its components use."""
    blocks = (block for each in sent.get("components", ()) for block in each.get("components", ()))
    shown = (block["items"][0]["media"] for block in blocks if "items" in block)
    if (file := next(chain(shown, sent.get("attachments", ())), None)) and screen.picture:
        id = file.get("attachment_id") if "filename" not in file else file["id"]
        # A signature expires. Discord keeps renewing it for an address that is given without one.
        return Upload(screen.picture.subject, int(id or 0), file["url"].partition("?")[0])
    return None


def classify(error: Exception) -> Failure:
    if not isinstance(error, discord.HTTPException) or error.status in (408, 429):
        return Failure.TRANSIENT
    if error.status == 401:
        return Failure.LOGGED_OUT
    return Failure.TRANSIENT if error.status >= 500 else _FAILURES.get(error.code, Failure.REFUSED)
