"""SimCord's own preview in a browser as narrow as a phone."""

import shutil
from contextlib import asynccontextmanager
from dataclasses import dataclass
from unittest.mock import patch

from bot.demo.live_preview import ManualClockEnv
from tests.demo.chromium import CHROMIUM_OPTIONS
from tests.driver import SETTLE_SECONDS, Club, new_bot

WIDTH, HEIGHT = 390, 2400
_MEASURE = """message => {
    const whole = message.getBoundingClientRect();
    const buttons = [...message.querySelectorAll("button, a")].map(button => {
        const box = button.getBoundingClientRect();
        return [button.textContent.trim(), box.top - whole.top, box.bottom - whole.top];
    });
    return [whole.height, buttons];
}"""


@dataclass(frozen=True)
class Shape:
    height: float
    buttons: list
    """Each one's label, top and bottom."""

    def spans(self, *labels, from_bottom):
        """Where the buttons whose labels start so lie, from the message's top or its bottom."""
        shift = self.height if from_bottom else 0
        found = [b for b in self.buttons if b[0] and b[0].startswith(labels)]
        assert found, (labels, self.buttons)
        return [(top - shift, bottom - shift) for _, top, bottom in found]


class Phone:
    def __init__(self, preview, page):
        self._preview, self.page = preview, page

    async def reload(self):
        await self._preview.refresh()
        await self.page.reload()

    async def find(self, message, with_pictures=True):
        found = self.page.locator(f'.channel-message[data-message-id="{message.id}"]')
        await found.wait_for()
        await self.page.evaluate("document.fonts.ready")
        await self.page.wait_for_function(
            "count => [...document.querySelectorAll(count[0])].filter(i => i.naturalWidth).length"
            " >= count[1]",
            arg=[
                f'[data-message-id="{message.id}"] img[alt]:not([alt=""])',
                len(message.pictures) * with_pictures,
            ],
        )
        return found

    async def measure(self, *messages, with_pictures=True):
        await self.reload()
        return [
            Shape(*await (await self.find(each, with_pictures)).evaluate(_MEASURE))
            for each in messages
        ]


@asynccontextmanager
async def phone_of(player, scale=1, is_dm=False, width=WIDTH):
    # Only the dev extra has it, and this module is collected without that too.
    from playwright.async_api import async_playwright

    user = player.member.user
    channel, viewer = (user.dm_channel, user) if is_dm else (player.club.channel, player.member)
    showing = player.club.env.preview(channel, viewers=[viewer], layout="channel")
    async with showing as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=CHROMIUM_OPTIONS
        )
        page = await browser.new_page(
            viewport={"width": width, "height": HEIGHT}, device_scale_factor=scale
        )
        await page.goto(preview.url)
        yield Phone(preview, page)
        await browser.close()


@asynccontextmanager
async def club_with_a_still_clock(database, seed=0):
    """Looking takes a while, and no phase may end meanwhile."""
    with patch("bot.discord_ui.click_throttle.STRAY_TAP_SECONDS", 0):
        env = ManualClockEnv(new_bot(database, seed), shard_count=1, settle_timeout=SETTLE_SECONDS)
        await env.start()
        try:
            yield Club(env, database)
        finally:
            await env.shutdown()
