"""One message in the channel, and one for each person, however long the evening."""

import pytest

from bot.discord_ui.delivery.followed_table import SECONDS_BETWEEN_MOVES
from bot.discord_ui.delivery.message_transitions import MOST_REPOSTS
from bot.discord_ui.delivery.table_messages import MESSAGES_THAT_BURY
from tests.discord_ui.matches.evening import PAUSE_SECONDS, Evening, by_dm, privately


async def in_the_channel(player):
    panel = await player.slash("niuniu me")
    await player.press(panel, "In the channel")
    player.club.env.backend.delete_message(panel.channel_id, panel.id)
    return player


def is_at_the_bottom(evening):
    return [each.id for each in evening.posts] == [evening.club.tables[-1].id]


async def test_the_table_follows_the_chat_down_and_is_still_reposted_if_deleted(club):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann, mode="all_vs_all")
    for _ in range(MOST_REPOSTS + 1):
        await ann.chat(MESSAGES_THAT_BURY)
        await evening.press(ann, "Next")
        assert is_at_the_bottom(evening)
    club.env.backend.delete_message(club.channel.id, evening.table.id)
    await club.wait(PAUSE_SECONDS)
    assert is_at_the_bottom(evening)


async def test_a_buried_lobby_or_pause_moves_by_itself_now_and_then(club):
    ann = club.player("Ann")
    evening = await Evening.open(club, ann, mode="all_vs_all")
    for label in ("Deal", "Resume"):
        await ann.chat(MESSAGES_THAT_BURY)
        assert not is_at_the_bottom(evening)
        await club.wait(SECONDS_BETWEEN_MOVES)
        await ann.chat(1)
        assert is_at_the_bottom(evening)
        await evening.press(ann, label)
        await evening.press(ann, "Pause")


@pytest.mark.parametrize("chooses_on", ["the private message", "the table"])
async def test_cards_and_choices_stay_together_in_the_channel_for_an_hour(club, chooses_on):
    ann = await in_the_channel(club.player("Ann"))
    await club.admin().slash("niuniu-admin settings", pause_seconds=120, bid_seconds=120)
    evening = await Evening.dealt(club, ann, rounds=50, stakes="points")
    for number in range(1, 20):
        hand = privately(ann)
        assert f"Round {number} of 50" in hand.text
        assert ("**Bid for banker** `" in hand.text, "×4" in hand.labels) == (True, True)
        assert hand.id > evening.table.id
        await club.wait(75)
        await evening.choose(ann, on=None if chooses_on == "the table" else privately)
        await ann.chat(MESSAGES_THAT_BURY if number > 14 else 0)
        await club.wait(122)
    assert ann.dms == []


async def test_closed_dms_are_asked_once_and_the_cards_come_in_the_channel(club):
    ann = club.player("Ann")
    path = f"/channels/{ann.member.user.dm_channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50007)
    evening = await Evening.dealt(club, ann, rounds=3)
    await evening.play(ann, rounds=3, on=privately)
    assert (ann.dms, "Rematch" in privately(ann).labels) == ([], True)
    assert club.query("SELECT * FROM messages") == []


async def test_a_dm_stands_still_while_its_reader_plays_in_the_channel(club):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann)
    await evening.press(ann, "My cards")
    await evening.press(ann, "My cards")
    await evening.play(ann, on=privately)
    assert by_dm(ann).labels == ["Play here"]
    await ann.press(by_dm(ann), "Play here")
    assert ann.private_messages == []
    await evening.play(ann, on=by_dm)
    assert "Round 3 of 10" in by_dm(ann).text


async def test_after_a_restart_the_next_tap_brings_the_cards_back(club):
    ann = await in_the_channel(club.player("Ann"))
    evening = await Evening.dealt(club, ann)
    await evening.choose(ann)
    await club.restart()
    await evening.press(ann, "Next")
    assert "Round 2 of 10" in ann.private_messages[-1].text


async def test_each_round_has_its_own_last_call_and_none_stays(club):
    ann = await in_the_channel(club.player("Ann"))
    evening = await Evening.dealt(club, ann, rounds=2)
    table = evening.table
    for _ in range(2):
        await club.wait(20)
        assert "Last call" in evening.table.notification
        await evening.play(ann, on=privately)
    assert [each.id for each in evening.posts] == [table.id]
    assert club.query("SELECT * FROM messages") == []


async def test_with_no_picture_a_large_reveal_has_its_cards_in_words(club):
    players = club.players(6)
    club.channel = club.channel_denying("attach_files")
    evening = await Evening.dealt(club, *players, mode="all_vs_all")
    assert evening.table.pictures == []
    assert sum(map(evening.table.text.count, "♠♥♣♦")) == 6 * 5
