"""What `bot.discord_ui.layout` saves by handing discord.py finished components.

python -m benchmarks.components
"""

import asyncio
from collections.abc import Callable
from timeit import repeat

from discord import ui

from bot.discord_ui import layout
from bot.discord_ui.screens.parts import Button, Screen

TEXT = "A line or two of a table's message."
BIDS = tuple(Button(f"×{bid}", f"bid:1:{bid}") for bid in range(5))
TABLE = Screen((TEXT, TEXT, BIDS, TEXT, (Button("My cards", "cards:1"),), TEXT))
TIMES = 1000


def with_items() -> object:
    container: ui.Container[ui.LayoutView] = ui.Container(accent_colour=TABLE.accent)
    for block in TABLE.blocks:
        if isinstance(block, tuple):
            buttons = (ui.Button(label=each.label, custom_id=each.custom_id) for each in block)
            container.add_item(ui.ActionRow(*buttons))
        else:
            container.add_item(ui.TextDisplay(block))
    view = ui.LayoutView(timeout=None).add_item(container)
    view.stop()
    return view.to_components()


def as_the_bot_does() -> object:
    return layout.content(TABLE)["view"].to_components()


def microseconds(build: Callable[[], object]) -> float:
    return min(repeat(build, number=TIMES, repeat=7)) / TIMES * 1e6


async def main() -> None:
    ours, items = microseconds(as_the_bot_does), microseconds(with_items)
    print(f"a table's message: {ours:.0f} µs, against {items:.0f} µs with discord.py's items")
    print(f"ratio {ours / items:.2f}")


if __name__ == "__main__":
    asyncio.run(main())
