"""Practice, under a server's default rules. It moves no coin, and counts on no board."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.ai import Game, Planner, game_of
from bot.casino.learning import reviews
from bot.casino.people import admission
from bot.casino.people.admission import Visitor
from bot.casino.servers.server_settings import settings_of
from bot.casino.unit_of_work import UnitOfWork
from bot.review.drill import (
    MOST_MISSES,
    Drill,
    Level,
    Question,
    close_decision,
    hand_to_name,
    kinds_to_offer,
)
from bot.review.grades import Choice, Played
from bot.round.house_rules import HouseRules
from bot.rules.cards import Cards
from bot.rules.hands import Hand, rank_hand
from bot.rules.modes import BANKER
from bot.rules.ruleset import Kind
from bot.store.community import drills, people
from bot.store.reports import plays
from bot.structs import replace


class Verdict(NamedTuple):
    question: Question
    is_right: bool
    solution: Choice | Hand
    has_counted: bool


class Practice(NamedTuple):
    house: HouseRules
    base: int
    drill: Drill
    question: Question
    kinds: list[Kind]
    """To pick from, where a hand is to be named."""
    verdict: Verdict | None = None
    """On the question before."""


class Student(NamedTuple):
    """What is read for one question, before any grading."""

    discord_id: int
    person_id: int
    level: Level
    drill: Drill
    house: HouseRules
    base: int
    new_rounds: Sequence[Played] = ()
    """Newest first, to be searched for mistakes. From any server, as practice is private."""

    @property
    def game(self) -> Game:
        return game_of(self.house.rules, BANKER.hand_size)

    @property
    def deck(self) -> Cards:
        return self.house.rules.deck(BANKER.hand_size)


def load(unit: UnitOfWork, visitor: Visitor, server_id: int | None, level: Level) -> Student:
    settings = settings_of(unit, server_id or 0)
    person = admission.check_may_practise(unit, visitor, settings)
    drill = drills.load(unit.tx, person.id, level)
    house, base = settings.default_house, settings.default_base
    return Student(visitor.discord_id, person.id, level, drill, house, base)


def with_new_rounds(unit: UnitOfWork, student: Student) -> Student:
    after = student.drill.last_round_id
    rounds = plays.with_open_bidding(unit.tx, student.person_id, MOST_MISSES, after)
    return student._replace(new_rounds=rounds)


def save(unit: UnitOfWork, student: Student, drill: Drill) -> bool:
    """False if another click changed their drill since `load`, so that this one must start over."""
    person = people.find(unit.tx, student.discord_id)
    if person is None or person.id != student.person_id:
        # They have just deleted their data.
        return True
    if is_unchanged := drills.load(unit.tx, person.id, student.level) == student.drill:
        drills.save(unit.tx, person.id, student.level, drill)
    return is_unchanged


def begin(planner: Planner, student: Student) -> Practice:
    """This and `answer` grade, so call them in a thread. Both raise `reviews.Unsolved`."""
    drill, latest = student.drill, student.new_rounds
    # A table of any size counts, though its hand is asked again at five seats.
    alike = [each for each in latest if game_of(each.rules, len(each.seat.cards)) == student.game]
    missed = [
        Question(review.played.seen, choice.decision.banker_bid)
        for review in reviews.graded(planner, alike[::-1])
        for choice in review.choices
        if choice.loss and not choice.timed_out
    ]
    if latest:
        drill = replace(drill, last_round_id=latest[0].round_id).with_misses(missed)
    return _ask(planner, student, drill)


def answer(
    turn: int, question: Question, option: int, planner: Planner, student: Student
) -> Practice:
    """A turn counts once. So a double tap, or an old message, gets its verdict and no more."""
    drill, is_due = student.drill, turn == student.drill.turn
    if not question.is_from(student.deck):
        # It has a joker, and the server's rules have changed since it was asked.
        return _ask(planner, student, drill)
    if student.level is Level.BULLS:
        hand = rank_hand(question.cards, student.house.rules)
        verdict = Verdict(question, hand.kind.level == option, hand, is_due)
    else:
        choice = Choice(question.decision(reviews.plan_for(planner, student.game)), option)
        verdict = Verdict(question, choice.is_right, choice, is_due)
    if is_due:
        drill = drill.after(question, is_right=verdict.is_right)
    return _ask(planner, student, drill)._replace(verdict=verdict)


def _ask(planner: Planner, student: Student, drill: Drill) -> Practice:
    # Seeded by the turn, so that opening practice again is no way past a hard question.
    random, kinds = Random(f"{student.person_id} {student.level} {drill.turn}"), []
    deck, due = student.deck, drill.due(student.deck)
    if student.level is Level.BULLS:
        question = due or hand_to_name(deck, random)
        kinds = kinds_to_offer(question.cards, student.house.rules, random)
    else:
        question = due or close_decision(reviews.plan_for(planner, student.game), deck, random)
    return Practice(student.house, student.base, drill, question, kinds)
