"""The real `niuniu demo`, played in real Chromium."""

import re
import shutil
import signal
import sys
import time

import pytest

from tests.demo.chromium import CHROMIUM_OPTIONS

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(sys.platform == "win32", reason="stopped by a signal"),
]

PATIENCE_SECONDS = 60
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
# Any sooner, and a tap on a new button is the second half of a double tap.
BETWEEN_TAPS_MS = 770


@pytest.fixture
def demo(start_demo):
    # With this for a browser, the address that it is asked to open is printed.
    return start_demo(BROWSER="echo opened %s")


@pytest.fixture
def device():
    return PHONE


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        assert chromium, "these tests need chromium on the PATH"
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_OPTIONS)


@pytest.fixture
def page(browser, demo, device):
    with browser.new_page(**device) as page:
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        url = demo.stdout.readline().removeprefix("Play at ").strip()
        assert url.startswith("http://127.0.0.1:")
        assert f"opened {url}\n" in demo.stdout
        page.goto(url)
        buttons(page, "play").wait_for()
        yield page
    assert faults == []


def messages(page, text=None):
    return page.locator(".channel-message", has_text=text)


def buttons(page, *beginnings):
    # By whole parts of the id, as "play" is not "play-match".
    ids = [(each, each.removesuffix(":") + ":") for each in beginnings]
    selector = '[data-custom-id="{}"]:enabled,[data-custom-id^="{}"]:enabled'
    return page.locator(",".join(selector.format(*each) for each in ids))


def wait_until(page, condition):
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < give_up_at, page.locator("body").inner_text()
        page.wait_for_timeout(50)


def wait_until_drawn(page):
    wait_until(page, lambda: page.evaluate("simcordPreview.ready"))


def in_sight(elements):
    """The middle of each one that is wholly inside the window, with nothing over it."""
    return elements.evaluate_all(
        """elements => elements.flatMap(element => {
            const {left, right, top, bottom} = element.getBoundingClientRect();
            const [x, y] = [(left + right) / 2, (top + bottom) / 2];
            const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
            const isClear = [[x, top + 1], [x, bottom - 1], [left + 1, y], [right - 1, y]]
                .every(point => element.contains(document.elementFromPoint(...point)));
            return isInside && isClear ? [{x, y, id: element.dataset.customId}] : [];
        })"""
    )


def aim(page, elements):
    wait_until_drawn(page)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    found = in_sight(elements)
    assert found, page.locator("body").inner_text()
    return found[-1]


def wait_out_double_tap(page):
    since = page.evaluate("performance.now() - (window.tappedAt ?? 0)")
    page.wait_for_timeout(max(BETWEEN_TAPS_MS - since, 0))


def touch(page, spot):
    wait_out_double_tap(page)
    is_phone = page.viewport_size == PHONE["viewport"]
    (page.touchscreen.tap if is_phone else page.mouse.click)(spot["x"], spot["y"])
    page.evaluate("window.tappedAt = performance.now()")


def answer_to(page, act):
    with page.expect_response("**/api/action") as response:
        act()
    receipt = response.value.json()
    # The bot counts from when it got the tap, which can be this late.
    page.evaluate("window.tappedAt = performance.now()")
    assert (receipt["settlement"], receipt["rejected"]) == ("settled", False)
    wait_until_drawn(page)


def tap(page, *beginnings):
    """Once, by its coordinates, as Playwright's own click would scroll to it and try again."""
    spot = aim(page, buttons(page, *beginnings))
    answer_to(page, lambda: touch(page, spot))
    return spot["id"]


def record_clicks(page):
    clicks = []

    def record(request):
        if request.url.endswith("/api/action") and request.post_data_json["kind"] == "click":
            clicks.append(request.post_data_json["custom_id"])

    page.on("request", record)
    return clicks


def play_round(page, number):
    tapped = [tap(page, f"again:{number - 1}" if number > 1 else "play")]
    while not buttons(page, f"again:{number}").count():
        assert len(tapped) < 4, tapped
        due = "deal" if buttons(page, "deal").count() else "multiplier"
        is_first_choice = due != "deal" and not tapped[-1].startswith("bid")
        tapped.append(tap(page, f"{'bid' if is_first_choice else due}:{number}"))
        # Nothing can be pressed while the last card is held back.
        wait_until(page, buttons(page, "deal", "bid", "multiplier", f"again:{number}").count)
    return tapped


def enter(page, text):
    page.locator("#channel-composer-input").fill(text)
    answer_to(page, lambda: page.keyboard.press("Enter"))


def scrolled(page):
    return page.locator("#channel-timeline").evaluate("chat => chat.scrollTop")


def test_three_rounds_take_only_taps_inside_the_window_and_ctrl_c_ends_it(page, demo, scratch):
    clicks = record_clicks(page)
    tapped = [each for number in (1, 2, 3) for each in play_round(page, number)]
    assert clicks == tapped
    aim(page, buttons(page, "again:3"))
    assert not messages(page, "timed out").count()
    reveal = messages(page).filter(has=buttons(page, "again:3")).locator(".gallery-image").last
    assert reveal.evaluate("picture => picture.naturalWidth") >= 600
    picture, again = reveal.bounding_box(), buttons(page, "again:3").first.bounding_box()
    room = page.locator("#channel-timeline").bounding_box()["height"]
    if again["y"] + again["height"] - picture["y"] < room - 12:
        assert in_sight(reveal)

    assert list(scratch.glob("*/demo.db"))
    demo.send_signal(signal.SIGINT)
    _, complaints = demo.communicate(timeout=PATIENCE_SECONDS)
    assert (demo.returncode, complaints) == (0, "")
    assert list(scratch.iterdir()) == []


def test_on_a_phone_a_match_goes_from_the_welcome_to_its_score_card(page):
    tap(page, "play-match")
    tap(page, "match-deal")
    for number in (1, 2):
        hand = messages(page, "Only you can see this").filter(has=buttons(page, f"bid:{number}"))
        aim(page, hand.locator(".gallery-image"))
        tap(page, f"bid:{number}")
        if buttons(page, "multiplier").count():
            tap(page, "multiplier")
        assert "?" in messages(page).last.inner_text()
        wait_until(page, lambda: buttons(page, "next").count() == 2)
        table = messages(page).filter(has=buttons(page, "match-join"))
        aim(page, table.locator(".gallery-image"))
        if number == 1:
            tap(page, "next")
    tap(page, "match-more")
    tap(page, "end")
    tap(page, "end-now")
    card = messages(page, "ended it after round 2 of 10")
    card.wait_for()
    aim(page, card.locator(".gallery-image"))
    # Their result, and the answer to End.
    assert messages(page, "Only you can see this").count() == 2


def test_todays_hands_are_played_and_shared_on_a_phone(page):
    wait_until(page, lambda: page.evaluate("simcordPreview.commandPicker.catalog.state") == "ready")
    enter(page, "/daily")
    tapped = [tap(page, "today")]
    while not tapped[-1].startswith("today-share"):
        tapped.append(tap(page, "today-answer", "today-next", "today-share"))
    assert sum(each.startswith("today-answer") for each in tapped) == 5
    assert re.search("[🟩🟥]{5} Guest", messages(page, "Server's streak").inner_text())


def test_on_a_phone_commands_are_typed_out_or_picked_and_countdowns_follow_the_clock(page):
    wait_until(page, lambda: page.evaluate("simcordPreview.commandPicker.catalog.state") == "ready")
    for command in (
        "/niuniu hand Ks Qh 9d",
        "/niuniu verify 1",
        "/niuniu-admin settings",
        "/niuniu start base:500 mode:all_vs_all",
    ):
        before = messages(page).count()
        enter(page, command)
        assert messages(page).count() == before + 1
        assert "Guest used" in messages(page).last.inner_text()
    assert buttons(page, "deal").count()
    assert "500" in messages(page).last.inner_text()

    countdown = messages(page).last.locator("time.discord-timestamp").last
    deadline = countdown.evaluate("time => Date.parse(time.dateTime)")
    for seconds_left, text in ((18_000, "in 5 hours"), (12, "in 12 seconds")):
        page.evaluate("now => { Date.now = () => now; }", deadline - seconds_left * 1000)
        wait_until(page, lambda text=text: countdown.inner_text() == text)

    box, arrow = page.locator("#channel-composer-input"), page.locator("#send-message")
    for mistake in ("/niuniu verify one", "/nonsense"):
        box.fill(mistake)
        page.keyboard.press("Enter")
        page.locator("#notice").wait_for()
        wait_until(page, lambda typed=mistake: box.input_value() == typed)
        assert not messages(page, mistake).count()

    box.fill("/niuniu veri")
    page.keyboard.press("Enter")
    page.keyboard.type("5000")
    field = page.locator(".command-option-input")
    assert field.evaluate("field => [field.value, field.scrollWidth - field.clientWidth]") == [
        "5000",
        0,
    ]
    spot = aim(page, arrow)
    answer_to(page, lambda: touch(page, spot))
    box.fill("/niuniu sta")
    page.keyboard.press("Enter")
    aim(page, arrow)


def last_panel(page):
    return messages(page).filter(has=page.locator(".preview-select")).last


def scroll_to(page, element):
    """As a reader would, after which the page must hold still."""
    page.locator("#channel-timeline").dispatch_event("wheel")
    element.evaluate("element => element.scrollIntoView({block: 'center'})")
    return aim(page, element)


def open_menu(page, number):
    menu = last_panel(page).locator(".preview-select").nth(number)
    touch(page, scroll_to(page, menu.locator(".select-trigger")))
    return menu


def option(menu, label):
    return menu.get_by_role("option", name=re.compile(f"^{label}"))


def play_again_stays_put_while_its_picture_loads(page):
    page.evaluate(
        """() => {
            window.places = new Set();
            (function watch() {
                const reveal = document.querySelector(".channel-message:has(.gallery-item)");
                const again = reveal?.querySelector("[data-custom-id^=again]");
                const top = (element) => element.getBoundingClientRect().top;
                if (again) places.add(Math.round(top(again) - top(reveal)));
                requestAnimationFrame(watch);
            })();
        }"""
    )
    enter(page, "/niuniu start All-vs-all")
    tap(page, "deal")
    wait_until(page, lambda: buttons(page, "again:1").count() == 2)
    wait_until(page, lambda: page.locator(".gallery-image").last.evaluate("i => i.naturalWidth"))
    aim(page, buttons(page, "again:1"))
    assert page.evaluate("places.size") == 1


def verify_gives_each_seat_its_own_row(page):
    enter(page, "/niuniu verify 1")
    hands = messages(page).last.locator("code", has_text=re.compile("[♠♥♣♦]")).all()
    assert len(hands) == 5
    for name, hand in zip(messages(page).last.locator("strong").all()[-5:], hands, strict=True):
        below = hand.bounding_box()["y"] - name.bounding_box()["y"]
        # Several tens may push the cards under their own name.
        assert -5 < below < (30 if hand.inner_text().count("10") > 1 else 5)


def commands_run_as_people_type_them(page):
    for command, answer in {
        "/niuniu hand K Q 3 7 9": "Bull 9",
        "/niuniu rules Three Face": "Three faces",
        "/niuniu-admin grant member:@Guest amount:5000 reason:Won the quiz": "5,000",
        "/niuniu-admin take @guest 70 for 2 teas": "70",
        "/niuniu-admin settings add_channel:#cards": "any → #cards",
    }.items():
        enter(page, command)
        assert answer in messages(page).last.inner_text()


def a_menu_shows_what_the_bot_sent(page):
    enter(page, "/niuniu-admin rules")
    scroll_to(page, buttons(page, "draft"))
    tap(page, "draft")
    menu = open_menu(page, 0)
    option(menu, "Flush").click()
    answer_to(page, menu.get_by_role("button", name="Apply").click)
    for hand in "Five small", "Bomb", "Flush", "Five faces":
        assert f"{hand} ×" in " ".join(last_panel(page).inner_text().split())


def options_stay_under_the_finger(page):
    enter(page, "/niuniu match")
    tap(page, "options")
    spot = scroll_to(page, buttons(page, "set-rounds:1:20"))
    tap(page, "set-rounds:1:20")
    wait_until(page, lambda: "20 rounds" in page.locator("#channel-timeline").inner_text())
    assert aim(page, buttons(page, "set-rounds:1:20")) == pytest.approx(spot, abs=1)
    # Three Face has no menu of rulesets, so the bankers' takes its place.
    for number, label in (2, "Fixed banker"), (0, "Three Face"):
        answer_to(page, option(open_menu(page, number), label).click)
    assert last_panel(page).locator(".select-trigger").last.inner_text() == "Fixed banker"
    aim(page, last_panel(page).locator(".select-trigger"))


def test_on_a_phone_the_page_holds_still_and_shows_what_the_bot_sent(page):
    """In one sitting, as a demo is slow to start."""
    wait_until(page, lambda: page.evaluate("simcordPreview.commandPicker.catalog.state") == "ready")
    play_again_stays_put_while_its_picture_loads(page)
    verify_gives_each_seat_its_own_row(page)
    commands_run_as_people_type_them(page)
    a_menu_shows_what_the_bot_sent(page)
    options_stay_under_the_finger(page)


@pytest.mark.parametrize("device", [DESKTOP], ids=["desktop"])
def test_no_tap_is_lost_or_doubled_and_the_reader_decides_where_the_page_is(page):
    # A press may be lost on its way there, or its answer on the way back.
    for lose in (lambda route: route.abort(), lambda route: (route.fetch(), route.abort())):
        page.route("**/api/action", lose, times=1)
        spot = aim(page, buttons(page, "welcome:"))
        with page.expect_event("requestfailed"):
            touch(page, spot)
        page.locator("#notice", has_text="Try again").wait_for()
    tap(page, "welcome:zh-CN")
    assert page.locator("#notice").is_hidden()
    tap(page, "play")
    assert "发牌" in buttons(page, "deal").inner_text()

    # Both halves of a double tap are stamped with the same time, however slow this machine is.
    clicks, spot = record_clicks(page), aim(page, buttons(page, "deal"))
    wait_out_double_tap(page)
    mouse, now = page.context.new_cdp_session(page), time.time()

    def click_as_of_then(spot):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": now}
            mouse.send("Input.dispatchMouseEvent", event | {"x": spot["x"], "y": spot["y"]})

    answer_to(page, lambda: click_as_of_then(spot))
    # Whatever the layout, a choice is now where the finger was.
    bid = buttons(page, "bid").last
    bid.evaluate(
        """(bid, {x, y}) => Object.assign(
            bid.style, {position: "fixed", zIndex: 9, left: `${x - 9}px`, top: `${y - 9}px`})""",
        spot,
    )
    click_as_of_then(spot)
    page.wait_for_timeout(BETWEEN_TAPS_MS)
    bid.evaluate("bid => bid.removeAttribute('style')")
    tapped = [spot["id"], tap(page, "bid")]
    if buttons(page, "multiplier").count():
        tapped.append(tap(page, "multiplier"))
    assert clicks == tapped

    page.mouse.wheel(0, -100_000)
    wait_until(page, lambda: scrolled(page) == 0)
    # The chat grows, as when a picture arrives.
    messages(page).last.evaluate("message => message.style.paddingBottom = '300px'")
    aim(page, buttons(page, "play"))
    assert scrolled(page) == 0
    tap(page, "play")
    aim(page, buttons(page, "deal"))


@pytest.mark.parametrize("device", [DESKTOP], ids=["desktop"])
def test_the_newest_message_is_in_sight_after_a_reload_or_a_look_at_earlier_ones(page):
    with page.expect_request("**/api/action") as sent:
        enter(page, "line 0")
    # Past the page, which would take long to draw each one.
    for number in range(1, 50):
        action = {"content": f"line {number}", "request_id": str(number)}
        headers, first = sent.value.headers, sent.value.post_data_json
        page.request.post(sent.value.url, headers=headers, data=first | action)
    page.reload()
    messages(page, "line 49").wait_for()
    aim(page, messages(page, "line 49"))
    answer_to(page, page.get_by_role("button", name="Load earlier messages").click)
    assert not messages(page, "line 49").count()
    enter(page, "hello")
    messages(page, "hello").wait_for()
    aim(page, messages(page, "hello"))
