from bot.casino.tables import play
from tests.store.matches import open_match, play_on
from tests.store.room import ANN, open_room


async def test_a_round_reads_back_as_it_was_dealt_whatever_the_server_s_pause(tmp_path):
    async with open_room(f"{tmp_path}/niuniu.db") as room:
        lobby = await open_match(room, ANN)
        pause = """UPDATE servers SET settings = '{"pause_seconds": 3}'"""
        await room.database.write(lambda tx: tx.exec_driver_sql(pause))
        dealt = await play_on(room, lobby, ANN, rounds=1)
        assert dealt.round.view == (await room.read(play.look, lobby.id)).round.view
