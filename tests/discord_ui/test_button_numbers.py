"""Old messages keep their buttons, so the numbers that those carry keep their meanings."""

from bot.rules.bankers import BANKER_RULES
from bot.rules.modes import MODES
from tests.discord_ui.matches.evening import Evening
from tests.life import is_refusal


def test_modes_and_banker_rules_keep_their_numbers():
    modes = {id: mode.number for id, mode in MODES.items()}
    assert modes == {"banker": 0, "all_vs_all": 1, "three_face": 2}
    rules = {id: rule.number for id, rule in BANKER_RULES.items()}
    assert rules == {"bid": 0, "blind_bid": 1, "rotating": 2, "fixed": 3, "bull_bull": 4}


async def test_a_button_with_an_unknown_number_has_expired(club):
    ann = club.player("Ann")
    panel = await (await Evening.open(club, ann)).press(ann, "Options")
    for control in "rules:-1", "rules:3", "set-mode:1:3", "set-banker:1:5":
        assert is_refusal(await ann.press_stale(panel, control), "expired")
