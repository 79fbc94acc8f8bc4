"""Ledgers of any size, for `benchmarks.ledger`.

The real casino plays one block: 1,000 rounds among 100 members of one server, one to three people
a round, in every mode. One member, the regular, sits in every fifth round. A larger ledger is that
block repeated by bulk SQL, with new ids for people, rounds and journal lines. So 1,000 blocks are
100,000 wallets and 1,000,000 rounds, and every balance and score occurs 1,000 times.

Every copy's books balance. Only a round's seal depends on its ids, and `reseal` mends that for the
ledgers that are to be audited.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.casino.tables import play, seating
from bot.casino.tables.table_request import TableRequest
from bot.rules.modes import MODES
from bot.store.schema import metadata
from bot.store.tables import rounds
from bot.store.tables.channels import Place
from bot.table.actions import Deal
from bot.table.options import Ending
from bot.table.policy import SINGLE_ROUND
from tests.store.room import CHANNEL, SERVER, member, open_room

WALLETS, ROUNDS = 100, 1_000
REGULAR = member(0)
_LINES = 10 * ROUNDS
_PERSON = f"person_id + copy * {WALLETS}"
_NEW_IDS = {
    "people": {"id": f"id + copy * {WALLETS}", "discord_id": f"discord_id + copy * {WALLETS}"},
    "wallets": {"person_id": _PERSON},
    "rounds": {"id": f"id + copy * {ROUNDS}"},
    "seats": {"round_id": f"round_id + copy * {ROUNDS}", "person_id": _PERSON},
    "journal": {
        "id": f"id + copy * {_LINES}",
        "account": f"iif(account, account + copy * {WALLETS}, account)",
        "movement": f"iif(movement LIKE 'round:%',"
        f" 'round:' || (substr(movement, 7) + copy * {ROUNDS}), movement || ':' || copy)",
    },
}


def deal_to(unit, people, mode):
    """Seat the people and deal. Returns the table's id."""
    for person in people:
        table = seating.start(
            unit, person, Place(SERVER, CHANNEL), SINGLE_ROUND, TableRequest(mode=mode)
        )
    if len(people) < 5:
        play.act(unit, table.id, people[0].discord_id, Deal)
    return table.id


async def play_block(path: Path, length: int = ROUNDS) -> None:
    def play_all(unit):
        for number in range(length):
            others = unit.random.sample(range(1, WALLETS), unit.random.randint(1, 2))
            people = [member(each) for each in ([0] if number % 5 == 0 else []) + others]
            mode = unit.random.choice(list(MODES.values()))
            table = deal_to(unit, people, mode)
            if mode.has_banker:
                play.stop(unit, table, Ending.ADMIN)
        # As if Discord had been shown every reveal.
        unit.tx.exec_driver_sql("DELETE FROM messages")

    async with open_room(str(path)) as room:
        await room.write(play_all)


def repeat_block(block: Path, path: Path, times: int) -> None:
    shutil.copy(block, path)
    with closing(sqlite3.connect(path)) as ledger:
        ledger.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000"
        )
        ledger.execute("ATTACH ? AS block", [str(block)])
        for table, new_ids in _NEW_IDS.items():
            values = ", ".join(new_ids.get(c.name, c.name) for c in metadata.tables[table].c)
            ledger.executemany(
                f"INSERT INTO {table} ({', '.join(c.name for c in metadata.tables[table].c)})"
                f" SELECT {values} FROM block.{table}, (SELECT ? AS copy)",
                ([copy] for copy in range(1, times)),
            )
        ledger.commit()


async def reseal(path: Path) -> None:
    def seal_all(tx):
        stored = map(rounds.from_rows, rounds.settled_rows(tx))
        seals = [(rounds.seal(r.state, *r.venue[:2]), r.state.id) for r in stored]
        tx.exec_driver_sql("UPDATE rounds SET seal = ? WHERE id = ?", seals)

    async with open_room(str(path)) as room:
        await room.database.write(seal_all)
