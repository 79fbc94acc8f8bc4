"""Practice, under a server's default rules. It moves no coin, and counts on no board."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from bot.ai.plan import Game, Plan, game_of
from bot.casino.learning import reviews
from bot.casino.people import admission
from bot.casino.people.admission import Visitor
from bot.casino.servers.server_settings import ServerSettings, settings_of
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
from bot.review.grades import Choice
from bot.round.house_rules import HouseRules
from bot.rules.hands import Hand, rank_hand
from bot.rules.modes import BANKER
from bot.rules.ruleset import Kind
from bot.store.community import drills
from bot.store.reports import plays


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


def begin(unit: UnitOfWork, visitor: Visitor, server_id: int | None, level: Level) -> Practice:
    settings = settings_of(unit, server_id or 0)
    person = admission.check_may_practise(unit, visitor, settings)
    drill = drills.load(unit.tx, person.id, level)
    if level is Level.CHOICES:
        drill = _with_mistakes_at_tables(unit, person.id, drill, settings)
        drills.save(unit.tx, person.id, level, drill)
    return _ask(unit, settings, person.id, level, drill)


def answer(
    unit: UnitOfWork,
    visitor: Visitor,
    server_id: int | None,
    turn: int,
    question: Question,
    option: int,
) -> Practice:
    """A turn counts once. So a double tap, or an old message, gets its verdict and no more."""
    settings, level = settings_of(unit, server_id or 0), question.level
    person = admission.check_may_practise(unit, visitor, settings)
    drill = drills.load(unit.tx, person.id, level)
    is_due = turn == drill.turn
    if level is Level.BULLS:
        hand = rank_hand(question.cards, settings.default_house.rules)
        verdict = Verdict(question, hand.kind.level == option, hand, is_due)
    else:
        choice = Choice(question.decision(_plan(unit, settings)), option)
        verdict = Verdict(question, not choice.loss, choice, is_due)
    if is_due:
        drill = drill.after(question, is_right=verdict.is_right)
        drills.save(unit.tx, person.id, level, drill)
    return _ask(unit, settings, person.id, level, drill)._replace(verdict=verdict)


def _ask(
    unit: UnitOfWork, settings: ServerSettings, person_id: int, level: Level, drill: Drill
) -> Practice:
    # Seeded by the turn, so that opening practice again is no way past a hard question.
    random, house = Random(f"{person_id} {level} {drill.turn}"), settings.default_house
    if level is Level.BULLS:
        question = drill.due or hand_to_name(random)
        kinds = kinds_to_offer(question.cards, house.rules, random)
    else:
        question, kinds = drill.due or close_decision(_plan(unit, settings), random), []
    return Practice(house, settings.default_base, drill, question, kinds)


def _with_mistakes_at_tables(
    unit: UnitOfWork, person_id: int, drill: Drill, settings: ServerSettings
) -> Drill:
    """From any server, as practice is private, but only those of the game that is practised."""
    latest = plays.with_open_bidding(unit.tx, None, person_id, MOST_MISSES, drill.last_round_id)
    game = _game(settings)
    # A table of any size counts, though its hand is asked again at five seats.
    alike = [each for each in reversed(latest) if game_of(each.rules, len(each.seat.cards)) == game]
    missed = [
        Question(review.played.seen, choice.decision.banker_bid)
        for review in reviews.graded(unit, alike)
        for choice in review.choices
        if choice.loss and not choice.timed_out
    ]
    return replace(drill, last_round_id=latest[0].round_id).with_misses(missed) if latest else drill


def _plan(unit: UnitOfWork, settings: ServerSettings) -> Plan:
    return reviews.plan_for(unit, _game(settings))


def _game(settings: ServerSettings) -> Game:
    return game_of(settings.default_house.rules, BANKER.hand_size)
