"""People who play on, whatever becomes of the bot, and remember what it told them."""

import asyncio
import time
from abc import ABC, abstractmethod

from bot.discord_ui.request import DEFER_AFTER_SECONDS
from tests.process.waiting import until
from tests.stand_in.reading import CHOICES, cards_in, had_choices, has_ended, round_of

# How likely each kind of button is to be the next one pressed.
_APPETITE = {"bid": 8, "multiplier": 8, "join": 30, "deal": 1, "cards": 1, "again": 4}
_NEWEST = 3


class Crowd(ABC):
    def __init__(self, discord, random, people):
        self.discord, self.random, self.people = discord, random, people
        self.opens_tables = True
        self.tables_asked_for = 0
        """Requests for a table that are still unanswered."""
        self._answered_choices = []
        self.cards_seen = set()
        """Round, Discord id and cards, of each hand that was shown."""

    @property
    def confirmed(self):
        """Round, Discord id, kind of choice and value, of each choice that was accepted."""
        return [choice for choice, click in self._answered_choices if not click.was_refused]

    async def play(self):
        await asyncio.gather(*map(self._keep_playing, self.people))

    async def _keep_playing(self, person):
        pressed = set()
        while True:
            await asyncio.sleep(self.random.uniform(0.05, 0.25))
            self._look(person)
            if self.discord.gateway.is_connected:
                await self._take_turn(person, pressed)

    @abstractmethod
    def _look(self, person): ...

    @abstractmethod
    async def _take_turn(self, person, pressed): ...

    async def _press(self, person, message, control, pressed):
        """Returns the click if its answer says what became of it."""
        verb, *arguments = control.split(":")
        sent_at, click = time.monotonic(), person.press_control(message, control)
        if not await self._is_answered(click, asks_for_table=verb in ("again", "rematch")):
            return None
        pressed.add(purpose_of(control))
        # A later acknowledgement may only mean that the answer is still coming.
        if time.monotonic() - sent_at >= DEFER_AFTER_SECONDS:
            return None
        if verb in CHOICES:
            round_id, value = map(int, arguments)
            self._answered_choices.append(((round_id, person.id, verb, value), click))
        return click

    async def _is_answered(self, sent, *, asks_for_table):
        """False if the bot dies first, or deletes the message that was clicked."""
        gateway = self.discord.gateway
        logins, clicked = (
            gateway.logins,
            self.discord.state.messages.get(sent.interaction.clicked_id),
        )

        def is_over():
            return sent.is_answered or gateway.logins != logins or (clicked and clicked.is_deleted)

        self.tables_asked_for += asks_for_table
        await until(is_over, sent.interaction)
        self.tables_asked_for -= asks_for_table
        return sent.is_answered


class RoundCrowd(Crowd):
    """They play single rounds, in each server's first channel."""

    def __init__(self, discord, random, servers, people_each=3):
        super().__init__(discord, random, [p for each in servers for p in each.people(people_each)])

    def _look(self, person):
        for dm in person.dms[-_NEWEST:]:
            if cards := cards_in(dm):
                self.cards_seen.add((round_of(dm), person.id, cards))

    async def _take_turn(self, person, pressed):
        offers = [
            (message, control)
            for message in person.server.tables[-_NEWEST:] + person.dms[-_NEWEST:]
            # A round with no choices is so quick that playing it again would crowd out the rest.
            if had_choices(message) or not has_ended(message)
            for control in message.controls
            if self._is_tempting(control, pressed)
        ]
        if offers:
            weights = [_APPETITE[control.split(":")[0]] for _, control in offers]
            await self._press(person, *self.random.choices(offers, weights)[0], pressed)
        elif self.opens_tables and self.random.random() < 0.1:
            mode = self.random.choice(["banker", "banker", "three_face", "all_vs_all"])
            await self._is_answered(person.start(mode=mode, base=10), asks_for_table=True)

    def _is_tempting(self, control, pressed):
        verb = control.split(":")[0]
        return (
            verb in _APPETITE
            and purpose_of(control) not in pressed
            and (self.opens_tables or verb != "again")
        )


def purpose_of(control):
    """The same for all the buttons of one choice."""
    return control.rpartition(":")[0] if control.split(":")[0] in CHOICES else control
