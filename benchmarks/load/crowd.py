"""Every player together, clicking at a set rate however slowly the bot answers."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum
from random import Random
from time import monotonic

from benchmarks.load import payloads
from benchmarks.load.messages import Click, Message
from benchmarks.load.payloads import Json, new_id
from benchmarks.load.players import PATIENCE_SECONDS, Move, Party, Player
from benchmarks.load.stand_in import ANSWER_SECONDS, Listener, StandIn
from bot.discord_ui.refusals import DiscordReason

_TABLES_PER_SERVER = 4
_COMMAND, _COMPONENT = 2, 3
# Longer than the bot puts off a routine edit.
_QUIET_SECONDS = 6


class Crowd(Listener):
    def __init__(self, parties: Sequence[Party]) -> None:
        self.parties = parties
        self.players = {each.account.id: each for party in parties for each in party.players}
        self.servers: dict[int, list[int]] = {}
        for start in range(0, len(parties), _TABLES_PER_SERVER):
            server_id = new_id()
            for party in parties[start : start + _TABLES_PER_SERVER]:
                party.server_id = server_id
                self.servers.setdefault(server_id, []).append(party.channel_id)
        self.accounts = {id: player.account for id, player in self.players.items()}
        self.discord = StandIn(self.servers, self.accounts)
        self.discord.listeners.append(self)
        self.by_channel = {party.channel_id: party for party in parties}
        self.by_dm_channel = {each.account.dm_channel_id: each for each in self.players.values()}
        self.rounds = 0
        self.withheld: str | None = None
        """A verb that nobody presses, to keep tables open."""
        self.refusals: Counter[Enum] = Counter()
        self._ready: list[Player] = []
        self._is_ready: set[Player] = set()
        self._random = Random(0)

    def allow_rounds(self, count: float) -> None:
        """So many more at each table. A round that has begun is played out."""
        for party in self.parties:
            party.rounds_left = count
            self._wake(*party.players)

    async def click_at(self, rate: float) -> None:
        """Clicks come at random moments. One is skipped if nobody has anything to press."""
        due = monotonic()
        while True:
            due += self._random.expovariate(rate)
            await asyncio.sleep(due - monotonic())
            while self._ready and not self._move(self._take_any()):
                pass

    async def until(self, condition: Callable[[], bool], seconds: float) -> bool:
        deadline = monotonic() + seconds
        while not condition():
            if monotonic() > deadline:
                return False
            await asyncio.sleep(0.1)
        return True

    async def until_quiet(self, seconds: float) -> bool:
        """Until the last round allowed has ended, and the bot has nothing more to send."""

        def is_quiet() -> bool:
            is_silent = monotonic() - self.discord.meter.last_request_at > _QUIET_SECONDS
            return is_silent and not any(p.is_playing or p.rounds_left > 0 for p in self.parties)

        return await self.until(is_quiet, seconds)

    def command(self, player: Player, name: str, **options: str | int) -> None:
        click = Click(new_id(), player.account.id, player.party.channel_id, 0, name)
        self._send(player, click, _COMMAND, payloads.command(name, **options))

    def press(self, player: Player, message: Message, control: str) -> None:
        click = Click(new_id(), player.account.id, message.channel_id, message.id, control)
        self._send(player, click, _COMPONENT, {"component_type": 2, "custom_id": control}, message)

    def on_answer(self, click: Click, kind: int, seconds: float) -> None:
        if seconds > ANSWER_SECONDS:
            self._try_again(click)

    def on_message(self, message: Message) -> None:
        if message.through and (reason := message.refusal):
            self.refusals[reason] += 1
            if reason in (DiscordReason.BUSY, DiscordReason.SLOW_DOWN):
                self._try_again(message.through)
        elif reader := self.reader_of(message):
            if reader.own is None or message.round >= reader.own.round:
                reader.own = message
                self._wake(reader)
        else:
            self._see_table(self.by_channel[message.channel_id], message)

    def reader_of(self, message: Message) -> Player | None:
        """None for a table's message, which is for everybody."""
        if message.is_private and message.through:
            return self.players[message.through.user_id]
        return self.by_dm_channel.get(message.channel_id)

    def _see_table(self, party: Party, table: Message) -> None:
        if table.has_ended and table.round > party.last_ended:
            party.last_ended = table.round
            self.rounds += 1
        if party.table is None or table.round > party.table.round:
            party.rounds_left -= 1
            party.dealt_at = None
        elif table.round < party.table.round:
            return
        party.table = table
        if party.dealt_at is None and table.offers("cards"):
            party.dealt_at = monotonic()
            asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._wake, *party.players)
        self._wake(*party.players)

    def _try_again(self, click: Click) -> None:
        player = self.players[click.user_id]
        player.pressed.pop(click.verb, None)
        self._wake(player)

    def _wake(self, *players: Player) -> None:
        for player in players:
            if player not in self._is_ready and player.next_move():
                self._is_ready.add(player)
                self._ready.append(player)

    def _take_any(self) -> Player:
        ready, index = self._ready, self._random.randrange(len(self._ready))
        ready[index], ready[-1] = ready[-1], ready[index]
        self._is_ready.remove(ready[-1])
        return ready.pop()

    def _move(self, player: Player) -> Move | None:
        move = player.next_move()
        if move is None or move.verb == self.withheld:
            return None
        player.pressed[move.verb] = move.message.round if move.message else 0
        if move.message:
            self.press(player, move.message, self._random.choice(move.message.offers(move.verb)))
        else:
            self.command(player, "start", mode=player.party.mode, base=player.party.base)
        return move

    def _send(
        self, player: Player, click: Click, kind: int, data: Json, on: Message | None = None
    ) -> None:
        party = player.party
        server_id = party.server_id if click.channel_id == party.channel_id else None
        event = payloads.interaction(player.account, server_id, click.channel_id)
        event |= {"id": str(click.id), "token": click.token, "type": kind, "data": data}
        as_json = json.dumps(event)
        self.discord.interact(click, f'{as_json[:-1]},"message":{on.as_json}}}' if on else as_json)
