"""Discord says to wait or to stop. The real process does, and people still get their cards."""

from tests.process.people import Server, finish
from tests.process.waiting import until
from tests.stand_in.reading import cards_in
from tests.stand_in.troubles import Trouble


async def deal_with(discord, trouble=None, seconds=0):
    """One person's table, whose DM meets the trouble once."""
    (person,) = Server(discord).people(1)
    table = await person.start()
    if trouble:
        discord.rest.retry_after, discord.troubles[person.dm_channel] = seconds, trouble
    await person.press(table, "Deal")
    await until(lambda: not trouble or discord.troubles_met[person.dm_channel])
    discord.recover()
    return person, table


async def cards_in_the_channel(person):
    def privates():
        return [m for m in person.discord.messages(person.server.channel) if m.is_private]

    (hand,) = await until(privates)
    return cards_in(hand)


async def test_no_request_is_made_during_any_kind_of_429(host, discord):
    bot = await host.start()
    ann, _ = await deal_with(discord, Trouble.CLOUDFLARE_BAN, 2)
    assert cards_in(await ann.first_dm())
    assert not discord.rest.too_early

    for trouble in (Trouble.RATE_LIMIT, Trouble.GLOBAL_RATE_LIMIT):
        ben, table = await deal_with(discord, trouble, 600)
        assert await cards_in_the_channel(ben)
        await ben.press(table, "×1")
        await finish(table, ben)
    cai, table = await deal_with(discord)
    assert await cards_in_the_channel(cai)

    discord.troubles[cai.server.channel] = Trouble.CLOUDFLARE_BAN
    cai.press(table, "×1")
    await bot.says("every request must wait")
    cai.slash("niuniu rules")
    await bot.says("An answer did not reach Discord: HTTP 429")
    assert not discord.rest.too_early


async def test_a_result_names_its_picture_unsigned_and_throttled_dms_are_let_be(host, discord):
    await host.start()
    discord.routes.new_dms_left = 1
    ann, table = await deal_with(discord)
    dm = await ann.first_dm()
    await ann.press(table, "×1")
    await finish(table, ann)
    await until(lambda: discord.pictures_in(dm) == discord.pictures_in(table) != [], dm)
    assert "?" not in dm.picture_urls[0]

    for _ in range(2):
        ben, _ = await deal_with(discord)
        assert await cards_in_the_channel(ben)
    assert discord.requests.count(("POST", "/users/@me/channels")) == 2
