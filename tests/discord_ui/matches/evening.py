"""Playing a match through its messages."""

import re

from bot.round.phases import Timers

PAUSE_SECONDS = Timers().pause_seconds + 2
AFTER_THE_MATCH = ["Review", "Details", "Rematch"]


class Evening:
    def __init__(self, club):
        self.club = club

    @classmethod
    async def open(cls, club, opener, *others, **options):
        evening = cls(club)
        await opener.match(**options)
        for player in others:
            await evening.press(player, "Join")
        return evening

    @classmethod
    async def dealt(cls, club, opener, *others, **options):
        evening = await cls.open(club, opener, *others, **options)
        await evening.press(opener, "Deal")
        return evening

    @property
    def posts(self):
        return [m for m in self.club.tables if m.stored.author_id == self.club.env.bot.user.id]

    @property
    def table(self):
        return self.posts[-1]

    @property
    def dealt_in(self):
        """The Discord id in each seat of the latest round, or None for an AI player."""
        return [user for user, _ in self._seats()]

    async def press(self, player, label):
        return await player.press(self.table, label)

    async def under_more(self, player):
        """The labels that **More** offers them."""
        panel = await self.press(player, "More")
        labels = panel.labels
        panel.dismiss()
        return labels

    async def end(self, opener):
        await opener.press(await self.press(opener, "End"), "End")

    async def choose(self, *players, on=None):
        """Both choices of a round, on the table or else on the message that `on` gives."""
        on = on or (lambda _: self.table)
        for player in players:
            assert await player.press(on(player), "No bid") is None
        await self.multiply(*players, on=on)

    async def multiply(self, *players, on=None):
        on = on or (lambda _: self.table)
        banker = [user for user, is_banker in self._seats() if is_banker]
        for player in players:
            if player.id not in banker:
                assert await player.press(on(player), "×2") is None

    async def play(self, *players, rounds=1, on=None):
        """Each round's choices, and then its reveal's time."""
        for _ in range(rounds):
            await self.choose(*players, on=on)
            await self.club.wait(PAUSE_SECONDS)

    async def totals(self):
        """By Discord id, from the printed records."""
        totals = {}
        for round in await self.club.rounds():
            for seat, net in zip(round["seats"], round["net"], strict=True):
                if seat["user"]:
                    totals[int(seat["user"])] = totals.get(int(seat["user"]), 0) + net
        return totals

    def _seats(self):
        return self.club.query(
            "SELECT discord_id, position = banker FROM seats JOIN rounds ON rounds.id = round_id"
            " LEFT JOIN people ON people.id = person_id"
            " WHERE round_id = (SELECT max(id) FROM rounds WHERE match_id) ORDER BY position"
        )


def by_dm(player):
    [dm] = player.dms
    return dm


def privately(player):
    [message] = player.private_messages
    return message


def commitment_in(message):
    [commitment] = re.findall(r"`([0-9a-f]{32})`", message.text)
    return commitment


def ids(*players):
    return [player and player.id for player in players]
