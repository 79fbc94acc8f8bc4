"""`/niuniu tournament`, and the buttons that its players press."""

from datetime import datetime

from discord import app_commands
from discord.app_commands import Range

from bot.casino.tournaments import entry, organising, saving
from bot.casino.tournaments.organising import Steward, TournamentRequest
from bot.casino.tournaments.updates import PublicTournament
from bot.casino.unit_of_work import AnyUpdate
from bot.discord_ui import places
from bot.discord_ui.delivery.live_message import Answer, MessageKind
from bot.discord_ui.handlers import rules_options
from bot.discord_ui.handlers.slash import GAME, MODE_CHOICES, command, niuniu
from bot.discord_ui.handlers.table_clicks import click_of, show_cards, token_of
from bot.discord_ui.request import Request
from bot.discord_ui.screens import tournament_panels as panels
from bot.discord_ui.screens import tournament_parts
from bot.discord_ui.screens.lessons import rules_screen
from bot.discord_ui.screens.notices import confirmation
from bot.discord_ui.screens.parts import GREY, custom_id, screen
from bot.errors import Refused
from bot.locales.times import read_start
from bot.phrases import phrase
from bot.rules.modes import MODES
from bot.store.community.days import zone_named
from bot.store.reports import nights
from bot.store.tables import tournaments
from bot.table.options import FEWEST_ROUNDS
from bot.tournament.refusals import TournamentReason
from bot.tournament.state import (
    DEFAULT_HEATS,
    DEFAULT_ROUNDS,
    FEWEST_HEATS,
    MOST_HEATS,
    MOST_ROUNDS,
    Attendance,
    Stage,
    TournamentId,
)


@command(
    niuniu,
    phrase("Hold a night for 4 to 200 people: heats, a final and one champion"),
    heats=phrase("How many heats, from 2 to 10; 5 if left out"),
    rounds=phrase("How many rounds in each heat, from 2 to 20; 5 if left out"),
    mode=GAME,
    rules=rules_options.RULES,
    banker=rules_options.BANKER_RULE,
    day=phrase("Such as Friday, tomorrow or Feb 6; today if left out"),
    time=phrase("Such as 20:00 or 8pm, in the server's time zone; on Start if left out"),
    weekly=phrase("Hold it every week. This needs Manage Server"),
)
@app_commands.choices(
    mode=[each for each in MODE_CHOICES if MODES[each.value].has_banker],
    banker=rules_options.BIDDING_CHOICES,
)
@app_commands.autocomplete(rules=rules_options.suggest_rules)
async def tournament(
    request: Request,
    heats: Range[int, FEWEST_HEATS, MOST_HEATS] = DEFAULT_HEATS,
    rounds: Range[int, FEWEST_ROUNDS, MOST_ROUNDS] = DEFAULT_ROUNDS,
    mode: str | None = None,
    rules: Range[str, 1, 100] | None = None,
    banker: str | None = None,
    day: Range[str, 1, 40] | None = None,
    time: Range[str, 1, 40] | None = None,
    weekly: bool = False,
) -> None:
    if weekly and not steward_of(request).is_admin:
        raise Refused(TournamentReason.WEEKLY_NEEDS_AN_ADMIN)
    if (day or weekly) and not time:
        raise Refused(TournamentReason.NEEDS_A_TIME)
    zone = zone_named((await rules_options.settings_here(request)).time_zone)
    start = read_start(day, time, datetime.fromtimestamp(request.now, zone)) if time else None
    house = rules_options.asked_for(rules, banker)
    await organise(
        request, TournamentRequest(heats, rounds, MODES.get(mode or ""), house, start, weekly)
    )


async def organise(request: Request, asked: TournamentRequest) -> None:
    visitor, place, answers = request.visitor, await places.here(request), []

    def publish(update: AnyUpdate) -> None:
        click = click_of(request, MessageKind.TABLE, token_of(request, Answer.DUE))
        is_due = request.reserve_answer()
        answers.append(request.services.messages.publish(update, click if is_due else None))

    await request.write_then_publish(
        publish, lambda unit: organising.organise(unit, visitor, place, asked)
    )
    if answers and answers[0]:
        await answers[0]
    else:
        words = await request.words()
        await request.reply(screen(words("The tournament's card is posted.")))


async def join(request: Request, id: TournamentId) -> None:
    if server_id := request.interaction.guild_id:
        _note_if_on_a_card(request, id)
        await places.check_may_play_here(request)
        visitor = request.visitor
    else:
        venue = (await look(request, id)).venue
        server_id, (visitor, _) = venue.server_id, await places.from_dm(request, venue)
    public, table_id = await request.write(entry.join, visitor, server_id, id)
    if table_id:
        await show_cards(request, table_id)
        return
    if request.interaction.guild_id is None and public.state.latest_seat(
        public.person_of(request.user_id)
    ):
        # That message is about to say so itself.
        await request.acknowledge()
        return
    await request.reply(panels.joined_screen(public, await request.words()))
    if request.interaction.guild_id and (followed := request.services.messages.tournament(id)):
        followed.keep_token(request.user_id, token_of(request, Answer.GIVEN))


async def my_cards(request: Request, id: TournamentId) -> None:
    """For whoever we couldn't reach, it is as good as Join."""
    public = await look(request, id)
    person, state = public.person_of(request.user_id), public.state
    seat, attendance = state.latest_seat(person), public.attendance_of(person)
    is_waiting = state.is_final_drawn and (seat is None or seat.is_finished)
    if public.is_over or is_waiting:
        await standings(request, id)
    elif attendance in (Attendance.IN, Attendance.UNANSWERED):
        await join(request, id)
    else:
        raise Refused(TournamentReason.SITTING_OUT, tournament=id.number)


async def leave(request: Request, id: TournamentId, is_sure: int = 0) -> None:
    public, words = await look(request, id), await request.words()
    seat = public.state.latest_seat(public.person_of(request.user_id))
    if seat and not (seat.is_finished or is_sure or public.is_over):
        question = words("**Leave your table?** You earn nothing for this heat.")
        if public.state.is_final_drawn:
            question = words("**Leave the final?** You will be last of the finalists.")
        yes = custom_id("tournament-leave", id.number, 1)
        await request.update(confirmation(question, words("Leave"), yes, request.user_id, words))
        return
    await request.write(entry.leave, request.user_id, request.interaction.guild_id, id)
    join = (tournament_parts.join_button(id, words),) * (not public.state.is_final_drawn)
    await request.update(screen(words("You have left."), join, accent=GREY))


async def standings(request: Request, id: TournamentId, discord_id: int | None = None) -> None:
    public = await look(request, id)
    person = public.person_of(discord_id or request.user_id)
    await request.reply(panels.standings_screen(public, person, await request.words()))


async def more(request: Request, id: TournamentId) -> None:
    public, words = await look(request, id), await request.words()
    if public.is_over:
        raise Refused(TournamentReason.OVER)
    # A DM doesn't say who is an admin, and the controls belong beside the card.
    may_run = bool(request.interaction.guild_id) and await request.read(
        organising.may_run, steward_of(request), public.state.organiser
    )
    person = public.person_of(request.user_id)
    await request.reply(panels.more_screen(public, person, words, may_run=may_run))


async def rules(request: Request, id: TournamentId) -> None:
    options = (await look(request, id)).state.terms.options
    await request.open(rules_screen(options.mode, options.house, await request.words()))


async def champions(request: Request, page: int | None = None) -> None:
    server_id, rows, number = request.server_id, panels.CHAMPION_ROWS, max(page or 0, 0)
    found = await request.read(
        lambda unit: nights.champions(unit.tx, server_id, count=rows + 1, skip=number * rows)
    )
    answer = request.reply if page is None else request.update
    await answer(panels.champions_screen(found, number, await request.words()))


async def to_offer(request: Request) -> TournamentId | None:
    """This channel's tournament, if it is under way and they aren't in it."""
    channel_id = request.interaction.channel_id or 0
    if id := await request.read(lambda unit: tournaments.open_in_channel(unit.tx, channel_id)):
        public = await look(request, id)
        attendance = public.attendance_of(public.person_of(request.user_id))
        is_on = public.state.stage is not Stage.SCHEDULED and not public.state.is_final_drawn
        return id if is_on and attendance not in (Attendance.IN, Attendance.REMOVED) else None
    return None


async def look(request: Request, id: TournamentId) -> PublicTournament:
    server_id, followed = request.interaction.guild_id, request.services.messages.tournament(id)
    if (
        followed
        and server_id in (None, followed.public.venue.server_id)
        and not followed.public.is_over
    ):
        return followed.public
    return await request.read(saving.look, id, server_id)


def steward_of(request: Request) -> Steward:
    return Steward(request.user_id, request.server_id, request.interaction.permissions.manage_guild)


def _note_if_on_a_card(request: Request, id: TournamentId) -> None:
    """The only other public message with Join is a mention, which has plain content."""
    message, followed = request.interaction.message, request.services.messages.tournament(id)
    if followed and message and not (message.content or message.flags.ephemeral):
        followed.note_card_clicked(click_of(request, None, None))
