"""What players were promised and shown, to hold against the ledger afterwards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.load.crowd import Crowd, gist_of
from benchmarks.load.players import Way
from tests.stand_in import reading
from tests.stand_in.models import Answer, Interaction, Json, Message
from tests.stand_in.state import Listener

_ACCEPTING = (Answer.ACKNOWLEDGEMENT, Answer.UPDATE)


class Witness(Listener):
    """Choices and reveals count from the first click. The rest counts only while measuring."""

    def __init__(self, crowd: Crowd, ignored_user_id: int | None) -> None:
        self.is_measuring = False
        self.choices: dict[int, Interaction] = {}
        self.refusals: Counter[str] = Counter()
        self.pictures: dict[tuple[int, int | None, bool], bool] = {}
        """Whether each hand and reveal got its picture, at once or by a later edit."""
        self.dms_owed: set[tuple[int, int]] = set()
        self._dms_ended: set[tuple[int, int]] = set()
        self._revealed: set[int] = set()
        self._crowd = crowd
        self._ignored_user_id = ignored_user_id

    @property
    def dms_dropped(self) -> int:
        return len(self.dms_owed - self._dms_ended)

    @property
    def choices_revealed(self) -> list[Interaction]:
        """The others are of rounds that are still open."""
        clicks = self.choices.values()
        return [each for each in clicks if int(each.control.split(":")[1]) in self._revealed]

    def on_answer(self, interaction: Interaction, seconds: float) -> None:
        if interaction.verb in reading.CHOICES and interaction.answer in _ACCEPTING:
            self.choices[interaction.id] = interaction

    def on_message(self, message: Message, through: Interaction | None) -> None:
        if through and reading.is_refusal(message, through):
            # A slow click is acknowledged first, and may be refused after that.
            self.choices.pop(through.id, None)
            if self.is_measuring and through.user_id != self._ignored_user_id:
                self.refusals[gist_of(message)] += 1
            return
        reader, round = self._crowd.reader_of(message), reading.round_of(message)
        reader_id = reader.account.id if reader else None
        if round is None or (reader and reader_id == self._ignored_user_id):
            return
        if reading.shows_final_scores(message):
            return
        is_reveal = reading.is_revealed(message)
        # A private result in the channel has the table's picture beside it.
        wants_picture = not message.is_private if is_reveal else reader and message.offers("bid")
        key = round, reader_id, is_reveal
        if key in self.pictures or (self.is_measuring and wants_picture):
            self.pictures[key] = self.pictures.get(key) or reading.has_picture(message)
        if is_reveal and reader_id and not message.is_private:
            self._dms_ended.add((round, reader_id))
        elif is_reveal and not reader:
            self._see_reveal(message, round)

    def losses(self, records: Sequence[Json]) -> Iterator[str]:
        """`records` are what `niuniu rounds` printed."""
        for round in self._revealed - {record["id"] for record in records}:
            yield f"round {round} was revealed, but is not in the ledger"
        seats = {(each["id"], seat["user"]): seat for each in records for seat in each["seats"]}
        for click in self.choices_revealed:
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

    def _see_reveal(self, table: Message, round: int) -> None:
        party = self._crowd.by_channel[table.channel_id]
        if self.is_measuring and round not in self._revealed and party.way is not Way.CHANNEL:
            self.dms_owed.update(
                (round, account.id)
                for account in (player.account for player in party.players)
                if reading.names(table, account.name) and account.id != self._ignored_user_id
            )
        self._revealed.add(round)
