"""Friends who play one match in real time, each from the messages that they are shown."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import cycle, filterfalse
from random import Random
from time import monotonic

from tests.stand_in import reading
from tests.stand_in.models import Account, Interaction, Message
from tests.stand_in.server import StandIn

THINKING_SECONDS = 3, 8
CHAT_SECONDS = 6
# Somebody whose cards are this late asks for them.
PATIENCE_SECONDS = 5
_GLANCE_SECONDS = 0.05
_SECOND_TAP_SECONDS = 1.5
# Low enough that nobody goes broke.
_BASE = 10


class Friends:
    """The first opens the match and deals. The last is away for the rounds in `away`."""

    def __init__(
        self, discord: StandIn, accounts: Sequence[Account], away: range, random: Random
    ) -> None:
        self._discord, self._accounts, self._away, self._random = discord, accounts, away, random
        guild = discord.add_guild()
        for account in accounts:
            discord.add_member(guild, account)
        self._channel_id = discord.add_channel(guild).id
        self._choosing: set[Account] = set()
        self.taps: Counter[str] = Counter()
        """By verb. The command counts as one."""
        self.seconds = self.seconds_with_no_choice_open = self.seconds_with_nobody_choosing = 0.0
        """From the first deal to the score card."""

    @property
    def public_messages(self) -> list[Message]:
        messages = self._discord.messages(self._channel_id)
        return [each for each in messages if each.author.is_bot and not each.is_private]

    @property
    def table(self) -> Message | None:
        return next(filter(reading.match_of, reversed(self.public_messages)), None)

    async def play(self, rounds: int) -> None:
        opener = self._accounts[0]
        self.taps["command"] += 1
        self._discord.command(opener, self._channel_id, "niuniu match", rounds=rounds, base=_BASE)
        async with asyncio.TaskGroup() as tasks:
            endless = [tasks.create_task(self._play_as(each)) for each in self._accounts]
            endless.append(tasks.create_task(self._chat()))
            await self._time_the_match()
            for task in endless:
                task.cancel()

    async def _time_the_match(self) -> None:
        await self._table_that(reading.number_in_match)
        before = monotonic()
        while not ((table := self.table) and reading.shows_final_scores(table)):
            await asyncio.sleep(_GLANCE_SECONDS)
            passed, before = monotonic() - before, monotonic()
            self.seconds += passed
            self.seconds_with_no_choice_open += passed * (not (table and reading.choices_in(table)))
            self.seconds_with_nobody_choosing += passed * (not self._choosing)

    async def _chat(self) -> None:
        for account in cycle(self._accounts[:-1]):
            await asyncio.sleep(CHAT_SECONDS)
            self._discord.chat(account, self._channel_id)

    async def _play_as(self, account: Account) -> None:
        if account is self._accounts[0]:
            await self._table_that(
                lambda table: all(reading.names(table, a.name) for a in self._accounts)
            )
            await self._press_on_table(account, "match-deal")
        else:
            await self._press_on_table(account, "match-join")
        made: set[str] = set()
        if account is self._accounts[-1] and self._away:
            await self._choose_until(self._away.start, account, made)
            await self._table_that(lambda table: reading.number_in_match(table) >= self._away[-1])
            await self._come_back(account)
        await self._choose_until(None, account, made)

    async def _come_back(self, account: Account) -> None:
        """By their own message's Join, or the table's, or else the one under More."""
        await self._think()
        table = await self._table_that(lambda table: table.controls)
        for message in (self._own_message(account), table):
            if message and (joins := message.offers("match-join")):
                self._press(account, message, joins[0])
                return
        for more in table.offers("match-more"):
            click = self._press(account, table, more)
            await asyncio.sleep(_SECOND_TAP_SECONDS)
            for reply in self._discord.replies_to(click):
                for join in reply.offers("match-join"):
                    self._press(account, reply, join)

    async def _choose_until(self, number: int | None, account: Account, made: set[str]) -> None:
        """`made` holds the verb and round of each choice, as a message may lag behind a click."""
        had_cards_at = monotonic()
        while True:
            await asyncio.sleep(_GLANCE_SECONDS)
            table, own = self.table, self._own_message(account)
            shown = [reading.number_in_match(each) for each in (table, own) if each]
            if number and max(shown, default=0) >= number:
                return
            if own and (choices := reading.choices_in(own)):
                await self._choose(account, self._random.choice(choices), made)
            if not (table and _awaits(table, account)) or (own and reading.cards_in(own)):
                had_cards_at = monotonic()
            elif monotonic() - had_cards_at > PATIENCE_SECONDS:
                self._press(account, table, table.offers("match-cards")[0])
                had_cards_at = monotonic()

    async def _choose(self, account: Account, control: str, made: set[str]) -> None:
        if (choice := control.rpartition(":")[0]) in made:
            return
        made.add(choice)
        self._choosing.add(account)
        await self._think()
        self._choosing.remove(account)
        if own := self._own_message(account):
            self._press(account, own, control)

    async def _press_on_table(self, account: Account, verb: str) -> None:
        await self._table_that(lambda table: table.offers(verb))
        await self._think()
        table = await self._table_that(lambda table: table.offers(verb))
        self._press(account, table, table.offers(verb)[0])

    def _press(self, account: Account, message: Message, control: str) -> Interaction:
        click = self._discord.click(account, message, control)
        self.taps[click.verb] += 1
        return click

    def _own_message(self, account: Account) -> Message | None:
        """Their newest DM or private message."""
        in_channel = self._discord.messages(self._channel_id)
        own = [each for each in in_channel if each.viewer_id == account.id]
        own += self._discord.messages(account.dm_channel_id)
        return max(filterfalse(reading.is_last_call, own), key=lambda each: each.id, default=None)

    async def _table_that(self, condition: Callable[[Message], object]) -> Message:
        while True:
            if (table := self.table) and condition(table):
                return table
            await asyncio.sleep(_GLANCE_SECONDS)

    async def _think(self) -> None:
        await asyncio.sleep(self._random.uniform(*THINKING_SECONDS))


def _awaits(table: Message, account: Account) -> bool:
    return bool(reading.choices_in(table)) and reading.shows_as_undecided(table, account.name)
