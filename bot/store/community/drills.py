"""Each person's practice. It belongs to no server."""

import json

from sqlalchemy import delete, insert, select

from bot.review.drill import Drill, Level, Question
from bot.rules.cards import from_codes, to_codes
from bot.store.engine.engines import Transaction
from bot.store.schema import drills

_COUNTS = "turn", "streak", "best", "last_round_id"


def load(tx: Transaction, person_id: int, level: Level) -> Drill:
    row = tx.execute(select(drills).filter_by(person_id=person_id, level=level.value)).first()
    if row is None:
        return Drill()
    misses = tuple(Question(from_codes(cards), bid) for cards, bid in json.loads(row.misses))
    marks = tuple(each == "1" for each in row.marks)
    return Drill(misses=misses, marks=marks, **{name: getattr(row, name) for name in _COUNTS})


def save(tx: Transaction, person_id: int, level: Level, drill: Drill) -> None:
    whose = {"person_id": person_id, "level": level.value}
    misses = json.dumps([(to_codes(each.cards), each.banker_bid) for each in drill.misses])
    marks = "".join(str(int(each)) for each in drill.marks)
    counts = {name: getattr(drill, name) for name in _COUNTS}
    tx.execute(delete(drills).filter_by(**whose))
    tx.execute(insert(drills), whose | counts | {"misses": misses, "marks": marks})
