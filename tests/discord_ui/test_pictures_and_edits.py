"""What goes over the uplink: words first, each picture once, and no edit that nobody notices."""

import json
from io import BytesIO

from PIL import Image

from bot.discord_ui.delivery import message_sync
from bot.discord_ui.delivery.live_message import Urgency
from tests.driver import BUTTON, GALLERY, TEXT, parts


def versions_of(club, message):
    """A list that gains the message's components and files at each edit."""
    versions = []

    def keep(event, payload):
        if event == "MESSAGE_UPDATE" and payload["id"] == str(message.id):
            versions.append((json.loads(json.dumps(payload["components"])), message.files))

    club.env.backend.subscribers.append(keep)
    return versions


def size_of(image):
    return Image.open(BytesIO(image)).size


async def test_a_reveals_words_come_first_and_its_picture_takes_their_place_with_the_buttons(club):
    ann = club.player("Ann")
    table = await ann.start(mode="all_vs_all")
    versions = versions_of(club, table)
    await ann.press(table, "Deal")

    (words, first_files), (whole, last_files) = versions
    [picture] = last_files.values()
    assert first_files == {}
    assert size_of(picture)[0] >= 600
    assert list(parts(words, TEXT))
    for kind in (GALLERY, BUTTON):
        assert not list(parts(words, kind))
        assert list(parts(whole, kind))


async def test_results_by_dm_show_the_tables_picture_and_upload_none(club):
    players = club.players(3)
    table = await club.play(*players)
    [picture] = table.pictures
    for player in players:
        [dm] = player.dms
        assert [each["media"]["url"] for each in dm.pictures] == [picture["media"]["url"]]
        assert dm.files == {}


async def test_results_show_the_picture_of_the_table_that_replaced_a_deleted_one(club):
    ann = club.player("Ann")
    table = await club.deal(ann)
    await ann.press(ann.dms[0], "No bid")
    club.env.backend.delete_message(club.channel.id, table.id)
    await ann.press(ann.dms[0], "×1")
    [again] = club.tables
    assert ann.dms[0].pictures[0]["media"]["url"] == again.pictures[0]["media"]["url"]


async def test_anothers_choice_edits_no_hand_and_quick_ones_share_an_edit_of_the_table(
    club, monkeypatch
):
    players = club.players(5)
    table = await club.deal(*players)
    monkeypatch.setitem(message_sync.DELAY_SECONDS, Urgency.PROGRESS, 20)
    of_the_table, of_a_hand = versions_of(club, table), versions_of(club, players[4].dms[0])
    for player in players[:3]:
        await player.press(player.dms[0], "×2")
    await club.wait(21)
    assert (len(of_the_table), len(of_a_hand)) == (1, 0)
    assert table.text.count("⏳") == 2


async def test_a_click_is_answered_with_its_messages_next_version_in_one_request(club):
    ann, ben = club.players(2)
    table = await ann.start()
    before = len(club.env.http_requests)
    await ben.press(table, "Join")
    [answer] = club.env.http_requests[before:]
    assert answer.path.endswith("/callback")
    assert "Ben" in table.text


async def test_results_give_up_the_picture_of_a_reveal_that_is_deleted(club):
    ann = club.player("Ann")
    table = await club.play(ann)
    assert ann.dms[0].pictures
    club.env.backend.delete_message(club.channel.id, table.id)
    await club.wait(1)
    assert (ann.dms[0].pictures, club.tables) == ([], [])
    assert "Play again" in ann.dms[0].labels


async def test_a_stale_tap_on_a_delivered_reveal_never_blanks_its_picture(club):
    ann = club.player("Ann")
    table = await club.play(ann)
    await club.restart()
    versions = versions_of(club, table)
    await ann.press_stale(table, "bid:1:0")
    assert versions
    assert {name for _, files in versions for name in files} == {"niuniu.jpg"}


async def test_results_give_up_the_picture_of_a_reveal_that_is_purged(club, ann):
    table = await club.play(ann)
    club.env.backend.bulk_delete_messages(club.channel.id, [table.id])
    await club.wait(1)
    assert (ann.dms[0].pictures, club.tables) == ([], [])
