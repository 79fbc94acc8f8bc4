import csv
import json
from io import BytesIO

import pytest

from bot.casino.people import past, privacy
from bot.casino.servers import downloads
from bot.rules import chain
from tests.store.matches import TEN, open_match, play_match, play_matches, play_on
from tests.store.room import ANN, BO, BOSS, CY, OTHER_SERVER, SERVER, member, open_room


async def test_deletion_leaves_only_an_id_and_a_date(evening):
    await evening.adjust(ANN, 5, "for being first")
    await evening.adjust(BO, 5, "beat ANNABEL")
    await evening.adjust(BO, 5, f"beat <@{ANN.discord_id}>", server=OTHER_SERVER)
    until = await evening.write(privacy.erase, ANN.discord_id)
    rows = await evening.everything()
    assert (ANN.discord_id, until) in rows.pop("departed")
    for trace in (str(ANN.discord_id), "annabel", "ann elsewhere", "being first"):
        assert trace not in repr(rows).lower()
    assert "a prize" in repr(rows)
    assert (await evening.read(past.proof, SERVER, 1))[1].faults == []


async def test_a_scrub_takes_a_deleted_name_out_of_sqlite_s_files(tmp_path):
    def on_disk():
        return b"".join((tmp_path / f"niuniu.db{end}").read_bytes() for end in ("", "-wal"))

    async with open_room(str(tmp_path / "niuniu.db")) as room:
        await room.play(ANN, BO)
        await room.write(privacy.erase, ANN.discord_id)
        assert b"Annabel" in on_disk()
        await room.database.scrub()
        assert b"Annabel" not in on_disk()


async def test_a_purge_takes_one_server_and_those_known_only_there(evening):
    elsewhere, on_a_break = member(50), member(4)
    await evening.write(privacy.prefer, elsewhere, wants_dm=False)
    await evening.write(privacy.take_break, on_a_break, 30)
    before = await evening.read(past.stats, OTHER_SERVER, ANN.discord_id)
    await evening.purge()
    assert str(SERVER) not in repr(await evening.everything())
    assert await evening.sql("SELECT discord_id FROM people ORDER BY 1") == [
        (person.discord_id,) for person in (ANN, on_a_break, elsewhere)
    ]
    assert await evening.read(past.stats, OTHER_SERVER, ANN.discord_id) == before


async def test_a_purged_server_can_start_again(evening):
    await evening.purge()
    scene = await evening.sit(ANN)
    assert (scene.id.number, scene.players[1].balance) == (6, 100_000)


async def test_a_server_s_export_adds_up_to_its_balances(evening):
    def rows(file):
        return list(csv.DictReader(file.getvalue().decode("utf-8-sig").splitlines()))

    balances, journal = BytesIO(), BytesIO()
    assert await evening.read(downloads.write_balances, SERVER, balances) == 7
    await evening.read(downloads.write_journal, SERVER, journal, 10**6)
    assert [row["name"] for row in rows(balances)][:3] == ["Annabel", "阿波", ""]
    for wallet in rows(balances):
        lines = [line for line in rows(journal) if line["account"] == wallet["account"]]
        assert sum(int(line["amount"]) for line in lines) == int(wallet["balance"])
    extract = await evening.read(downloads.write_journal, SERVER, part := BytesIO(), 500)
    assert rows(part) == rows(journal)[: extract.lines]
    assert extract.stopped_at[0] == int(rows(journal)[extract.lines]["line"])


async def test_a_person_s_export_has_all_their_servers_and_nobody_else(evening):
    await evening.sit(ANN, BO)
    await evening.wait(30)
    await evening.read(downloads.write_personal_data, ANN.discord_id, file := BytesIO())
    data = json.loads(file.getvalue())
    assert sorted(wallet["name"] for wallet in data["wallets"]) == ["Ann elsewhere", "Annabel"]
    assert [round["round_id"] for round in data["rounds"]] == [1, 2, 4]
    for other in (BO.discord_id, BO.name, CY.discord_id, BOSS.discord_id):
        assert str(other) not in file.getvalue().decode()


@pytest.mark.parametrize("name", ["Annabel", "Renamed"])
async def test_a_deletion_covers_what_changed_since_its_search_of_the_log(evening, name):
    await evening.adjust(BO, 5, f"beat {name} and Somebody")
    await evening.adjust(member(9, "Somebody"), 5)
    mentions = await evening.read(privacy.find_mentions, ANN.discord_id)
    await evening.adjust(member(1, name), 5)
    await evening.adjust(BO, 5, f"beat {name} again")
    await evening.write(privacy.erase, member(9).discord_id)
    await evening.write(privacy.erase, ANN.discord_id, mentions)
    reasons = await evening.sql("SELECT reason FROM admin_log WHERE reason LIKE 'b%%' ORDER BY id")
    assert reasons == [("beat … and …",), ("beat … again",)]


async def test_deletion_takes_every_name_that_they_had_in_a_match(room):
    await play_match(room, member(1, "Annabel"), BO)
    await play_on(room, await open_match(room, member(1, "Annabel Lee"), BO), ANN, rounds=1)
    await room.adjust(BO, 5, "beat Annabel Lee, or annabel")
    await room.write(privacy.erase, ANN.discord_id)
    assert "annabel" not in repr(await room.everything()).lower()
    assert await room.sql("SELECT reason FROM admin_log") == [("beat …, or …",)]
    assert (await room.read(past.proof, SERVER, 1))[1].faults == []


async def test_deletion_takes_a_name_that_only_a_lobby_knew(room):
    await open_match(room, BO, ANN)
    await room.adjust(BO, 5, "invited Annabel")
    mentions = await room.read(privacy.find_mentions, ANN.discord_id)
    await room.write(privacy.erase, ANN.discord_id, mentions)
    assert "Annabel" not in repr(await room.everything())


async def test_a_purge_takes_matches_and_keeps_whoever_another_server_s_match_knows(room):
    await play_match(room, *TEN)
    await play_match(room, ANN, BO, stakes="coins")
    await play_match(room, ANN, CY, server=OTHER_SERVER)
    await room.purge()
    assert str(SERVER) not in repr(await room.everything())
    known = await room.sql("SELECT discord_id FROM people ORDER BY 1")
    assert known == [(ANN.discord_id,), (CY.discord_id,)]
    assert (await open_match(room, ANN)).id.number == 4


async def test_a_person_s_export_has_their_matches_and_no_seed(room):
    await play_matches(room)
    await room.read(downloads.write_personal_data, ANN.discord_id, file := BytesIO())
    text = file.getvalue().decode()
    data = json.loads(text)
    rounds = [(each["match"], each["stakes"], each["stack"] is None) for each in data["rounds"]]
    in_each = [(1, "points", True)] * 2 + [(2, "coins", False)] * 2 + [(3, "points", True)]
    assert rounds == in_each
    facts = [(m["match"], m["name"], m["phase"], m["cut"]) for m in data["matches"]]
    assert facts == [
        (1, "Annabel", "finished", 88),
        (2, "Annabel", "finished", None),
        (3, "Annabel", "playing", None),
    ]
    [(last_seed,)] = await room.sql("SELECT last_seed FROM tables WHERE id = 3")
    unplayed = (chain.seed_of_round(bytes.fromhex(last_seed), n).hex() for n in range(2, 51))
    assert [each for each in (*unplayed, BO.name, str(BO.discord_id)) if each in text] == []
