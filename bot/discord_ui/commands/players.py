"""`/niuniu`, `/balance` and `/daily`."""

from discord import Interaction, User, app_commands
from discord.app_commands import Choice, Range

from bot.casino.seating import TableRequest
from bot.discord_ui.commands.tree import request_of
from bot.discord_ui.handlers import coins, learning, me, past, table
from bot.locales.terms import MODE_NAMES
from bot.locales.words import phrase
from bot.rules.modes import BANKER, LARGEST_BASE, MODES

_MODE_CHOICES = [Choice(name=name, value=id) for id, name in MODE_NAMES.items()]
_WHOSE = phrase("Whose to show; yours if left out")

niuniu = app_commands.Group(name="niuniu", description=phrase("Play Niu Niu (Bull Bull)"))


@niuniu.command(description=phrase("Take a seat at a table in this channel, or open one"))
@app_commands.describe(
    mode=phrase("Which game to play"),
    base=phrase("The smallest stake; every payout is a multiple of it"),
)
@app_commands.choices(mode=_MODE_CHOICES)
async def start(
    interaction: Interaction,
    mode: str | None = None,
    base: Range[int, 1, LARGEST_BASE] | None = None,
) -> None:
    await request_of(interaction).run(table.start, TableRequest(MODES.get(mode or ""), base))


@niuniu.command(description=phrase("How to play, on one screen"))
@app_commands.describe(mode=phrase("Which game to explain"))
@app_commands.choices(mode=_MODE_CHOICES)
async def rules(interaction: Interaction, mode: str | None = None) -> None:
    await request_of(interaction).run(learning.rules, MODES.get(mode or "", BANKER))


@niuniu.command(description=phrase("Read any five cards, or three, and show the hand"))
@app_commands.describe(cards=phrase("For example: 10s Qh Kc 6d 4s"))
async def hand(interaction: Interaction, cards: Range[str, 1, 200]) -> None:
    await request_of(interaction).run(learning.hand, cards)


@niuniu.command(description=phrase("Rounds, win rate, best hand and a chart of the balance"))
@app_commands.describe(member=_WHOSE)
async def stats(interaction: Interaction, member: User | None = None) -> None:
    await request_of(interaction).run(past.stats, member or interaction.user)


@niuniu.command(description=phrase("Page through past rounds, and reopen any reveal"))
@app_commands.describe(member=_WHOSE)
async def history(interaction: Interaction, member: User | None = None) -> None:
    await request_of(interaction).run(past.history, member or interaction.user)


@niuniu.command(description=phrase("Check that a round's deal was fixed before anyone chose"))
@app_commands.describe(round=phrase("The round's number, from its small print"))
async def verify(interaction: Interaction, round: Range[int, 1]) -> None:
    await request_of(interaction).run(past.verify, round)


@niuniu.command(
    name="me", description=phrase("Where your cards go, your language, a break, and your data")
)
async def my_settings(interaction: Interaction) -> None:
    await request_of(interaction).run(me.show)


@app_commands.command(description=phrase("Coins and rank, above the server's leaderboard"))
@app_commands.describe(member=_WHOSE)
async def balance(interaction: Interaction, member: User | None = None) -> None:
    await request_of(interaction, is_public=True).run(coins.balance, member or interaction.user)


@app_commands.command(description=phrase("Claim today's coins"))
async def daily(interaction: Interaction) -> None:
    await request_of(interaction).run(coins.daily)
