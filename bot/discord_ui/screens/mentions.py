"""The messages that call a tournament's people to its channel. Each goes once it has served."""

from collections.abc import Collection
from enum import Enum

from bot.casino.tournaments.updates import PublicTournament
from bot.discord_ui.screens import tournament_parts
from bot.discord_ui.screens.markup import lines
from bot.discord_ui.screens.parts import Screen
from bot.phrases import phrase
from bot.tournament.standings import awaited_for_the_final
from bot.tournament.state import Attendance, Stage, Tournament


class Mention(Enum):
    START = phrase("🏆 The tournament is about to start. Press **Join** to take your seat.")
    RESUME = phrase("🏆 The tournament is waiting for you. Press **Join** to play on.")
    FINAL = phrase("🏆 You are in the top five! Press **Join** within 30 s to play the final.")
    CARDS = phrase("🃏 Your seat is waiting. Press **My cards**.")
    SKIPPED = phrase("You have a seat at another table, so you skip this heat.")


def mentions_due(public: PublicTournament) -> dict[Mention, list[int]]:
    """All but CARDS, which goes by what could be delivered."""
    state = public.state
    match state.stage:
        case Stage.CALL:
            return {Mention.START: state.having(Attendance.UNANSWERED)}
        case Stage.DESERTED | Stage.RECALL:
            busy = state.having(Attendance.IN) if state.stage is Stage.DESERTED else []
            return {Mention.RESUME: state.having(Attendance.UNANSWERED), Mention.SKIPPED: busy}
        case Stage.FINAL_CALL:
            return {Mention.FINAL: awaited_for_the_final(state)}
        case Stage.PLAYING:
            everybody = state.competitors.values()
            return {Mention.SKIPPED: [e.person for e in everybody if e.skipped_heat == state.heat]}
    return {}


def unanswered_players(state: Tournament) -> set[int]:
    """Those who had a seat that we couldn't keep them in, unless another call names them."""
    if state.stage in (Stage.DESERTED, Stage.RECALL, Stage.FINAL_CALL):
        return set()
    seats = (seat for seat in state.seats if not (state.is_final_drawn and seat.is_finished))
    return {seat.person for seat in seats}.intersection(state.having(Attendance.UNANSWERED))


def mention_screen(public: PublicTournament, kind: Mention, people: Collection[int]) -> Screen:
    words = tournament_parts.card_words(public)
    known = (public.players[id].person for id in people if id in public.players)
    ids = tuple(each.discord_id for each in known if each.discord_id)
    text = lines(words.both(kind.value), " ".join(f"<@{id}>" for id in ids))
    button = tournament_parts.my_cards if kind is Mention.CARDS else tournament_parts.join_button
    blocks = (text,) if kind is Mention.SKIPPED else (text, (button(public.id, words),))
    return Screen(blocks, notifies=True, pinged_ids=ids)
