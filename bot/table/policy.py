"""All that sets one kind of table apart from another. The rest of the code reads these fields."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.phrases import phrase
from bot.round.phases import InMatch
from bot.rules import chain
from bot.rules.modes import MOST_SEATS, SEATS
from bot.table.refusals import HeatReason, MatchReason, SingleRoundReason


class Wording(NamedTuple):
    """What a table is called, the verbs of its buttons, and its refusals."""

    name: str
    round_name: str
    next_table: str
    closed_undealt: str
    closed_in_play: str
    verb_prefix: str
    again_verb: str
    reasons: type[SingleRoundReason | MatchReason | HeatReason]


@dataclass(frozen=True, slots=True, eq=False)
class Policy:
    id: str
    most_rounds: int
    """Also the length of its chain of seeds."""
    most_seats: int
    most_people: int
    """Seated, in line or sitting out."""
    lobby_seconds: int | None
    """None follows the server's setting."""
    deals_when_full: bool
    """Or as soon as the previous table's players are all back."""
    calls_players_back: bool
    """Its lobby mentions whoever played or waited at the previous table."""
    has_options: bool
    """The opener can change them in the lobby, the channel remembers them, and every deal checks
    the server's settings again. Without it, all is fixed when the table opens."""
    keeps_score: bool
    """Rounds follow one another up to a score card, while people come, go and pause. Without it,
    the table ends at its reveal."""
    is_named_by_round: bool
    """It takes its round's number, and once it is over, only that round is kept."""
    shows_hands_once: bool
    """By DM or in the channel, but not both, as over an evening that costs too many edits."""
    wording: Wording
    is_run_by_its_players: bool = True
    """They join, pause and end it. Otherwise a tournament gives each a seat, which stays theirs."""
    has_message: bool = True
    """In the channel. Without one, each person's own message is all that they see."""
    unseats_the_absent: bool = True
    """Without it, they play on by timeouts."""

    @property
    def has_score_card(self) -> bool:
        return self.keeps_score and self.is_run_by_its_players

    @property
    def has_chain(self) -> bool:
        """Without one, its only round's commitment is the lobby's."""
        return self.most_rounds > 1


SINGLE_ROUND = Policy(
    id="round",
    most_rounds=1,
    most_seats=SEATS,
    most_people=SEATS,
    lobby_seconds=None,
    deals_when_full=True,
    calls_players_back=False,
    has_options=False,
    keeps_score=False,
    is_named_by_round=True,
    shows_hands_once=False,
    wording=Wording(
        name=phrase("Round {number}"),
        round_name=phrase("Round {table}"),
        next_table=phrase("Next table"),
        closed_undealt=phrase("Round {number} was closed before the deal."),
        closed_in_play=phrase("Round {number} was played out on timeouts, and settled."),
        verb_prefix="",
        again_verb="again",
        reasons=SingleRoundReason,
    ),
)

MATCH = Policy(
    id="match",
    most_rounds=chain.LENGTH,
    most_seats=MOST_SEATS,
    # One message can still name them all.
    most_people=30,
    lobby_seconds=3 * 60,
    deals_when_full=False,
    calls_players_back=True,
    has_options=True,
    keeps_score=True,
    is_named_by_round=False,
    shows_hands_once=True,
    wording=Wording(
        name=phrase("Match {number}"),
        round_name=phrase("Round {number} of match {table}"),
        next_table=phrase("Next match"),
        closed_undealt=phrase("Match {number} is over."),
        closed_in_play=phrase("Match {number} is over."),
        verb_prefix="match-",
        again_verb="rematch",
        reasons=MatchReason,
    ),
)

HEAT = replace(
    MATCH,
    id="heat",
    most_seats=SEATS,
    most_people=SEATS,
    # Time for a phone to ring, and for us to learn whose messages didn't arrive.
    lobby_seconds=3,
    calls_players_back=False,
    has_options=False,
    is_run_by_its_players=False,
    has_message=False,
    wording=MATCH.wording._replace(reasons=HeatReason),
)

FINAL = replace(HEAT, id="final", has_message=True, unseats_the_absent=False)

POLICIES = {policy.id: policy for policy in (SINGLE_ROUND, MATCH, HEAT, FINAL)}


class Heat(NamedTuple):
    """Which part of a tournament a table is."""

    tournament: int
    number: int
    policy: Policy


class TableId(NamedTuple):
    policy: Policy
    """By which it is numbered. A tournament's tables are numbered as matches."""
    number: int

    @classmethod
    def of_round(cls, round_id: int, in_match: InMatch | None = None) -> "TableId":
        """Given only the round's number, the store still finds whichever table dealt it."""
        return cls(MATCH, in_match.id) if in_match else cls(SINGLE_ROUND, round_id)

    @classmethod
    def parse(cls, text: str) -> "TableId":
        policy, _, number = text.partition(":")
        return cls(POLICIES[policy], int(number))

    def __str__(self) -> str:
        """As it is stored with its messages, and as an admin types it: `round:7`, `match:3`."""
        return f"{self.policy.id}:{self.number}"
