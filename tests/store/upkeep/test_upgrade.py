"""What an earlier release stored, and what earlier rules paid, stays as it was."""

import json
import re
import shutil
from unittest.mock import patch

import pytest
from sqlalchemy import text as sql

from bot.locales.vocabulary import HAND_NAMES, signed
from bot.rules import ruleset, shuffle
from bot.rules.cards import from_codes
from bot.rules.proof import prove
from bot.rules.ruleset import GOLDEN_BULL, Ruleset
from bot.store.engine.address import file_address, read_address
from bot.store.engine.database import Database
from bot.store.upkeep.migrate import migrate
from tests.driver import BUTTON, TEXT, Club, Message
from tests.life import quick_match, quick_round
from tests.store.releases import DATA, copy_unmigrated, ledger_of_release, without_pushes
from tests.values import replace

OLD, LATER = (
    json.loads((DATA / f"ledger_{id}.json").read_bytes()) for id in ("c637acd", "6600a5f")
)
COMPONENTS_V2 = 1 << 15
NEVER_BANKED = "As banker: won **0** of **0** · net **±0**\n"
# No hand pays what it does in Golden Bull, but for no bull.
RICHER = Ruleset(
    {"five_small": 18, "bomb": 19, "five_faces": 20},
    bulls=(7, 8, 9, 10, 11, 12, 13, 14, 15, 16),
    three_face=(6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17),
)
sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def next_id(env, id):
    return patch.object(env.backend, "snowflake", return_value=id)


def post_as_the_old_bot(env, channel_id, old_message):
    buttons = [
        {"type": BUTTON, "style": 1, "label": label, "custom_id": custom_id}
        for label, custom_id in old_message["buttons"].items()
    ]
    rows = [{"type": 1, "components": [button]} for button in buttons]
    rows.append({"type": TEXT, "content": "As the old bot left it."})
    with next_id(env, old_message["id"]):
        env.backend.create_message(
            channel_id, env.backend.bot_user.id, components=rows, flags=COMPONENTS_V2
        )
    return Message(env, channel_id, old_message["id"])


@pytest.fixture
async def upgrade(env, database, database_url, tmp_path):
    """Opens a release's ledger, with its server and people and the messages that they had."""

    async def upgrade(release, shown, tables):
        env.backend.advance_clock(shown["now"] + 5 - env.now().timestamp())
        club, players, channels = Club(env, database, id=shown["server"]), [], {}
        for id in dict.fromkeys(table["channel"] for table in tables):
            with next_id(env, id):
                channels[id] = club.server.create_text_channel("old")
        club.channel = channels[tables[0]["channel"]]
        posts = [post_as_the_old_bot(env, table["channel"], table) for table in tables]
        for name, old in shown["people"].items():
            with next_id(env, old["id"]):
                players.append(club.player(name))
            with next_id(env, old["dm_channel"]):
                inbox = players[-1].member.user.dm_channel
            if name in shown["dms"]:
                post_as_the_old_bot(env, inbox.id, shown["dms"][name])
        file = ledger_of_release(release, tmp_path / "old.db")
        if ledger.address.file:
            shutil.copy(file, ledger.address.file)
        else:
            await copy_unmigrated(file, ledger)
        await migrate(ledger)
        club.database = ledger
        await club.restart()
        clubs.append(club)
        return club, posts, players

    clubs, address = [], read_address(database_url)
    async with Database(
        file_address(tmp_path / "upgraded.db") if address.file else address
    ) as ledger:
        yield upgrade
        for club in clubs:
            assert await club.faults() == []
            club.database = database
            await club.restart()


@pytest.fixture
async def upgraded(upgrade, monkeypatch):
    """The server of c637acd, its two tables' messages and its people, under other pays."""
    monkeypatch.setattr(ruleset, "DEFAULT_RULES", RICHER)
    ruleset.from_text.cache_clear()
    club, tables, players = await upgrade(
        "c637acd", OLD, [OLD["table"] | {"channel": OLD["channel"]}, OLD["lobby"]]
    )
    return club, tables, *players


@pytest.fixture
async def later(upgrade):
    """The server of 6600a5f, with its tables and its people by name.

    Over: round 1, closed undealt; round 2, `finished`; match 1, `finished_match`; round 7.
    `pending`: round 10 is paid, but its messages still ask Ben for a multiplier.
    `lobby`: round 8 has Ann in seat 1 and Cai, who cut, in seat 3. Dee played round 7 with them.
    `dealt`: round 9 is Malaysian, whose plan that release shipped. Eve has bid, and Fay has not.
    `match_lobby`: match 3 has Gus, who cut.
    `blind`: in the last round of match 2 the bank has rotated to Ivy. She and Hal have yet to
    show, and Jon sits out.
    `between`: match 4 is at its first reveal. Kit is ready, and Lea is not.
    """
    club, posts, players = await upgrade("6600a5f", LATER, list(LATER["tables"].values()))
    tables = dict(zip(LATER["tables"], posts, strict=True))
    return club, tables, dict(zip(LATER["people"], players, strict=True))


async def balances(club):
    query = sql("SELECT name, balance FROM wallets")
    return await club.database.read(lambda tx: dict(tx.execute(query).all()))


async def press_old(player, custom_id):
    """On a message of its own, as a click can change the message that it is on."""
    env = player.club.env
    message = {"id": env.backend.snowflake(), "buttons": {"Old": custom_id}}
    return await player.press(post_as_the_old_bot(env, player.club.channel.id, message), "Old")


def payouts(text):
    """Each seat's win or loss, cards, hand and small print, however a release lays them out."""
    text = re.sub(r" · banker at ×\d(?= · collects)| · multiplier ×\d(?= · )", "", text)
    text = re.sub(r"(🏆.*\n.*\n-# )[\d,× ]+ = ([\d,]+)", r"\1collects \2, pays 0", text)
    seats = re.findall(r"(.*\n`.*)\n(-# .*)", text)
    assert len(seats) == 5
    facts = r"\*\*[+−]?[\d,]+\*\*", r"`[^`]*[♠♥♣♦]`", "|".join(HAND_NAMES.values())
    return {(*(re.search(fact, seat)[0] for fact in facts), sums) for seat, sums in seats}


async def reopen(player, number):
    return await player.press(await player.slash("niuniu history"), f"Round {number}")


async def assert_is_as_the_old_release_left_it(club, *players):
    records = (await club.rounds())[:3]
    added = {"rules": GOLDEN_BULL.to_object(), "match": None, "stakes": "coins"}
    added |= {"tournament": None}
    assert records == [
        without_pushes(old) | added | {"banker_rule": None if old["banker"] is None else "bid"}
        for old in OLD["records"]
    ]
    assert [prove(record).faults for record in (*records, *OLD["records"])] == [[]] * 6
    assert await club.faults() == []
    for number, old_text in enumerate(OLD["reveals"], 1):
        details = await players[0].details(await reopen(players[0], number))
        assert payouts(details) == payouts(old_text)
        assert "checks out" in (await players[0].slash("niuniu verify", round=number)).text
    assert await balances(club) == {name: old["balance"] for name, old in OLD["people"].items()}
    for player, old in zip(players, OLD["people"].values(), strict=True):
        *totals, _ = old["stats"].replace(NEVER_BANKED, "").splitlines()
        assert (await player.slash("niuniu stats")).text.splitlines()[: len(totals)] == totals


async def test_a_database_from_c637acd_opens_whole(upgraded):
    club, _, *players = upgraded
    await assert_is_as_the_old_release_left_it(club, *players)
    query = sql("SELECT season, balance FROM standings ORDER BY balance")
    standings = await club.database.read(lambda tx: tx.execute(query).all())
    assert standings == [(1, 99_800), (1, 100_800), (1, 108_900)]


@sqlite_only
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
    club, _, ann, ben, *_ = upgraded
    await club.wait(60)
    await quick_match(ann, ben)
    labels = (await ann.slash("niuniu history")).labels
    assert labels == ["Match 1", "Round 4", "Round 3", "Round 2", "Round 1"]


async def test_its_round_in_mid_bid_plays_on_by_the_old_buttons(upgraded):
    club, (table, _), ann, ben, *_ = upgraded
    on_table, in_dm = OLD["table"]["buttons"], OLD["dms"]["Ben"]["buttons"]
    assert "a choice is final" in (await ann.press_stale(table, on_table["×1"])).text
    assert "**Bid for banker** `" in (await ben.press_stale(table, on_table["My cards"])).text
    await ben.press_stale(ben.dms[0], in_dm["No bid"])
    await ben.press(ben.dms[0], "×3")
    await club.wait(30)

    record = (await club.rounds())[3]
    anns, bens = record["seats"][:2]
    assert (record["id"], anns["bid"], bens["bid"], bens["multiplier"]) == (4, 4, 0, 3)
    assert (bens["timed_out"], record["rules"]) == ([], GOLDEN_BULL.to_object())
    assert (await balances(club))["Ben"] == OLD["people"]["Ben"]["balance"] + record["net"][1]
    shown = *club.tables, *ann.dms, *ben.dms
    assert ["Play again" in message.labels for message in shown] == [True] * 3


async def test_its_lobby_is_joined_and_dealt_by_the_old_buttons(upgraded):
    club, (_, lobby), ann, _, cai, dee = upgraded
    buttons, old, eve = OLD["lobby"]["buttons"], OLD["played_on"], club.player("Eve")
    assert "round 4" in (await ann.press_stale(lobby, buttons["Join"])).text.lower()
    assert "already" in (await cai.press_stale(lobby, buttons["Cut"])).text
    await eve.press_stale(lobby, buttons["Join"])
    await cai.press_stale(lobby, buttons["Deal"])
    assert "No bid" in lobby.labels
    await club.wait(60)

    record = (await club.rounds())[4]
    for fact in "id", "mode", "base", "commitment", "seed", "cut":
        assert record[fact] == old[fact]
    assert [seat["cards"] for seat in record["seats"]] == [seat["cards"] for seat in old["seats"]]
    users = [str(player.id) for player in (cai, dee, eve)]
    assert [seat["user"] for seat in record["seats"]] == [*users, None, None]
    assert record["rules"] == GOLDEN_BULL.to_object()
    assert prove(record).faults == []
    assert (await balances(club))["Dee"] == OLD["people"]["Dee"]["balance"] + record["net"][1]
    assert "Play again" in lobby.labels


@sqlite_only
async def test_its_rounds_outlast_a_new_format(upgraded, monkeypatch):
    club, _, *players = upgraded
    monkeypatch.setattr(shuffle, "FORMAT", 2)
    await assert_is_as_the_old_release_left_it(club, *players)


async def test_a_database_from_6600a5f_opens_whole(later):
    club, tables, people = later
    records = [without_pushes(each) | {"tournament": None} for each in LATER["records"]]
    assert await club.rounds() == records
    assert await club.faults() == []
    held = {name: old["balance"] for name, old in LATER["people"].items() if old["balance"]}
    assert await balances(club) == held
    for command, texts in ("history", LATER["histories"]), ("stats", LATER["stats"]):
        for name, old_text in texts.items():
            without_hint = old_text.partition("\n-# Press a round")[0].replace(NEVER_BANKED, "")
            # That release counted two timeouts of Ben's, and two of Gus's, as right.
            without_hint = without_hint.replace("**50%** of", "**25%** of")
            without_hint = without_hint.replace("**33%** of", "**0%** of")
            assert (await people[name].slash(f"niuniu {command}")).text == without_hint
    for message in tables["pending"], *people["Ben"].dms:
        assert message.control("Play again") == "again:10"


async def test_whoever_had_picked_a_multiplier_is_no_newcomer(later):
    club, _, people = later
    query = sql("SELECT discord_id, is_newcomer FROM people")
    is_newcomer = await club.database.read(lambda tx: dict(tx.execute(query).all()))
    have_picked = {
        int(seat["user"])
        for record in LATER["records"]
        for seat in record["seats"]
        if seat["user"] and seat["multiplier"] and "multiplier" not in seat["timed_out"]
    }
    assert have_picked
    assert [id for id in have_picked if is_newcomer[id]] == []
    assert is_newcomer[people["Ann"].id], "all-vs-all has no multipliers"


async def test_the_buttons_of_its_finished_tables_answer_as_they_did(later):
    _, _, people = later
    for custom_id, old in LATER["answers"].items():
        answer = await press_old(people["Ben"], custom_id)
        # The wording may change, but no card, sum or hash.
        assert set(re.findall(r"`.+?`|\d[\d,]{2,}", old["text"])) <= set(
            re.findall(r"`.+?`|\d[\d,]{2,}", answer.text)
        ), custom_id
        assert set(old["buttons"].values()) <= {each.get("custom_id") for each in answer.buttons}


async def test_its_finished_tables_lead_to_new_ones_whose_numbers_carry_on(later):
    _, _, people = later
    ben = people["Ben"]
    for custom_id, join in [
        ("again:2", "join:12"),
        ("match-after:2", "match-join:5"),
        ("again:1", "join:13"),
        ("rematch:1", "match-join:6"),
    ]:
        await press_old(ben, custom_id)
        table = ben.club.tables[-1]
        assert table.control("Join").split(":")[:2] == join.split(":")
        await ben.press(table, "Leave")


def as_dealt(record):
    """All but the round's number and what the AI players chose, and whatever follows from that."""
    facts = "mode", "base", "rules", "banker_rule", "stakes", "match", "commitment", "seed", "cut"
    cards, users = ([seat[fact] for seat in record["seats"]] for fact in ("cards", "user"))
    # In that release a newcomer to a lobby filled a gap. Now the others move up.
    users = set(users) if record["id"] == 8 else users
    return {fact: record[fact] for fact in facts} | {"cards": cards, "users": users}


async def test_its_open_tables_play_on_by_the_old_buttons(later):
    club, tables, people = later

    async def press(name, table, label):
        custom_id = LATER["tables"][table]["buttons"][label]
        return await people[name].press_stale(tables[table], custom_id)

    assert "already" in (await press("Ann", "lobby", "Cut")).text
    assert "round 9" in (await press("Eve", "lobby", "Join")).text.lower()
    assert "Round 8" in tables["lobby"].text
    await press("Dee", "lobby", "Join")
    assert "Play again" in tables["lobby"].labels

    assert "a choice is final" in (await press("Eve", "dealt", "×1")).text
    assert "**Bid for banker** `" in (await press("Fay", "dealt", "My cards")).text
    await people["Fay"].press_stale(people["Fay"].dms[0], LATER["dms"]["Fay"]["buttons"]["×2"])

    await press("Ben", "match_lobby", "Join")
    await press("Gus", "match_lobby", "Deal")

    assert (await press("Jon", "blind", "Show")).is_private
    await press("Hal", "blind", "Show")
    await press("Ivy", "blind", "Show")
    await press("Lea", "between", "Next")
    assert "Round 2 of 2" in tables["between"].text
    await club.wait(40)

    records = {each["commitment"]: each for each in await club.rounds()}
    assert len(records) == len(LATER["records"]) + len(LATER["played_on"])
    for old in LATER["played_on"]:
        new = records[old["commitment"]]
        assert as_dealt(new) == as_dealt(old)
        assert prove(new).faults == []
        if old["id"] == 9:
            bids = [seat["bid"] for seat in new["seats"]]
            assert (new["id"], bids) == (9, [4, 2, *(seat["bid"] for seat in old["seats"][2:])])
        else:
            assert (new["banker"], new["net"]) == (old["banker"], old["net"])
    for name in "match_lobby", "blind", "between":
        assert "Rematch" in tables[name].labels
    assert "Play again" in tables["dealt"].labels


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
        assert all(f", {signed(net)}." in reveal.alt_text for net in record["net"])
        assert "checks out" in (await ann.slash("niuniu verify", round=record["id"])).text
    assert (await reopen(ann, 1)).told == table.told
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
    assert "Bull 1 or better **46%**" in ann.dms[0].text
