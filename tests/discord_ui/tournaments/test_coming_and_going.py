import pytest

from bot.tournament import transitions
from tests.casino.people.test_me import take_break
from tests.discord_ui.tournaments.night import Night, close_dms
from tests.life import configure, delete_data


async def test_a_newcomer_may_join_until_the_last_heat_and_a_match_offers_it(club):
    *people, eve, fay = club.players(6)
    night = await Night.dealt(club, people)
    await eve.match()
    offer = eve.private_messages[-1]
    assert "You play from heat 2" in (await eve.press(offer, "Join")).text
    await night.play(until=("playing", 2), people=[*people, eve])
    assert eve.id in night.places(2)
    assert "last heat has been dealt" in (await night.press(fay, "Join")).text


async def test_whoever_misses_a_round_or_leaves_earns_nothing_and_is_out_until_they_join(club):
    ann, ben, *others = people = club.players(5)
    night = await Night.dealt(club, people, heats=3)
    await night.confirm("Leave", by=ben)
    await night.play(until=("playing", 2), people=others)
    assert [seat["user"] for seat in (await club.rounds())[1]["seats"]].count(None) == 2
    assert (night.places(1)[ann.id], night.places(1)[ben.id]) == (None, None)
    assert night.places(2).keys() == {each.id for each in others}
    assert "You missed a round" in night.own(ann).text
    await ann.press(night.own(ann), "Join")
    await night.play(until=("playing", 3), people=others)
    assert night.places(3).keys() == {each.id for each in (ann, *others)}


@pytest.mark.parametrize("comes_back", [True, False])
async def test_the_final_waits_thirty_seconds_for_one_of_the_top_five(club, comes_back):
    ann, *others = people = club.players(4)
    night = await Night.dealt(club, people)
    await night.play(until=("break", 1))
    await night.press(ann, "Leave")
    await night.play(until=("final_call",), people=others)
    await club.wait(25)
    [mention] = night.mentions
    assert (night.stage[0], mention.notification[-22:]) == ("final_call", f"<@{ann.id}>")
    if comes_back:
        await ann.press(mention, "Join")
    await club.wait(8)
    assert (ann.id in night.places(3), night.mentions) == (comes_back, [])


async def test_a_finalist_plays_on_by_timeouts_and_one_who_leaves_is_last(club):
    ann, ben, *others = people = club.players(4)
    night = await Night.dealt(club, people)
    await night.play(until=("playing", 3))
    await club.wait(6)
    await night.confirm("Leave", by=ben)
    await night.play(people=others)
    assert str(ann.id) in [seat["user"] for seat in (await club.rounds())[-1]["seats"]]
    assert night.ranking[-1] == "Ben"


async def test_with_one_finalist_the_standings_decide(club):
    people = club.players(4)
    night = await Night.dealt(club, people)
    await night.play(until=("break", 2))
    for player in people[1:]:
        await night.press(player, "Leave")
    await club.wait(40)
    assert "the standings decide" in night.card.text
    assert (len(night.ranking), night.places(3)) == (4, {})


async def test_whoever_sits_at_another_table_skips_the_heat_and_is_told(club):
    ann, *_ = people = club.players(4)
    night = await Night.open(club, people)
    await ann.match(channel=club.server.create_text_channel("other"))
    await night.press(night.organiser, "Start")
    await club.wait(4)
    assert ann.id not in night.places(1)
    [mention] = night.mentions
    assert mention.notification.endswith(f"you skip this heat.\n<@{ann.id}>")


async def test_a_break_the_barred_role_and_a_deletion_all_keep_somebody_out(club, boss):
    role = club.server.create_role("Resting")
    ann, ben, *others = club.players(4)
    cai = club.player("Barred", roles=[role])
    night = await Night.open(club, [ann, ben, cai, *others])
    await night.press(night.organiser, "Start")
    await take_break(ann, "A week")
    await delete_data(ben)
    await configure(boss, barred_role=role)
    await club.wait(4)
    assert night.places(1).keys() == {each.id for each in others}
    assert "break" in (await night.press(ann, "Join")).text
    assert "role" in (await night.press(cai, "Join")).text


async def test_one_more_than_the_limit_is_told_so(club, monkeypatch):
    assert transitions.MOST_PEOPLE == 200
    monkeypatch.setattr(transitions, "MOST_PEOPLE", 4)
    *people, eve = club.players(5)
    night = await Night.open(club, people)
    assert "has 4 people, which is its limit" in (await night.press(eve, "Join")).text
    await night.press(people[0], "Leave")
    assert "You're in" in (await night.press(eve, "Join")).text


async def test_after_a_long_outage_in_mid_heat_all_are_called_and_nobody_has_missed_a_round(club):
    ann, *others = people = club.players(6)
    night = await Night.dealt(club, people, heats=3)
    await club.restart(down_seconds=900)
    await club.wait(100)
    [call] = night.mentions
    assert (call.text.count("<@"), await club.rounds()) == (6, [])
    await night.play(until=("playing", 2), people=others)
    assert [id for id, place in night.places(1).items() if not place] == [ann.id]
    assert "You missed" not in night.own(ann).text
    assert [each.id for each in night.mentions] == [call.id]
    assert "You play from heat 3" in (await ann.press(call, "My cards")).text
    await club.wait(2)
    assert night.mentions == []


async def test_after_a_long_outage_between_heats_the_first_back_waits_for_the_others(club):
    night = await Night.dealt(club, club.players(4))
    await night.play(until=("break", 1))
    await club.restart(down_seconds=400)
    for player in night.people:
        assert night.places(2) == {}
        await player.press(night.mentions[0], "Join")
        await club.wait(10)
    assert len(night.places(2)) == 4


async def test_a_private_message_reaches_nobody_who_has_looked_away(club):
    ann, *_ = people = club.players(4)
    close_dms(ann)
    night = await Night.open(club, people, time="00:04")
    await club.wait(4 * 60 + 20)
    assert club.query("SELECT * FROM rounds") == []
    await ann.press(*night.mentions, "My cards")
    await club.wait(3)
    assert "Bid for banker" in night.own(ann).text


async def test_the_last_round_costs_whoever_misses_it_their_place_unless_no_cards_came(club):
    ann, ben, *others = people = club.players(4)
    night = await Night.dealt(club, people)
    await night.play(until=lambda: "Next" in night.own(ann).labels)
    close_dms(ann)
    for path in f"/channels/{ann.dms[0].channel_id}/messages/*", "/webhooks/*":
        club.env.inject_error("*", path, status=403, code=50007, times=None)
    await night.play(until=("break", 1), people=others)
    seats = (await club.rounds())[1]["seats"]
    assert "bid" in next(seat for seat in seats if seat["user"] == str(ann.id))["timed_out"]
    assert night.places(1)[ann.id]
    assert night.places(1)[ben.id] is None
