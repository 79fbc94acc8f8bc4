"""What a result says of equal hands, where jokers have a say."""

import pytest

from bot.discord_ui.screens.details import own_payout
from bot.locales.words import Words
from bot.rules.cards import from_codes
from bot.rules.modes import ALL_VS_ALL
from bot.rules.ruleset import SHIPPED
from tests.driver import TYPESETTING
from tests.round.test_last_card import settled


@pytest.mark.parametrize(
    ("winner", "loser", "why"),
    [
        ("10d 7s 3h 6c 4d", "Ks Qh Jd 2c Xr", "fewer jokers win"),
        ("Ks Qh 10d 4c Xb", "Qs Jh 10c 5c Xr", "`K♠` beats `Q♠`"),
        ("9s 9h 9d 2c Xr", "5s 5h 5d 5c Ks", "`9♠ 9♥ 9♣ 9♦` beats `5♠ 5♥ 5♣ 5♦`"),
    ],
)
def test_it_names_what_decided(winner, loser, why):
    view = settled([from_codes(winner), from_codes(loser)], ALL_VS_ALL, SHIPPED["wild"])
    remark = own_payout(view, view.seats[1], Words())[1]
    assert remark.translate(TYPESETTING) == f"-# Equal hands: {why}"
