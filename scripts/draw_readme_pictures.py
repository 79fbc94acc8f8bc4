"""Play in SimCord, and photograph it at a phone's width for the READMEs and the manual.

python -m scripts.draw_readme_pictures

It needs the `dev` extra and Chromium.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from bot.round.phases import Timers
from bot.rules.hands import rank_hand
from bot.rules.ruleset import GOLDEN_BULL
from bot.rules.shuffle import deal_hands
from bot.store.engine.address import file_address
from bot.store.engine.database import Database
from bot.store.upkeep.migrate import migrate
from tests.demo.phone import club_with_a_still_clock, phone_of
from tests.discord_ui.tournaments.night import Night

IMAGES = Path(__file__).parent.parent / "docs" / "images"
EDITIONS = {
    "round": ("en-US", ("Mei", "Oliver", "Priya", "Sam", "Lin")),
    "round.zh-CN": ("zh-CN", ("小美", "阿龙", "老王", "婷婷", "大伟")),
}
BIDS = (2, 4, 0, 1, 0)
PARTY = ("Mei", "Oliver", "Priya", "Sam", "Lin", "Grandma")
ROUNDS, EVENING_SEED = 10, 1


def shows_the_game_well(seed: bytes, cut: int) -> bool:
    """The first person beats a strong banker with Bull Bull, among five different hands."""
    hands = deal_hands(seed, cut, 5, format=1, seats=5, deck=GOLDEN_BULL.deck(5))
    kinds = [rank_hand(cards, GOLDEN_BULL).kind for cards in hands]
    is_varied = min(kinds).id == "no_bull" and len(set(kinds)) == len(kinds)
    return kinds[0].id == max(kinds).id == "bull_bull" and kinds[1].pays == 2 and is_varied


async def photograph(database: Database, locale: str, names: tuple[str, ...]) -> list[Image.Image]:
    """The first person's hand, the bets down, the last card, and their result."""
    async with club_with_a_still_clock(database) as club:
        club.env.backend.bot_user.name = "Niu Niu"
        first, *others = players = [club.player(name, locale=locale) for name in names]
        await first.press_stale(await first.slash("niuniu me"), f"dm:{first.id}:0")
        table = await first.start()
        seed = bytes.fromhex(club.query("SELECT seed FROM rounds")[0][0])
        cut = next(cut for cut in count() if shows_the_game_well(seed, cut))
        more = await first.press(table, table.more_label)
        asked = await first.member.click(more.handle, custom_id="cut:1")
        await first.member.submit_modal(asked, {"number": str(cut)})
        for player in others:
            await player.press_stale(table, "join:1")
        hand = first.private_messages[-1]
        async with phone_of(first, scale=2) as phone:
            await phone.reload()
            shots = [await (await phone.find(hand)).screenshot()]
            for player, bid in zip(players, BIDS, strict=True):
                await player.press_stale(table, f"bid:1:{bid}")
            for player, multiplier in zip(players, (5, 1, 1, 2, 1), strict=True):
                await player.press_stale(table, f"multiplier:1:{multiplier}")
            await phone.reload()
            shots.append(await (await phone.find(table)).screenshot())
            await club.wait(3)
            await phone.reload()
            # Wait for both, as the table's picture moves the hand down when it loads.
            found = [await phone.find(each) for each in (table, hand)]
            shots += [await each.screenshot() for each in found]
    return [Image.open(BytesIO(shot)).convert("RGB") for shot in shots]


async def photograph_score_card(database: Database) -> Image.Image:
    """After an evening of modest bids and multipliers."""
    async with club_with_a_still_clock(database, EVENING_SEED) as club:
        club.env.backend.bot_user.name = "Niu Niu"
        first, *others = players = [club.player(name) for name in PARTY]
        table, chance = await first.match(rounds=ROUNDS), Random(EVENING_SEED)
        for player in others:
            await player.press(table, "Join")
        await first.press(table, "Deal")
        for number in range(1, ROUNDS + 1):
            for verb, values in (("bid", (0, 0, 1, 2)), ("multiplier", (1, 1, 2, 3))):
                for player in players:
                    await player.press_stale(table, f"{verb}:{number}:{chance.choice(values)}")
            await club.wait(Timers().pause_seconds + 1)
        async with phone_of(first, scale=2) as phone:
            await phone.reload()
            shot = await (await phone.find(table)).screenshot()
    return Image.open(BytesIO(shot)).convert("RGB")


async def champions_picture(database: Database) -> Image.Image:
    async with club_with_a_still_clock(database) as club:
        night = await Night.dealt(club, [club.player(name) for name in PARTY])
        await night.play()
        await club.wait(1)
        return Image.open(BytesIO(*night.card.files.values()))


@asynccontextmanager
async def new_database() -> AsyncIterator[Database]:
    with TemporaryDirectory() as folder:
        async with Database(file_address(Path(folder, "niuniu.db"))) as database:
            await migrate(database)
            yield database


async def main() -> None:
    async with new_database() as database:
        card = await photograph_score_card(database)
    card.save(IMAGES / "score_card.jpg", quality=70, optimize=True)
    async with new_database() as database:
        (await champions_picture(database)).save(IMAGES / "champion.jpg", quality=70, optimize=True)
    for stem, (locale, names) in EDITIONS.items():
        async with new_database() as database:
            hand, bets, reveal, result = await photograph(database, locale, names)
        size = 2 * hand.width, max(hand.height + bets.height, reveal.height + result.height)
        page = Image.new("RGB", size, hand.getpixel((0, 0)))
        for left, (above, below) in (0, (hand, bets)), (hand.width, (reveal, result)):
            page.paste(above, (left, 0))
            page.paste(below, (left, above.height))
        page.save(IMAGES / f"{stem}.jpg", quality=85, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
