"""Runs each live message's `step`, and carries out the effects that it returns."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot.casino.dealer import Clock, Timer
from bot.discord_ui.delivery import message_transitions
from bot.discord_ui.delivery.delivery_log import DeliveryLog
from bot.discord_ui.delivery.live_message import (
    ApiCall,
    ApiResult,
    DmOpened,
    Event,
    Failed,
    Failure,
    LiveMessage,
    LocationSaved,
    Permitted,
    Queue,
    SaveLocation,
    Send,
    TimerFired,
    Urgency,
    Wait,
)
from bot.discord_ui.delivery.rate_limiter import Permit, RateLimiter
from bot.discord_ui.running_tasks import RunningTasks
from bot.store.community.people import Person
from bot.store.tables.messages import MessageKey

log = logging.getLogger(__name__)

# Half a minute's worth of requests.
LONGEST_BACKLOG = 1500
_CLOSING_SECONDS = 2
_IDLE_CHECK_SECONDS = 0.02


@dataclass(eq=False, slots=True)
class Tracked:
    """A live message, with what it needs outside its pure state."""

    key: MessageKey
    reader: Person | None
    """None for the table's message."""
    table_channel_id: int
    nonce_seed: str
    state: LiveMessage
    on_result: Callable[["Tracked"], None]
    timer: Timer | None = None


SendRequest = Callable[[Tracked, ApiCall], Awaitable[ApiResult]]


class MessageSync:
    def __init__(
        self,
        send: SendRequest,
        limiter: RateLimiter,
        delivery_log: DeliveryLog,
        clock: Clock,
        has_pictures: bool = True,
    ) -> None:
        self.has_pictures = has_pictures
        self.delivery_log = delivery_log
        self.clock = clock
        self._send = send
        self.limiter = limiter
        self._tasks = RunningTasks()
        self._is_closed = False

    def handle(
        self, message: Tracked, event: Event, permit: Permit | None = None
    ) -> asyncio.Task[None] | None:
        """Returns the task of the request that the event started, if it started one."""
        now, task = self.clock.now(), None
        message.state, effects = message_transitions.step(message.state, event, now)
        if message.timer:
            message.timer.cancel()
        if not any(isinstance(effect, Queue) for effect in effects):
            self.limiter.withdraw(message)
        for effect in effects:
            match effect:
                case SaveLocation(location, needs_confirming):
                    confirm = (
                        partial(self.handle, message, LocationSaved()) if needs_confirming else None
                    )
                    self.delivery_log.note(
                        message.key, location, confirm, may_wait=self.limiter.is_loaded
                    )
                case _ if self._is_closed:
                    pass
                case Wait(until):
                    fire = partial(self.handle, message, TimerFired())
                    message.timer = self.clock.call_later(until - now, fire)
                case Queue(urgency, is_counted):
                    self._queue(message, urgency, is_counted)
                case Send(request):
                    task = asyncio.create_task(self._deliver(message, request, permit))
                    self._tasks.add(task)
        return task

    async def wait_until_idle(self) -> None:
        """Until no request is in flight or waiting for its turn."""
        while self._tasks or self.limiter.backlog(True) or self.limiter.backlog(False):  # noqa: ASYNC110
            await asyncio.sleep(_IDLE_CHECK_SECONDS)

    async def close(self) -> None:
        """Let the requests in flight finish, so that they are recorded. The rest stay pending."""
        self._is_closed = True
        await self._tasks.finish_or_cancel(_CLOSING_SECONDS)
        await self.delivery_log.close()

    def _queue(self, message: Tracked, urgency: Urgency, is_counted: bool) -> None:
        if urgency >= Urgency.RESULT and self.limiter.backlog(is_counted) > LONGEST_BACKLOG:
            # Given up under overload, just as if Discord had refused it.
            self.handle(message, Failed(None, Failure.REFUSED))
            message.on_result(message)
        else:
            start = partial(self.handle, message, Permitted())
            self.limiter.queue(message, urgency, start, is_counted=is_counted)

    async def _deliver(self, message: Tracked, request: ApiCall, permit: Permit | None) -> None:
        try:
            result = await self._send(message, request)
        except Exception:
            log.exception("A message of %s could not be made", message.key.subject)
            result = Failed(request, Failure.REFUSED)
        if permit:
            self.limiter.release(permit)
        if isinstance(result, DmOpened):
            self.delivery_log.note_dm_channel(message.key.reader, result.channel_id)
        self.handle(message, result)
        message.on_result(message)
