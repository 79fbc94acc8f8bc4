"""The check's own messages, laid out as the bot's are. Every one is deleted, whatever happens."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from secrets import token_hex
from typing import Any, Self

import discord
from discord.http import HTTPClient, handle_message_parameters

from bot.discord_ui import layout
from bot.discord_ui.errors import DISCORD_ERRORS, explain
from bot.discord_ui.layout import Json
from bot.discord_ui.screens.parts import Block, Button, Screen, Tone
from bot.errors import HostError
from bot.host.check.report import Report
from bot.pictures.draw import draw
from bot.structs import replace

# With a wait for Discord's limit, and a picture on a narrow uplink.
_REQUEST_SECONDS = 20
# Each stays for a few seconds, to be looked at, and a stop has few left to delete.
_MOST_STANDING = 4
# The one live button. The running bot leaves it alone.
PRESS_ME = Button("Press me", "check", Tone.MAIN)


class Posts:
    def __init__(
        self, http: HTTPClient, channel_id: int, has_pictures: bool, report: Report
    ) -> None:
        self.has_pictures = has_pictures
        self._http, self._channel_id = http, channel_id
        self._report = report
        self._standing: list[int] = []
        self._posting: asyncio.Task[Json] | None = None
        self._deleting: asyncio.Task[None] | None = None
        self._may_have_lost_one = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        clearing = asyncio.create_task(self._clear())
        try:
            await asyncio.shield(clearing)
        finally:
            await clearing

    async def post(self, screen: Screen, nonce: str | None = None) -> Json:
        if self._deleting:
            await self._deleting
        if len(self._standing) >= _MOST_STANDING:
            self._deleting = asyncio.create_task(self.delete(self._standing[0]))
        # A stop waits for it, as only the answer says what to delete.
        self._posting = asyncio.create_task(
            self._post(self._harmless(screen), nonce or token_hex(8))
        )
        return await asyncio.shield(self._posting)

    async def edit(
        self, message_id: int, screen: Screen, kept: layout.KeptPicture | None = None
    ) -> Json:
        edit = self.as_edit(screen, kept)
        async with asyncio.timeout(_REQUEST_SECONDS):
            params = handle_message_parameters(**edit)
            return dict(await self._http.edit_message(self._channel_id, message_id, params=params))

    def as_edit(self, screen: Screen, kept: layout.KeptPicture | None = None) -> dict[str, Any]:
        screen = self._harmless(screen)
        files: list[Any] = [kept] if kept else _files(screen)
        return layout.content(screen) | {"content": None, "attachments": files}

    async def follow_up(self, token: discord.Webhook, screen: Screen, *, is_private: bool) -> int:
        """Returns its id. Only the token can delete a private one."""
        screen = self._harmless(screen)
        async with asyncio.timeout(_REQUEST_SECONDS):
            sent: discord.WebhookMessage = await token.send(
                **layout.content(screen),
                files=_files(screen),
                ephemeral=is_private,
                silent=True,
                wait=True,
            )
        if not is_private:
            self._standing.append(sent.id)
        return sent.id

    @asynccontextmanager
    async def to_one_person(
        self, send: Callable[..., Awaitable[discord.Message]], screen: Screen
    ) -> AsyncIterator[Json]:
        """By DM or privately, for as long as this lasts."""
        screen = self._harmless(screen)
        async with asyncio.timeout(_REQUEST_SECONDS):
            sent = await send(**layout.content(screen), files=_files(screen), silent=True)
        try:
            yield {"components": [each.to_dict() for each in sent.components]}
        finally:
            await sent.delete()

    async def delete(self, message_id: int) -> None:
        with suppress(discord.NotFound):
            async with asyncio.timeout(_REQUEST_SECONDS):
                await self._http.delete_message(self._channel_id, message_id)
        self._standing = [each for each in self._standing if each != message_id]

    async def _post(self, screen: Screen, nonce: str) -> Json:
        try:
            return await self._send(screen, nonce)
        except DISCORD_ERRORS as error:
            if isinstance(error, discord.HTTPException) and error.status < 500:
                raise
        # It may have been posted all the same. If so, the same nonce brings its id.
        try:
            return await self._send(screen, nonce)
        except DISCORD_ERRORS:
            self._may_have_lost_one = True
            raise

    async def _send(self, screen: Screen, nonce: str) -> Json:
        content = layout.plain_content(screen) if screen.notifies else layout.content(screen)
        silent = discord.MessageFlags(suppress_notifications=True)
        params = handle_message_parameters(
            **content, files=_files(screen), nonce=nonce, flags=silent
        )
        async with asyncio.timeout(_REQUEST_SECONDS):
            sent = await self._http.send_message(self._channel_id, params=params)
        if (id := int(sent["id"])) not in self._standing:
            self._standing.append(id)
        return {**sent, "id": id}

    async def _clear(self) -> None:
        await asyncio.gather(*filter(None, (self._posting, self._deleting)), return_exceptions=True)
        causes = {"Discord never confirmed a post"} if self._may_have_lost_one else set()
        deletions = map(self.delete, self._standing)
        for error in await asyncio.gather(*deletions, return_exceptions=True):
            if isinstance(error, Exception):
                causes.add(explain(error))
        if causes:
            cause = f"Some of the check's messages may be left ({'; '.join(sorted(causes))})."
            self._report.failed("Clearing up", cause, "Delete them by hand.")
        else:
            self._report.passed("Clearing up", "Every message of the check is deleted.")

    def _harmless(self, screen: Screen) -> Screen:
        """It pings nobody, and has no button that the running bot would act on."""
        screen = screen if self.has_pictures else screen.text_only()
        return replace(screen, blocks=tuple(map(_disabled, screen.blocks)))


def _disabled(block: Block) -> Block:
    if not isinstance(block, tuple) or block == (PRESS_ME,):
        return block
    return tuple(replace(b, is_disabled=True) if isinstance(b, Button) else b for b in block)


def _files(screen: Screen) -> list[discord.File]:
    if (picture := screen.picture) is None or picture.url:
        return []
    try:
        return [layout.picture_file(draw(picture.subject), picture)]
    except (OSError, ImportError) as error:
        raise HostError(
            f"A picture can't be drawn ({error}).\n"
            "Install Pillow again, or set NIUNIU_PICTURES=false."
        ) from None
