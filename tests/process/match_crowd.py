"""Friends who play short matches, and come, go and pause as they do."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import cycle

from tests.process.crowd import Crowd, purpose_of
from tests.process.people import Sent
from tests.stand_in import reading
from tests.stand_in.reading import match_of, number_in_match, round_on_buttons, shows_final_scores

# The chance that a button which is on show gets pressed, at each look.
_CHANCES = {
    "bid": 0.2,
    "multiplier": 0.2,
    "match-join": 0.5,
    "next": 0.4,
    "rematch": 0.05,
    "match-deal": 0.15,
    "resume": 0.1,
    "match-leave": 0.04,
    "match-more": 0.08,
}
_CHANCES_AT_CLOSING_TIME = dict.fromkeys([*reading.CHOICES, "next", "match-deal"], 0.8)
_CHANCES_UNDER_MORE = {
    "match-join": 1,
    "match-more-leave": 0.5,
    "match-more-pause": 0.3,
    "match-more-resume": 0.3,
    "end": 0.05,
}
_PRESSED_ONCE = (*reading.CHOICES, "next", "rematch")
JOIN, LEAVE = "match-join", "match-leave"
_SEAT_CHANGES = JOIN, LEAVE, "match-more-leave"


@dataclass
class SeatChange:
    verb: str
    dealt_before: int
    """How many rounds the match had dealt when it was pressed."""
    dealt_after: int = 0
    click: Sent | None = None
    """None unless it was answered."""

    @property
    def is_confirmed(self):
        return self.click is not None and not self.click.was_refused


class MatchCrowd(Crowd):
    """Each server's party has a channel of its own. One plays for coins, the next for points."""

    def __init__(self, host, random, servers, people_each=3):
        self._host, self.channels, self._stakes = host, {}, {}
        people = []
        for server, stakes in zip(servers, cycle(["coins", "points"])):
            party = server.people(people_each)
            self.channels[server], self._stakes[party[0]] = server.new_channel(), stakes
            people += party
        super().__init__(host.discord, random, people)
        self.rounds_seen = set()
        """Match, number in it and round, as a table showed them."""
        self.seat_changes = defaultdict(list)
        """By match and Discord id, in order."""

    def messages(self, channel):
        every = self.discord.messages(channel)
        return [
            m for m in every if m.author.is_bot and not (m.is_private or reading.is_last_call(m))
        ]

    def _tables(self, person):
        *older, newest = self.messages(self.channels[person.server]) or [None]
        return [each for each in older if not shows_final_scores(each)] + [newest] if newest else []

    def _dms(self, person):
        return self.messages(person.dm_channel)[-1:]

    def _look(self, person):
        for table in self._tables(person):
            if round_id := round_on_buttons(table):
                self.rounds_seen.add((match_of(table), number_in_match(table), round_id))
        for dm in self._dms(person):
            if (cards := reading.cards_in(dm)) and (round_id := round_on_buttons(dm)):
                self.cards_seen.add((round_id, person.id, cards))

    async def _take_turn(self, person, pressed):
        tables, channel = self._tables(person), self.channels[person.server]
        chances = _CHANCES if self.opens_tables else _CHANCES_AT_CLOSING_TIME
        if self.random.random() < 0.05:
            self.discord.chat(person.account, channel)
        if await self._press_any(person, self._dms(person) + tables, chances, pressed):
            return
        is_none_open = not tables or shows_final_scores(tables[-1])
        if self.opens_tables and is_none_open and person in self._stakes:
            self._note_asking_for_a_table(person)
            await self._is_answered(self._open_match(person, channel), asks_for_table=True)

    async def _press_any(self, person, messages, chances, pressed):
        """Returns whether anything was pressed."""
        offers = [(message, control) for message in messages for control in message.controls]
        self.random.shuffle(offers)
        for message, control in offers:
            verb = control.split(":")[0]
            if self.random.random() >= chances.get(verb, 0):
                continue
            if verb in _SEAT_CHANGES:
                if self._may_change_seat(person, message, control, pressed):
                    await self._change_seat(person, message, control, pressed)
                    return True
            elif verb not in _PRESSED_ONCE or purpose_of(control) not in pressed:
                if verb == "rematch":
                    self._note_asking_for_a_table(person)
                click = await self._press(person, message, control, pressed)
                if verb == "match-more" and click and click.reply:
                    await self._press_any(person, [click.reply.now], _CHANCES_UNDER_MORE, pressed)
                return True
        return False

    def _open_match(self, person, channel):
        mode = self.random.choice(["banker", "banker", "banker", "three_face", "all_vs_all"])
        options = {"rounds": self.random.randint(2, 4), "stakes": self._stakes[person]}
        return person.slash("niuniu match", channel, mode=mode, base=1, **options)

    def _note_asking_for_a_table(self, person):
        """It joins the channel's open match, and so may take back their Leave."""
        for (match_id, user), changes in self.seat_changes.items():
            if user == person.id and changes[-1].verb != JOIN:
                changes.append(SeatChange(JOIN, self._rounds_dealt(match_id)))

    def _may_change_seat(self, person, message, control, pressed):
        """Once a round, so that a Join and a Leave are never in flight together."""
        # The table offers Join even to those who have a seat.
        is_table = message.channel_id != person.dm_channel and not message.is_private
        is_pointless = is_table and reading.shows_in_a_seat(message, person.account.name)
        return not is_pointless and self._turn(_match_in(control)) not in pressed

    async def _change_seat(self, person, message, control, pressed):
        verb, match_id = control.split(":")[0], _match_in(control)
        change = SeatChange(verb, self._rounds_dealt(match_id))
        self.seat_changes[match_id, person.id].append(change)
        pressed.add(self._turn(match_id))
        change.click = await self._press(person, message, control, pressed)
        change.dealt_after = self._rounds_dealt(match_id)

    def _turn(self, match_id):
        return match_id, self._rounds_dealt(match_id)

    def _rounds_dealt(self, match_id):
        """From the ledger, as a message may lag and the count of losses needs the truth."""
        found = self._host.peek("SELECT rounds_dealt FROM tables WHERE id = ?", match_id)
        return found[0][0] if found else 0


def _match_in(control):
    return int(control.split(":")[1])
