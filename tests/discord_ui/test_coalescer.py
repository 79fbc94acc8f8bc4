import asyncio

from bot.discord_ui.coalescer import Coalescer


async def test_callers_share_a_refresh_but_not_one_that_began_before_them_or_failed():
    coalescer, asked, shown = Coalescer(), [], []

    async def refresh():
        shown.append(len(asked))
        await asyncio.sleep(0)
        if len(shown) == 2:
            raise ConnectionError

    async def ask():
        asked.append(1)
        await coalescer.run("board", refresh)

    results = await asyncio.gather(*(ask() for _ in range(9)), return_exceptions=True)
    assert shown == [1, 9, 9]
    assert [bool(each) for each in results] == [False, True, *[False] * 7]
