"""`/niuniu-admin pause`."""

from tests.life import configure, is_refusal, nothing_changes, quick_match, quick_round


async def test_no_way_opens_a_table_until_it_is_undone_and_both_are_logged(club):
    boss, ann = club.admin(), club.player("Ann")
    round, match = await quick_round(ann), await quick_match(ann)
    assert "Still open" not in (await boss.slash("niuniu-admin pause")).text
    await club.restart()
    with nothing_changes(club):
        for refusal in (
            await ann.start(base=10_000),
            await ann.match(),
            await ann.press(round, "Play again"),
            await ann.press(round, "Match"),
            await ann.press(match, "Rematch"),
        ):
            assert is_refusal(refusal, "An admin has paused play")
    settings = (await configure(boss)).text
    assert "Play paused: **yes**" in settings
    assert "pause undo:True" in settings

    await boss.slash("niuniu-admin pause", undo=True)
    assert "Deal" in (await ann.start()).labels
    log = (await boss.slash("niuniu-admin log")).text
    assert log.index("**Play paused**: yes → no") < log.index("**Play paused**: no → yes")


async def test_open_lobbies_can_be_joined_and_a_match_plays_to_its_last_round(club):
    boss, (ann, ben, cai) = club.admin(), club.players(3)
    lobby = await ann.start(mode="all_vs_all")
    match = await cai.match(mode="all_vs_all", rounds=2)
    assert "Still open: 2" in (await boss.slash("niuniu-admin pause")).text
    await ben.start(mode="all_vs_all")
    await ann.press(lobby, "Deal")
    await cai.press(match, "Deal")
    await club.wait(20)
    assert "Ben" in lobby.alt_text
    assert "Rematch" in club.tables[-1].labels
    assert len(await club.rounds()) == 3
