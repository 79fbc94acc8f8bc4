"""From the command to the champion. The `club` fixture audits each tournament afterwards."""

import json

import pytest

from tests.discord_ui.tournaments.night import Night, close_dms
from tests.life import delete_data, sheet


async def test_one_command_and_start_lead_to_a_champion_who_is_remembered(club, boss):
    people = club.players(7)
    night = await Night.open(club, people)
    assert "7 joined" in night.card.text
    await night.press(night.organiser, "Start")

    await night.play(until=("playing", 2))
    assert sorted(
        club.query("SELECT count(*) FROM heat_seats WHERE heat = 1 GROUP BY table_id")
    ) == [(3,), (4,)]
    [card] = night.posts
    assert "Heat 2 of 2\nTables still playing: 2" in card.text
    for player in people:
        [dm] = player.dms
        assert "Last heat: " in dm.notification
        assert f"Place {night.places(1)[player.id]}" in dm.notification

    await night.play()
    await club.wait(10)
    rounds, [card] = await club.rounds(), night.posts
    assert {(each["tournament"], each["stakes"]) for each in rounds} == {(1, "points")}
    assert (len(rounds), len({each["seed"] for each in rounds})) == (12, 12)
    assert [len({each["match"] for each in part}) for part in (rounds, rounds[-4:])] == [5, 1]
    totals = [sum(each["net"][seat] for each in rounds[-4:]) for seat in range(5)]
    winner = int(rounds[-1]["seats"][totals.index(max(totals))]["user"])
    champion = next(each for each in people if each.id == winner)
    name = champion.member.name
    assert f"**Champion**: **{name}**" in card.text
    assert card.alt_text.startswith(f"1. {name} +")
    assert "Sharpest: " in card.alt_text
    assert club.query("SELECT * FROM journal") == []
    assert club.query("SELECT * FROM messages") == []

    assert name in (await boss.press(await boss.slash("balance"), "🏆 Champions")).text
    assert "Tournaments won: **1** of **1**" in (await champion.slash("niuniu stats")).text
    history = await champion.slash("niuniu history")
    assert history.labels == ["Tournament 1"]
    assert "Rank 1 of 7" in (await champion.press(history, "Tournament 1")).text
    files = (await boss.slash("niuniu-admin export")).files
    assert "matches.csv" not in files
    assert [row["name"] for row in sheet(files["tournaments.csv"])] == night.ranking
    download = await champion.press(await champion.slash("niuniu me"), "Download")
    data = json.loads(*download.files.values())
    assert ([each["rank"] for each in data["tournaments"]], len(data["heats"])) == ([1], 3)

    await delete_data(champion)
    assert "Deleted player" in (await boss.press(await boss.slash("balance"), "🏆 Champions")).text
    assert club.query("SELECT * FROM competitors WHERE name = ?", name) == []


async def test_a_heats_reveal_is_uploaded_once_and_the_others_refer_to_it(club):
    people = club.players(4)
    close_dms(people[0])
    night = await Night.dealt(club, people)
    await night.play(until=lambda: all("Next" in night.own(each).labels for each in people))
    results = [night.own(each) for each in people]
    assert len({each.pictures[0]["media"]["url"].partition("?")[0] for each in results}) == 1
    assert sum(len(each.files) for each in results) == 1
    assert [each.is_private for each in results] == [True, False, False, False]


@pytest.mark.parametrize(
    ("limit", "value", "pictures"),
    [
        ("uplink.SECONDS_BETWEEN_HANDS", 0.9, 2),
        ("uplink.MOST_SPACED_UPLOADS", 0, 0),
        ("followed_table.MOST_TABLES_WITH_DRAWN_HANDS", 0, 0),
    ],
)
async def test_when_the_line_is_full_cards_come_in_words(club, monkeypatch, limit, value, pictures):
    monkeypatch.setattr(f"bot.discord_ui.delivery.{limit}", value)
    night = await Night.dealt(club, club.players(4))
    await club.wait(1)
    hands = [night.own(each) for each in night.people]
    assert all("Bid for banker** `" in each.text for each in hands)
    assert sum(len(each.pictures) for each in hands) == pictures
    await night.play(until=lambda: all("Next" in each.labels for each in hands))
    assert all(each.pictures for each in hands)


async def test_started_twenty_minutes_after_they_joined_nobody_misses_a_round(club):
    ann, ben, *_ = people = club.players(5)
    close_dms(ann)
    close_dms(ben)
    night = await Night.open(club, people)
    await club.wait(20 * 60)
    await night.press(night.organiser, "Start")
    await club.wait(10)
    [mention] = night.mentions
    assert mention.notification.endswith(f"<@{ann.id}> <@{ben.id}>")
    assert club.query("SELECT * FROM rounds") == []

    await ann.press(mention, "My cards")
    await club.wait(28)
    # The table has waited for Ben long enough, and he is seated when he taps.
    assert "Bid for banker" in night.own(ann).text
    await ben.press(*night.mentions, "My cards")
    await night.play(until=("break", 1))
    first, second = ([seat["user"] for seat in each["seats"]] for each in await club.rounds())
    assert (first[:5].count(None), second.count(None)) == (1, 0)
    assert all(night.places(1).values())
    await night.play()
    await club.wait(10)
    assert len(night.posts) == 1
    assert not any(seat["timed_out"] for each in await club.rounds() for seat in each["seats"])


async def test_a_restart_in_mid_heat_loses_nothing(club):
    night = await Night.dealt(club, club.players(6))
    await club.restart()
    await night.play()
    await club.wait(10)
    assert len(night.ranking) == 6
    assert all(night.places(1).values())
    assert len(await club.rounds()) == 12
    [card] = night.posts
    assert f"**Champion**: **{night.ranking[0]}**" in card.text


async def test_it_is_played_in_chinese(club):
    mei = club.player("美玲", locale="zh-TW")
    await mei.slash("niuniu tournament", day="明天", time="晚上8點")
    [card] = club.tables
    assert "預賽 5 輪，每輪 5 局，然後決賽" in card.text
    assert "報名成功" in (await mei.press(card, "入座")).text


async def test_the_audit_repeats_the_draw_and_the_fold(club):
    night = await Night.dealt(club, club.players(7))
    await night.play(until=("break", 1))
    await night.confirm("End")
    for edit, fault in {
        "heat_seats SET place = 6 - place WHERE heat = 1": "does not follow from match",
        "competitors SET rank = rank + 10": "its ranks do not follow",
        "competitors SET lot = 1": "its lots do not follow",
        "tournaments SET seed = substr(seed, 3) || 'aa'": "its seating does not follow",
        "tables SET heat = 3 WHERE id = 1": "never drew it",
    }.items():
        table = edit.split()[0]
        rows = club.query(f"SELECT * FROM {table}")
        club.query(f"UPDATE {edit}")
        assert fault in "\n".join(await club.faults())
        for row in rows:
            club.query(f"REPLACE INTO {table} VALUES ({','.join('?' * len(row))})", *row)
