"""Every player together: what they are shown, and when each makes their next move."""

import asyncio
import re
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from time import monotonic

from benchmarks.load.players import PATIENCE_SECONDS, START, Party, Player, purpose_of
from tests.stand_in.models import Interaction, Message
from tests.stand_in.network import Network
from tests.stand_in.reading import CHOICES, has_ended, is_last_call, is_refusal, match_of, round_of
from tests.stand_in.server import StandIn
from tests.stand_in.state import Listener

_TABLES_PER_SERVER = 4
# Longer than the bot puts off a routine edit.
_QUIET_SECONDS = 6
# By then Discord has said that an unanswered click failed.
_FAILED_SECONDS = 3.1
_RETRY_SECONDS = 1
_MOST_RETRIES = 3
# The bot takes one within 0.75 s for a stray tap, and a busy bot reads the first one late.
_SECONDS_BETWEEN_TAPS = 1.05


class Crowd(Listener):
    def __init__(
        self, parties: Sequence[Party], network: Network | None = None, route_limits: bool = False
    ) -> None:
        self.discord = StandIn(
            shard_count=1,
            network=network,
            global_limit=True,
            route_limits=route_limits,
            for_load=True,
        )
        self.discord.listeners.append(self)
        for start in range(0, len(parties), _TABLES_PER_SERVER):
            guild = self.discord.add_guild()
            for party in parties[start : start + _TABLES_PER_SERVER]:
                party.channel_id = self.discord.add_channel(guild).id
                for player in party.players:
                    self.discord.add_member(guild, player.account)
        self.parties = parties
        self.players = {each.account.id: each for party in parties for each in party.players}
        self.by_channel = {party.channel_id: party for party in parties}
        self.rounds = self.late_answers = 0
        self.withheld: str | None = None
        """A verb that nobody presses, to keep tables open."""
        self.refusals: Counter[str] = Counter()
        self._ready: list[Player] = []
        self._is_ready: set[Player] = set()
        self._random = Random(0)

    def allow_rounds(self, count: float) -> None:
        """So many more at each table. A round that has begun is played out."""
        for party in self.parties:
            party.rounds_left = count
            self._wake(*party.players)

    async def click_at(self, rate: float) -> None:
        """At random moments, however slow the bot. One is skipped if nobody has a move."""
        due = monotonic()
        while True:
            due += self._random.expovariate(rate)
            await asyncio.sleep(due - monotonic())
            while self._ready and not self._move(self._take_any()):
                pass

    async def click_after(self, least_seconds: float, most_seconds: float) -> None:
        """Each person thinks for a while, from when they are shown something to press."""
        while True:
            await asyncio.sleep(0.02)
            while self._ready:
                seconds = self._random.uniform(least_seconds, most_seconds)
                asyncio.get_running_loop().call_later(seconds, self._move, self._ready.pop())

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
            last_heard_at = max(self.discord.meter.last_request_at, self.discord.network.free_at)
            is_silent = monotonic() - last_heard_at > _QUIET_SECONDS
            return is_silent and not any(p.is_playing or p.rounds_left > 0 for p in self.parties)

        return await self.until(is_quiet, seconds)

    def reader_of(self, message: Message) -> Player | None:
        """None for a table's message, which is for everybody."""
        recipient = message.channel.recipient
        return self.players.get(recipient.id if recipient else message.viewer_id or 0)

    def on_interaction(self, interaction: Interaction, event: bytes) -> None:
        asyncio.get_running_loop().call_later(_FAILED_SECONDS, self._look_again, interaction)

    def on_message(self, message: Message, through: Interaction | None) -> None:
        if through and is_refusal(message, through):
            self.refusals[gist_of(message)] += 1
            asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._try_again, through)
            return
        reader = self.reader_of(message)
        party = reader.party if reader else self.by_channel[message.channel_id]
        if party.match_rounds:
            self._see_match(party, reader, message)
        elif (round := round_of(message)) is None:
            return
        elif reader:
            if round >= reader.own_round:
                reader.own, reader.own_round = message, round
                self._wake(reader)
        else:
            self._see_table(party, message, round)

    def on_deletion(self, message: Message) -> None:
        party = self.by_channel.get(message.channel_id)
        if party and message is party.table:
            # A table that is being moved is about to appear again.
            asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._give_up, party, message)

    def _look_again(self, interaction: Interaction) -> None:
        if interaction.answer is None:
            self.late_answers += 1
            self._try_again(interaction)

    def _give_up(self, party: Party, table: Message) -> None:
        if table is party.table:
            party.table = None
            self._wake(*party.players)

    def _see_match(self, party: Party, reader: Player | None, message: Message) -> None:
        if reader is None:
            if match := match_of(message):
                self._see_table(party, message, match)
        elif not is_last_call(message) and (reader.own is None or message.id >= reader.own.id):
            reader.own = message
            self._wake(reader)

    def _see_table(self, party: Party, table: Message, round: int) -> None:
        if has_ended(table) and (ended := round_of(table) or 0) > party.last_ended:
            party.last_ended = ended
            self.rounds += 1
        if round > party.round:
            party.round, party.dealt_at = round, None
            party.rounds_left -= 1
            for player in party.players:
                player.retries = 0
        elif round < party.round or (party.table and table.id < party.table.id):
            return
        party.table = table
        if party.dealt_at is None and table.offers("cards"):
            party.dealt_at = monotonic()
            asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._wake, *party.players)
        self._wake(*party.players)

    def _try_again(self, interaction: Interaction) -> None:
        """Whatever the reason was, as long as the button is still there."""
        player = self.players[interaction.user_id]
        verb = interaction.verb if interaction.clicked_id else START
        purpose = str(player.party.round) if verb == START else purpose_of(interaction.control)
        # A round goes on without somebody who gives up, but none would open without its host.
        is_worth_it = player.retries < _MOST_RETRIES or not player.party.is_playing
        if player.pressed.get(verb) == purpose and is_worth_it:
            player.retries += 1
            del player.pressed[verb]
            self._wake(player)

    def _wake(self, *players: Player) -> None:
        for player in players:
            if player not in self._is_ready and player.next_move():
                self._is_ready.add(player)
                rest = player.tapped_at + _SECONDS_BETWEEN_TAPS - monotonic()
                asyncio.get_running_loop().call_later(rest, self._ready.append, player)

    def _take_any(self) -> Player:
        ready, index = self._ready, self._random.randrange(len(self._ready))
        ready[index], ready[-1] = ready[-1], ready[index]
        return ready.pop()

    def _move(self, player: Player) -> bool:
        self._is_ready.remove(player)
        move, party = player.next_move(), player.party
        if move is None or move.verb == self.withheld:
            return False
        player.tapped_at = monotonic()
        if move.message:
            control = self._random.choice(move.message.offers(move.verb))
            player.pressed[move.verb] = purpose_of(control)
            if move.verb in CHOICES:
                # Whoever is sat out later presses the same Join again.
                player.pressed.pop("match-join", None)
            self.discord.click(player.account, move.message, control)
        else:
            player.pressed[START] = str(party.round)
            name, options = START, {"mode": party.mode, "base": party.base}
            if party.rules:
                options["rules"] = party.rules
            if party.match_rounds:
                name, options["rounds"] = "niuniu match", party.match_rounds
            self.discord.command(player.account, party.channel_id, name, **options)
        return True


def gist_of(refusal: Message) -> str:
    """Its opening words with no numbers, so that like refusals are counted together."""
    return re.sub(r"\d+", "N", refusal.text)[:50]
