"""Each day's hands in a server, each person's answers to them, and who shared theirs where."""

import json
from collections.abc import Generator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Table, bindparam, func, insert, select, update

from bot.review.daily import DailySet, Score
from bot.review.drill import Question
from bot.review.grades import Decision
from bot.round.house_rules import HouseRules
from bot.rules import ruleset
from bot.rules.cards import from_codes, to_codes
from bot.store.community import servers
from bot.store.community.people import Person
from bot.store.engine.engines import Transaction, upsert
from bot.store.engine.prepared import Prepared
from bot.store.reports.exports import stream
from bot.store.schema import daily_attempts as attempts
from bot.store.schema import daily_sets as sets
from bot.store.schema import daily_shares as shares
from bot.store.schema import people
from bot.store.tables.rounds import AnyRow

_SCORE = attempts.c.wrong, attempts.c.given_up
_SET = select(*sets.c["dealt_at", "rules", "rules_name", "questions"]).where(
    sets.c.server_id == bindparam("server")
)
_LAST_DEALT = select(func.max(sets.c.dealt_at)).where(sets.c.server_id == bindparam("server"))
_LOAD = Prepared(_SET.where(sets.c.dealt_at == bindparam("at")))
_LATEST = Prepared(_SET.where(sets.c.dealt_at == _LAST_DEALT.correlate(None).scalar_subquery()))
_ANSWERS_SINCE = Prepared(
    select(attempts.c.dealt_at, attempts.c.answers).where(
        attempts.c.person_id == bindparam("person"),
        attempts.c.server_id == bindparam("server"),
        attempts.c.dealt_at >= bindparam("at"),
    )
)


class Share(NamedTuple):
    person: Person
    name: str
    answers: Sequence[int]


def add(tx: Transaction, daily: DailySet) -> None:
    questions = [
        (to_codes(question.cards), question.banker_bid, [*it.values.items()], it.chance_to_win)
        for question, it in daily.questions
    ]
    rules = {"rules": daily.house.rules.text, "rules_name": daily.house.saved_as}
    servers.ensure(tx, daily.server_id)
    tx.execute(insert(sets), _key(daily) | rules | {"questions": json.dumps(questions)})


def load(tx: Transaction, server_id: int, dealt_at: int) -> DailySet | None:
    return next(
        (_set(server_id, *row) for row in _LOAD.rows(tx, server=server_id, at=dealt_at)), None
    )


def latest(tx: Transaction, server_id: int) -> DailySet | None:
    return next((_set(server_id, *row) for row in _LATEST.rows(tx, server=server_id)), None)


def answers_since(
    tx: Transaction, server_id: int, person_id: int, since: int
) -> dict[int, tuple[int, ...]]:
    """By when each set was dealt."""
    rows = _ANSWERS_SINCE.rows(tx, person=person_id, server=server_id, at=since)
    return {dealt_at: tuple(json.loads(answers)) for dealt_at, answers in rows}


def save_answers(tx: Transaction, daily: DailySet, person_id: int, answers: Sequence[int]) -> None:
    values: dict[str, object] = {"answers": json.dumps(answers)}
    if score := daily.score(answers):
        values |= score._asdict()
        tx.execute(update(sets).where(_of(sets, daily)).values(finishers=sets.c.finishers + 1))
    _put(tx, attempts, _key(daily) | {"person_id": person_id}, values)


def place(tx: Transaction, daily: DailySet, score: Score) -> tuple[int, int]:
    """Of that score, and among how many. Equal scores share a place."""
    # As two ranges of the index, which SQLite counts faster than one comparison of pairs.
    wrong, given_up = _SCORE
    fewer_wrong, cheaper = (
        select(func.count()).where(_of(attempts, daily), is_better).scalar_subquery()
        for is_better in (wrong < score.wrong, (wrong == score.wrong) & (given_up < score.given_up))
    )
    query = select(1 + fewer_wrong + cheaper, sets.c.finishers).where(_of(sets, daily))
    rank, count = tx.execute(query).one()
    return rank, count


def finished(
    tx: Transaction, daily: DailySet, person_id: int | None
) -> Generator[AnyRow, None, None]:
    """When each set up to this one was dealt that they finished, or anybody did. Newest first."""
    table, is_finished = sets, sets.c.finishers > 0
    if person_id is not None:
        # Not by `wrong`, which would let the index of everybody's scores be chosen.
        table, is_finished = attempts, attempts.c.given_up.is_not(None)
        is_finished &= attempts.c.person_id == person_id
    query = select(table.c.dealt_at).where(table.c.server_id == daily.server_id, is_finished)
    query = query.where(table.c.dealt_at <= daily.dealt_at)
    return stream(tx, query.order_by(table.c.dealt_at.desc()))


def share(tx: Transaction, daily: DailySet, channel_id: int, person_id: int, name: str) -> None:
    key = _key(daily) | {"channel_id": channel_id, "person_id": person_id}
    _put(tx, shares, key, {"name": name})


def best_shares(
    tx: Transaction, daily: DailySet, channel_id: int, most: int
) -> tuple[list[Share], int]:
    """And how many there are in all."""
    here = _of(shares, daily) & (shares.c.channel_id == channel_id)
    query = (
        select(shares.c.name, attempts.c.answers, people)
        .join_from(
            shares, attempts, _of(attempts, daily) & (attempts.c.person_id == shares.c.person_id)
        )
        .join(people, people.c.id == shares.c.person_id)
        .where(here)
        .order_by(*_SCORE, people.c.id)
    )
    rows = tx.execute(query.limit(most))
    best = [Share(Person(*person), name, json.loads(answers)) for name, answers, *person in rows]
    return best, tx.execute(select(func.count()).where(here)).scalar_one()


def message_id(tx: Transaction, daily: DailySet, channel_id: int) -> int | None:
    return _messages(tx, daily).get(str(channel_id))


def save_message_id(tx: Transaction, daily: DailySet, channel_id: int, id: int) -> None:
    messages = json.dumps(_messages(tx, daily) | {str(channel_id): id})
    tx.execute(update(sets).where(_of(sets, daily)).values(messages=messages))


def _messages(tx: Transaction, daily: DailySet) -> dict[str, int]:
    return dict(json.loads(tx.scalar(select(sets.c.messages).where(_of(sets, daily))) or "{}"))


def _set(server_id: int, dealt_at: int, rules: str, rules_name: str, stored: str) -> DailySet:
    questions = tuple(
        (Question(from_codes(cards), bid), Decision(bid, dict(values), chance))
        for cards, bid, values, chance in json.loads(stored)
    )
    return DailySet(
        server_id, dealt_at, HouseRules(ruleset.from_text(rules), rules_name), questions
    )


def _key(daily: DailySet) -> dict[str, int]:
    return {"server_id": daily.server_id, "dealt_at": daily.dealt_at}


def _of(table: Table, daily: DailySet) -> ColumnElement[bool]:
    return (table.c.server_id == daily.server_id) & (table.c.dealt_at == daily.dealt_at)


def _put(tx: Transaction, table: Table, key: dict[str, int], values: dict[str, Any]) -> None:
    statement = upsert(tx, table).values(key | values)
    tx.execute(statement.on_conflict_do_update(index_elements=list(key), set_=values))
