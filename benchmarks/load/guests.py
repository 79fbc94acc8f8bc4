"""The people at a tournament night. Each acts on the messages that they are shown, in real time."""

import asyncio
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from time import monotonic, time

from benchmarks.load.friends import THINKING_SECONDS
from tests.stand_in import reading, wording
from tests.stand_in.calls import Call
from tests.stand_in.errors import ApiError, Code
from tests.stand_in.models import Account, Interaction, Message
from tests.stand_in.server import StandIn
from tests.stand_in.state import Listener

# Discord is reported to refuse "a few dozen at once".
MOST_NEW_DMS, NEW_DMS_SECONDS = 24, 10
JOINS_PER_SECOND, CHAT_SECONDS = 2, 3
# Of the results that people see: the share after which they press each of these.
_CURIOSITY = {"next": 0.3, "details": 0.03, "tournament-standings": 0.2, "review-match": 0.1}
_NAMES = ("Ann", "小明", "Barnaby", "美玲", "Dee", "Eli", "志強", "Fay", "Gus", "秀英")


@dataclass(eq=False, slots=True)
class Guest:
    account: Account
    has_closed_dms: bool
    is_gone: bool = False
    is_leaving: bool = False
    considered: set[str] = field(default_factory=set)
    pressed: set[str] = field(default_factory=set)
    hands: dict[int, float] = field(default_factory=dict)
    """By round: how long their cards took, from the earliest that it can have been dealt."""
    reveals: dict[int, bool] = field(default_factory=dict)
    """By round: whether it had its picture."""
    own: Message | None = None
    """The newest that has shown them cards."""
    heat: int = 0
    revealed_at: float = 0


class Guests(Listener):
    def __init__(self, discord: StandIn, count: int, bidding_seconds: int, random: Random) -> None:
        self._discord, self._bidding_seconds, self._random = discord, bidding_seconds, random
        guild = discord.add_guild()
        self._organiser, self._channel_id = guild.owner, discord.add_channel(guild).id
        everybody = [
            Guest(Account(f"{_NAMES[n % len(_NAMES)]}{n}"), has_closed_dms=n % 3 == 0)
            for n in range(count)
        ]
        self.by_id = {each.account.id: each for each in everybody}
        for each in everybody:
            discord.add_member(guild, each.account)
        self.waits: list[float] = []
        """From somebody's last reveal of a heat to their first cards of the next."""
        self.hands_with_pictures: set[tuple[int, int]] = set()
        self.dms_opened_too_fast = self.mentions = 0
        self._dms_opened_at = deque([-NEW_DMS_SECONDS] * MOST_NEW_DMS, maxlen=MOST_NEW_DMS)
        self._public_reveals: set[int | None] = set()
        self._card: Message | None = None
        self.ended_at = 0.0
        discord.listeners.append(self)
        discord.rest.before_route = self._refuse_dms

    @property
    def public_messages(self) -> list[Message]:
        messages = self._discord.messages(self._channel_id)
        return [each for each in messages if each.author.is_bot and not each.is_private]

    async def gather(self, **options: int) -> list[Guest]:
        """Returns those who are late: one in twenty."""
        self._discord.command(self._organiser, self._channel_id, "niuniu tournament", **options)
        while self._card is None:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        everybody = list(self.by_id.values())
        late = self._random.sample(everybody, len(everybody) // 20)
        for guest in everybody:
            if guest not in late:
                self._press_on_card(guest.account, "join")
                await asyncio.sleep(self._random.expovariate(JOINS_PER_SECOND))
        return late

    async def play(self, late: list[Guest], within_seconds: float) -> None:
        """The late come within that time, and as many others go: half with a word, half without."""
        others = [each for each in self.by_id.values() if each not in late]
        for guest in late:
            self._later((0, within_seconds), self._press_on_card, guest.account, "join")
        for number, guest in enumerate(self._random.sample(others, len(late))):
            self._later((0, within_seconds), self._go, guest, number % 2 == 0)
        self._press_on_card(self._organiser, "start")
        while not self.ended_at:
            self._discord.chat(self._random.choice(others).account, self._channel_id)
            await asyncio.sleep(self._random.expovariate(1 / CHAT_SECONDS))

    def on_message(self, message: Message, through: Interaction | None) -> None:
        recipient = message.channel.recipient
        if guest := self.by_id.get(recipient.id if recipient else message.viewer_id or 0):
            self._read(guest, message)
        elif message.pinged and message.controls and not message.edits:
            self.mentions += 1
            for id in message.pinged:
                self._tap(self.by_id[id], message, message.controls[0], f"mention {message.id}")
        elif message.offers("details") and any(self._discord.pictures_in(message)):
            self._public_reveals.add(reading.round_on_buttons(message))
        elif message.offers("tournament-more"):
            self._card = message
        elif message.offers("tournament-standings"):
            self.ended_at = monotonic()

    def _read(self, guest: Guest, message: Message) -> None:
        if guest.is_leaving and (leave := message.offers("tournament-leave")):
            self._later((1, 2), self._discord.click, guest.account, message, *leave)
        for verb, share in _CURIOSITY.items():
            for control in set(message.offers(verb)) - guest.considered:
                guest.considered.add(control)
                if self._random.random() < share:
                    self._later((1, 4), self._press_if_there, guest, message, control)
        round = reading.round_on_buttons(message)
        if round is None:
            return
        # A plain message shows its attachments.
        shown = message.attachments if message.content else self._discord.pictures_in(message)
        has_picture = any(shown)
        if message.offers("details"):
            # Privately in the channel, a final's result has the table's picture just above it.
            if message.is_private and wording.FINAL in message.text:
                has_picture = round in self._public_reveals
            guest.reveals[round] = guest.reveals.get(round) or has_picture
            guest.revealed_at = guest.revealed_at or monotonic()
            return
        guest.own = message if guest.own is None or message.id > guest.own.id else guest.own
        if has_picture:
            self.hands_with_pictures.add((guest.account.id, round))
        if round not in guest.hands:
            self._note_hand(guest, message, round)
        if choices := reading.choices_in(message):
            choice = self._random.choice(choices)
            self._tap(guest, None, choice, choice.rpartition(":")[0])

    def _note_hand(self, guest: Guest, message: Message, round: int) -> None:
        # A deadline is rounded up to a whole second.
        dealt_at = reading.deadline_in(message) - self._bidding_seconds - 1
        guest.hands[round] = time() - dealt_at if message.offers("bid") else self._bidding_seconds
        heat = int(found[1]) if (found := re.search(wording.HEAT, message.text)) else guest.heat + 1
        if guest.revealed_at and heat == guest.heat + 1 and "round 1 of" in message.text:
            self.waits.append(monotonic() - guest.revealed_at)
        guest.heat, guest.revealed_at = heat, 0

    def _tap(self, guest: Guest, message: Message | None, control: str, purpose: str) -> None:
        if purpose not in guest.pressed:
            guest.pressed.add(purpose)
            self._later(THINKING_SECONDS, self._press_if_there, guest, message, control)

    def _press_if_there(self, guest: Guest, message: Message | None, control: str) -> None:
        """With None, on their own message, which may have been posted anew while they thought."""
        message = message or guest.own
        if message and control in message.controls and not (guest.is_gone or message.is_deleted):
            self._discord.click(guest.account, message, control)

    def _go(self, guest: Guest, says_so: bool) -> None:
        guest.is_gone, guest.is_leaving = True, says_so
        if says_so:
            self._press_on_card(guest.account, "more")

    def _press_on_card(self, account: Account, verb: str) -> None:
        assert self._card
        self._discord.click(account, self._card, f"tournament-{verb}:1")

    def _later(
        self, seconds: tuple[float, float], act: Callable[..., object], *args: object
    ) -> None:
        asyncio.get_running_loop().call_later(self._random.uniform(*seconds), act, *args)

    def _refuse_dms(self, call: Call) -> None:
        recipient = call.channel and call.channel.recipient
        if recipient and not call.has_own_token and self.by_id[recipient.id].has_closed_dms:
            raise ApiError(Code.DMS_CLOSED)
        if call.segments == ["users", "@me", "channels"]:
            if self._dms_opened_at[0] > monotonic() - NEW_DMS_SECONDS:
                self.dms_opened_too_fast += 1
                raise ApiError(Code.OPENING_DMS_TOO_FAST)
            self._dms_opened_at.append(monotonic())
