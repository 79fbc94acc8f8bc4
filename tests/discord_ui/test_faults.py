"""Discord fails, and the round is settled and shown all the same."""

import asyncio
from functools import partial

import discord
import pytest

from bot.discord_ui import request
from bot.discord_ui.delivery.message_transitions import MOST_REPOSTS
from bot.discord_ui.delivery.rate_limiter import RateLimiter
from bot.host.check.posts import PRESS_ME
from bot.store.engine.database import Overloaded
from tests.discord_ui.matches.evening import Evening
from tests.driver import AFTER_THE_REVEAL


def requests(club, method, ending):
    return [r for r in club.env.http_requests if r.method == method and r.path.endswith(ending)]


async def test_a_dm_is_retried_with_backoff_until_it_arrives(club):
    ann = club.player("Ann")
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=4)
    await club.deal(ann)
    await club.wait(15)
    [dm] = ann.dms
    assert "Bid for banker" in dm.text
    assert len({request.json["nonce"] for request in requests(club, "POST", "/messages")}) == 1


async def test_deadlines_and_payouts_never_wait_for_discord(club):
    ann = club.player("Ann")
    table = await club.deal(ann)
    club.env.inject_error("PATCH", "*", status=500, times=None)
    await club.wait(47)
    [round] = await club.rounds()
    assert ann.balance == 100_000 + round["net"][0]
    assert "My cards" in table.labels

    club.env.backend.faults.clear()
    await club.wait(130)
    assert table.labels == AFTER_THE_REVEAL
    assert "Play again" in ann.dms[0].labels


async def test_closed_dms_are_asked_once_per_round(club):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50007, times=None)
    ann = club.player("Ann")
    await club.play(ann)
    assert len(requests(club, "POST", f"/{ann.member.user.dm_channel.id}/messages")) == 1
    assert club.query("SELECT * FROM messages") == []


async def test_once_dms_are_opened_too_fast_cards_go_in_the_channel_for_a_while(club):
    ann, ben = club.players(2)
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=40003)
    for player in (ann, ben):
        await club.deal(player)
        assert "Bid for banker" in player.private_messages[-1].text
    await club.wait(590)
    assert len(requests(club, "POST", "/users/@me/channels")) == 1
    await club.wait(20)
    await club.deal(ann)
    assert "Bid for banker" in ann.dms[0].text


async def test_no_table_opens_in_a_private_thread_until_the_bot_is_added(club, ann):
    thread = await club.thread(discord.ChannelType.private_thread)
    club.env.backend.add_thread_member(thread.id, ann.id)
    club.env.inject_error("GET", f"/channels/{thread.id}", status=403, code=50001)
    assert "Mention me here" in (await ann.match(channel=thread)).text
    assert "Deal" in (await ann.match(channel=thread)).labels


async def test_a_table_catches_up_when_its_thread_is_reopened(club, ann):
    thread = await club.thread()
    table = await ann.match(channel=thread)
    await ann.press(table, "Deal")
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    club.env.inject_error("PATCH", "*", status=400, code=50083, times=None)
    await club.wait(120)
    assert "No bid" in table.labels
    club.env.backend.faults.clear()
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": False})
    await club.wait(1)
    assert "No bid" not in table.labels


@pytest.mark.parametrize("is_purge", [False, True])
async def test_a_deleted_paused_match_comes_back_and_no_link_is_dead(club, ann, is_purge):
    evening = await Evening.dealt(club, ann)
    await evening.choose(ann)
    await evening.press(ann, "Pause")
    for posts_left in [1] * MOST_REPOSTS + [0]:
        await club.wait(15)
        if is_purge:
            club.env.backend.bulk_delete_messages(club.channel.id, [evening.table.id])
        else:
            club.env.backend.delete_message(club.channel.id, evening.table.id)
        await club.wait(15)
        assert len(evening.posts) == posts_left
        channel_url = f"https://discord.com/channels/{club.server.id}/{club.channel.id}"
        url = evening.table.url if posts_left else channel_url
        assert (await ann.match()).links == {"Back to the table": url}
        assert ann.dms[0].links == {}
        assert f"<#{club.channel.id}>" in ann.dms[0].text


async def test_my_cards_is_acknowledged_before_its_picture_and_completed_by_an_edit(club, ann):
    table = await club.deal(ann)
    before = len(club.env.http_requests)
    assert (await ann.press(table, "My cards")).pictures
    answer, edit = club.env.http_requests[before:]
    assert answer.json["type"] == discord.InteractionResponseType.deferred_channel_message.value
    assert (edit.method, edit.path.rpartition("/")[2]) == ("PATCH", "@original")


@pytest.mark.parametrize("command", ["niuniu start", "balance", "niuniu rules"])
async def test_a_slow_command_is_completed_by_an_edit(club, ann, command, monkeypatch):
    write, read = club.database.write, club.database.read

    async def slowly(do, *arguments, **options):
        await asyncio.sleep(0.2)
        return await do(*arguments, **options)

    monkeypatch.setattr("bot.discord_ui.request.DEFER_AFTER_SECONDS", 0.1)
    with monkeypatch.context() as patch:
        patch.setattr(club.database, "write", partial(slowly, write))
        patch.setattr(club.database, "read", partial(slowly, read))
        assert (await ann.slash(command)).text
    assert requests(club, "PATCH", "@original")
    assert not [r for r in requests(club, "POST", "") if r.path.startswith("/webhooks/")]


async def test_under_load_a_message_that_has_no_nonce_is_recorded_at_once(club, ann, monkeypatch):
    monkeypatch.setattr(RateLimiter, "is_loaded", True)
    monkeypatch.setattr("bot.discord_ui.delivery.delivery_log._GATHER_SECONDS", 60)
    table = await ann.start()
    assert club.query("SELECT message_id FROM messages") == [(table.id,)]


async def test_the_button_of_a_check_is_left_for_the_check_to_answer(club, ann):
    table = await ann.start()
    table.buttons[0]["custom_id"] = PRESS_ME.custom_id
    assert not (await ann.member.click(table.handle, custom_id=PRESS_ME.custom_id)).acknowledged


async def test_a_deleted_table_is_posted_anew(club):
    ann = club.player("Ann")
    table = await club.deal(ann)
    club.env.backend.delete_message(club.channel.id, table.id)
    await ann.press(ann.dms[0], "No bid")
    [again] = club.tables
    await ann.press(again, "×1")
    assert again.labels == AFTER_THE_REVEAL
    assert "Play again" in ann.dms[0].labels


async def test_a_table_whose_opening_answer_failed_is_posted_all_the_same(club):
    ann = club.player("Ann")
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await ann.member.slash(club.channel, "niuniu start")
    [table] = club.tables
    assert await ann.press(table, "Deal") is None
    assert "My cards" in table.labels


async def test_a_dead_token_gives_way_to_an_ordinary_edit(club):
    table = await club.deal(club.player("Ann"))
    club.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    await club.wait(50)
    assert table.labels == AFTER_THE_REVEAL


@pytest.mark.parametrize(
    ("status", "code"),
    [(404, 10003), (400, 50083), (403, 50013), (403, 50001)],
    ids=["deleted channel", "archived thread", "lost permission", "kicked bot"],
)
async def test_a_table_that_cannot_be_shown_settles_and_frees_its_seats(club, status, code):
    ann = club.player("Ann")
    await club.deal(ann)
    for path in ("/webhooks/*", f"/channels/{club.channel.id}/*"):
        club.env.inject_error("*", path, status=status, code=code, times=None)
    before = len(club.env.http_requests)
    await club.wait(1000)

    assert len(await club.rounds()) == 1
    assert "Play again" in ann.dms[0].labels
    paths = [request.path for request in club.env.http_requests[before:]]
    doomed = [path for path in paths if str(ann.dms[0].channel_id) not in path]
    assert len(doomed) < 8, "it gives up on what can't succeed"
    assert club.query("SELECT * FROM messages") == []
    assert "Join" in (await ann.start(channel=club.server.create_text_channel("new"))).labels


async def test_a_member_who_left_mid_round_is_settled(club):
    ann, ben = club.players(2)
    table = await club.deal(ann, ben)
    club.server.remove_member(ben.member)
    await club.wait(50)
    assert ben.balance == 100_000 + (await club.rounds())[0]["net"][1]
    assert "Ben ×1: " in table.alt_text


async def test_an_error_in_one_table_is_logged_with_its_round_and_spares_the_rest(club, errors):
    ann, ben = club.players(2)
    broken, sound = await club.deal(ann), await club.deal(ben)
    club.query("UPDATE rounds SET mode = 'broken' WHERE id = 1")
    assert "went wrong" in (await ann.press(broken, "No bid")).text
    await club.wait(50)
    assert sound.labels == AFTER_THE_REVEAL
    assert len(errors) > 1
    assert {record.getMessage().partition(" failed")[0] for record in errors} == {
        "Table round:1",
        "A click on bid:1",
    }

    errors.clear()
    club.query("UPDATE rounds SET mode = 'banker' WHERE id = 1")
    await club.wait(90)
    assert broken.labels == AFTER_THE_REVEAL


async def test_the_hand_and_the_reveal_come_with_pictures_and_alt_text(club):
    ann = club.player("Ann")
    table = await club.deal(ann)
    [hand] = ann.dms[0].pictures
    assert "face down" in hand["description"]
    await ann.press(ann.dms[0], "No bid")
    [kept] = ann.dms[0].pictures
    assert kept["media"]["url"] == hand["media"]["url"], "it is not uploaded again"
    assert kept["description"] == hand["description"]
    await club.wait(25)
    [reveal], [image] = table.pictures, table.files.values()
    assert reveal["description"].startswith("Ann ×1: ")
    assert image.startswith(b"\xff\xd8")


async def test_where_the_bot_may_not_attach_files_the_text_stands_alone(club):
    ann = club.player("Ann")
    table = await club.play(ann, channel=club.channel_denying("attach_files"))
    assert table.labels == AFTER_THE_REVEAL
    assert (table.pictures, table.files) == ([], {})
    assert (ann.dms[0].pictures, ann.dms[0].files) == ([], {})


async def test_a_refused_upload_leaves_the_text(club):
    ann = club.player("Ann")
    table = await ann.start(mode="all_vs_all")
    club.env.inject_error("PATCH", "/webhooks/*", status=403, code=50013)
    await ann.press(table, "Deal")
    assert (table.labels, table.pictures) == (AFTER_THE_REVEAL, [])


async def test_when_drawing_fails_the_text_stands_alone(club, errors, monkeypatch):
    monkeypatch.setattr("bot.pictures.draw.draw", lambda subject: 1 / 0)
    table = await club.play(club.player("Ann"))
    assert (table.labels, table.pictures) == (AFTER_THE_REVEAL, [])
    assert errors
    errors.clear()


async def test_a_stored_dm_channel_that_is_no_longer_ours_is_opened_afresh(club):
    ann = club.player("Ann")
    await club.play(ann)
    club.query("UPDATE people SET dm_channel_id = 12345")
    await club.deal(ann)
    assert "Bid for banker" in ann.dms[-1].text
    assert club.query("SELECT dm_channel_id FROM people") == [(ann.dms[-1].channel_id,)]


async def test_a_row_that_cannot_be_read_is_no_outage_for_the_other_tables(club, errors):
    ann, ben, cai = club.players(3)
    tables = [await club.deal(player) for player in (ann, ben, cai)]
    club.query("UPDATE wallets SET name = CAST(x'ff' AS TEXT) WHERE name = 'Ben'")
    await club.wait(50)
    assert [table.labels == AFTER_THE_REVEAL for table in tables] == [True, False, True]
    assert {record.getMessage()[:13] for record in errors} == {"Table round:2"}
    errors.clear()
    club.query("UPDATE wallets SET name = 'Ben' WHERE person_id = 2")


async def test_a_message_that_is_deleted_again_and_again_is_given_up(club):
    await club.deal(club.player("Ann"))
    for path in ("/webhooks/*", f"/channels/{club.channel.id}/*"):
        club.env.inject_error("PATCH", path, status=404, code=10008, times=None)
    await club.restart()
    await club.wait(50)
    assert 1 < len(club.tables) <= 1 + MOST_REPOSTS


async def test_a_reveal_stays_owed_while_discord_rejects_the_bots_token(club):
    table = await club.deal(club.player("Ann"))
    club.env.inject_error("*", "*", status=401, times=None)
    await club.wait(50)
    club.env.backend.faults.clear()
    await club.restart()
    assert table.labels == AFTER_THE_REVEAL


async def test_pictures_give_way_when_the_line_is_full_of_them(club, monkeypatch):
    monkeypatch.setattr("bot.discord_ui.delivery.uplink.MOST_UPLOADS", 1)
    ann = club.player("Ann")
    assert (await club.deal(ann, mode="all_vs_all")).pictures
    assert (await club.deal(ann, mode="all_vs_all")).pictures, "a finished upload makes room"
    monkeypatch.setattr("bot.discord_ui.delivery.uplink.MOST_UPLOADS", 0)
    table = await club.deal(ann, mode="all_vs_all")
    assert (table.labels, table.pictures) == (AFTER_THE_REVEAL, [])


async def test_an_event_that_discord_delivers_twice_deals_one_round(club):
    ann = club.player("Ann")
    table = await club.deal(ann, mode="all_vs_all")
    events = []
    club.env.backend.subscribers.append(lambda event, payload: events.append((event, payload)))
    await ann.press(table, "Play again")
    await club.wait(2)
    club.env.backend.emit(*next(each for each in events if each[0] == "INTERACTION_CREATE"))
    await club.env.settle()
    assert len(await club.rounds()) == 2


async def test_whoever_is_refused_by_a_busy_writer_gets_the_full_time_back(club, monkeypatch):
    async def overloaded(*_, **__):
        raise Overloaded("too many writes are waiting")

    ann = club.player("Ann")
    table = await club.deal(ann)
    await club.wait(20)
    with monkeypatch.context() as patch:
        patch.setattr(club.database, "write", overloaded)
        assert "wasn't confirmed" in (await ann.press(table, "×2")).text
    await club.wait(25)
    assert "couldn't save choices" in table.text
    assert await ann.press(table, "×2") is None
    await club.wait(25)
    assert (await club.rounds())[0]["seats"][0]["bid"] == 2


async def test_a_click_past_the_limit_is_dropped_and_its_phase_starts_again(club, monkeypatch):
    ann = club.player("Ann")
    table = await club.deal(ann)
    await club.wait(20)
    monkeypatch.setattr(request, "MOST_IN_FLIGHT", 0)
    dropped = await ann.member.click(table.handle, custom_id=table.control("×4"))
    assert not dropped.acknowledged
    # One place is enough only if every earlier click has given its own back.
    monkeypatch.setattr(request, "MOST_IN_FLIGHT", 1)
    await club.wait(25)
    assert "couldn't save choices" in table.text
    assert await ann.press(table, "×2") is None
    await club.wait(25)
    assert (await club.rounds())[0]["seats"][0]["bid"] == 2
