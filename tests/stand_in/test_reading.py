"""Messages are told apart whatever their words."""

import pytest

from tests.stand_in.bare_bot import words
from tests.stand_in.models import BUTTON, EPHEMERAL, Answer
from tests.stand_in.reading import cards_in, is_closed, is_refusal, is_revealed, round_of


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
