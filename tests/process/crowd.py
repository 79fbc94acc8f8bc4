"""People who play on, whatever becomes of the bot, and remember what it told them."""

import asyncio
import time

from bot.discord_ui.request import STALL_SECONDS
from tests.process.people import Server, cards_in, round_of
from tests.process.waiting import until

# How likely each kind of button is to be the next one pressed.
_APPETITE = {"bid": 8, "multiplier": 8, "join": 30, "deal": 1, "cards": 1, "again": 4}
_CHOICES = ("bid", "multiplier")
_NEWEST = 3


class Crowd:
    def __init__(self, discord, random, servers=2, people_each=3):
        self.discord, self.random = discord, random
        shard_count = discord.gateway.shard_count
        self.servers = [Server(discord, number % shard_count) for number in range(servers)]
        self.people = [person for each in self.servers for person in each.people(people_each)]
        self.opens_tables = True
        self.tables_asked_for = 0
        """Requests for a table that are still unanswered."""
        self.confirmed = []
        """Round, Discord id, kind of choice and value, of each choice that was acknowledged."""
        self.cards_seen = set()
        """Round, Discord id and cards, of each hand that was shown."""

    async def play(self):
        await asyncio.gather(*map(self._keep_playing, self.people))

    async def _keep_playing(self, person):
        pressed = set()
        while True:
            await asyncio.sleep(self.random.uniform(0.05, 0.25))
            for dm in person.dms[-_NEWEST:]:
                if cards := cards_in(dm):
                    self.cards_seen.add((round_of(dm), person.id, cards))
            if self.discord.gateway.is_connected:
                await self._take_turn(person, pressed)

    async def _take_turn(self, person, pressed):
        offers = [
            (message, button["custom_id"])
            for message in person.server.tables[-_NEWEST:] + person.dms[-_NEWEST:]
            # A round with no choices is so quick that playing it again would crowd out the rest.
            if "best hand" not in message.text
            for button in message.buttons
            if self._is_tempting(button, pressed)
        ]
        if offers:
            weights = [_APPETITE[control.split(":")[0]] for _, control in offers]
            await self._press(person, *self.random.choices(offers, weights)[0], pressed)
        elif self.opens_tables and self.random.random() < 0.1:
            mode = self.random.choice(["banker", "banker", "three_face", "all_vs_all"])
            await self._is_answered(person.start(mode=mode, base=10), asks_for_table=True)

    def _is_tempting(self, button, pressed):
        verb, round_id, *_ = f"{button.get('custom_id')}:".split(":")
        return (
            verb in _APPETITE
            and not button.get("disabled")
            and (verb, round_id) not in pressed
            and (self.opens_tables or verb != "again")
        )

    async def _press(self, person, message, control, pressed):
        verb, round_id, *value = control.split(":")
        sent_at, click = time.monotonic(), person.press_control(message, control)
        if await self._is_answered(click, asks_for_table=verb == "again"):
            pressed.add((verb, round_id))
            # A later acknowledgement may only mean that the answer is still coming.
            is_prompt = time.monotonic() - sent_at < STALL_SECONDS
            if verb in _CHOICES and is_prompt and click.reply is None:
                self.confirmed.append((int(round_id), person.id, verb, int(value[0])))

    async def _is_answered(self, interaction, *, asks_for_table):
        """False if the bot dies first."""
        gateway = self.discord.gateway
        logins = gateway.logins
        self.tables_asked_for += asks_for_table
        await until(lambda: interaction.is_answered or gateway.logins != logins, interaction.record)
        self.tables_asked_for -= asks_for_table
        return interaction.is_answered
