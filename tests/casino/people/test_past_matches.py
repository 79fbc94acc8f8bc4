"""History, stats, proofs and the export, once there are matches."""

from collections import Counter

from bot.discord_ui import uploads
from bot.locales.vocabulary import signed
from tests.life import (
    also_in,
    delete_data,
    end_season,
    is_refusal,
    nothing_changes,
    quick_match,
    quick_round,
    sheet,
)


async def totals(club, match=1):
    """By position, which nobody changes in these matches."""
    found = Counter()
    for round in await club.rounds():
        if round["match"] == match:
            found.update(dict(enumerate(round["net"])))
    return found


def rank(totals, position):
    return 1 + sum(other > totals[position] for other in totals.values())


async def test_a_match_is_one_entry_that_opens_into_its_rounds_and_score_card(club, ann, ben):
    await quick_round(ann)
    await quick_match(ann, ben, rounds=6, stakes="points")
    card = club.tables[-1]
    await quick_round(ann)
    scores = await totals(club)
    entry = f"**Match 1** · rank {rank(scores, 0)} of 5 · **{signed(scores[0])}**\n-# 6 rounds"
    with nothing_changes(club):
        history = await ben.slash("niuniu history", member=ann)
        assert history.labels == ["Round 8", "Match 1", "Round 1"]
        assert entry in history.text
        assert "base 100 points · <t:" in history.text

        rounds = await ben.press(history, "Match 1")
        assert rounds.is_private
        assert f"Past rounds of Ann\n{entry}" in rounds.text
        assert rounds.labels == [
            *(f"Round {n} of 6" for n in range(6, 1, -1)),
            "Next",
            "Score card",
        ]
        await ben.press(rounds, "Next")
        assert rounds.labels == ["Round 1 of 6", "Previous", "Score card"]
        net = signed((await club.rounds())[1]["net"][0])
        assert f"**{net}**\n-# Round 1 of 6 · #2" in rounds.text
        reveal = await ben.press(rounds, "Round 1 of 6")
        assert "Round 1 of match 1" in await ben.details(reveal)
        again = await ben.press(rounds, "Score card")
        assert (again.is_private, again.told, len(again.pictures)) == (True, card.told, 1)


async def test_history_pages_by_entries_and_lists_a_match_under_way(club, ann, ben):
    await quick_match(ann)
    for _ in range(4):
        await quick_round(ann)
    table = await quick_match(ann, rounds=5, played=2)
    await ben.press(table, "Join")
    history = await ann.slash("niuniu history")
    assert history.labels == ["Match 2", *(f"Round {n}" for n in (6, 5, 4, 3)), "Next"]
    assert "under way" in history.text
    assert (await ann.press(history, "Match 2")).labels == ["Round 2 of 5", "Round 1 of 5"]
    assert is_refusal(await ann.press_stale(history, f"score-card:{ann.id}:2"), "no match")
    await ann.press(history, "Next")
    assert history.labels == ["Match 1", "Previous"]
    assert "No rounds" in (await ben.slash("niuniu history")).text


async def test_another_server_s_match_stays_there(other_club, ann):
    await quick_match(ann)
    abroad = also_in(other_club, ann)
    history = await abroad.slash("niuniu history")
    assert history.labels == []
    assert "Matches" not in (await abroad.slash("niuniu stats")).text
    for control in f"score-card:{ann.id}:1", f"past-match:{ann.id}:{ann.id}:1":
        assert is_refusal(await abroad.press_stale(history, control), "no match")


async def test_stats_count_the_matches_that_were_contests_with_no_wallet(club, ann, ben):
    await quick_match(ann, ben, ai=False)
    scores = await totals(club)
    winner, loser = (ann, ben) if scores[0] > 0 else (ben, ann)
    assert (scores[0] != 0, winner.balance) == (True, None)
    assert (await loser.slash("niuniu stats")).text.splitlines()[1:] == [
        "Matches won: **0** of **1**",
        "No rounds for coins in this server yet.",
    ]
    question = await winner.press(await quick_match(winner, loser, played=1), "End")
    await winner.press(question, "End")
    await quick_match(winner, ai=True)
    text = (await winner.slash("niuniu stats")).text
    assert "Matches won: **1** of **1**\n-# A match counts once" in text


async def test_points_are_in_no_statistic_board_or_standing_of_coins(club, boss, ann, ben):
    async def about_coins():
        stats, board = await ann.slash("niuniu stats"), await ann.slash("balance")
        richest = board.text
        await ann.press(board, "This week")
        figures = [line for line in stats.text.splitlines() if not line.startswith("Matches won")]
        return figures, stats.pictures[0]["description"], richest, board.text

    await quick_match(ann, stakes="coins", ai=True)
    await quick_match(ann, ben, stakes="coins")
    await end_season(boss)
    await club.wait(2)
    await quick_round(ann)
    before = await about_coins()
    assert "Rounds: **5**" in before[0][1]
    await quick_match(ann, ben, stakes="points")
    assert await about_coins() == before
    await end_season(boss)
    assert club.query("SELECT person_id FROM standings WHERE season = 2") == [(1,)]


async def test_verify_follows_a_round_of_ten_back_to_the_lobby(club):
    players = [club.player(f"{letter}{'*_' * 15}") for letter in "ABCDEFGHIJ"]
    await quick_match(*players, rounds=3, played=2, stakes="points")
    first, second = await club.rounds()
    proof = await players[0].slash("niuniu verify", round=2)
    assert "✅ The seed leads back" in proof.text
    assert f"Lobby's commitment `{first['commitment']}`" in proof.text
    assert all(part in proof.text for part in ("checks out", "`10` ", second["seed"]))
    assert len(proof.markup) < 4_000
    for column, altered in ("commitment", second["commitment"]), ("cut", 5):
        ((kept,),) = club.query(f"SELECT {column} FROM tables")
        club.query(f"UPDATE tables SET {column} = ?", altered)
        text = (await players[0].slash("niuniu verify", round=2)).text
        club.query(f"UPDATE tables SET {column} = ?", kept)
        assert ("does not check out" in text, text.count("❌")) == (True, 1)
        assert "❌ The seed leads back" in text


async def test_the_export_adds_the_results_of_finished_matches(club, boss, ben, monkeypatch):
    formula = club.player("=1+1")
    await quick_match(formula, ben, stakes="points")
    await quick_match(formula, stakes="coins")
    await delete_data(ben)
    await quick_match(formula, played=1)
    export = await boss.slash("niuniu-admin export")
    assert "Matches: 2, newest first." in export.text
    assert list(export.files) == ["balances.csv", "journal.csv", "matches.csv"]
    assert export.files["matches.csv"].startswith(b"\xef\xbb\xbf")
    rows, scores = sheet(export.files["matches.csv"]), await totals(club)
    terms = [(row["match"], row["stakes"], row["rounds"]) for row in rows]
    assert terms == [("2", "coins", "2")] * 5 + [("1", "points", "2")] * 5
    whose = [(f"'{formula.id}", "'=1+1"), ("deleted", ""), *[("ai", "")] * 3]
    assert sorted((r["user"], r["name"], int(r["rank"]), int(r["total"])) for r in rows[5:]) == (
        sorted((*who, rank(scores, n), scores[n]) for n, who in enumerate(whose))
    )

    monkeypatch.setattr(uploads, "LARGEST_UPLOAD_BYTES", 1_000)
    export = await boss.slash("niuniu-admin export")
    assert "Matches: the newest 1, as no more fit." in export.text
    assert sheet(export.files["matches.csv"]) == rows[:5]
    assert sheet(export.files["journal.csv"])
    assert sum(map(len, export.files.values())) <= 1_000
