"""Moving a match on: apply an action, deal the next round if that makes it due, and save."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.ai import game_of
from bot.casino.coins import cashier
from bot.casino.learning import reviews
from bot.casino.people import admission
from bot.casino.refusals import CasinoReason
from bot.casino.servers.server_settings import ServerSettings, settings_of
from bot.casino.tables.ai_turns import apply_with_ai, played_out
from bot.casino.tables.payment import save_and_pay
from bot.casino.tables.updates import MatchUpdate, PublicMatch, PublicRound
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.review import summaries
from bot.round.actions import DealToSeats
from bot.round.phases import InMatch, Phase
from bot.round.state import RoundState, Seat
from bot.rules import chain
from bot.rules.modes import BASES_TO_SIT, MOST_SEATS, Stakes
from bot.store.coins import ledger
from bot.store.reports import plays
from bot.store.schema import EVERYONE
from bot.store.tables import channels, matches, messages, open_matches, open_rounds, rounds
from bot.store.tables.matches import StoredMatch
from bot.store.tables.messages import TableId
from bot.store.tables.rounds import StoredRound
from bot.table import actions, scores
from bot.table.actions import Action
from bot.table.options import Ending, Status, TablePhase
from bot.table.state import TableState
from bot.table.transitions import apply


def act(
    unit: UnitOfWork,
    match_id: int,
    discord_id: int,
    action: Callable[[int | None], Action],
    server_id: int | None = None,
) -> PublicMatch:
    match = load(unit, match_id, server_id)
    return advance(unit, match, action(rounds.person_among(match.players, discord_id)))


def advance(unit: UnitOfWork, match: StoredMatch, action: Action) -> PublicMatch:
    state = apply(match.state, action, unit.now)
    if isinstance(action, actions.Deal):
        # They can still mend the options, so the lobby stays.
        settings = settings_of(unit, match.place.server_id)
        settings.check_table(match.place, state.options.mode, state.options.base)
    if state.phase is TablePhase.DUE:
        return _save(unit, *_deal_next(unit, match, state))
    return _save(unit, match, _fill_seats(unit, match, state), None)


def follow_round(unit: UnitOfWork, match: StoredMatch, round: StoredRound) -> PublicMatch:
    """For a match whose round has just been saved."""
    if round.state.phase is not Phase.SETTLED:
        return publish(unit, match, round)
    return _save(unit, match, _after_round(unit, match, match.state, round), round)


def stop(unit: UnitOfWork, match_id: int, ending: Ending) -> PublicMatch:
    """End it now, with its score card. A dealt round is played out first."""
    match = load(unit, match_id)
    state, round = match.state, None
    if state.phase is TablePhase.PLAYING:
        round = latest_round(unit, match)
        round = save_and_pay(unit.tx, round, played_out(unit, round.state))
        match = replace(match, players={**match.players, **round.players})
        state = apply(state, actions.RoundSettled(frozenset()), unit.now)
    return _save(unit, match, apply(state, actions.Stop(ending), unit.now), round)


def load(unit: UnitOfWork, match_id: int, server_id: int | None = None) -> StoredMatch:
    match = matches.load(unit.tx, match_id)
    if match is None or server_id not in (None, match.place.server_id):
        raise Refused(CasinoReason.NO_SUCH_MATCH)
    return match


def latest_round(unit: UnitOfWork, match: StoredMatch) -> StoredRound:
    return rounds.load_from_match(unit.tx, match.state.id, match.state.rounds_dealt)


def look(unit: UnitOfWork, match_id: int, server_id: int | None = None) -> PublicMatch:
    return _update(unit, load(unit, match_id, server_id), None, is_new=False).public


def publish(
    unit: UnitOfWork, match: StoredMatch, round: StoredRound | None = None, *, is_new: bool = False
) -> PublicMatch:
    """`round` is its latest, if the caller has that at hand."""
    update = _update(unit, match, round, is_new)
    unit.updates.append(update)
    return update.public


def _deal_next(
    unit: UnitOfWork, match: StoredMatch, state: TableState
) -> tuple[StoredMatch, TableState, StoredRound | None]:
    settings, options = settings_of(unit, match.place.server_id), state.options
    try:
        settings.check_table(match.place, options.mode, options.base)
    except Refused:
        return match, apply(state, actions.Stop(Ending.SETTINGS), unit.now), None
    if options.coins_at_stake and not state.ending:
        match = _with_wallets(unit, match, state, settings)
    state = _fill_seats(unit, match, state)
    state = apply(state, actions.BeginRound(settings.pause_seconds), unit.now)
    if state.phase.is_over:
        return match, state, None
    round = _deal(unit, match, state, settings)
    match = replace(match, players={**match.players, **round.players})
    if round.state.phase is Phase.SETTLED:
        return match, _after_round(unit, match, state, round), round
    by_dm = [id for id, player in round.players.items() if player.person.wants_dm]
    messages.add_pending(unit.tx, TableId(state.id, is_match=True), round.server_id, by_dm)
    return match, state, round


def _with_wallets(
    unit: UnitOfWork, match: StoredMatch, state: TableState, settings: ServerSettings
) -> StoredMatch:
    """Newcomers get theirs only now, as until the deal the match could still be for points."""
    opened = {
        each.person: admission.with_wallet(
            unit, match.players[each.person], match.place.server_id, settings
        )
        for each in state.having(Status.SEATED, Status.IN_LINE)
        if each.position is None
    }
    return replace(match, players={**match.players, **opened})


def _deal(
    unit: UnitOfWork, match: StoredMatch, state: TableState, settings: ServerSettings
) -> StoredRound:
    options, place, number = state.options, match.place, state.rounds_dealt
    players = {each.person: match.players[each.person] for each in state.seated}
    empty = RoundState(
        id=0,
        mode=options.mode,
        base=options.base,
        timers=settings.timers,
        seed=chain.seed_of_round(match.last_seed, number),
        deadline=unit.now,
        cut=state.cut,
        house=options.house.for_mode(options.mode),
        opened_at=unit.now,
        stakes=options.stakes,
        in_match=InMatch(state.id, number),
    )
    where = place.server_id, place.channel_id
    sequence = channels.count_table(unit.tx, *where)
    round = StoredRound(empty, *where, match.language, players, match.second_language, sequence)
    round = rounds.open_round(unit.tx, round)
    seats = tuple(
        Seat(
            each.position or 0,
            each.person,
            players[each.person].balance if options.stakes is Stakes.COINS else None,
            made_cut=each.made_cut,
        )
        for each in state.seated
    )
    by_position = {seat.position: seat.person for seat in seats}
    people = [by_position.get(position) for position in range(options.seats_for(len(seats)))]
    deal = DealToSeats(len(people), rounds.banker_without_bids(unit.tx, round.state, people))
    return save_and_pay(
        unit.tx, round, apply_with_ai(unit, replace(round.state, seats=seats), deal)
    )


def _after_round(
    unit: UnitOfWork, match: StoredMatch, state: TableState, round: StoredRound
) -> TableState:
    state = apply(state, actions.RoundSettled(round.state.absent), unit.now)
    return _fill_seats(unit, match, state)


def _fill_seats(unit: UnitOfWork, match: StoredMatch, state: TableState) -> TableState:
    """Unseat whoever may not play the next round, and seat those in line who are free to."""
    if state.ending:
        return state
    server_id, is_in_lobby = match.place.server_id, state.phase is TablePhase.LOBBY
    # In the lobby the options may yet change.
    for each in () if is_in_lobby else state.seated:
        if status := _reason_to_sit_out(unit, match, state, each.person):
            state = apply(state, actions.Unseat(each.person, status), unit.now)
    for each in state.having(Status.IN_LINE):
        if len(state.seated) == MOST_SEATS:
            break
        if status := _reason_to_sit_out(unit, match, state, each.person):
            state = apply(state, actions.Unseat(each.person, status), unit.now)
        elif not _sits_elsewhere(unit, server_id, each.person):
            state = apply(state, actions.SeatFromLine(each.person), unit.now)
    return state


def _reason_to_sit_out(
    unit: UnitOfWork, match: StoredMatch, state: TableState, person_id: int
) -> Status | None:
    player = match.players[person_id]
    if (player.person.break_until or 0) > unit.now:
        return Status.EXCLUDED
    needed = BASES_TO_SIT * state.options.coins_at_stake
    return Status.SHORT_OF_COINS if player.balance is not None and player.balance < needed else None


def _sits_elsewhere(unit: UnitOfWork, server_id: int, person_id: int) -> bool:
    match = open_matches.seated_at(unit.tx, server_id, person_id)
    return bool(open_rounds.seated_at(unit.tx, server_id, person_id) or match)


def _save(
    unit: UnitOfWork, match: StoredMatch, state: TableState, round: StoredRound | None
) -> PublicMatch:
    is_new, were_short = not match.state.entrants, match.state.having(Status.SHORT_OF_COINS)
    _prepare_plan(unit, state, round)
    match = matches.save(unit.tx, match, state)
    readers = [EVERYONE] if is_new else []
    # They must be told the way back, even in a mode that deals nothing by DM.
    readers += [
        each.person
        for each in state.having(Status.SHORT_OF_COINS)
        if each not in were_short and match.players[each.person].person.wants_dm
    ]
    messages.add_pending(unit.tx, TableId(state.id, is_match=True), match.place.server_id, readers)
    public = publish(unit, match, round, is_new=is_new)
    if public.score_card and state.counts_as_contest:
        matches.save_winners(unit.tx, state, public.score_card.winners)
    return public


def _prepare_plan(unit: UnitOfWork, state: TableState, round: StoredRound | None) -> None:
    """AI players need it from the first deal, and the score card at the end."""
    house = state.options.house
    if house.banker_rule.is_blind or not state.options.mode.has_banker:
        return
    if round:
        unit.planner.plan_for(
            game_of(house.rules, state.options.mode.hand_size, len(round.state.seats))
        )
    elif state.phase is TablePhase.LOBBY and state.options.has_ai:
        unit.planner.plan_for(game_of(house.rules, state.options.mode.hand_size))


def _update(
    unit: UnitOfWork, match: StoredMatch, round: StoredRound | None, is_new: bool
) -> MatchUpdate:
    state, card, honours = match.state, None, None
    if round is None and state.rounds_dealt:
        round = latest_round(unit, match)
    shown = PublicRound.of(round) if round else None
    if state.phase is TablePhase.FINISHED:
        card = scores.score_card(matches.results(unit.tx, state.id))
        with suppress(reviews.Unsolved):
            played = plays.in_match(unit.tx, state.id)
            honours = summaries.honours(reviews.graded(unit.planner, played))
    seats = round.state.seats if round else ()
    at_table = (scores.Contestant.in_seat(seat.person, seat.position) for seat in seats)
    totals = dict.fromkeys(at_table, 0) | matches.totals(unit.tx, state.id)
    public = PublicMatch.of(match, shown, scores.ranked(totals), card, honours)
    pending = messages.pending(unit.tx, public.table)
    return MatchUpdate.of(public, round, _shortfalls(unit, match), pending, is_new)


def _shortfalls(unit: UnitOfWork, match: StoredMatch) -> dict[int, dict[str, int]]:
    server_id, found = match.place.server_id, {}
    if not (short := match.state.having(Status.SHORT_OF_COINS)):
        return {}
    settings = settings_of(unit, server_id)
    for each in short:
        if wallet := ledger.find(unit.tx, server_id, each.person):
            found[each.person] = cashier.shortfall(unit, wallet, settings, match.state.options.base)
    return found
