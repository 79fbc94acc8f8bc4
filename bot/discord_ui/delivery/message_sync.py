"""Runs each live message's `step`, and carries out the effects that it returns."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from math import inf

from bot.casino.dealer import Clock, Timer
from bot.discord_ui.delivery import message_transitions
from bot.discord_ui.delivery.delivery_log import DeliveryLog
from bot.discord_ui.delivery.live_message import (
    ApiCall,
    ApiResult,
    Changed,
    Click,
    DmOpened,
    Event,
    Failed,
    Failure,
    LiveMessage,
    Queue,
    SaveLocation,
    Send,
    Signal,
    Urgency,
    Wait,
    Written,
)
from bot.discord_ui.delivery.rate_limiter import Permit, RateLimiter
from bot.running_tasks import RunningTasks
from bot.store.community.people import Person
from bot.store.tables.messages import MessageKey
from bot.structs import replace

log = logging.getLogger(__name__)

# These changes wait, so that several share one edit.
DELAY_SECONDS = {
    Urgency.SHOWN: 0.5,
    Urgency.SEATING: 1.0,
    Urgency.NEXT_TABLE: 3.0,
    Urgency.PROGRESS: 2.5,
}
# And they wait longer if the edit will count toward Discord's global limit.
COUNTED_DELAY_SECONDS = {
    Urgency.SHOWN: 1.0,
    Urgency.SEATING: 5.0,
    Urgency.NEXT_TABLE: 5.0,
    Urgency.PROGRESS: 10.0,
}
# Half a minute's worth of requests.
LONGEST_BACKLOG = 1500
_CLOSING_SECONDS = 2
_IDLE_CHECK_SECONDS = 0.02


@dataclass(eq=False, slots=True, weakref_slot=True)
class Tracked:
    """A live message, with what it needs outside its pure state."""

    key: MessageKey
    reader: Person | None
    """None for the table's message."""
    table_channel_id: int
    nonce_seed: str
    state: LiveMessage
    build: Callable[["Tracked", Urgency], Changed]
    """Makes its screen from the game as it now stands."""
    on_result: Callable[["Tracked"], None]
    is_in_a_crowd: bool = False
    """It is one of many that a tournament sends at once."""
    timer: Timer | None = None
    rebuild_timer: Timer | None = None
    rebuild_at: float = inf

    def cancel_rebuild(self) -> None:
        if self.rebuild_timer:
            self.rebuild_timer.cancel()
        self.rebuild_timer, self.rebuild_at = None, inf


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

    def mark_dirty(self, message: Tracked, urgency: Urgency) -> None:
        """The game may have changed it. Its screen is built only once its edit is due."""
        delays = DELAY_SECONDS if message.state.token else COUNTED_DELAY_SECONDS
        if urgency not in delays:
            self.rebuild(message, urgency)
        elif (due_at := self.clock.now() + delays[urgency]) < message.rebuild_at:
            message.cancel_rebuild()
            rebuild = partial(self._rebuild_when_due, message, urgency)
            message.rebuild_timer = self.clock.call_later(delays[urgency], rebuild)
            message.rebuild_at = due_at

    def rebuild(
        self,
        message: Tracked,
        urgency: Urgency,
        should_move: bool = False,
        click: Click | None = None,
    ) -> asyncio.Task[None] | None:
        """Returns the task that answers the click, if one does."""
        message.cancel_rebuild()
        change = replace(message.build(message, urgency), should_move=should_move)
        if click:
            change = replace(change, clicked_id=click.message_id, token=click.token)
        is_needed = click or should_move or message_transitions.is_news(message.state, change)
        return self.handle(message, change) if is_needed else None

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
                        partial(self.handle, message, Signal.LOCATION_SAVED)
                        if needs_confirming
                        else None
                    )
                    may_wait = (self.limiter.is_loaded or not location) and not _has_no_nonce(event)
                    self.delivery_log.note(message.key, location, confirm, may_wait)
                case _ if self._tasks.is_closed:
                    pass
                case Wait(until):
                    fire = partial(self.handle, message, Signal.TIMER_FIRED)
                    message.timer = self.clock.call_later(until - now, fire)
                case Queue(urgency, is_counted):
                    self._queue(message, urgency, is_counted)
                case Send(request):
                    task = self._tasks.start(self._deliver(message, request, permit))
        return task

    async def wait_until_idle(self) -> None:
        """Until no request is in flight or waiting for its turn."""
        while self._tasks or self.limiter.backlog(True) or self.limiter.backlog(False):  # noqa: ASYNC110
            await asyncio.sleep(_IDLE_CHECK_SECONDS)

    async def close(self) -> None:
        """Let the requests in flight finish, so that they are recorded. The rest stay pending."""
        await self._tasks.close(_CLOSING_SECONDS)
        await self.delivery_log.close()

    def _rebuild_when_due(self, message: Tracked, urgency: Urgency) -> None:
        self.rebuild(message, urgency)
        message.on_result(message)

    def _queue(self, message: Tracked, urgency: Urgency, is_counted: bool) -> None:
        if urgency is Urgency.RESULT and self.limiter.backlog(is_counted) > LONGEST_BACKLOG:
            # Given up under overload, just as if Discord had refused it.
            self.handle(message, Failed(None, Failure.REFUSED))
            message.on_result(message)
        else:
            start = partial(self.handle, message, Signal.PERMITTED)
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


def _has_no_nonce(event: Event) -> bool:
    """Whether a token has just posted a message. Until it is recorded, a kill would repeat it."""
    return isinstance(event, Written) and bool(event.request.token) and not event.request.message_id
