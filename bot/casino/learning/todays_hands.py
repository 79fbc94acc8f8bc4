"""Today's hands: dealing a server's set, answering it once, and sharing the result."""

from contextlib import closing
from datetime import date
from random import Random
from typing import NamedTuple

from bot.ai import Planner, game_of
from bot.casino.learning import reviews
from bot.casino.learning.practice import Verdict
from bot.casino.people import admission
from bot.casino.people.admission import Visitor
from bot.casino.refusals import CasinoReason
from bot.casino.servers.server_settings import ServerSettings, settings_of
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.review import daily
from bot.review.daily import DailySet, Score
from bot.round.house_rules import HouseRules
from bot.rules.modes import BANKER
from bot.store.community import daily_sets
from bot.store.community.daily_sets import Share
from bot.store.community.days import DAY_SECONDS, Calendar

# As many as fit on a phone's screen.
MOST_ROWS = 20
# Yesterday's set is no older than this, whatever became of the time zone.
_LONGEST_OPEN_SECONDS = 5 * DAY_SECONDS


class Undealt(NamedTuple):
    """Nobody has opened today's set yet."""

    server_id: int
    house: HouseRules
    seed: int


class Attempt(NamedTuple):
    set: DailySet
    person_id: int
    answers: tuple[int, ...]
    settings: ServerSettings
    now: int
    verdict: Verdict | None = None

    @property
    def score(self) -> Score | None:
        return self.set.score(self.answers)

    @property
    def next_at(self) -> int | None:
        """When the next set is due. None if this one is yesterday's."""
        at = self.settings.calendar.next_day(self.set.dealt_at)
        return at if at > self.now else None


class Standing(NamedTuple):
    place: int
    finishers: int
    streak: int


class Board(NamedTuple):
    """What a channel's message holds."""

    set: DailySet
    date: date
    rows: list[Share]
    sharers: int
    streak: int
    language: str | None
    message_id: int | None


def begin(
    unit: UnitOfWork, visitor: Visitor, server_id: int, dealt: DailySet | None = None
) -> Attempt | Undealt:
    """Where they left off, even yesterday. `dealt` is kept unless somebody else's came first."""
    person_id, settings = _admit(unit, visitor, server_id)
    tx, calendar = unit.tx, settings.calendar
    begun = daily_sets.answers_since(tx, server_id, person_id, unit.now - _LONGEST_OPEN_SECONDS)
    today = daily_sets.latest(tx, server_id)
    if begun and not calendar.skips_a_day(at := max(begun), unit.now):
        last = daily_sets.load(tx, server_id, at)
        if last and not last.score(begun[at]):
            return Attempt(last, person_id, begun[at], settings, unit.now)
    if today is None or calendar.next_day(today.dealt_at) <= unit.now:
        if dealt is None:
            return Undealt(server_id, settings.default_house, unit.random.getrandbits(256))
        daily_sets.add(tx, today := dealt._replace(dealt_at=unit.now))
    return Attempt(today, person_id, begun.get(today.dealt_at, ()), settings, unit.now)


def deal(planner: Planner, undealt: Undealt) -> DailySet:
    """Slow, so call it in a thread. Raises `reviews.Unsolved`."""
    game = game_of(undealt.house.rules, BANKER.hand_size)
    questions = daily.deal(reviews.plan_for(planner, game), game.deck, Random(undealt.seed))
    return DailySet(undealt.server_id, 0, undealt.house, questions)


def resume(unit: UnitOfWork, visitor: Visitor, server_id: int, dealt_at: int) -> Attempt:
    """A set's buttons work until the end of the day after."""
    person_id, settings = _admit(unit, visitor, server_id)
    found = daily_sets.load(unit.tx, server_id, dealt_at)
    if found is None or settings.calendar.skips_a_day(dealt_at, unit.now):
        raise _over()
    answers = daily_sets.answers_since(unit.tx, server_id, person_id, dealt_at)
    return Attempt(found, person_id, answers.get(dealt_at, ()), settings, unit.now)


def answer(
    unit: UnitOfWork, visitor: Visitor, server_id: int, dealt_at: int, turn: int, option: int
) -> Attempt:
    """A question counts once. Another tap on it gets the verdict on the first."""
    attempt = resume(unit, visitor, server_id, dealt_at)
    questions, answers = attempt.set.questions, attempt.answers
    if not 0 <= turn <= min(len(answers), len(questions) - 1):
        return attempt
    question, decision = questions[turn]
    if is_due := turn == len(answers):
        if option not in decision.values:
            return attempt
        answers += (option,)
        daily_sets.save_answers(unit.tx, attempt.set, attempt.person_id, answers)
    choice = attempt.set.choices(answers)[turn]
    verdict = Verdict(question, choice.is_right, choice, is_due)
    return attempt._replace(answers=answers, verdict=verdict)


def standing(unit: UnitOfWork, attempt: Attempt, score: Score) -> Standing:
    streak = _streak(unit, attempt.settings.calendar, attempt.set, attempt.person_id)
    return Standing(*daily_sets.place(unit.tx, attempt.set, score), streak)


def share(
    unit: UnitOfWork, visitor: Visitor, server_id: int, dealt_at: int, channel_id: int
) -> Attempt:
    attempt = resume(unit, visitor, server_id, dealt_at)
    if not attempt.score:
        raise _over()
    daily_sets.share(unit.tx, attempt.set, channel_id, attempt.person_id, visitor.name)
    return attempt


def board(unit: UnitOfWork, shared: DailySet, channel_id: int) -> Board:
    settings = settings_of(unit, shared.server_id)
    return Board(
        shared,
        settings.calendar.date_of(shared.dealt_at),
        *daily_sets.best_shares(unit.tx, shared, channel_id, MOST_ROWS),
        _streak(unit, settings.calendar, shared, None),
        settings.language,
        daily_sets.message_id(unit.tx, shared, channel_id),
    )


def _streak(unit: UnitOfWork, calendar: Calendar, last: DailySet, person_id: int | None) -> int:
    """The days in a row, up to that set's, on which they finished one, or with None anybody did."""
    streak, later = 0, last.dealt_at
    with closing(daily_sets.finished(unit.tx, last, person_id)) as newest_first:
        for (dealt_at,) in newest_first:
            if calendar.skips_a_day(dealt_at, later):
                break
            streak, later = streak + 1, dealt_at
    return streak


def _admit(unit: UnitOfWork, visitor: Visitor, server_id: int) -> tuple[int, ServerSettings]:
    admission.check_no_job(unit, server_id)
    settings = settings_of(unit, server_id)
    return admission.check_may_practise(unit, visitor, settings).id, settings


def _over() -> Refused:
    return Refused(CasinoReason.HANDS_OVER, offers_hands=True)
