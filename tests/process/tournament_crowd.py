"""Parties of six who hold one small tournament after another, each in a server of its own."""

import re
import time
from collections import defaultdict

from tests.process.crowd import Crowd, purpose_of
from tests.stand_in import reading, wording
from tests.stand_in.errors import ApiError, Code
from tests.stand_in.state import Listener

HEATS, ROUNDS = 2, 2
_PLAYS = (*reading.CHOICES, "next")
_CHANCE_OF_LEAVING = 0.002


def tournament_of(message):
    ids = (each.split(":") for each in message.controls_ever)
    return next((int(id[1]) for id in ids if id[0].startswith("tournament-")), None)


def is_card(message):
    is_public = message.channel.guild and not (message.is_private or message.content)
    return bool(is_public and tournament_of(message))


class TournamentCrowd(Crowd, Listener):
    """The first of each party organises, and the last has closed their DMs."""

    def __init__(self, host, random, servers):
        self._parties = {server: server.people(6) for server in servers}
        super().__init__(host.discord, random, [p for each in self._parties.values() for p in each])
        self._closed_dms = {party[-1].dm_channel for party in self._parties.values()}
        self.joined, self.left = set(), set()
        """Tournament and Discord id: of each Join that was confirmed, and each Leave sent."""
        self.champions_named = defaultdict(set)
        """By tournament, from every version of every message."""
        self._are_in = set()
        self.discord.listeners.append(self)
        self.discord.rest.before_route = self._refuse_dms

    def posts(self, channel):
        return [each for each in self.discord.messages(channel) if not each.is_private]

    async def end(self, id, server):
        """As its organiser, with the button that confirms it."""
        control = f"tournament-do-end:{id}:{int(time.time())}"
        for card in [each for each in self.posts(server.channel) if is_card(each)][-1:]:
            await self._press_under_more(self._parties[server][0], card, control)

    def on_message(self, message, through):
        for name in re.findall(wording.CHAMPION, message.text):
            self.champions_named[tournament_of(message)].add(name)

    def _refuse_dms(self, call):
        if call.channel and call.channel.id in self._closed_dms:
            raise ApiError(Code.DMS_CLOSED)

    def _own(self, person):
        here = self.discord.messages(person.server.channel)
        privates = [each for each in here if each.viewer_id == person.id]
        return self.discord.messages(person.dm_channel)[-2:] + privates[-3:]

    def _look(self, person):
        for own in self._own(person):
            if (cards := reading.cards_in(own)) and (round_id := reading.round_on_buttons(own)):
                self.cards_seen.add((round_id, person.id, cards))

    async def _take_turn(self, person, pressed):
        party, posts = self._parties[person.server], self.posts(person.server.channel)
        cards = [each for each in posts if is_card(each) and each.offers("tournament-more")]
        if not cards:
            if self.opens_tables and person is party[0]:
                asked = person.slash("niuniu tournament", heats=HEATS, rounds=ROUNDS)
                await self._is_answered(asked, asks_for_table=True)
            return
        card, me = cards[0], (tournament_of(cards[0]), person.id)
        own, calls = self._own(person), [each for each in posts if person.id in each.pinged]
        plays = [(m, control) for m in own for verb in _PLAYS for control in m.offers(verb)]
        plays = [each for each in plays if purpose_of(each[1]) not in pressed]
        is_out = any(each.offers("tournament-join") for each in own[-1:])
        if calls and calls[-1].controls and calls[-1].id not in pressed:
            if await self._press(person, calls[-1], calls[-1].controls[0], pressed):
                pressed.add(calls[-1].id)
        elif plays:
            await self._press(person, *self.random.choice(plays), pressed)
        elif me not in self._are_in or cards[1:] or (is_out and self.random.random() < 0.1):
            await self._join(person, card, me, pressed)
        elif start := card.offers("tournament-start"):
            if person is party[0] and all((me[0], each.id) in self._are_in for each in party):
                await self._press(person, card, *start, pressed)
        elif self.random.random() < _CHANCE_OF_LEAVING:
            self.left.add(me)
            self._are_in.discard(me)
            await self._press_under_more(person, card, f"tournament-leave:{me[0]}")
        elif self.random.random() < 0.05:
            await self._look_for_cards(person, card, pressed)

    async def _join(self, person, card, me, pressed):
        if click := await self._press(person, card, f"tournament-join:{me[0]}", pressed):
            self._are_in.add(me)
            if click.reply and click.reply.offers("tournament-leave"):
                self.joined.add(me)

    async def _press_under_more(self, person, card, control):
        more = await self._press(person, card, f"tournament-more:{tournament_of(card)}", set())
        if more and more.reply:
            await self._press(person, more.reply.now, control, set())

    async def _look_for_cards(self, person, card, pressed):
        """A private message stops following at a kill."""
        if person.dm_channel in self._closed_dms and (cards := card.offers("tournament-cards")):
            await self._press(person, card, *cards, pressed)
