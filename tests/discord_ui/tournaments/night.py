"""Playing a tournament through its messages."""

CHOICES = "No bid", "×2", "Show"
_LONGEST_SECONDS = 1200


def close_dms(player):
    path = f"/channels/{player.member.user.dm_channel.id}/messages"
    player.club.env.inject_error("POST", path, status=403, code=50007, times=None)


class Night:
    def __init__(self, club, organiser, people):
        self.club, self.organiser, self.people = club, organiser, list(people)

    @classmethod
    async def open(cls, club, people, organiser=None, **options):
        """Two heats of two rounds, unless told."""
        night = cls(club, organiser or club.player("Olga"), people)
        await night.organiser.slash("niuniu tournament", **{"heats": 2, "rounds": 2} | options)
        for player in people:
            await night.press(player, "Join")
        return night

    @classmethod
    async def dealt(cls, club, people, organiser=None, **options):
        night = await cls.open(club, people, organiser, **options)
        await night.press(night.organiser, "Start")
        await night.play(until=lambda: club.query("SELECT 1 FROM rounds"), people=())
        return night

    @property
    def posts(self):
        return [m for m in self.club.tables if m.stored.author_id == self.club.env.bot.user.id]

    @property
    def cards(self):
        return [m for m in self.posts if "Tournament " in m.told and "Round " not in m.text]

    @property
    def card(self):
        return self.cards[-1]

    @property
    def mentions(self):
        return [message for message in self.posts if "<@" in message.text]

    @property
    def stage(self):
        """Of the first tournament, with the latest heat that was drawn."""
        return self.club.query("SELECT stage, heat FROM tournaments ORDER BY id")[0]

    @property
    def ranking(self):
        return [name for (name,) in self.club.query(_RANKING)]

    def places(self, heat):
        """By Discord id, for everybody who was drawn in it."""
        return dict(self.club.query(_PLACES, heat))

    def own(self, player):
        """Their newest message about a table, by DM or in the channel."""
        private = (m for m in player.private_messages if "You're in" not in m.text)
        return max([*player.dms, *private], key=lambda message: message.id)

    async def press(self, player, label):
        return await player.press(self.card, label)

    async def confirm(self, label, by=None):
        by = by or self.organiser
        question = await self.press(by, label)
        return await by.press(question, label) or question

    async def play(self, until=("over",), people=None):
        """They make every choice, up to a stage or until a function is true."""
        is_there = until if callable(until) else lambda: self.stage[: len(until)] == until
        for _ in range(_LONGEST_SECONDS // 2):
            if is_there():
                return
            for player in self.people if people is None else people:
                await self._choose(player)
            if not is_there():
                await self.club.wait(2)
        raise AssertionError(f"It is stuck at {self.stage}")

    async def _choose(self, player):
        for message in (*player.dms[-1:], *player.private_messages):
            is_asked = message.exists and not message.text.startswith("**You ")
            if is_asked and (
                labels := [each for each in message.labels if each.startswith(CHOICES)]
            ):
                await player.press(message, labels[0])
                return


_RANKING = "SELECT name FROM competitors WHERE rank AND tournament_id = 1 ORDER BY rank"
_PLACES = (
    "SELECT discord_id, place FROM heat_seats JOIN people ON people.id = person_id WHERE heat = ?"
)
