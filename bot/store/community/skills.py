"""The latest losses of each person on a server's Skill board, so that it need not read rounds."""

import json
from collections.abc import Mapping, Sequence

from sqlalchemy import delete, insert, select, text, update

from bot.review.skill import Skill
from bot.store.engine.engines import Transaction
from bot.store.schema import WAITS_FOR_GRADING, people, rounds, skills
from bot.store.tables.rounds import WITH_SEATS
from bot.store.tallies import SCORE_PER_BASE

# Spelt as its index is, or that would not be used.
_IS_WAITING = text(WAITS_FOR_GRADING)


def servers_behind(tx: Transaction) -> Sequence[int]:
    return tx.scalars(select(rounds.c.server_id).where(_IS_WAITING).distinct()).all()


def waiting_rounds(tx: Transaction, server_id: int, count: int) -> Sequence[int]:
    """The oldest settled rounds that the board lacks."""
    waiting = select(rounds.c.id).where(rounds.c.server_id == server_id, _IS_WAITING)
    return tx.scalars(waiting.order_by(rounds.c.id).limit(count)).all()


def take_rounds(tx: Transaction, round_ids: Sequence[int]) -> Sequence[int]:
    """Those of them that the board still lacks. The caller must now enter them."""
    taken = update(rounds).where(rounds.c.id.in_(round_ids), _IS_WAITING).values(is_graded=True)
    return tx.scalars(taken.returning(rounds.c.id)).all()


def names_in(tx: Transaction, round_ids: Sequence[int]) -> dict[int, str]:
    """Of those who played, and have not deleted their data since."""
    query = WITH_SEATS.with_only_columns(people.c.id, WITH_SEATS.selected_columns["name"])
    query = query.where(rounds.c.id.in_(round_ids), people.c.discord_id.is_not(None))
    return dict(tx.execute(query).all())


def read(tx: Transaction, server_id: int, person_ids: list[int]) -> dict[int, Skill]:
    query = select(skills.c.person_id, skills.c.losses).filter_by(server_id=server_id)
    rows = tx.execute(query.where(skills.c.person_id.in_(person_ids)))
    return {person: Skill(*map(tuple, json.loads(losses).values())) for person, losses in rows}


def save(tx: Transaction, server_id: int, named: Mapping[int, tuple[str, Skill]]) -> None:
    if rows := [
        {"server_id": server_id, "person_id": id} | _row(*each) for id, each in named.items()
    ]:
        tx.execute(
            delete(skills).where(skills.c.server_id == server_id, skills.c.person_id.in_(named))
        )
        tx.execute(insert(skills), rows)


def label(tx: Transaction, server_id: int, person_id: int, name: str | None) -> None:
    """With None, they have left the server."""
    values = {"is_away": True} if name is None else {"is_away": False, "name": name}
    tx.execute(update(skills).filter_by(server_id=server_id, person_id=person_id).values(values))


def _row(name: str, skill: Skill) -> dict[str, object]:
    given_up = skill.given_up
    return {
        "name": name,
        "is_away": False,
        "losses": json.dumps(skill._asdict(), separators=(",", ":")),
        # Below zero, as on every board the highest score leads.
        "score": None if given_up is None else -round(given_up * SCORE_PER_BASE),
    }
