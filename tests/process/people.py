"""Servers and people in the stand-in. Clicks are sent at once, so any number can be in flight."""

from tests.process.waiting import until
from tests.stand_in.models import Account
from tests.stand_in.reading import is_refusal, is_revealed, round_of


class Followed:
    """A message, or the one that took its place if the bot has posted it afresh."""

    def __init__(self, discord, message):
        self._discord, self._message = discord, message

    @property
    def now(self):
        old = self._message
        if old.is_deleted and round_of(old):
            for each in self._discord.messages(old.channel_id):
                if (round_of(each), each.viewer_id) == (round_of(old), old.viewer_id):
                    self._message = each
        return self._message

    def __getattr__(self, name):
        return getattr(self.now, name)

    def __repr__(self):
        return repr(self.now)


class Sent:
    """Await it for the new message that answers it: None after an update or acknowledgement."""

    def __init__(self, discord, interaction):
        self.discord, self.interaction = discord, interaction

    @property
    def is_answered(self):
        return self.interaction.is_answered

    @property
    def reply(self):
        replies = self.discord.replies_to(self.interaction)
        return Followed(self.discord, replies[0]) if replies else None

    @property
    def was_refused(self):
        replies = self.discord.replies_to(self.interaction)
        return any(is_refusal(each, self.interaction) for each in replies)

    def __await__(self):
        yield from until(lambda: self.is_answered, self.interaction).__await__()
        return self.reply


class Person:
    def __init__(self, server, account):
        self.server, self.discord, self.account = server, server.discord, account
        self.id, self.dm_channel = account.id, account.dm_channel_id

    @property
    def dms(self):
        """Their seats, hands and results. For anything else, see `discord.messages`."""
        return self.server.table_messages(self.dm_channel)

    async def first_dm(self):
        return (await until(lambda: self.dms))[0]

    def slash(self, name, channel=None, **options):
        channel = channel or self.server.channel
        return Sent(self.discord, self.discord.command(self.account, channel, name, **options))

    def start(self, **options):
        return self.slash("niuniu start", **options)

    def press(self, message, label):
        return self.press_control(message, message.control(label))

    def press_control(self, message, control):
        return Sent(self.discord, self.discord.click(self.account, message, control))

    def chat(self, text="Hello"):
        return self.discord.chat(self.account, self.server.channel, text)


class Server:
    """On the last shard unless told otherwise, so that DMs arrive on another."""

    def __init__(self, discord, shard=None):
        self.discord = discord
        self.guild = discord.add_guild(discord.gateway.shard_count - 1 if shard is None else shard)
        self.id = self.guild.id
        self.channel = self.new_channel()
        self.owner = Person(self, self.guild.owner)

    def new_channel(self):
        return self.discord.add_channel(self.guild).id

    def people(self, count):
        accounts = [Account(f"Player{number}") for number in range(count)]
        for account in accounts:
            self.discord.add_member(self.guild, account)
        return [Person(self, account) for account in accounts]

    def table_messages(self, channel):
        messages = self.discord.messages(channel)
        return [Followed(self.discord, m) for m in messages if round_of(m) and not m.is_private]

    @property
    def tables(self):
        return self.table_messages(self.channel)

    async def set_timers(self, **seconds):
        await self.owner.slash("niuniu-admin settings", **seconds)

    async def deal(self, *people):
        """Seat up to four at a new table and deal. Returns the table, and then each one's DM."""
        table = await people[0].start()
        for person in people[1:]:
            await person.press(table, "Join")
        await people[0].press(table, "Deal")
        await until(lambda: table.offers("bid"), table)
        return table, *[await person.first_dm() for person in people]


async def shows(message, text):
    await until(lambda: text in message.text, message)


async def finish(table, *people):
    """Once the bids are in, they all pick ×2 at the table. The banker's click is refused."""
    await until(lambda: table.offers("multiplier") or is_revealed(table), table)
    for person in people:
        await person.press_control(table, f"multiplier:{round_of(table)}:2")
    await until(lambda: is_revealed(table), table)
