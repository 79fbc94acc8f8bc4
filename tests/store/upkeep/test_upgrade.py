"""What an earlier release stored, and what earlier rules paid, stays as it was."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.locales.vocabulary import HAND_NAMES, signed
from bot.rules import ruleset, shuffle
from bot.rules.cards import from_codes
from bot.rules.proof import prove
from bot.rules.ruleset import GOLDEN_BULL, Ruleset
from bot.store.engine.address import file_address
from bot.store.engine.database import Database
from bot.store.upkeep.migrate import migrate
from tests.driver import BUTTON, Club, Message
from tests.life import quick_match, quick_round

DATA = Path(__file__).parents[2] / "data"
OLD = json.loads((DATA / "ledger_c637acd.json").read_bytes())
COMPONENTS_V2 = 1 << 15
# No hand pays what it does in Golden Bull, but for no bull.
RICHER = Ruleset(
    {"five_small": 18, "bomb": 19, "five_faces": 20},
    bulls=(7, 8, 9, 10, 11, 12, 13, 14, 15, 16),
    three_face=(6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17),
)


def next_id(env, id):
    return patch.object(env.backend, "snowflake", return_value=id)


def post_as_the_old_bot(env, channel_id, old_message):
    buttons = [
        {"type": BUTTON, "style": 1, "label": label, "custom_id": custom_id}
        for label, custom_id in old_message["buttons"].items()
    ]
    rows = [{"type": 1, "components": [button]} for button in buttons]
    with next_id(env, old_message["id"]):
        env.backend.create_message(
            channel_id, env.backend.bot_user.id, components=rows, flags=COMPONENTS_V2
        )
    return Message(env, channel_id, old_message["id"])


@pytest.fixture
async def upgraded(env, database, tmp_path, monkeypatch):
    """The old server, its table's message and its people, under a release with other pays."""
    monkeypatch.setattr(ruleset, "DEFAULT_RULES", RICHER)
    ruleset.from_text.cache_clear()
    env.backend.advance_clock(OLD["now"] + 60 - env.now().timestamp())
    club, players = Club(env, database, id=OLD["server"]), []
    with next_id(env, OLD["channel"]):
        club.channel = club.server.create_text_channel("old")
    table = post_as_the_old_bot(env, club.channel.id, OLD["table"])
    for name, old in OLD["people"].items():
        with next_id(env, old["id"]):
            players.append(club.player(name))
        with next_id(env, old["dm_channel"]):
            inbox = players[-1].member.user.dm_channel
        if name in OLD["dms"]:
            post_as_the_old_bot(env, inbox.id, OLD["dms"][name])
    with closing(sqlite3.connect(tmp_path / "old.db")) as file:
        file.executescript((DATA / "ledger_c637acd.sql").read_text(encoding="utf-8"))

    async with Database(file_address(tmp_path / "old.db")) as club.database:
        await migrate(club.database)
        await club.restart()
        yield club, table, *players
        assert await club.faults() == []
        club.database = database
        await club.restart()


def payouts(text):
    """Each seat's win or loss, cards, hand and small print, however a release lays them out."""
    text = re.sub(r" · banker at ×\d(?= · collects)", "", text)
    seats = re.findall(r"(.*\n`.*)\n(-# .*)", text)
    assert len(seats) == 5
    facts = r"\*\*[+−]?[\d,]+\*\*", r"`[^`]*[♠♥♣♦]`", "|".join(HAND_NAMES.values())
    return {(*(re.search(fact, seat)[0] for fact in facts), sums) for seat, sums in seats}


async def reopen(player, number):
    return await player.press(await player.slash("niuniu history"), f"Round {number}")


async def assert_is_as_the_old_release_left_it(club, *players):
    records = (await club.rounds())[:3]
    added = {"rules": GOLDEN_BULL.to_object(), "match": None, "stakes": "coins"}
    assert records == [
        old | added | {"banker_rule": None if old["banker"] is None else "bid"}
        for old in OLD["records"]
    ]
    assert [prove(record).faults for record in (*records, *OLD["records"])] == [[]] * 6
    assert await club.faults() == []
    for number, old_text in enumerate(OLD["reveals"], 1):
        details = await players[0].details(await reopen(players[0], number))
        assert payouts(details) == payouts(old_text)
        assert "checks out" in (await players[0].slash("niuniu verify", round=number)).text
    for player, old in zip(players, OLD["people"].values(), strict=True):
        assert player.balance == old["balance"]
        *totals, _ = old["stats"].splitlines()
        assert (await player.slash("niuniu stats")).text.splitlines()[: len(totals)] == totals


async def test_a_database_from_c637acd_opens_whole(upgraded):
    club, _, *players = upgraded
    await assert_is_as_the_old_release_left_it(club, *players)
    standings = club.query("SELECT season, balance FROM standings ORDER BY balance")
    assert standings == [(1, 99_800), (1, 100_800), (1, 108_900)]


async def test_its_rounds_can_be_reviewed_and_count_toward_skill(upgraded):
    club, _, ann, *_ = upgraded
    for old in OLD["records"]:
        [net] = [
            net for s, net in zip(old["seats"], old["net"], strict=True) if s["user"] == str(ann.id)
        ]
        review = await ann.slash("niuniu review", round=old["id"])
        assert f"{signed(net)}**" in review.text
        assert ("you win" in review.text) == (old["banker"] is not None)
    assert ("Ann",) in club.query("SELECT name FROM skills")


async def test_its_players_can_play_a_match_which_joins_their_old_rounds(upgraded):
    club, _, ann, ben, _ = upgraded
    await club.wait(60)
    await quick_match(ann, ben)
    labels = (await ann.slash("niuniu history")).labels
    assert labels == ["Match 1", "Round 4", "Round 3", "Round 2", "Round 1"]


async def test_its_round_in_mid_bid_plays_on_by_the_old_buttons(upgraded):
    club, table, ann, ben, _ = upgraded
    on_table, in_dm = OLD["table"]["buttons"], OLD["dms"]["Ben"]["buttons"]
    assert "a choice is final" in (await ann.press_stale(table, on_table["×1"])).text
    assert "Your cards" in (await ben.press_stale(table, on_table["My cards"])).text
    await ben.press_stale(ben.dms[0], in_dm["No bid"])
    await ben.press(ben.dms[0], "×3")
    await club.wait(30)

    record = (await club.rounds())[-1]
    anns, bens = record["seats"][:2]
    assert (record["id"], anns["bid"], bens["bid"], bens["multiplier"]) == (4, 4, 0, 3)
    assert (bens["timed_out"], record["rules"]) == ([], GOLDEN_BULL.to_object())
    assert ben.balance == OLD["people"]["Ben"]["balance"] + record["net"][1]
    shown = *club.tables, *ann.dms, *ben.dms
    assert ["Play again" in message.labels for message in shown] == [True] * 3


async def test_its_rounds_outlast_a_new_format(upgraded, monkeypatch):
    club, _, *players = upgraded
    monkeypatch.setattr(shuffle, "FORMAT", 2)
    await assert_is_as_the_old_release_left_it(club, *players)


@pytest.mark.parametrize("mode", ["banker", "three_face"])
@pytest.mark.parametrize(("first", "then"), [(GOLDEN_BULL, RICHER), (RICHER, GOLDEN_BULL)])
async def test_a_round_outlasts_a_change_of_pays(club, ann, monkeypatch, mode, first, then):
    monkeypatch.setattr(ruleset, "DEFAULT_RULES", first)
    table = await club.deal(ann, mode=mode, base=10)
    monkeypatch.setattr(ruleset, "DEFAULT_RULES", then)
    await club.restart()
    await club.wait(60)
    paid = payouts(await ann.details(table))
    await quick_round(ann, base=10)

    records = await club.rounds()
    for record, rules, other in zip(records, (first, then), (then, first), strict=True):
        assert record["rules"] == rules.to_object()
        assert prove(record).faults == []
        assert not prove(record | {"rules": json.loads(other.text)}).payouts
        reveal = await reopen(ann, record["id"])
        assert all(f"{abs(net):,}**" in reveal.text for net in record["net"])
        assert "checks out" in (await ann.slash("niuniu verify", round=record["id"])).text
    assert (await reopen(ann, 1)).text == table.text
    assert payouts(await ann.details(table)) == paid
    assert ann.balance == 100_000 + sum(record["net"][0] for record in records)


async def test_a_lobby_is_dealt_by_its_stored_format(club, ann, monkeypatch):
    monkeypatch.setattr(shuffle, "FORMAT", 2)
    await ann.start()
    club.query("UPDATE rounds SET format = 2")
    await club.wait(80)
    [record] = await club.rounds()
    assert prove(record).faults == []
    assert not prove(record | {"format": 1}).cards


async def test_the_audit_sees_a_change_of_rules_that_changes_no_payout(club, ann):
    await quick_round(ann)
    other = replace(GOLDEN_BULL, three_face=RICHER.three_face)
    club.query("UPDATE rounds SET rules = ?", other.text)
    assert "round 1: it was changed after it was settled" in await club.faults()
    club.query("UPDATE rounds SET rules = ?", GOLDEN_BULL.text)


async def test_stats_and_history_name_a_hand_by_the_rules_of_its_round(club, ann, monkeypatch):
    cards = "Ks Kh Qc Jd Jh", "2s 3s 4s 5s 6s", "2h 3h 4h 5h 6h", "2c 3c 4c 5c 6c", "2d 3d 4d 5d 6d"
    monkeypatch.setattr(shuffle, "deal_hands", lambda *_: tuple(map(from_codes, cards)))
    monkeypatch.setattr(ruleset, "DEFAULT_RULES", replace(GOLDEN_BULL, specials={}))
    await quick_round(ann)
    monkeypatch.setattr(ruleset, "DEFAULT_RULES", GOLDEN_BULL)
    for command in "niuniu stats", "niuniu history":
        assert "**Bull Bull**" in (await ann.slash(command)).text


async def test_the_lessons_and_a_hand_s_odds_follow_the_rules(club, ann, monkeypatch):
    monkeypatch.setattr(ruleset, "DEFAULT_RULES", Ruleset({"bomb": 9}, (2,) * 9 + (7,)))
    assert "Bomb ×9 (Four cards of one rank)\nBull Bull ×7 · Bull 1–9 ×2 · No bull ×1" in (
        (await ann.slash("niuniu rules")).text
    )
    assert "Bull Bull · pays ×7" in (await ann.slash("niuniu hand", cards="Ks Kh Qc Jd Jh")).text
    await club.deal(ann)
    assert "Odds: **Bull 1 or better** 4 times in 9." in ann.dms[0].text
