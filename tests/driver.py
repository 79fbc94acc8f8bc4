"""The real bot inside SimCord, driven as players would drive it."""

import sqlite3
from contextlib import closing
from random import Random

import discord
from simcord import Env, MemberActor, UserHandle
from simcord.results import ResponseMessage

from bot.host.wiring import build_bot
from bot.pictures.draw import draw_here
from bot.round.phases import Timers
from bot.store.reports import audit
from bot.store.reports.records import to_record
from bot.store.tables.rounds import settled_rows
from tests.plans import planner_for_tests

ROW, BUTTON, MENU, TEXT, GALLERY = 1, 2, 3, 10, 12
AFTER_THE_REVEAL = ["Play again", "Match", "Details"]
NAMES = ("Ann", "Ben", "Cai", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kit", "Lea")
# These steer how a line breaks and a suit is drawn. A reader sees none of them.
TYPESETTING = str.maketrans("\N{NO-BREAK SPACE}", " ", "\N{WORD JOINER}\N{VARIATION SELECTOR-15}")
LONGEST_BRIEF_TIMER_SECONDS = 1
# How often SimCord looks whether the bot is done. Its own 50 ms is longer than most actions take.
POLL_SECONDS = 0.002
SETTLE_SECONDS = 30


class StillEnv(Env):
    """An action moves the clock past the briefest timers. The rest fire when a test lets time pass.

    No timer waits in real time, so a slow machine changes nothing that the bot does.
    """

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self._brief_timers = []

    def _schedule_timer(self, record, *_):
        if record.when - self._virtual_time <= LONGEST_BRIEF_TIMER_SECONDS:
            self._brief_timers.append(record)

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options | {"idle": POLL_SECONDS})
        deadline = self._loop.time() + self.settle_timeout
        while not self._advancing and (when := self._next_brief_timer()):
            await self._advance_to(when, deadline)

    def _next_brief_timer(self):
        self._brief_timers = [
            timer
            for timer in self._brief_timers
            if timer.when > self._virtual_time and not timer.handle.cancelled()
        ]
        return min((timer.when for timer in self._brief_timers), default=None)


def new_bot(database, seed=0, shard_count=1, **options):
    parts = Timers(), planner_for_tests(), draw_here, Random(seed)
    return build_bot(database, *parts, shard_count, **options)


def new_env(database):
    return StillEnv(new_bot(database), shard_count=1, settle_timeout=SETTLE_SECONDS)


class Message:
    """A message as it is now, however often it has been edited."""

    def __init__(self, env, channel_id, message_id):
        self.env, self.channel_id, self.id = env, channel_id, message_id

    @property
    def stored(self):
        return self.env.backend.get_message(self.channel_id, self.id)

    @property
    def handle(self):
        return ResponseMessage(self.env, self.stored)

    @property
    def is_private(self):
        return discord.MessageFlags._from_value(self.stored.flags).ephemeral

    @property
    def exists(self):
        return self.id in self.env.backend.messages[self.channel_id]

    @property
    def notification(self):
        """Only a plain message has words for one. An edit turns it into components."""
        return (self.stored.content or "").translate(TYPESETTING)

    @property
    def markup(self):
        blocks = (part["content"] for part in parts(self.stored.components, TEXT))
        return self.stored.content or "\n".join(blocks)

    @property
    def text(self):
        return self.markup.translate(TYPESETTING)

    @property
    def links(self):
        return {button["label"]: button["url"] for button in self.buttons if "url" in button}

    @property
    def url(self):
        server_id = self.env.backend.get_channel(self.channel_id).guild_id
        return f"https://discord.com/channels/{server_id}/{self.channel_id}/{self.id}"

    @property
    def buttons(self):
        return list(parts(self.stored.components, BUTTON))

    @property
    def labels(self):
        """Of the buttons that can be pressed."""
        return [button["label"] for button in self.buttons if not button.get("disabled")]

    @property
    def menus(self):
        return list(parts(self.stored.components, MENU))

    @property
    def pictures(self):
        if self.stored.content:
            return [
                {"media": {"url": each["url"]}, "description": each.get("description")}
                for each in self.stored.attachments
            ]
        return [item for each in parts(self.stored.components, GALLERY) for item in each["items"]]

    @property
    def files(self):
        return {
            each["filename"]: self.env.backend.cdn.get(each["url"])
            for each in self.stored.attachments
        }

    @property
    def alt_text(self):
        return self.pictures[0]["description"]

    @property
    def told(self):
        """Its text, and then what its picture says."""
        return "\n".join([self.text, *(each["description"] for each in self.pictures)])

    def has_under_more(self, label):
        shown = [button["label"] for button in self.buttons]
        return bool(self.more_label) and not any(each.startswith(label) for each in shown)

    @property
    def more_label(self):
        return next((b["label"] for b in self.buttons if "more:" in b.get("custom_id", "")), None)

    def dismiss(self):
        self.env.backend.delete_message(self.channel_id, self.id)

    def control(self, label):
        """The id of the last button whose label starts so, even if it is disabled."""
        matches = [b["custom_id"] for b in self.buttons if b["label"].startswith(label)]
        assert matches, f"no button {label!r} in {self}"
        return matches[-1]

    def __repr__(self):
        return f"{self.text}\n{[button['label'] for button in self.buttons]}"


def parts(components, kind):
    for component in components:
        if component["type"] == kind:
            yield component
        yield from parts(component.get("components", ()), kind)


class Player:
    def __init__(self, club, member):
        self.club, self.member, self.id = club, member, member.id

    async def slash(self, name, channel=None, **options):
        options = {k: v.member if isinstance(v, Player) else v for k, v in options.items()}
        return self._answer(await self.member.slash(channel or self.club.channel, name, **options))

    async def slash_in_dm(self, name, **options):
        return self._answer(await self.member.user.slash(name, **options))

    async def start(self, **options):
        return await self.slash("niuniu start", **options)

    async def match(self, **options):
        return await self.slash("niuniu match", **options)

    async def press(self, message, label):
        """Returns the new message that answers the click, if there is one."""
        if message.has_under_more(label):
            return await self._press_under_more(message, label)
        result = await self._actor(message).click(message.handle, custom_id=message.control(label))
        return self._answer(result, clicked=message)

    async def _press_under_more(self, message, label):
        """The panel is returned if it goes on to ask or show something, and else dismissed."""
        panel = await self.press(message, message.more_label)
        refusal = await self.press(panel, label)
        if refusal or not panel.buttons:
            panel.dismiss()
        return refusal or (panel if panel.exists else None)

    async def press_stale(self, message, control):
        """Press a button that this person's screen still shows, though the message has moved on."""
        row = {
            "type": ROW,
            "components": [{"type": BUTTON, "style": 1, "label": "?", "custom_id": control}],
        }
        stored, current = message.stored, message.stored.components
        stored.components = [row]

        def restore(event, _):
            if event == "INTERACTION_CREATE":
                stored.components = current

        self.club.env.backend.subscribers.insert(0, restore)
        try:
            result = await self._actor(message).click(message.handle, custom_id=control)
        finally:
            self.club.env.backend.subscribers.remove(restore)
        return self._answer(result, clicked=message)

    async def cut(self, table, typed):
        table = await self.press(table, table.more_label)
        asked = await self.member.click(table.handle, custom_id=table.control("Cut"))
        if asked.modal is None:
            return self._answer(asked)
        return self._answer(await self.member.submit_modal(asked, {"number": typed}), clicked=table)

    async def pick(self, message, *labels, menu=0):
        """Leave just these selected in one of its menus."""
        shown = message.menus[menu]
        values = {option["label"]: option["value"] for option in shown["options"]}
        picked = [values[label] for label in labels]
        result = await self.member.select(message.handle, picked, custom_id=shown["custom_id"])
        return self._answer(result, clicked=message)

    async def fill(self, message, label, typed):
        """Press a button of the rules editor, and send its form."""
        asked = await self.member.click(message.handle, custom_id=message.control(label))
        return self._answer(await self.member.submit_modal(asked, {"text": typed}), clicked=message)

    async def details(self, message):
        return (await self.press(message, "Details")).text

    async def chat(self, count):
        for _ in range(count):
            await self.member.send(self.club.channel, "anyone for noodles?")

    @property
    def balance(self):
        rows = self.club.query(
            "SELECT balance FROM wallets JOIN people ON people.id = person_id"
            " WHERE discord_id = ? AND server_id = ?",
            self.id,
            self.club.server.id,
        )
        return rows[0][0] if rows else None

    @property
    def dms(self):
        return self.club.messages(self.member.user.dm_channel)

    @property
    def private_messages(self):
        return [m for m in self.club.messages(viewer=self.member) if m.is_private]

    def _actor(self, message):
        is_dm = self.club.env.backend.get_channel(message.channel_id).guild_id is None
        return self.member.user if is_dm else self.member

    def _answer(self, result, clicked=None):
        assert result.acknowledged, "every click and command gets an answer"
        sent = [m for m in (result.response, *result.followups) if m]
        new = [m for m in sent if not clicked or m.id != clicked.id]
        return Message(self.club.env, new[0].channel_id, new[0].id) if new else None


class Club:
    """One server with one channel, to which more can be added."""

    def __init__(self, env, database, name="Tea House", **server_options):
        self.env, self.database = env, database
        self.server = env.create_guild(name, **server_options)
        self.channel = self.server.create_text_channel("cards")
        self.locales = {}
        env.backend.subscribers.insert(0, self._set_locale)

    def player(self, name, *, locale=None, roles=(), user=None, **user_options):
        user = user or self.env.create_user(name, **user_options)
        if locale:
            self.locales[str(user.id)] = locale
        return Player(self, self.server.add_member(user, roles=list(roles)))

    def players(self, count):
        return [self.player(name) for name in NAMES[:count]]

    def admin(self, name="Boss"):
        role = self.server.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )
        return self.player(name, roles=[role])

    def channel_denying(self, permission):
        """A channel in which the bot alone lacks a permission."""
        bot = MemberActor(self.env, self.server, UserHandle(self.env, self.env.backend.bot_user))
        denial = {bot: discord.PermissionOverwrite(**{permission: False})}
        return self.server.create_text_channel("restricted", overwrites=denial)

    async def thread(self, type=discord.ChannelType.public_thread):
        channel = self.env.bot.get_channel(self.channel.id)
        await channel.create_thread(name="corner", type=type)
        await self.env.settle()
        return self.channel.threads[-1]

    def messages(self, channel=None, viewer=None):
        channel = channel or self.channel
        return [Message(self.env, channel.id, each.id) for each in channel.history(viewer=viewer)]

    @property
    def tables(self):
        return [message for message in self.messages() if not message.is_private]

    async def deal(self, *players, **options):
        """Seat them at a new table, and deal."""
        table = await players[0].start(**options)
        for player in players[1:]:
            await player.press(table, "Join")
        if "Deal" in table.labels:
            await players[0].press(table, "Deal")
        return table

    async def play(self, *players, **options):
        """A whole round, in which they all time out."""
        table = await self.deal(*players, **options)
        await self.wait(50)
        return table

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, *, down_seconds=0, seed=1):
        """Stop the bot with no goodbye to Discord, and start another on the same database."""
        old = self.env.bot
        await old.services.dealer.close()
        await old.services.messages.sync.close()
        await self.wait(down_seconds)
        await self.env.restart_bot(new_bot(self.database, seed, old.shard_count))

    async def rounds(self):
        return await self.database.read(lambda tx: [to_record(rows) for rows in settled_rows(tx)])

    async def faults(self):
        return await self.database.read(lambda tx: list(audit.faults(tx)))

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.database.address.file)) as connection, connection:
            return connection.execute(sql, parameters).fetchall()

    def _set_locale(self, event, payload):
        if event == "INTERACTION_CREATE":
            user = payload.get("user") or payload["member"]["user"]
            payload["locale"] = self.locales.get(user["id"], payload["locale"])
