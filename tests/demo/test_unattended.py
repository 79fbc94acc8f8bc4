import re
import signal
import sys
from datetime import UTC, datetime

import pytest

from bot.demo import autoplay
from bot.demo.plain_text import plain_text
from bot.demo.tea_house import open_tea_house
from bot.round.phases import Timers
from bot.rules.modes import MODES

PATIENCE_SECONDS = 180


def test_it_plays_each_mode_in_turn_and_prints_no_markup(start_demo, scratch):
    demo = start_demo("--rounds", "4")
    printed, complaints = demo.communicate(timeout=PATIENCE_SECONDS)
    assert (demo.returncode, complaints) == (0, "")
    assert re.findall(r"mode:(\w+)", printed) == ["banker", "all_vs_all", "three_face", "banker"]
    assert printed.count("[Play again]") == 4
    assert "timed out" not in printed
    assert re.search(r"in \d+ seconds", printed)
    assert re.findall(r"<t:|<#|-#|##|[*`\\]", printed) == []
    assert list(scratch.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_stopping_it_in_a_round_removes_the_database(start_demo, scratch, name):
    demo = start_demo("--rounds", "100000")
    assert any("Guest presses" in line for line in demo.stdout)
    assert list(scratch.glob("*/demo.db"))
    demo.send_signal(getattr(signal, name))
    _, complaints = demo.communicate(timeout=PATIENCE_SECONDS)
    assert "Traceback" not in complaints
    assert list(scratch.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
def test_started_with_nohup_in_the_background_it_outlives_the_terminal_but_not_kill(
    start_demo, scratch
):
    usual = {each: signal.signal(each, signal.SIG_IGN) for each in (signal.SIGINT, signal.SIGHUP)}
    try:
        demo = start_demo("--rounds", "100000")
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
    assert any("Guest presses" in line for line in demo.stdout)
    demo.send_signal(signal.SIGHUP)
    assert any("mode:three_face" in line for line in demo.stdout)
    demo.terminate()
    demo.communicate(timeout=PATIENCE_SECONDS)
    assert list(scratch.iterdir()) == []


async def test_a_guest_who_runs_out_of_coins_claims_more_and_plays_on(capsys, errors):
    async with open_tea_house(Timers()) as house:
        await house.guest.slash(house.channel, "niuniu-admin settings", first_balance=1000)
        await autoplay.play_round(house, MODES["all_vs_all"])
    printed = capsys.readouterr().out
    assert printed.index("/daily, and tries again") < printed.index("[Play again]")


def test_markup_becomes_plain_words_and_what_was_typed_stays():
    content = "### **Hi** \\*\\*x\n-# `K♠` in <#7>, <t:90:R> or <t:0:f>\n> *empty*"
    now = datetime.fromtimestamp(60, UTC)
    assert plain_text([{"type": 10, "content": content}], now, {7: "cards"}) == (
        "Hi **x\nK♠ in #cards, in 30 seconds or 1970-01-01 00:00 UTC\nempty"
    )
