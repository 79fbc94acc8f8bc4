"""The demo's first message, from which a tap starts a game or changes the language."""

import discord

from bot.casino.people import privacy
from bot.casino.people.admission import Visitor
from bot.casino.tournaments.organising import TournamentRequest
from bot.demo.crowd import Crowd
from bot.demo.tea_house import TeaHouse
from bot.discord_ui import layout
from bot.discord_ui.handlers.tournament import organise
from bot.discord_ui.request import Request
from bot.discord_ui.screens.markup import heading, lines, small
from bot.discord_ui.screens.parts import Button, Screen, Tone, screen
from bot.locales.vocabulary import LANGUAGE_NAME
from bot.locales.words import ENGLISH, Words, languages

_LANGUAGE_PREFIX, _TOURNAMENT = "welcome:", "play-tournament"


async def welcome(house: TeaHouse) -> None:
    bot, handle_as_usual = house.bot, house.bot.on_interaction

    crowd = Crowd(house)

    @bot.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        custom_id = str(dict(interaction.data or {}).get("custom_id"))
        if custom_id.startswith(_LANGUAGE_PREFIX):
            await Request(interaction, bot.services).run(_change_language)
        elif custom_id == _TOURNAMENT:
            await Request(interaction, bot.services).run(_open_tournament)
        else:
            await handle_as_usual(interaction)
        crowd.wake()

    # The preview shows one channel, and no DMs.
    guest = Visitor(house.guest.id, house.guest.name, ENGLISH)
    await bot.services.dealer.write(privacy.prefer, guest, wants_dm=False)
    channel = bot.get_channel(house.channel.id)
    assert isinstance(channel, discord.TextChannel)
    await channel.send(**layout.content(_welcome_screen(Words())))


async def _change_language(request: Request) -> None:
    language = request.custom_id.removeprefix(_LANGUAGE_PREFIX)
    await request.write(privacy.prefer, request.visitor, chosen_language=language)
    await request.update(_welcome_screen(Words(language)))


async def _open_tournament(request: Request) -> None:
    await organise(request, TournamentRequest(heats=2, rounds=3))
    words = await request.words()
    note = words(
        "Everybody named **Sim** is part of a simulated crowd. Press **Join**, then **Start**."
    )
    await request.reply(screen(note))


def _welcome_screen(words: Words) -> Screen:
    others = [Words(each) for each in languages() if each != words.language]
    return screen(
        lines(
            heading(words("Welcome to the Tea House")),
            words("Press **Play**, then **Deal**, to play Niu Niu against four AI players."),
            words("A **Match** is several rounds, and ends on a score card."),
            words("A **Tournament** seats you with a simulated crowd."),
        ),
        (
            Button(words("Play"), "play", Tone.MAIN),
            Button(words("Match"), "play-match"),
            Button(words("Tournament"), _TOURNAMENT),
        ),
        others[0]("Play Niu Niu (Bull Bull)"),
        tuple(Button(each(LANGUAGE_NAME), _LANGUAGE_PREFIX + each.language) for each in others),
        small(
            words(
                "This is the real bot in a simulated Discord, and nothing is kept. "
                "New to the game? Type `/niuniu rules`."
            )
        ),
    )
