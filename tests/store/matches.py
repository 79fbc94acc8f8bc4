"""Matches in a `Room`. They move on by clicks, so no time passes for any other table."""

from bot.casino.tables import play, seating
from bot.casino.tables.table_request import TableRequest
from bot.rules.modes import MODES, Stakes
from bot.store.tables.channels import Place
from bot.table.actions import Cut, Deal, Next
from bot.table.options import TablePhase
from bot.table.policy import MATCH
from tests.store.room import ANN, BO, CHANNEL, CY, SERVER, member

TEN = [ANN, BO, CY, *map(member, range(4, 11))]


async def open_match(room, *people, mode="all_vs_all", stakes="points", server=SERVER):
    """A lobby, for two rounds."""
    asked = TableRequest(2, MODES[mode], stakes=Stakes(stakes))
    for person in people:
        match = await room.write(seating.start, person, Place(server, CHANNEL), MATCH, asked)
    return match


async def play_on(room, match, opener, rounds):
    """Deal, and stop at that round's reveal, or at its first choice."""
    match = await room.act(match, opener, Deal)
    for _ in range(rounds - 1):
        match = await press_next(room, match)
    return match


async def press_next(room, match):
    number = match.state.rounds_dealt
    for id in discord_ids(match):
        match = await room.write(play.act, match.id, id, lambda who: Next(who, number))
    return match


async def play_match(room, *people, cut=None, **options):
    match = await open_match(room, *people, **options)
    if cut:
        await room.act(match, people[0], Cut, cut)
    match = await press_next(room, await play_on(room, match, people[0], rounds=2))
    assert match.state.phase is TablePhase.FINISHED
    return match


async def play_matches(room):
    """Ten for points, with a cut; two for coins; one in its second round; and a lobby."""
    await play_match(room, *TEN, cut=88)
    await play_match(room, ANN, BO, stakes="coins")
    match = await play_on(room, await open_match(room, ANN, mode="banker"), ANN, rounds=1)
    while match.state.phase is TablePhase.PLAYING:
        match = await room.choose(match, ANN, match.round.view.phase, 1)
    await press_next(room, match)
    await open_match(room, BO)


def discord_ids(match):
    return [match.players[each.person].person.discord_id for each in match.state.seated]
