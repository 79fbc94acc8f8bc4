"""Servers and people in the stand-in. Clicks are sent at once, so any number can be in flight."""

import re

from simcord import interactions
from simcord.backend import serializers

from tests.driver import BUTTON, Message
from tests.process.waiting import until

COMMAND, COMPONENT = 2, 3
_SUBCOMMAND, _STRING, _INTEGER = 1, 3, 4


class Interaction:
    """Await it for the new message that answers it: None if it was only acknowledged."""

    def __init__(self, discord, record):
        self.discord, self.record = discord, record

    @property
    def is_answered(self):
        return self.record.responded and not self.record.loading

    @property
    def reply(self):
        record = self.record
        ids = [record.message_id, *record.followup_ids]
        new = [each for each in ids if each not in (None, record.source_message_id)]
        return Message(self.discord, record.channel_id, new[0]) if new else None

    def __await__(self):
        yield from until(lambda: self.is_answered, self.record).__await__()
        return self.reply


class Person:
    def __init__(self, server, user_id):
        self.server, self.discord, self.id = server, server.discord, user_id
        self.dm_channel = self.discord.backend.get_dm_channel(user_id).id

    @property
    def dms(self):
        return self.server.messages(self.dm_channel)

    async def first_dm(self):
        return (await until(lambda: self.dms))[0]

    def slash(self, name, channel=None, **options):
        name, *subcommand = name.split()
        command = self.discord.backend.find_command(name, None)
        given = [
            {"name": key, "type": _STRING if isinstance(value, str) else _INTEGER, "value": value}
            for key, value in options.items()
        ]
        if subcommand:
            given = [{"name": subcommand[0], "type": _SUBCOMMAND, "options": given}]
        data = {"id": command["id"], "name": name, "type": command["type"], "options": given}
        return self._send(COMMAND, channel or self.server.channel, data)

    def start(self, **options):
        return self.slash("niuniu start", **options)

    def press(self, message, label):
        return self.press_control(message, message.control(label))

    def press_control(self, message, control):
        data = {"component_type": BUTTON, "custom_id": control}
        return self._send(COMPONENT, message.channel_id, data, message.stored)

    def _send(self, kind, channel_id, data, message=None):
        backend = self.discord.backend
        server_id = backend.get_channel(channel_id).guild_id
        record, payload = interactions.base_payload(
            backend,
            type=kind,
            channel_id=channel_id,
            guild_id=server_id,
            user_id=self.id,
            data=data,
        )
        # Speed is for the benchmarks: a busy machine must not fail a test.
        record.initial_response_deadline = None
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(backend, message)
        backend.emit("INTERACTION_CREATE", payload)
        return Interaction(self.discord, record)


class Server:
    """On the last shard unless told otherwise, so that DMs arrive on another."""

    def __init__(self, discord, shard=None):
        self.discord, shard_count = discord, discord.gateway.shard_count
        shard = shard_count - 1 if shard is None else shard
        server = discord.backend.create_guild("Tea House", shard_id=shard, shard_count=shard_count)
        self.id = server.id
        self.channel = self.new_channel()
        self.owner = Person(self, server.owner_id)

    def new_channel(self):
        return self.discord.backend.create_channel(self.id, "cards").id

    def people(self, count):
        backend = self.discord.backend
        users = [backend.make_user(f"Player{number}") for number in range(count)]
        for user in users:
            backend.add_member(self.id, user.id)
        return [Person(self, user.id) for user in users]

    def messages(self, channel=None):
        channel = channel or self.channel
        return [
            Message(self.discord, channel, each) for each in self.discord.backend.messages[channel]
        ]

    @property
    def tables(self):
        return [message for message in self.messages() if not message.is_private]

    async def set_timers(self, **seconds):
        await self.owner.slash("niuniu-admin settings", **seconds)

    async def deal(self, *people):
        """Seat up to four at a new table and deal. Returns the table, and then each one's DM."""
        table = await people[0].start()
        for person in people[1:]:
            await person.press(table, "Join")
        await people[0].press(table, "Deal")
        await shows(table, "Bid for banker")
        return table, *[await person.first_dm() for person in people]


async def shows(message, text):
    await until(lambda: text in message.text, message)


async def finish(table, *people):
    """Once the bids are in, they all pick ×2 at the table. The banker's click is refused."""
    await until(lambda: "Your multiplier" in table.text or is_revealed(table), table)
    for person in people:
        await person.press_control(table, f"multiplier:{round_of(table)}:2")
    await until(lambda: is_revealed(table), table)


def is_revealed(message):
    return "Each payout is" in message.text


def round_of(message):
    found = re.search(r"-# Round (\d+)", message.text)
    return int(found[1]) if found else None


def cards_in(message):
    found = re.search(r"Your cards: `(.+?)`", message.text)
    return found[1] if found else None


def deadline_in(message):
    return int(re.search(r"<t:(\d+):R>", message.text)[1])
