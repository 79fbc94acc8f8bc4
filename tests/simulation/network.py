"""Discord as the sender sees it: requests are lost, land late, land twice, or are refused."""

import asyncio
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count

from bot.discord_ui.delivery.live_message import (
    Answer,
    Delete,
    Deleted,
    DmOpened,
    Failed,
    Failure,
    MessageKind,
    Move,
    OpenDm,
    Upload,
    Write,
    Written,
)
from bot.pictures.subjects import PrivateHand
from bot.table.policy import TableId
from bot.tournament.state import TournamentId
from tests.simulation.sightings import Sighting, Sightings
from tests.values import replace


class Fate(StrEnum):
    REQUEST_LOST = "a request is lost"
    ANSWER_LOST = "a request's answer is lost"
    LATE = "a request lands after it was given up"
    REPEATED = "a request lands twice"
    TOKEN_REFUSED = "a token is refused"
    DM_REFUSED = "a DM is refused"
    MOVE_REFUSED = "a table may not be posted anew"
    NO_PICTURE = "a picture is refused"


FATES = list(Fate)


@dataclass(eq=False)
class Interaction:
    message_id: int | None
    is_answered: bool = False


@dataclass(eq=False)
class Posted:
    id: int
    place: tuple
    """Its table, its kind, its reader, and the phase of a last call."""
    is_an_answer: bool
    screen: object = None
    upload: Upload | None = None
    token_expires_at: float = 0


@dataclass(eq=False)
class InFlight:
    place: tuple
    request: object
    is_a_move: bool
    sighting: Sighting | None
    """Of the round whose cards it carries, if it does."""
    may_be_a_repeat: bool
    """Then Discord's answer doesn't say which version it has."""
    answer: asyncio.Future = field(default_factory=asyncio.Future)
    lands_by: float = 0


def subject_of(key):
    return TournamentId.parse(key.subject) or TableId.parse(key.subject)


class Network:
    def __init__(self, clock, random, tally):
        self.fault_rate = 0
        self.down_until = 0
        """Until then every request is lost, though clicks still arrive."""
        self.sightings = Sightings(clock)
        self.in_flight = []
        self.messages = {}
        """Those that exist, by id. They outlive a crash."""
        self.at = {}
        """The same, by place."""
        self.given_up = set()
        """The places where the bot is right to stop trying."""
        self.may_repeat = set()
        """The places where a follow-up, which has no nonce, was in doubt."""
        self._clock, self._random, self._tally = clock, random, tally
        self._late = []
        self._nonces = {}
        self._ids = count(1)

    @property
    def is_down(self):
        return self._clock.now() < self.down_until

    async def send(self, message, request):
        table, is_write = subject_of(message.key), isinstance(request, Write)
        picture = is_write and message.state.wanted.picture
        has_cards = picture and isinstance(picture.subject, PrivateHand)
        sent = InFlight(
            (table, message.state.kind, message.key.reader, message.key.last_call),
            request,
            message.state.move is Move.POSTING,
            self.sightings.at(table) if has_cards else None,
            is_write and message.state.may_exist and not (request.message_id or request.token),
        )
        self.in_flight.append(sent)
        return await sent.answer

    def serve_one(self):
        sent = self.in_flight.pop(self._random.randrange(len(self.in_flight)))
        fate = self._random.choice(FATES) if self._random.random() < self.fault_rate else None
        answer = self._meet(sent, Fate.REQUEST_LOST if self.is_down else fate)
        self.sightings.note_answer(
            sent.place, answer, None if sent.may_be_a_repeat else sent.sighting
        )
        sent.answer.set_result(answer)

    def land_late_requests(self, before):
        """Each lands soon after its sender gave up on it, and perhaps after newer ones."""
        for sent in [s for s in self._late if s.lands_by <= before or self._random.random() < 0.1]:
            self._late.remove(sent)
            self._land(sent)

    def cut_off(self):
        """The bot has been killed. What it had sent may or may not land."""
        self.land_late_requests(before=float("inf"))
        for sent in self.in_flight:
            if self._random.random() < 0.5:
                self._land(sent)
            sent.answer.cancel()
        self.in_flight.clear()
        self.sightings.note_kill()

    def next_id(self):
        return next(self._ids)

    def delete(self, message_id):
        message = self.messages.pop(message_id)
        self.at[message.place].remove(message)

    def _meet(self, sent, fate):
        request, kind = sent.request, sent.place[1]
        token = getattr(request, "token", None)
        # Answers are the one way to post that has no nonce, so a doubt must be possible to clear.
        is_refusable = token and token.answer is not Answer.IN_DOUBT
        is_possible = {
            Fate.TOKEN_REFUSED: is_refusable,
            Fate.DM_REFUSED: kind is MessageKind.DM and not token,
            Fate.MOVE_REFUSED: kind is MessageKind.TABLE
            and sent.is_a_move
            and not self._has_tried(sent),
        }
        fate = fate if is_possible.get(fate, True) else None
        if fate and not self.is_down:
            self._tally[f"fault: {fate}"] += 1
        if fate is Fate.DM_REFUSED or (fate and kind is MessageKind.PRIVATE):
            self.given_up.add(sent.place)
        is_follow_up = token and token.answer is Answer.GIVEN and not request.message_id
        if is_follow_up and fate in (Fate.LATE, Fate.ANSWER_LOST):
            self.may_repeat.add(sent.place)
        match fate:
            case Fate.TOKEN_REFUSED | Fate.DM_REFUSED | Fate.MOVE_REFUSED:
                return Failed(request, Failure.REFUSED)
            case Fate.LATE:
                is_answer = token and token.answer is Answer.DUE
                sent.lands_by = self._clock.now() + (2.5 if is_answer else 25)
                self._late.append(sent)
            case Fate.ANSWER_LOST:
                self._land(sent)
            case Fate.REPEATED:
                outcome = self._land(sent)
                # Discord takes one answer, and discord.py repeats no follow-up that it took.
                if token is None or (token.answer is Answer.GIVEN and request.message_id):
                    return self._land(sent)
                return outcome
            case Fate.NO_PICTURE | None:
                return self._land(sent, may_upload=fate is None)
        return Failed(request, Failure.TRANSIENT)

    def _has_tried(self, sent):
        if isinstance(sent.request, Delete):
            return True
        nonce = sent.place, sent.request.replaced_ids[-1:]
        return nonce in self._nonces or any(each.place == sent.place for each in self._late)

    def _land(self, sent, may_upload=True):
        request = sent.request
        if isinstance(request, OpenDm):
            return DmOpened(next(self._ids))
        if isinstance(request, Delete):
            if request.message_id not in self.messages:
                return Failed(request, Failure.MESSAGE_GONE)
            self.delete(request.message_id)
            return Deleted(request.message_id)
        token, message_id = request.token, request.message_id
        if token and token.answer is Answer.IN_DOUBT:
            if not token.handle.is_answered:
                return Failed(request, Failure.REFUSED)
            message_id = token.handle.message_id
        elif token and token.answer is Answer.DUE:
            message_id = token.handle.message_id or self._post(sent.place, is_an_answer=True)
            token.handle.message_id, token.handle.is_answered = message_id, True
        elif token:
            message_id = message_id or self._post(sent.place, is_an_answer=True)
        elif not message_id:
            nonce = sent.place, request.replaced_ids[-1:]
            if nonce in self._nonces:
                return Written(request, self._nonces[nonce].id, None, self._nonces[nonce].upload)
            message_id = self._post(sent.place, is_an_answer=False)
            self._nonces[nonce] = self.messages[message_id]
        if message_id not in self.messages:
            return Failed(request, Failure.MESSAGE_GONE)
        message = self._edit(self.messages[message_id], request, may_upload)
        if sent.sighting:
            sent.sighting.has_landed = True
        message.token_expires_at = token.expires_at if token else 0
        token = token and replace(token, answer=Answer.GIVEN)
        return Written(request, message_id, token, message.upload)

    def _post(self, place, is_an_answer):
        message = Posted(next(self._ids), place, is_an_answer)
        self.messages[message.id] = message
        self.at.setdefault(place, []).append(message)
        return message.id

    def _edit(self, message, request, may_upload):
        picture = request.screen.picture
        if picture is None or picture.url:
            message.screen, message.upload = request.screen, None
        elif request.upload and request.upload == message.upload:
            message.screen = request.screen
        elif may_upload and not request.upload:
            id = next(self._ids)
            message.screen = request.screen
            message.upload = Upload(picture.subject, id, f"picture-{id}")
        else:
            message.screen, message.upload = request.screen.text_only(), None
        return message
