"""Each edit is made by hand in a transaction, audited there, and rolled back."""

from sqlalchemy import Boolean, Text
from sqlalchemy.exc import IntegrityError

from bot.rules import chain
from bot.store import tallies
from bot.store.reports import audit
from bot.store.schema import entrants, journal, rounds, seats, tables, wallets
from bot.table.actions import Deal, Leave
from tests.store.matches import open_match, play_matches, play_on
from tests.store.room import ANN, BO, SERVER

DAILY = "movement LIKE 'daily:%'"
AGAINST_THE_HOUSE = (
    "movement = (SELECT min(movement) FROM journal WHERE account = 0 AND movement LIKE 'round:%')"
)
LINES = [
    f"{movement} AND account {whose}"
    for movement in (DAILY, AGAINST_THE_HOUSE, "movement LIKE 'season:%'")
    for whose in ("= 0", "> 0")
]
# The rest only pace a round while it is open, or say how it is shown.
ROUND_FACTS = (
    "server_id channel_id format rules mode base seed commitment phase deadline cut banker seal "
    "has_push"
)
SEAT_FACTS = "stack made_cut cards bid multiplier push bid_timed_out multiplier_timed_out hand net"


def change(table, names, where):
    for column in (table.c[name] for name in names):
        if isinstance(column.type, Boolean):
            value = f"NOT {column.name}"
        elif isinstance(column.type, Text):
            value = f"{column.name} || '0'"
        else:
            value = f"coalesce({column.name}, 0) + 1"
        yield f"UPDATE {table.name} SET {column.name} = {value} WHERE {where}"


ANN_S_WALLET = "person_id = 1 AND name = 'Annabel'"
EDITS = {
    "wallets": [
        *change(wallets, ["balance", *tallies.Tally._fields], ANN_S_WALLET),
        f"DELETE FROM wallets WHERE {ANN_S_WALLET}",
        "DELETE FROM wallets WHERE name = ''",
        "UPDATE wallets SET balance = balance + 2 * person_id - 3 WHERE person_id < 3",
    ],
    "journal": [
        *(
            edit
            for line in LINES
            for edit in change(journal, ["server_id", "movement", "amount", "at"], line)
        ),
        *(edit for line in LINES for edit in change(journal, ["balance_after"], line)),
        *(f"UPDATE journal SET account = account + 99 WHERE {line}" for line in LINES),
        *(f"DELETE FROM journal WHERE {line}" for line in LINES),
        f"UPDATE journal SET account = 2 WHERE {DAILY} AND account = 1",
        f"UPDATE journal SET amount = 2 * amount WHERE {DAILY}",
        f"UPDATE journal SET movement = 'x' || movement WHERE {DAILY}",
        f"DELETE FROM journal WHERE {DAILY}",
        "DELETE FROM journal WHERE movement = 'round:1'",
        "UPDATE journal SET movement = 'round:99' WHERE movement = 'round:1'",
        "UPDATE journal SET at = at + 1 WHERE movement = 'round:1'",
        f"UPDATE journal SET movement = 'round:99' WHERE {DAILY}",
    ],
    "rounds": [
        *(edit for id in (1, 3) for edit in change(rounds, ROUND_FACTS.split(), f"id = {id}")),
        *(f"UPDATE rounds SET {name} = NULL WHERE id = 1" for name in ("cut", "banker", "seal")),
        "UPDATE rounds SET phase = 'closed' WHERE id = 1",
        "UPDATE rounds SET mode = 'all_vs_all' WHERE id = 1",
        "UPDATE rounds SET base = 0 WHERE id = 1",
        "UPDATE rounds SET deadline = 9000000000000000000 WHERE id = 1",
        "UPDATE rounds SET deadline = 90000000000000000 WHERE id = 1",
        "DELETE FROM messages; DELETE FROM seats WHERE round_id = 1;"
        "DELETE FROM rounds WHERE id = 1",
    ],
    "seats": [
        *(
            edit
            for seat in ("round_id = 1 AND position = 0", "round_id = 1 AND position = 4")
            for edit in (
                *change(seats, [*SEAT_FACTS.split(), "server_id", "balance_after"], seat),
                f"UPDATE seats SET person_id = 5 WHERE {seat}",
                f"UPDATE seats SET position = 7 WHERE {seat}",
                f"UPDATE seats SET net = NULL WHERE {seat}",
                f"UPDATE seats SET cards = '' WHERE {seat}",
                f"DELETE FROM seats WHERE {seat}",
            )
        ),
        "UPDATE seats SET person_id = 3 - person_id WHERE round_id = 1",
        "UPDATE seats SET person_id = NULL WHERE round_id = 4",
        "DELETE FROM seats WHERE round_id = 1",
    ],
}
# SQLite keeps whatever is typed into a column, and its shell ignores foreign keys.
ONLY_IN_SQLITE = [
    *(
        f"UPDATE {table} SET {column} = {value} WHERE {where}"
        for table, columns, where in (
            ("wallets", "balance net", ANN_S_WALLET),
            ("journal", "amount balance_after", f"{DAILY} AND account = 1"),
            ("rounds", "base deadline cut banker seed rules", "id = 1"),
            ("seats", "stack cards bid net position", "round_id = 1 AND position = 0"),
        )
        for column in columns.split()
        for value in ("'lots'", "0.5", "x'00'")
    ),
    "DELETE FROM rounds WHERE id = 1",
    "DELETE FROM people WHERE id = 1",
]


TERMS = "server_id channel_id rounds mode base stakes commitment phase rounds_dealt cut"
MATCH_EDITS = [
    *change(tables, [*TERMS.split(), "ending"], "id = 1"),
    *change(tables, ["has_ai"], "id = 2"),
    *change(tables, ["commitment", "last_seed"], "id = 4"),
    "UPDATE tables SET stakes = 'coins' WHERE id = 1",
    "UPDATE tables SET rounds = 1 WHERE id = 3",
    "UPDATE tables SET phase = 'closed' WHERE id = 1",
    "UPDATE tables SET phase = 'reveal' WHERE id = 3",
    "UPDATE tables SET last_seed = commitment WHERE id = 1",
    "UPDATE tables SET last_seed = commitment WHERE id = 3",
    "UPDATE tables SET last_seed = NULL WHERE id = 3",
    # Round 6 is being played, so it has no seal yet.
    *change(rounds, ["channel_id", "base", "cut", "commitment", "number_in_match"], "id = 6"),
    "UPDATE rounds SET seed = commitment WHERE id = 6",
    "UPDATE rounds SET match_id = 9 WHERE id = 6",
    "UPDATE rounds SET stakes = 'coins' WHERE id = 1",
    "UPDATE rounds SET stakes = 'points' WHERE id = 3",
    "UPDATE rounds SET match_id = NULL WHERE id = 2",
    "DELETE FROM seats WHERE round_id = 2; DELETE FROM rounds WHERE id = 2",
    *change(seats, ["stack", "balance_after", "net", "position"], "round_id = 1 AND position = 9"),
    "UPDATE seats SET position = 9 WHERE round_id = 3 AND position = 4",
    "UPDATE wallets SET rounds = rounds + 2 WHERE person_id = 1",
    "INSERT INTO journal (server_id, movement, account, amount, at)"
    f" VALUES ({SERVER}, 'round:1', 0, 0, 1)",
    *change(entrants, ["server_id", "has_played", "has_won"], "table_id = 1 AND person_id = 1"),
    "UPDATE entrants SET has_won = NULL WHERE table_id = 1 AND has_won",
    "UPDATE entrants SET has_won = true WHERE table_id = 3",
    "DELETE FROM entrants WHERE table_id = 1 AND person_id = 10",
    "DELETE FROM entrants WHERE table_id = 3",
]
MATCH_EDITS_ONLY_IN_SQLITE = [
    "DELETE FROM tables WHERE id = 1",
    "DELETE FROM tables WHERE id = 4",
    "DELETE FROM people WHERE id = 10",
    *(f"UPDATE tables SET {name} = x'00' WHERE id = 3" for name in ("rounds", "last_seed")),
]


async def unnoticed(room, edits):
    def try_each(tx):
        for edit in edits:
            if room.database.address.file:
                tx.exec_driver_sql("PRAGMA foreign_keys = OFF")
                tx.exec_driver_sql("BEGIN")
            try:
                for statement in edit.split(";"):
                    assert tx.exec_driver_sql(statement).rowcount, statement
            except IntegrityError:
                assert not room.database.address.file, edit
            else:
                if not any(audit.faults(tx)):
                    yield edit
            tx.rollback()

    assert await room.faults() == []
    return await room.database.outside_transaction(lambda tx: list(try_each(tx)))


async def test_the_audit_notices_any_fact_changed_or_deleted_by_hand(evening):
    edits = [edit for table in EDITS.values() for edit in table]
    if evening.database.address.file:
        edits += ONLY_IN_SQLITE
    assert "\n".join(await unnoticed(evening, edits)) == ""


async def test_the_audit_notices_any_fact_of_a_match_changed_by_hand(room):
    await play_matches(room)
    edits = MATCH_EDITS + (MATCH_EDITS_ONLY_IN_SQLITE if room.database.address.file else [])
    assert "\n".join(await unnoticed(room, edits)) == ""


async def test_the_audit_notices_a_sound_round_that_is_not_of_its_match_s_chain(room, monkeypatch):
    match = await open_match(room, ANN, BO)
    with monkeypatch.context() as patched:
        patched.setattr(chain, "seed_of_round", lambda _, number, length: bytes([number]) * 32)
        await play_on(room, match, ANN, rounds=2)
    fault = "does not follow from the seed or the commitment before it"
    assert await room.faults() == [f"match 1: round {number} {fault}" for number in (1, 2)]
    await room.wait(8)
    await room.purge()


async def test_the_audit_names_what_was_changed(room):
    def edit_and_audit(tx):
        tx.exec_driver_sql("UPDATE wallets SET balance = 5")
        tx.exec_driver_sql("UPDATE rounds SET channel_id = 1")
        found = list(audit.faults(tx))
        tx.rollback()
        return found

    balance = (await room.play(ANN)).players[1].balance
    assert await room.database.write(edit_and_audit) == [
        f"wallet 1 in server {SERVER}: holds 5, the journal says {balance}",
        "round 1: it was changed after it was settled",
    ]


async def test_open_and_closed_tables_are_no_fault(room):
    await room.act(await room.sit(ANN), ANN, Leave)
    await room.act(await room.sit(ANN), ANN, Deal)
    await room.sit(BO)
    assert await room.faults() == []
    assert await room.database.read(audit.extent) == (2, 4, 0)
