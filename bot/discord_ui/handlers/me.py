"""`/niuniu me`."""

import discord

from bot.casino.people import privacy
from bot.casino.servers import downloads
from bot.discord_ui import uploads
from bot.discord_ui.handlers.slash import command, niuniu
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.discord_ui.screens.me import break_question, deletion_question, language_number, me_screen
from bot.discord_ui.screens.parts import GREY, Screen, custom_id, screen
from bot.errors import Refused
from bot.locales.words import Words, languages
from bot.phrases import phrase
from bot.store.community.people import Person

CONFIRMATION_SECONDS = 10 * 60


def check_recent(request: Request, asked_at: int) -> None:
    if request.now - asked_at > CONFIRMATION_SECONDS:
        raise Refused(DiscordReason.BUTTON_EXPIRED)


async def send_files(request: Request, about: Screen, *files: discord.File) -> None:
    """A failed upload must not leave somebody waiting for it."""
    try:
        await request.reply(about, *files)
    except discord.HTTPException:
        words = await request.words()
        failure = words(
            "Discord didn't take the file. Try again, in a channel where I may attach files."
        )
        await request.reply(screen(failure, accent=GREY))


@command(niuniu, phrase("Where your cards go, your language, a break, and your data"))
async def me(request: Request) -> None:
    await request.reply(_panel(request, await request.read(privacy.profile, request.user_id)))


async def switch(request: Request, is_on: int, *, preference: str) -> None:
    person = await request.write(privacy.prefer, request.visitor, **{preference: bool(is_on)})
    await request.update(_panel(request, person))


async def choose_language(request: Request, number: int) -> None:
    language = next((each for each in languages() if language_number(each) == number), None)
    person = await request.write(privacy.prefer, request.visitor, chosen_language=language)
    await request.update(_panel(request, person))


async def ask_about_break(request: Request, days: int) -> None:
    yes = custom_id("break", request.user_id, request.now, days)
    person = await request.read(privacy.profile, request.user_id)
    until = privacy.end_of_break(person, request.now, days)
    await request.update(break_question(until, yes, request.user_id, await request.words()))


async def take_break(request: Request, asked_at: int, days: int) -> None:
    check_recent(request, asked_at)
    person = await request.write(privacy.take_break, request.visitor, days)
    await request.services.update_privacy_file(request.now)
    await request.update(_panel(request, person))


async def download(request: Request) -> None:
    await request.acknowledge()
    words = await request.words()
    with uploads.scratch_files(2) as (file, spare):
        await request.read(downloads.write_personal_data, request.user_id, file)
        upload = await uploads.fit(file, "my-niuniu-data.json", spare, uploads.LARGEST_UPLOAD_BYTES)
        about = screen(words("This is everything that the bot holds about you."))
        await send_files(request, about, upload)


async def ask_about_deletion(request: Request) -> None:
    yes = custom_id("delete", request.user_id, request.now)
    await request.update(deletion_question(yes, request.user_id, await request.words()))


async def delete(request: Request, asked_at: int) -> None:
    check_recent(request, asked_at)
    words = await request.words()
    mentions = await request.read(privacy.find_mentions, request.user_id)
    until = await request.write(privacy.erase, request.user_id, mentions)
    await request.services.update_privacy_file(request.now)
    done = words("Your data is deleted. You can start afresh from {until}.", until=f"<t:{until}:f>")
    try:
        await request.update(screen(done, accent=GREY))
    finally:
        await request.services.dealer.scrub()


async def cancel(request: Request) -> None:
    words = await request.words()
    await request.update(screen(words("Cancelled. Nothing has changed."), accent=GREY))


def _panel(request: Request, person: Person) -> Screen:
    words = Words(person.chosen_language or request.language)
    return me_screen(person, request.user_id, request.now, words)
