"""Makes one request to Discord for a live message, and says what came of it."""

import asyncio
import logging
from dataclasses import replace
from hashlib import sha256
from typing import Any

import discord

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
from bot.discord_ui.errors import DISCORD_ERRORS, describe, explain
from bot.discord_ui.picture_renderer import PictureRenderer
from bot.discord_ui.screens.parts import Screen

log = logging.getLogger(__name__)

_LONGEST_NONCE = 25
# A request that hangs is given up in time for another try, and each try gets longer.
REQUEST_SECONDS = 8
_LARGE_UPLOAD_SECONDS = 60
# Large pictures take turns, so that words and buttons still get through a narrow uplink.
LARGE_UPLOADS_AT_ONCE = 2
# About 1 MB. With that much waiting, the uplink is full, and further pictures are left out.
MOST_UPLOADS = 24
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


class Sender:
    def __init__(self, client: discord.Client, renderer: PictureRenderer) -> None:
        self._client = client
        self._renderer = renderer
        self._large_uploads = asyncio.Semaphore(LARGE_UPLOADS_AT_ONCE)
        self._uploads = 0
        self._blocks_told: set[int] = set()
        self._no_new_dms_until = 0.0

    async def send(self, message: Tracked, request: ApiCall) -> ApiResult:
        if self._no_new_dms_until and self._is_blocked(message, request):
            return Failed(request, Failure.REFUSED)
        is_large = (
            isinstance(request, Write) and request.screen.picture and request.screen.picture.blank
        )
        seconds = (
            _LARGE_UPLOAD_SECONDS if is_large else REQUEST_SECONDS * (1 + message.state.failures)
        )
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
                    await self._channel(channel_id).get_partial_message(message_id).delete()
                return Deleted(message_id)
            case Write():
                return await self._write(message, request)

    async def _write(self, message: Tracked, request: Write) -> Written:
        screen, picture = request.screen, request.screen.picture
        if picture is None or picture.url:
            return await self._write_screen(message, request, screen, [])
        try:
            if request.upload:
                kept = layout.KeptPicture(request.upload.attachment_id, picture.subject)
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
        if self._uploads >= MOST_UPLOADS or not self._may_attach(message):
            return None
        image = await self._renderer.render(picture.subject)
        if image is None:
            return None
        files = [layout.picture_file(image, picture)]
        self._uploads += 1
        try:
            if picture.blank is None:
                return await self._write_screen(message, request, request.screen, files)
            async with self._large_uploads:
                return await self._write_screen(message, request, request.screen, files)
        finally:
            self._uploads -= 1

    def _may_attach(self, message: Tracked) -> bool:
        channel = self._client.get_channel(message.table_channel_id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            is_allowed = channel.permissions_for(channel.guild.me).attach_files
            return is_allowed or message.state.kind is MessageKind.DM
        return True

    async def _write_screen(
        self, message: Tracked, request: Write, screen: Screen, files: list[Any]
    ) -> Written:
        token, is_private = request.token, message.state.kind is MessageKind.PRIVATE
        is_plain = screen.notifies and not is_private and not request.is_edit
        content = layout.plain_content(screen) if is_plain else layout.content(screen)
        edit: dict[str, Any] = content | {"content": None, "attachments": files}
        post: dict[str, Any] = content | {"files": files}
        sent: Any
        if token is None:
            channel = self._channel(request.channel_id)
            if request.message_id:
                sent = await channel.get_partial_message(request.message_id).edit(**edit)
            else:
                sent = await channel.send(**post, nonce=_nonce(message, request))
        elif token.answer is Answer.GIVEN:
            webhook: discord.Webhook = token.handle
            if request.message_id:
                sent = await webhook.edit_message(request.message_id, **edit)
            else:
                sent = await webhook.send(**post, ephemeral=is_private, wait=True)
        else:
            interaction: discord.Interaction = token.handle
            if token.answer is Answer.IN_DOUBT:
                # This works only if the answer did arrive, so nothing is posted twice.
                sent = await interaction.edit_original_response(**edit)
            else:
                async with asyncio.timeout(ANSWER_SECONDS):
                    if request.message_id:
                        answer = await interaction.response.edit_message(**edit)
                    else:
                        answer = await interaction.response.send_message(
                            **post, ephemeral=is_private
                        )
                sent = answer and (answer.resource or discord.Object(answer.message_id or 0))
            # The webhook is all that later edits need, at a fraction of the memory.
            token = replace(token, handle=interaction.followup, answer=Answer.GIVEN)
        upload = (request.upload or upload_in(sent, screen)) if files else None
        return Written(request, request.message_id or sent.id, token, upload)

    def _channel(self, channel_id: int | None) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel_id or 0)


def _nonce(message: Tracked, request: Write) -> str:
    """The same after a restart, so Discord drops a repeat of a post that we never recorded."""
    identity = str((message.nonce_seed, message.key, request.replaced_ids[-1:]))
    return sha256(identity.encode()).hexdigest()[:_LONGEST_NONCE]


def upload_in(sent: discord.Message, screen: Screen) -> Upload | None:
    """A message's `attachments` leaves out the files that its components use."""
    blocks = (
        block for each in getattr(sent, "components", ()) for block in getattr(each, "children", ())
    )
    for block in blocks:
        if isinstance(block, discord.MediaGalleryComponent) and screen.picture:
            media = block.items[0].media
            return Upload(screen.picture.subject, media.attachment_id or 0, _unsigned(media.url))
    for attachment in getattr(sent, "attachments", ()):
        if screen.picture:
            return Upload(screen.picture.subject, attachment.id, _unsigned(attachment.url))
    return None


def _unsigned(url: str) -> str:
    """A signature expires. Discord keeps renewing it for an address that is given without one."""
    return url.partition("?")[0]


def classify(error: Exception) -> Failure:
    if not isinstance(error, discord.HTTPException) or error.status in (408, 429):
        return Failure.TRANSIENT
    if error.status == 401:
        return Failure.LOGGED_OUT
    return Failure.TRANSIENT if error.status >= 500 else _FAILURES.get(error.code, Failure.REFUSED)
