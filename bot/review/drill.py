"""Practice: which question comes next, and how an answer moves the streak."""

from enum import IntEnum
from random import Random
from typing import NamedTuple

from bot.ai.plan import Plan
from bot.review.grades import ABOUT_EQUAL, Decision
from bot.rules.cards import Cards
from bot.rules.hands import rank_hand
from bot.rules.modes import BANKER, SEATS
from bot.rules.ruleset import Kind, Ruleset
from bot.structs import Struct, replace

SET_LENGTH = 10
MOST_MISSES = 20
# So that a miss is worked out again, and not just remembered.
TURNS_PER_MISS = 3
_CANDIDATES = 15
# In × base. An answer is either right or plainly wrong.
_LEAST_LOSS = 2 * ABOUT_EQUAL
_KINDS_OFFERED = 4
_PLAIN_KINDS = 11
# Against the highest bid nearly every hand should play ×1, so lower ones come more than at a table.
_BANKER_BIDS = 0, 2, 3, 3, 4, 4


class Level(IntEnum):
    """Buttons and the database hold these numbers."""

    CHOICES = 0
    BULLS = 1


class Question(NamedTuple):
    cards: Cards
    """Four to choose with, or five to name."""
    banker_bid: int | None = None
    """Set where a multiplier is asked for."""

    @property
    def level(self) -> Level:
        return Level.BULLS if len(self.cards) == BANKER.hand_size else Level.CHOICES

    def is_from(self, deck: Cards) -> bool:
        return all(card in deck for card in self.cards)

    def decision(self, plan: Plan) -> Decision:
        return Decision.of(plan.prospects(self.cards), self.banker_bid, SEATS)


class Drill(Struct, frozen=True):
    """One person's practice at one level."""

    turn: int = 0
    """How many they have answered."""
    streak: int = 0
    best: int = 0
    misses: tuple[Question, ...] = ()
    """Oldest first. Each comes again until it is answered right."""
    last_round_id: int = 0
    """Mistakes at the tables are among the misses up to this round."""
    marks: tuple[bool, ...] = ()
    """Whether each answer of their latest set was right."""

    @property
    def open_set(self) -> tuple[bool, ...]:
        return self.marks if len(self.marks) < SET_LENGTH else ()

    def after(self, question: Question, *, is_right: bool) -> "Drill":
        streak = self.streak + 1 if is_right else 0
        others = tuple(each for each in self.misses if each != question)
        drill = replace(
            self, turn=self.turn + 1, streak=streak, best=max(self.best, streak), misses=others
        )
        drill = replace(drill, marks=(*self.open_set, is_right))
        return drill if is_right else drill.with_misses([question])

    def with_misses(self, questions: list[Question]) -> "Drill":
        return replace(self, misses=tuple(dict.fromkeys((*self.misses, *questions)))[-MOST_MISSES:])

    def due(self, deck: Cards) -> Question | None:
        """A miss with a joker waits for rules that have them."""
        askable = (each for each in self.misses if each.is_from(deck))
        return next(askable, None) if self.turn % TURNS_PER_MISS == 0 else None


def close_decision(plan: Plan, deck: Cards, random: Random) -> Question:
    return candidates(plan, deck, random, is_bid=random.random() < 0.5)[0][0]


def candidates(
    plan: Plan, deck: Cards, random: Random, *, is_bid: bool
) -> list[tuple[Question, Decision]]:
    """A few hands, closest first. It is a toss-up whether the lowest option is right for them."""
    banker_bid = None if is_bid else random.choice(_BANKER_BIDS)
    by_answer: dict[bool, list[tuple[Question, Decision]]] = {}
    while sum(map(len, by_answer.values())) < _CANDIDATES:
        question = Question(tuple(random.sample(deck, BANKER.cards_seen_first)), banker_bid)
        decision = question.decision(plan)
        losses = list(map(decision.loss, decision.values))
        if min(filter(None, losses), default=0) >= _LEAST_LOSS:
            by_answer.setdefault(not losses[0], []).append((question, decision))
    return sorted(random.choice(list(by_answer.values())), key=lambda each: each[1].gap)


def hand_to_name(deck: Cards, random: Random) -> Question:
    return Question(tuple(random.sample(deck, BANKER.hand_size)))


def kinds_to_offer(cards: Cards, rules: Ruleset, random: Random) -> list[Kind]:
    """No bull is always among them, so that its presence tells nothing."""
    kinds = rules.rankings[BANKER.hand_size]
    offered = {rank_hand(cards, rules).kind, kinds[0]}
    others = [each for each in kinds[:_PLAIN_KINDS] if each not in offered]
    return sorted([*offered, *random.sample(others, _KINDS_OFFERED - len(offered))])
