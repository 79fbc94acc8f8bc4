"""Messages are told apart whatever their words."""

import pytest

from tests.stand_in import reading
from tests.stand_in.bare_bot import words
from tests.stand_in.models import BUTTON, EPHEMERAL, Answer
from tests.stand_in.reading import cards_in, is_closed, is_refusal, is_revealed, round_of

BETS_DOWN = "**Ann** ×2\n`K♠ 10♥ 2♦ A♣ 7♣`\n👑 **Ben** ×1\n### `Q♠ 9♥ 3♦ 4♣ ?`"


def with_buttons(*controls, text="Anything"):
    body = words(text)
    buttons = [{"type": BUTTON, "style": 1, "label": "?", "custom_id": each} for each in controls]
    body["components"] += [{"type": 1, "components": buttons}] if buttons else []
    return body


async def test_a_hand_keeps_its_round_without_buttons_and_ends_as_a_result(bot):
    hand = await bot.post(with_buttons("bid:7:1", text="K♠\ufe0e 10♥ 2♦ A♣\ufe0e"))
    assert cards_in(hand) == "K♠ 10♥ 2♦ A♣"
    await bot.by_channel("PATCH", hand, with_buttons())
    assert (round_of(hand), is_revealed(hand)) == (7, False)
    await bot.by_channel("PATCH", hand, with_buttons("again:7", "join:8"))
    assert (round_of(hand), is_revealed(hand)) == (7, True)


async def test_bets_down_are_no_hand_no_end_and_no_refusal(bot, discord):
    hand = await bot.post(with_buttons("bid:7:1"))
    await bot.by_channel("PATCH", hand, with_buttons(text=BETS_DOWN))
    assert reading.shows_bets_down(hand)
    assert (round_of(hand), cards_in(hand), reading.has_ended(hand)) == (7, None, False)

    _, click = await bot.click()
    body = with_buttons(text=BETS_DOWN)
    await bot.answer(click, Answer.NEW_MESSAGE, body | {"flags": body["flags"] | EPHEMERAL})
    assert not is_refusal(discord.replies_to(click)[0], click)


@pytest.mark.parametrize("ticks", ["✅ Ann  ⏳ Ben  👑 Cai", "✅ Ann\n⏳ Dee, Ben\nCai"])
async def test_only_those_after_an_hourglass_are_awaited(bot, ticks):
    table = await bot.post(with_buttons(text=ticks))
    assert [n for n in ("Ann", "Ben", "Cai") if reading.shows_as_undecided(table, n)] == ["Ben"]


async def test_a_reveal_a_closed_lobby_and_a_last_call_differ(bot):
    assert is_revealed(await bot.post(with_buttons("again:7", "details:7")))
    assert is_closed(await bot.post(with_buttons("again:7")))
    assert round_of(await bot.post({"content": "Your turn"})) is None


@pytest.mark.parametrize(
    ("controls", "is_refused"), [((), True), (("again:1",), True), (("leave:1",), False)]
)
async def test_a_private_answer_is_a_refusal_unless_it_is_a_seat(
    bot, discord, controls, is_refused
):
    _, click = await bot.click()
    body = with_buttons(*controls)
    await bot.answer(click, Answer.NEW_MESSAGE, body | {"flags": body["flags"] | EPHEMERAL})
    assert is_refusal(discord.replies_to(click)[0], click) == is_refused
