"""The courier keeps every message of a round at its newest version.

Nothing is queued but the fact that a message is behind: what to send is decided at the moment of
sending, so stale versions are never sent. Each message has at most one request in flight, and no
message waits for another.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.casino.unit_of_work import RoundUpdate
from bot.discord_ui.delivery.display import Display, Kind, Show, Stamp, Token
from bot.discord_ui.delivery.failures import DISCORD_ERRORS
from bot.discord_ui.delivery.logbook import Logbook
from bot.discord_ui.delivery.pacer import Pacer, Permit, Urgency
from bot.discord_ui.delivery.recovery import Remedy, backoff_seconds, recover
from bot.discord_ui.delivery.sender import Sender
from bot.store.schema import EVERYONE

log = logging.getLogger(__name__)

# An edit that counts toward the global limit, and that nobody waits for, gathers company first.
ROUTINE_PAUSE_SECONDS = 5
# Half a minute's worth of requests. Past it, DMs whose round has ended are given up.
LONGEST_BACKLOG = 1500
_CLOSING_SECONDS = 2
_LONGEST_HOLD_SECONDS = 1
# So that the answer to a click leaves before the edits that the click causes.
_HEAD_START_SECONDS = 0.02


class Courier:
    def __init__(self, sender: Sender, pacer: Pacer, logbook: Logbook) -> None:
        self.compose = sender.compose
        self._sender = sender
        self._pacer = pacer
        self._logbook = logbook
        self._shows: dict[int, Show] = {}
        self._answering: list[int] = []
        self._held: set[Display] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_closed = False

    def publish(self, update: RoundUpdate) -> None:
        show = self._shows[update.view.id] = self.show_of(update)
        for reader, message_id in update.owed.items():
            self._owe(show, reader, message_id, may_be_posted=update.is_resumed)
        asyncio.get_running_loop().call_later(_HEAD_START_SECONDS, self._review_all, show)

    def show_of(self, update: RoundUpdate) -> Show:
        """Take this before waiting for Discord: it stays up to date, and an update does not."""
        show = self._shows.get(update.view.id) or Show(update)
        if update.view.version > show.update.view.version:
            show.update = update
        return show

    def following(self, round_id: int, message_id: int) -> Display | None:
        displays = self._shows[round_id].displays.values() if round_id in self._shows else ()
        return next((each for each in displays if each.message_id == message_id), None)

    def adopt(self, display: Display) -> None:
        """From now on this message follows the round, in place of any other of its kind."""
        show = self._shows[display.show.update.view.id] = self.show_of(display.show.update)
        display.show = show
        if (former := show.displays.get(display.key)) and former is not display:
            self._stop(former)
            if former.kind is Kind.PRIVATE and former.message_id and not display.is_spare:
                former.is_spare = True
                if oldest := show.displays.get(former.key):
                    self._stop(oldest)
                show.displays[former.key] = former
        show.displays[display.key] = display
        if former is not display:
            self._record(display)
        # A click has just come through, so Discord may well be back.
        display.failures = 0
        self._review_all(show)

    def keep_seat_token(self, show: Show, person: int, token: Token) -> None:
        show.seat_tokens[person] = token
        self._review_all(show)

    @contextmanager
    def answering(self, discord_id: int) -> Iterator[None]:
        """Hold back ordinary sends to this person's messages, as the answer brings a free way."""
        self._answering.append(discord_id)
        try:
            yield
        finally:
            self._answering.remove(discord_id)
            held, self._held = self._held, set()
            for display in held:
                self._review(display)

    @contextmanager
    def posting(self, display: Display) -> Iterator[None]:
        """The caller sends this message itself, as an answer. If that fails, the courier will."""
        display.is_sending = True
        self.adopt(display)
        try:
            yield
        finally:
            display.is_sending = False
            self._record(display)
            self._review_all(display.show)

    async def close(self) -> None:
        """Let the requests in flight finish, so that they are recorded. The rest stay owed."""
        self._is_closed = True
        self._pacer.close()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_CLOSING_SECONDS)
        for task in self._tasks:
            task.cancel()
        await self._logbook.close()

    def _owe(self, show: Show, reader: int, message_id: int | None, *, may_be_posted: bool) -> None:
        key = show.update.view.id, reader
        if key in self._logbook.unwritten:
            message_id = self._logbook.unwritten[key]
            if message_id is None:
                return
        if reader == EVERYONE:
            display = Display(show, Kind.TABLE, message_id=message_id)
            show.table_id = show.table_id or message_id
        elif player := show.update.players.get(reader):
            channel_id = player.person.dm_channel_id
            display = Display(show, Kind.DM, player.person, message_id, dm_channel_id=channel_id)
        else:
            self._logbook.note(*key, None)
            return
        display.may_be_posted = may_be_posted
        display.has_stored_channel = display.dm_channel_id is not None
        show.displays.setdefault(display.key, display)

    def _review_all(self, show: Show) -> None:
        update = show.update
        show.offer_cards_in_channel()
        for display in list(show.displays.values()):
            self._review(display)
        if update.view.phase.is_over and not show.displays:
            self._shows.pop(update.view.id, None)

    def _review(self, display: Display) -> None:
        """Do the next thing that this message needs, if anything."""
        if self._is_closed or display.is_sending or not display.is_current:
            return
        if display.shown == display.stamp and not display.lacks_picture:
            if display.is_last_version:
                self._finish(display)
        elif display.pause and display.failures:
            pass
        elif display.urgency is Urgency.ENDED_DM and self._is_swamped(display):
            self._finish(display)
        elif display.has_token:
            self._pacer.queue(display, display.urgency, partial(self._start, display), is_free=True)
        elif display.kind is Kind.PRIVATE:
            self._finish(display)
        else:
            display.token = None
            self._wait_for_turn(display)

    def _is_swamped(self, display: Display) -> bool:
        return self._pacer.backlog(is_free=display.has_token) > LONGEST_BACKLOG

    def _wait_for_turn(self, display: Display) -> None:
        players = (player.person for player in display.show.update.players.values())
        concerned = [display.reader] if display.reader else players
        urgency = display.urgency
        is_awaited = any(person.discord_id in self._answering for person in concerned)
        if not display.has_paused and (is_awaited or urgency is Urgency.ROUTINE):
            if is_awaited:
                self._held.add(display)
            if display.pause is None:
                is_routine = urgency is Urgency.ROUTINE
                self._pause(display, ROUTINE_PAUSE_SECONDS if is_routine else _LONGEST_HOLD_SECONDS)
        else:
            self._pacer.queue(display, urgency, partial(self._start, display))

    def _start(self, display: Display, permit: Permit | None) -> None:
        self._stop(display)
        display.is_sending, display.has_paused = True, False
        task = asyncio.create_task(self._deliver(display, permit))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _deliver(self, display: Display, permit: Permit | None) -> None:
        message_id, token, stamp = display.message_id, display.token, display.stamp
        try:
            await self._sender.send(display)
            display.failures = 0
        except DISCORD_ERRORS as error:
            remedy = recover(display, error, token)
            if remedy is Remedy.BACK_OFF:
                self._pause(display, backoff_seconds(display))
            elif remedy is Remedy.LEAVE_OWED:
                self._finish(display, is_owed=True)
            elif remedy is Remedy.GIVE_UP:
                self._give_up(display, stamp)
        except Exception:
            log.exception("Round %d: a message could not be made", display.show.update.view.id)
            self._give_up(display, stamp)
        display.is_sending = False
        if permit:
            self._pacer.release(permit)
        if display.message_id != message_id:
            self._record(display)
        self._review_all(display.show)

    def _give_up(self, display: Display, stamp: Stamp) -> None:
        if display.kind is Kind.TABLE:
            # Only on this version: a permission may be back in time for the next.
            display.shown, display.lacks_picture = stamp, False
        else:
            if display.kind is Kind.DM:
                display.show.without_dm.add(display.reader_id)
            self._finish(display)

    def _finish(self, display: Display, *, is_owed: bool = False) -> None:
        show = display.show
        if display.is_current:
            self._stop(display)
            del show.displays[display.key]
            if display.kind is not Kind.PRIVATE and not is_owed:
                self._logbook.note(show.update.view.id, display.reader_id, None)
            if show.update.view.phase.is_over and not show.displays:
                self._shows.pop(show.update.view.id, None)

    def _record(self, display: Display) -> None:
        if display.message_id is None or not display.is_current:
            return
        if display.kind is Kind.TABLE:
            display.show.table_id = display.message_id
        if display.kind is not Kind.PRIVATE:
            self._logbook.note(display.show.update.view.id, display.reader_id, display.message_id)

    def _pause(self, display: Display, seconds: float) -> None:
        def go_on() -> None:
            display.pause, display.has_paused = None, True
            self._review(display)

        display.pause = asyncio.get_running_loop().call_later(seconds, go_on)

    def _stop(self, display: Display) -> None:
        self._pacer.withdraw(display)
        if display.pause:
            display.pause.cancel()
            display.pause = None
