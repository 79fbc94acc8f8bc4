"""What players were promised and shown, to hold against the ledger afterwards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum

from benchmarks.load.crowd import Crowd
from benchmarks.load.messages import Click, Message
from benchmarks.load.payloads import Json
from benchmarks.load.players import CHOICES, Way
from benchmarks.load.stand_in import ACKNOWLEDGEMENT, ANSWER_SECONDS, Listener


class Witness(Listener):
    """Choices and reveals count from the first click. The rest counts only while measuring."""

    def __init__(self, crowd: Crowd, ignored_user_id: int | None) -> None:
        self.is_measuring = False
        self.choices: dict[int, Click] = {}
        self.refusals: Counter[Enum] = Counter()
        self.pictures: dict[tuple[int, bool], bool] = {}
        """Whether each hand and reveal got its picture, at once or by a later edit."""
        self.dms_owed: set[tuple[int, int]] = set()
        self._dms_ended: set[tuple[int, int]] = set()
        self._revealed: set[int] = set()
        self._crowd = crowd
        self._ignored_user_id = ignored_user_id

    @property
    def dms_dropped(self) -> int:
        return len(self.dms_owed - self._dms_ended)

    def on_answer(self, click: Click, kind: int, seconds: float) -> None:
        if click.verb in CHOICES and kind == ACKNOWLEDGEMENT and seconds <= ANSWER_SECONDS:
            self.choices[click.id] = click

    def on_message(self, message: Message) -> None:
        click, reader = message.through, self._crowd.reader_of(message)
        if click and (reason := message.refusal):
            # A slow click is acknowledged first, and may be refused after that.
            self.choices.pop(click.id, None)
            if self.is_measuring and click.user_id != self._ignored_user_id:
                self.refusals[reason] += 1
        elif reader is None or reader.account.id != self._ignored_user_id:
            is_reveal = "Each payout is" in message.text
            key = message.id, is_reveal
            if key in self.pictures:
                self.pictures[key] |= message.has_picture
            elif self.is_measuring and (is_reveal or "Your cards:" in message.text):
                self.pictures[key] = message.has_picture
            if is_reveal and reader and not message.is_private:
                self._dms_ended.add((message.round, reader.account.id))
            elif is_reveal and not reader:
                self._see_reveal(message)

    def losses(self, records: Sequence[Json]) -> Iterator[str]:
        """`records` are what `niuniu rounds` printed."""
        for round in self._revealed - {record["id"] for record in records}:
            yield f"round {round} was revealed, but is not in the ledger"
        seats = {(each["id"], seat["user"]): seat for each in records for seat in each["seats"]}
        for click in self.choices.values():
            verb, number, value = click.control.split(":")
            seat = seats.get((int(number), str(click.user_id)))
            if seat is None or seat[verb] != int(value) or verb in seat["timed_out"]:
                yield f"{click.control} was acknowledged, but the ledger has {seat}"
        balances: dict[str, int] = {}
        for record in records:
            for seat, net in zip(record["seats"], record["net"], strict=True):
                if user := seat["user"]:
                    if balances.get(user, seat["stack"]) != seat["stack"]:
                        yield f"{user} had {balances[user]}, but sat with {seat['stack']}"
                    balances[user] = seat["stack"] + net

    def _see_reveal(self, table: Message) -> None:
        party = self._crowd.by_channel[table.channel_id]
        if self.is_measuring and party.way is not Way.CHANNEL:
            self.dms_owed.update(
                (table.round, account.id)
                for account in (player.account for player in party.players)
                if account.name in table.text and account.id != self._ignored_user_id
            )
        self._revealed.add(table.round)
