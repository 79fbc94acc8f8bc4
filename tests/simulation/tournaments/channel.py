"""The unreliable network with closed DMs, and what must be true of all that lands on it."""

import re

from bot.discord_ui.delivery.live_message import (
    Answer,
    Failed,
    Failure,
    MessageKind,
    Write,
    Written,
)
from bot.discord_ui.screens.parts import Button
from bot.pictures.subjects import PrivateHand
from tests.simulation.network import Network
from tests.simulation.violation import require

# Far above the ids that the network gives to DMs.
SERVER, CHANNEL, OTHER_CHANNEL = 1, 10**9, 10**9 + 1
MOST_THAT_STAY = 3
_CHAMPION = re.compile(r"\*\*Champion\*\*: .*?Player (\d+)")


class WatchedNetwork(Network):
    def __init__(self, clock, random, tally):
        super().__init__(clock, random, tally)
        self.closed_dms, self.longest_outage = set(), 0
        self.channel_of = {}
        """By message id. None for a DM that only a token has written."""
        self.cards_delivered = set()
        """Round and person."""
        self.landed = []
        """The place and screen of each write, until they are checked."""

    def go_down(self, seconds):
        since = self.down_since = self.down_since if self.is_down else self._clock.now()
        self.down_until = self._clock.now() + seconds
        self.longest_outage = max(self.longest_outage, self.down_until - since)

    async def send(self, message, request):
        is_dm = message.reader and message.state.channel_id not in (CHANNEL, OTHER_CHANNEL)
        if is_dm and isinstance(request, Write) and message.reader.discord_id in self.closed_dms:
            self._tally["DMs that were closed"] += 1
            return Failed(request, Failure.REFUSED)
        return await super().send(message, request)

    def _land(self, sent, may_upload=True):
        request = sent.request
        if (token := getattr(request, "token", None)) and token.answer is Answer.DUE:
            token.handle.message_id = request.message_id or token.handle.message_id
        answer = super()._land(sent, may_upload)
        if isinstance(answer, Written) and (message := self.messages.get(answer.message_id)):
            self.channel_of.setdefault(message.id, request.channel_id)
            self.landed.append((message.place, message.screen))
            choices = (
                each for each in controls(message.screen) if each[0] in ("bid", "multiplier")
            )
            self.cards_delivered |= {(int(each[1]), message.place[2]) for each in choices}
        return answer


def controls(screen):
    """The verb and arguments of each button that can be pressed."""
    parts = (each for block in screen.blocks if isinstance(block, tuple) for each in block)
    buttons = (each for each in parts if isinstance(each, Button) and not each.is_disabled)
    return [each.custom_id.split(":") for each in buttons]


def check_what_landed(network, model):
    landed, network.landed = network.landed, []
    for (subject, _, reader, _), screen in landed:
        table = model.heats.get(subject)
        if night := table.night if table else model.nights.get(subject):
            words = _words_of(screen)
            is_early = night.ranking is None and night.seed.hex() in words
            require(not is_early, "a secret was shown early", "seed", subject)
            for user in _CHAMPION.findall(words):
                is_right = night.ranking and night.ranking[0][0] == model.people[int(user)]
                require(is_right, "the wrong champion was named", subject, user)
        if table and screen.picture and isinstance(hand := screen.picture.subject, PrivateHand):
            theirs = (cards[: len(hand.cards)] for who, cards in table.hands if who == reader)
            require(hand.cards in theirs, "somebody was shown another's cards", subject, reader)


def check_what_stays(network, model, recorded_ids):
    """A kill between a post and its record leaves that message, so only others are a fault."""
    for id, night in model.nights.items():
        subjects = {id, *(table.id for heat in night.tables.values() for table in heat)}
        left = [each for each in network.messages.values() if each.place[0] in subjects]
        left = [each for each in left if each.place[1] is not MessageKind.PRIVATE]
        public = [each for each in left if network.channel_of[each.id] == CHANNEL]
        known = [each.place for each in public if each.id in recorded_ids]
        require(len(known) <= MOST_THAT_STAY, "too many messages stay", known)
        model.tally[f"tournaments that left {len(public)} in the channel"] += 1
        ends = [each for each in public if each.place[0] == id and _shows_the_end(each, night)]
        require(ends, "the card never showed the end", id)
        for each in left:
            is_excused = each.id not in recorded_ids or each.place in network.may_repeat
            if is_excused or each is ends[-1] or each.place[2] in model.erased:
                continue
            is_result = each not in public and each.place[1] is MessageKind.DM
            is_settled = is_result and _shows_the_end(each, night)
            is_given_up = each.place in network.given_up
            words = _words_of(each.screen)
            require(is_settled or is_given_up, "a message was left behind", each.place, words)


def _shows_the_end(message, night):
    verbs = {each[0] for each in controls(message.screen)} - {"review-match"}
    is_named = "**Champion**" in _words_of(message.screen)
    return verbs <= {"tournament-standings"} and is_named == bool(night.ranking)


def _words_of(screen):
    return "\n".join(block for block in screen.blocks if isinstance(block, str))
