"""The real `niuniu demo`, played in real Chromium."""

import re
import shutil
import signal
import sys
import time
from contextlib import suppress

import pytest

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(sys.platform == "win32", reason="stopped by a signal"),
]

PATIENCE_SECONDS = 60
OFF_THE_NETWORK = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def demo(start_demo):
    # With this for a browser, the address that it is asked to open is printed.
    return start_demo(BROWSER="echo opened %s")


@pytest.fixture
def page(demo):
    from playwright.sync_api import sync_playwright

    url = demo.stdout.readline().removeprefix("Play at ").strip()
    assert url.startswith("http://127.0.0.1:")
    assert f"opened {url}\n" in demo.stdout
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        assert chromium, "these tests need chromium on the PATH"
        browser = playwright.chromium.launch(executable_path=chromium, args=OFF_THE_NETWORK)
        page = browser.new_page(viewport={"width": 400, "height": 800})
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(url)
        messages(page, "Welcome").wait_for()
        yield page
        browser.close()
    assert faults == []


def messages(page, text):
    return page.locator(".channel-message", has_text=text)


def type_command(page, command):
    page.locator("#channel-composer-input").press_sequentially(command)
    page.get_by_role("option", name=command).wait_for()
    page.keyboard.press("Enter")
    page.locator("#send-message").click()


def press_until(page, labels, outcome):
    """A press is lost if its message changes at that moment, so a person would press again."""
    from playwright.sync_api import TimeoutError

    buttons = page.get_by_role("button", name=re.compile(labels), disabled=False)
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not outcome.count():
        assert time.monotonic() < give_up_at, page.locator("#channel-timeline").inner_text()
        with suppress(TimeoutError):
            buttons.last.click(timeout=1000)
            outcome.first.wait_for(timeout=3000)


def play_out(page, number):
    this_round = messages(page, f"Round {number}")
    press_until(page, "^Deal$", this_round.filter(has_text="Your cards:"))
    result = this_round.filter(has_text=re.compile("You (won|lost|broke even)"))
    press_until(page, "^(No bid|×2 · .*)$", result)
    assert "timed out" not in result.inner_text()
    return result


def test_a_person_plays_from_start_to_the_reveal_and_again_and_ctrl_c_ends_it(page, demo, scratch):
    type_command(page, "/niuniu start")
    play_out(page, 1)
    press_until(page, "^Play again$", messages(page, "Round 2"))
    play_out(page, 2)
    # Either round's will do: on a busy machine, a picture that is slow to draw is left out.
    page.wait_for_function(
        """() => [...document.querySelectorAll(".channel-message")]
            .filter(message => message.textContent.includes("Seed"))
            .some(reveal => [...reveal.querySelectorAll("img")].some(i => i.naturalWidth >= 600))"""
    )
    type_command(page, "/niuniu-admin settings")
    messages(page, "Server settings").wait_for()

    assert list(scratch.glob("*/demo.db"))
    demo.send_signal(signal.SIGINT)
    _, complaints = demo.communicate(timeout=PATIENCE_SECONDS)
    assert (demo.returncode, complaints) == (0, "")
    assert list(scratch.iterdir()) == []


def test_for_a_person_who_dawdles_the_countdown_ticks_and_the_cards_come_unasked(page):
    type_command(page, "/niuniu start")
    countdown = page.locator("time.discord-timestamp").last
    readings, give_up_at = set(), time.monotonic() + 2 * PATIENCE_SECONDS
    while not messages(page, "Your cards:").count():
        readings.add(countdown.inner_text())
        assert time.monotonic() < give_up_at, readings
        page.wait_for_timeout(200)
    assert len([each for each in readings if re.fullmatch(r"in \d+ seconds", each)]) > 2
    play_out(page, 1)


def spans_from_top_and_bottom(message, labels):
    """Where a row of buttons lies, measured from each end of its message."""
    return message.evaluate(
        """(message, labels) => {
            const whole = message.getBoundingClientRect();
            const boxes = [...message.querySelectorAll("button")]
                .filter(button => new RegExp(labels).test(button.textContent.trim()))
                .map(button => button.getBoundingClientRect());
            const [top, bottom] = [boxes[0].top, boxes.at(-1).bottom];
            return [whole.top, whole.bottom].map(end => [top - end, bottom - end]);
        }""",
        labels,
    )


def test_a_second_tap_on_a_bid_lands_on_no_multiplier_however_the_chat_scrolls(page):
    type_command(page, "/niuniu start")
    hand = messages(page, "Your cards:")
    press_until(page, "^Deal$", hand)
    bids = spans_from_top_and_bottom(hand, r"^(No bid|×\d)$")
    press_until(page, "^No bid$", hand.filter(has_text=re.compile("is banker, at|the banker, at")))
    if "You are the banker" in hand.inner_text():
        pytest.skip("nobody bid, and the lots fell on the guest")
    multipliers = spans_from_top_and_bottom(hand, r"^×\d · ")
    for (_, bids_end), (multipliers_start, _) in zip(bids, multipliers, strict=True):
        assert bids_end <= multipliers_start
