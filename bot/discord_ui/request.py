"""One command or click, from its arrival to its answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import discord
from cachetools import TTLCache

from bot.ai import Planner
from bot.casino.dealer import Clock, Dealer, Publish
from bot.casino.people import privacy
from bot.casino.people.admission import Visitor
from bot.casino.tables.updates import PublicTable
from bot.casino.unit_of_work import UnitOfWork
from bot.discord_ui import layout
from bot.discord_ui.click_throttle import ClickThrottle
from bot.discord_ui.coalescer import Coalescer
from bot.discord_ui.delivery.table_messages import TableMessages
from bot.discord_ui.errors import DISCORD_ERRORS, describe
from bot.discord_ui.gateway import Gateway
from bot.discord_ui.hand_counter import HandCounter
from bot.discord_ui.members import Members, visitor_from
from bot.discord_ui.picture_renderer import PictureRenderer
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.screens.notices import refusal_screen
from bot.discord_ui.screens.parts import Screen
from bot.errors import Refused
from bot.locales.words import Words, nearest_language
from bot.round.phases import Outage
from bot.running_tasks import RunningTasks
from bot.store.engine.database import Unavailable
from bot.structs import Struct, field
from bot.table.policy import TableId

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

# Discord allows three seconds. Past this, we say that an answer is coming.
DEFER_AFTER_SECONDS = 2.2
_LANGUAGE_SECONDS = 1
# Over a second's work. Any more would only make every answer late, and fill the memory.
MOST_IN_FLIGHT = 400


class Services(Struct, frozen=True):
    dealer: Dealer
    planner: Planner
    messages: TableMessages
    renderer: PictureRenderer
    members: Members
    gateway: Gateway
    clock: Clock
    update_privacy_file: Callable[[int], Awaitable[None]]
    """Given the time. Call it before confirming a break or a deletion."""
    announcing: asyncio.Lock = field(default_factory=asyncio.Lock)
    daily_boards: Coalescer = field(default_factory=Coalescer)
    throttle: ClickThrottle = field(default_factory=ClickThrottle)
    answers: RunningTasks = field(default_factory=RunningTasks)
    hand_counter: HandCounter = field(default_factory=HandCounter)
    refused_forms: TTLCache[tuple[int, str], str] = field(
        default_factory=lambda: TTLCache(maxsize=1_000, ttl=60 * 60)
    )
    """What somebody typed in a form that was refused, by their id and the form's."""
    has_pictures: bool = True


class Request:
    def __init__(self, interaction: discord.Interaction, services: Services) -> None:
        self.interaction = interaction
        self.services = services
        self.user_id = interaction.user.id
        self.language = nearest_language(interaction.locale.value)
        data: Any = interaction.data or {}
        self.custom_id, self.picked = str(data.get("custom_id", "")), data.get("values", ())
        self.is_public = False
        """Whether everybody sees that a slow command's answer is coming."""
        self.is_loading = False
        """Whether Discord shows that a message is coming. An edit must then complete it."""
        self._deferral: asyncio.Task[None] | None = None
        self._deferral_timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER_SECONDS, self._defer_in_background
        )

    @property
    def visitor(self) -> Visitor:
        return visitor_from(self.interaction.user, self.language)

    @property
    def server_id(self) -> int:
        if self.interaction.guild_id is None:
            raise Refused(DiscordReason.NEEDS_A_SERVER)
        return self.interaction.guild_id

    @property
    def now(self) -> int:
        return int(self.services.clock.now())

    async def run(
        self,
        handler: Callable[Concatenate["Request", P], Awaitable[None]],
        *a: P.args,
        **k: P.kwargs,
    ) -> None:
        """Run the handler, and turn whatever goes wrong in it into words."""
        answers = self.services.answers
        try:
            if answers.is_closed or self.services.throttle.is_repeat(self.interaction.id):
                return
            if len(answers) >= MOST_IN_FLIGHT:
                # Even a refusal costs a request. Discord tells them that the click failed.
                self.services.dealer.note_outage(Outage.DATABASE)
                return
            answers.keep(cast(asyncio.Task[None], asyncio.current_task()))
            await self._run(handler(self, *a, **k))
        except DISCORD_ERRORS as error:
            log.info("An answer did not reach Discord: %s", describe(error))
        finally:
            self._deferral_timer.cancel()
            # Its token may outlast this, and a reference cycle would wait for the collector.
            self.interaction.message = self.interaction.response._parent = None  # type: ignore[assignment]

    async def write(
        self, work: Callable[Concatenate[UnitOfWork, P], T], *a: P.args, **k: P.kwargs
    ) -> T:
        async with self.services.throttle.one_at_a_time(self.user_id):
            return await self.services.dealer.write(work, *a, **k)

    async def write_then_publish(self, publish: Publish, work: Callable[[UnitOfWork], T]) -> T:
        async with self.services.throttle.one_at_a_time(self.user_id):
            return await self.services.dealer.write_then_publish(publish, work)

    async def read(
        self, work: Callable[Concatenate[UnitOfWork, P], T], *a: P.args, **k: P.kwargs
    ) -> T:
        async with self.services.throttle.one_at_a_time(self.user_id):
            return await self.services.dealer.read(work, *a, **k)

    async def look(self, id: TableId) -> PublicTable:
        # Under load, reading a finished table again would triple a click's wait.
        known = (followed := self.services.messages.get(id)) and followed.public
        if known and known.is_over and self.interaction.guild_id in (None, known.venue.server_id):
            return known
        async with self.services.throttle.one_at_a_time(self.user_id):
            return await self.services.dealer.look(id, self.interaction.guild_id)

    async def words(self) -> Words:
        with suppress(Unavailable, Refused):
            if person := await self.read(privacy.find, self.user_id):
                return Words(person.chosen_language or self.language)
        return Words(self.language)

    def reserve_answer(self) -> bool:
        """Whether the one first response is still to be made. If so, the caller must make it."""
        self._deferral_timer.cancel()
        return not (self._deferral or self.interaction.response.is_done())

    async def is_answered(self) -> bool:
        """If it isn't, the caller must now make the first response."""
        self._deferral_timer.cancel()
        if self._deferral:
            await self._deferral
        return self.interaction.response.is_done()

    async def acknowledge(self, *, promises_message: bool = False) -> None:
        """Say that a click arrived, or that a message is coming, as for a command it always is."""
        if not await self.is_answered():
            await self._defer(promises_message)

    async def reply(
        self, screen: Screen, *downloads: discord.File, is_public: bool = False
    ) -> None:
        """Answer in a new message."""

        async def send(screen: Screen, *files: discord.File) -> None:
            content, files = layout.content(screen, *downloads), (*files, *downloads)
            post: dict[str, Any] = content | {"ephemeral": not is_public, "files": files}
            if not await self.is_answered():
                await self.interaction.response.send_message(**post)
            elif self.is_loading:
                await self.interaction.edit_original_response(**content, attachments=files)
                self.is_loading = False
            else:
                await self.interaction.followup.send(**post)

        await self._send_with_picture(screen, send, promises_message=True)

    async def update(self, screen: Screen) -> None:
        """Answer by changing the message that was clicked."""

        async def send(screen: Screen, *files: discord.File) -> None:
            content: dict[str, Any] = layout.content(screen) | {"attachments": files}
            if await self.is_answered():
                await self.interaction.edit_original_response(**content)
            else:
                await self.interaction.response.edit_message(**content)

        await self._send_with_picture(screen, send, promises_message=False)

    async def open(self, screen: Screen) -> None:
        """In place of the private panel that was clicked, or else in a new message."""
        message = self.interaction.message
        await (self.update if message and message.flags.ephemeral else self.reply)(screen)

    def delete_answer(self) -> None:
        async def delete() -> None:
            with suppress(*DISCORD_ERRORS):
                await self.interaction.delete_original_response()

        self.services.answers.start(delete())

    async def _run(self, handling: Awaitable[None]) -> None:
        try:
            await handling
        except Refused as refusal:
            await self._refuse(refusal)
        except Unavailable:
            await self._refuse(Refused(DiscordReason.BUSY))
        except DISCORD_ERRORS:
            raise
        except Exception:
            log.exception("%s failed", self._describe())
            await self._refuse(Refused(DiscordReason.FAULT))

    async def _refuse(self, refusal: Refused) -> None:
        words = Words(self.language)
        # Not through the throttle, which may be what refused. Nothing may stop the answer.
        with suppress(Exception):
            async with asyncio.timeout(_LANGUAGE_SECONDS):
                if person := await self.services.dealer.read(privacy.find, self.user_id):
                    words = Words(person.chosen_language or self.language)
        await self.reply(refusal_screen(refusal, words, self.user_id, self.interaction.guild_id))

    async def _send_with_picture(
        self, screen: Screen, send: Callable[..., Awaitable[None]], *, promises_message: bool
    ) -> None:
        """Both at once, so that no button moves. If the picture fails, its words stand in."""
        may_attach = not self.interaction.guild_id or self.interaction.app_permissions.attach_files
        picture = screen.picture if may_attach and self.services.has_pictures else None
        if picture and (image := await self.services.renderer.render(picture.subject)):
            if picture.is_large:
                await self.acknowledge(promises_message=promises_message)
            with suppress(*DISCORD_ERRORS):
                await send(screen, layout.picture_file(image, picture))
                return
        await send(screen.text_only())

    def _defer_in_background(self) -> None:
        async def defer() -> None:
            with suppress(*DISCORD_ERRORS):
                await self._defer()

        self._deferral = asyncio.create_task(defer())

    async def _defer(self, promises_message: bool = False) -> None:
        response = self.interaction.response
        await response.defer(ephemeral=not self.is_public, thinking=promises_message)
        self.is_loading = response.type is discord.InteractionResponseType.deferred_channel_message

    def _describe(self) -> str:
        """For the log. A control's first number is a table, or else a person, who is left out."""
        if self.interaction.command:
            return f"/{self.interaction.command.qualified_name}"
        verb, _, arguments = self.custom_id.partition(":")
        number = arguments.partition(":")[0]
        if number == str(self.user_id):
            return f"A click on {verb}"
        return f"A click on {verb}:{number}"
