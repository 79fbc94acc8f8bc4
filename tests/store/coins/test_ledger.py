import asyncio
from collections import Counter
from contextlib import suppress
from functools import reduce
from itertools import count, permutations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import insert, select
from sqlalchemy.exc import IntegrityError

from bot.casino.coins import cashier
from bot.casino.servers import admin
from bot.casino.tables import play
from bot.errors import Refused
from bot.store.coins import ledger
from bot.store.schema import entrants
from bot.store.tables import rounds
from bot.store.tallies import Result, Tally
from bot.table.actions import Cut, Deal
from tests.store.matches import open_match
from tests.store.room import ANN, BO, BOSS, MONDAY, SERVER, Room, member, open_room


async def refused_by_the_database(room, work):
    before = await room.everything()
    with pytest.raises(IntegrityError):
        await room.database.write(work)
    assert await room.everything() == before


async def test_the_database_forbids_a_negative_wallet(room):
    await room.sit(ANN, BO)
    await refused_by_the_database(
        room, lambda tx: ledger.move(tx, SERVER, "take:1", {1: 100_001, 2: -100_001}, MONDAY)
    )


@pytest.mark.parametrize("open_other", [Room.sit, open_match], ids=["round", "match"])
async def test_the_database_forbids_a_second_seat_in_a_server(room, open_other):
    await room.sit(ANN, base=50)
    await open_other(room, BO)

    def sit_twice(tx):
        anns, bos = tx.execute(select(entrants).order_by(entrants.c.person_id)).mappings()
        tx.execute(insert(entrants), {**anns, "table_id": bos["table_id"]})

    await refused_by_the_database(room, sit_twice)


@pytest.mark.parametrize("movement", ["round:1", f"first:{SERVER}:1"])
async def test_the_database_forbids_a_repeated_movement(room, movement):
    await room.play(ANN)
    await refused_by_the_database(room, lambda tx: ledger.move(tx, SERVER, movement, {1: 5}, 0))


async def test_a_table_or_a_round_that_has_moved_on_is_not_saved_over(room):
    lobby = await room.sit(ANN)
    stale = await room.read(play.load, lobby.id)
    await room.act(lobby, ANN, Deal)
    with pytest.raises(rounds.StaleTable):
        await room.database.write(lambda tx: rounds.save(tx, stale.round, stale.round, stale.venue))
    with pytest.raises(rounds.StaleTable):
        await room.write(play.advance, stale, Cut(1, 8))


async def test_fifty_writes_at_once_all_survive(room):
    def add_a_coin(number):
        return room.database.write(lambda tx: ledger.move(tx, SERVER, f"grant:{number}", {1: 1}, 0))

    await room.sit(ANN)
    await asyncio.gather(*map(add_a_coin, range(50)))
    assert await room.sql("SELECT balance FROM wallets") == [(100_050,)]


async def test_balances_past_32_bits_are_exact(room):
    for _ in range(5):
        await room.adjust(ANN, 1_000_000_000)
    scene = await room.play(ANN, base=10_000)
    [(net,)] = await room.sql("SELECT net FROM seats WHERE person_id = 1")
    assert scene.players[1].balance == 5_000_100_000 + net


async def test_joining_an_old_lobby_after_a_newer_round_leaves_the_books_clean(room):
    room.clock.advance(7 * 86_400 - 10)
    old_lobby = await room.sit(BO, base=50)
    await room.play(ANN)
    await room.wait(15)
    await room.sit(ANN, base=50)
    await room.finish(old_lobby, BO, ANN)
    assert await room.faults() == []


def test_stats_come_out_the_same_in_any_order():
    results = [
        Result("Ks Qh Jc 3d 4s", 200, 100, True, MONDAY - 1),
        Result("Ks Qd Jd 2d 5s", -100, 100, False, MONDAY),
        Result("Ks Qc Jh 6d As", 150, 50, True, MONDAY + 1),
    ]
    [tally] = {reduce(Tally.plus, order, Tally()) for order in permutations(results)}
    assert tally[:6] == (3, 2, 250, 2, 2, 350)
    assert tally.week_score == 20_000


PEOPLE = st.integers(1, 5).map(member)
DEEDS = st.one_of(
    st.tuples(
        st.just("play"),
        st.lists(PEOPLE, min_size=1, max_size=5, unique=True),
        st.sampled_from(["banker", "three_face", "all_vs_all"]),
        st.sampled_from([1, 777, 4_999, 5_000]),
    ),
    st.tuples(st.just("adjust"), PEOPLE, st.sampled_from([-100_001, -100_000, -99_980, 1, 10**9])),
    st.tuples(st.just("claim"), PEOPLE, st.sampled_from([cashier.daily, cashier.rescue])),
    st.tuples(st.just("season")),
)


async def carry_out(room, server, deed):
    match deed:
        case "play", people, mode, base:
            for person in people:
                with suppress(Refused):
                    await room.sit(person, mode=mode, base=base, server=server)
            for _ in range(3):
                await room.wait(30)
        case "adjust", person, amount:
            await room.adjust(person, amount, server=server)
        case "claim", person, claim:
            await room.write(claim, person, server)
        case _:
            season = await room.read(admin.current_season, server)
            await room.write(
                admin.end_season, admin.Admin(BOSS.discord_id, server), season, 1, "en"
            )


def test_no_wallet_goes_negative_and_coins_are_conserved(database_url):
    servers = count(1)

    async def check(server, seed, deeds):
        async with open_room(database_url, seed * 10**6 + server) as room:
            await room.dealer.resume()
            for deed in deeds:
                with suppress(Refused):
                    await carry_out(room, server, deed)
            here = f"WHERE server_id = {server}"
            held = dict(await room.sql(f"SELECT person_id, balance FROM wallets {here}"))
            totals = Counter()
            lines = await room.sql(f"SELECT account, amount FROM journal {here} ORDER BY id")
            for account, amount in lines:
                totals[account] += amount
                assert account == 0 or totals[account] >= 0
            assert totals.pop(0, 0) == -sum(held.values())
            assert totals == held
            assert await room.sql("SELECT round_id FROM seats WHERE net IS NULL") == []

    @settings(
        max_examples=15, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    @given(st.integers(0, 2**32), st.lists(DEEDS, min_size=3, max_size=8))
    def in_a_new_server(seed, deeds):
        asyncio.run(check(next(servers), seed, deeds))

    in_a_new_server()
