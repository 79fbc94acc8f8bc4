"""`niuniu demo --rounds N`: the guest presses buttons at random, and the messages are printed."""

import random
from itertools import cycle, islice

from simcord.results import ResponseMessage

from bot.demo.plain_text import buttons_of, plain_text
from bot.demo.tea_house import CHANNEL_NAME, TeaHouse, open_tea_house
from bot.round.phases import Timers
from bot.rules.modes import MODES, Mode
from bot.store.community.days import DAY_SECONDS

_RULE_WIDTH = 72
# Long enough for the edits that the bot holds back, and shorter than any phase.
_PAUSE_SECONDS = 4


async def play_unattended(rounds: int) -> None:
    async with open_tea_house(Timers()) as house:
        for mode in islice(cycle(MODES.values()), rounds):
            await play_round(house, mode)


async def play_round(house: TeaHouse, mode: Mode) -> None:
    table = await _sit_down(house, mode)
    _show(house, f"#{CHANNEL_NAME}", table)
    await _press(house, table, "deal")
    if mode.has_banker:
        inbox = house.guest.user.dm_channel
        stored = house.env.backend.get_message(inbox.id, inbox.history()[-1].id)
        hand = ResponseMessage(house.env, stored)
        for verb in ("bid", "multiplier"):
            # A banker has no multiplier to pick.
            if _controls(hand, verb):
                _show(house, "DM to Guest", hand)
                await _press(house, hand, verb)
    _show(house, f"#{CHANNEL_NAME}", table)


async def _sit_down(house: TeaHouse, mode: Mode) -> ResponseMessage:
    print(f"\nGuest types /niuniu start mode:{mode.id}")
    while True:
        answer = (await house.guest.slash(house.channel, "niuniu start", mode=mode.id)).response
        assert answer
        if not answer.ephemeral:
            return answer
        _show(house, "Only Guest can see this", answer)
        print("\nGuest comes back the next day, types /daily, and tries again")
        await house.env.advance_time(DAY_SECONDS)
        await house.guest.slash(house.channel, "daily")


async def _press(house: TeaHouse, message: ResponseMessage, verb: str) -> None:
    control, label = random.choice(_controls(message, verb))
    print(f"\nGuest presses [{label}]")
    actor = house.guest if message.channel_id == house.channel.id else house.guest.user
    await actor.click(message, custom_id=control)
    await house.env.advance_time(_PAUSE_SECONDS)


def _controls(message: ResponseMessage, verb: str) -> list[tuple[str, str]]:
    return [
        (button["custom_id"], button["label"])
        for button in buttons_of(message.components)
        if button.get("custom_id", "").startswith(f"{verb}:")
    ]


def _show(house: TeaHouse, where: str, message: ResponseMessage) -> None:
    channels = {house.channel.id: CHANNEL_NAME}
    print(f"\n┌─ {where} ".ljust(_RULE_WIDTH, "─"))
    for line in plain_text(message.components, house.env.now(), channels).splitlines():
        print(f"│ {line}")
    print("└".ljust(_RULE_WIDTH - 1, "─"))
