"""Nothing that the bot sends carries a secret before its reader may know it."""

import json
import re
from hashlib import sha256

import pytest

from bot.rules.cards import from_codes
from bot.store.engine.address import file_address
from bot.store.engine.database import Database
from bot.store.upkeep.migrate import migrate
from tests.driver import Club, new_env


def everything_in(message):
    return json.dumps(
        [message.stored.content, message.stored.components, message.pictures], ensure_ascii=False
    )


def cards_in(text):
    return set(re.findall("(?:10|[2-9AJQK])[♠♥♣♦]", text))


@pytest.mark.parametrize("mode", ["banker", "three_face"])
async def test_each_reader_sees_only_their_own_first_cards_until_the_reveal(club, mode):
    players = club.players(3)
    versions = {}
    assert not any(player.dms for player in players)

    def keep(*_):
        """Private messages make no events of their own, so look at everything each time."""
        if not club.query("SELECT 1 FROM rounds WHERE phase = 'settled'"):
            for player in players:
                for message in (*club.messages(viewer=player.member), *player.dms):
                    versions.setdefault(message.id, set()).add(everything_in(message))

    club.env.backend.subscribers.append(keep)
    table = await club.deal(*players, mode=mode)
    more = everything_in(await players[0].press(table, "More"))
    hands = [await player.press(table, "My cards") for player in players]
    for player in players:
        await player.press(player.dms[0], "×1")
    keep()
    await club.wait(25)

    [round] = await club.rounds()
    commitment = sha256(bytes.fromhex(round["seed"])).hexdigest()
    lobbies = [version for version in versions[table.id] if '"Deal"' in version]
    assert lobbies
    assert all(commitment[:32] in version for version in (*lobbies, more))
    assert cards_in("".join([*versions[table.id], more])) == set()
    for player, hand, seat in zip(players, hands, round["seats"], strict=False):
        for message in (hand, player.dms[0]):
            seen = cards_in("".join(versions[message.id]))
            assert seen == set(map(str, from_codes(seat["cards"])[:-1]))
    assert round["seed"] not in str(versions)
    details = await players[0].details(table)
    assert commitment in details
    assert round["seed"] in details


async def test_what_others_see_is_the_same_whatever_was_chosen(
    tmp_path, errors, brisk_edits, quick_taps, timid_ai
):
    async def seen_by_ben(bid, multiplier):
        """The same deal each time, with only Ann's sealed choices differing."""
        async with Database(file_address(tmp_path / f"{bid}{multiplier}.db")) as database:
            await migrate(database)
            env = new_env(database)
            await env.start()
            try:
                club = Club(env, database)
                ann, ben, cai = club.players(3)
                table = await club.deal(ann, ben, cai)
                hand = await ben.press(table, "My cards")

                def look():
                    shown = "".join(map(everything_in, (table, hand, ben.dms[0])))
                    return re.sub(r"\d{17,}", "", shown)

                await ann.press(table, bid)
                while_bidding = look()
                await ben.press(table, "No bid")
                await cai.press(table, "×4")
                await ann.press(table, multiplier)
                return while_bidding, look()
            finally:
                await env.shutdown()

    timid, bold = await seen_by_ben("×1", "×1"), await seen_by_ben("×1", "×5")
    keen = await seen_by_ben("×3", "×1")
    assert timid == bold
    assert timid[0] == keen[0]
    assert timid[1] != keen[1], "bids are public once the bidding closes"
