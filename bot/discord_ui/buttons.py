"""Which handler each button's verb leads to. Nothing about a button is kept in memory."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.discord_ui.handlers import (
    admin,
    admin_rules,
    coins,
    learning,
    me,
    more,
    options,
    organiser,
    past,
    review,
    seating,
    table,
    table_clicks,
    todays_hands,
    tournament,
)
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.errors import Refused
from bot.round.phases import Phase
from bot.rules.modes import Stakes
from bot.table import actions
from bot.table.policy import MATCH, SINGLE_ROUND, TableId
from bot.tournament.state import TournamentId

Handler = Callable[..., Awaitable[None]]


def _at(
    id: Callable[[int], object], handlers: dict[str, Handler], prefix: str = ""
) -> dict[str, Handler]:
    """The first argument of each of these is the number of a table or a tournament."""

    def taking_an_id(handler: Handler) -> Handler:
        return lambda request, number, *rest: handler(request, id(number), *rest)

    return {prefix + verb: taking_an_id(handler) for verb, handler in handlers.items()}


async def _leave_unanswered(_: Request) -> None:
    """`niuniu check` answers its own button, and the bot beside it hears the press too."""


_AT_ANY_TABLE: dict[str, Handler] = {
    "join": seating.join,
    "leave": partial(table.act, action=actions.Leave, may_deal=True),
    "deal": partial(table.act, action=actions.Deal, may_deal=True),
    "cut": table.ask_for_cut,
    "cut-at": table.cut,
    "cards": table_clicks.show_cards,
    "more": more.show,
    "more-stay": more.stay,
    **{verb: partial(more.act, verb=verb) for verb in more.ACTIONS},
    "golden-bull": partial(table.act, action=actions.UseGoldenBull),
}
_AT_A_MATCH: dict[str, Handler] = {
    "rematch": seating.again,
    "match-rescue": seating.rescue_and_join,
    "match-rules": learning.explain_table,
    "next": table.next_round,
    "pause": partial(table.act, action=actions.Pause),
    "resume": partial(table.act, action=actions.Unpause, may_deal=True),
    "end": table.ask_about_ending,
    "end-now": table.end,
    "options": options.show,
    "set-rules": options.set_rules,
    **{verb: partial(options.change, verb=verb) for verb in options.CHANGES},
}
_AT_A_SINGLE_ROUND: dict[str, Handler] = {
    "again": seating.again,
    "match-after": seating.start_match_after,
    "round-rules": learning.explain_table,
}
_AT_A_TOURNAMENT: dict[str, Handler] = {
    "join": tournament.join,
    "leave": tournament.leave,
    "cards": tournament.my_cards,
    "standings": tournament.standings,
    "more": tournament.more,
    "rules": tournament.rules,
    "start": organiser.start,
    "resume": organiser.resume,
    "ask-whom": organiser.ask_whom,
    **{f"ask-{verb}": partial(organiser.ask, verb=verb) for verb in organiser.CONTROLS},
    **{f"do-{verb}": partial(organiser.do, verb=verb) for verb in organiser.CONTROLS},
}
_FOR_ANYONE: dict[str, Handler] = {
    **_at(TournamentId, _AT_A_TOURNAMENT, "tournament-"),
    "champions": tournament.champions,
    "champions-page": tournament.champions,
    **_at(partial(TableId, SINGLE_ROUND), _AT_ANY_TABLE | _AT_A_SINGLE_ROUND),
    **_at(partial(TableId, MATCH), _AT_ANY_TABLE, MATCH.wording.verb_prefix),
    **_at(partial(TableId, MATCH), _AT_A_MATCH),
    "play": partial(seating.start_by_button, policy=SINGLE_ROUND),
    "play-match": partial(seating.start_by_button, policy=MATCH),
    "play-points": partial(seating.start_by_button, policy=MATCH, stakes=Stakes.POINTS),
    "bid": partial(table.choose, phase=Phase.BIDDING),
    "multiplier": partial(table.choose, phase=Phase.MULTIPLYING),
    "push": table.push,
    "show": table.show,
    "details": table.details,
    "match-details": partial(past.reopen_score_card, in_words=True),
    "back": more.go_back,
    "rules": learning.turn_to_mode,
    "review": review.review_round,
    "review-match": review.review_match,
    "practice": review.open_practice,
    "drill": review.ask_next,
    "drill-answer": review.answer,
    "today": todays_hands.begin,
    "today-next": todays_hands.ask_next,
    "today-answer": todays_hands.answer,
    "today-share": todays_hands.share,
    "board": coins.turn_page,
    "page": coins.turn_page,
    "check": _leave_unanswered,
}
# The first argument of each of these is the one person who may press it.
_OWNED: dict[str, Handler] = {
    "rescue": coins.rescue,
    "history": past.turn_page,
    "reopen": past.reopen,
    "past-match": past.open_match,
    "past-match-page": past.turn_match_page,
    "score-card": past.reopen_score_card,
    "dm": partial(me.switch, preference="wants_dm"),
    "last-calls": partial(me.switch, preference="wants_last_calls"),
    "language": me.choose_language,
    "ask-break": me.ask_about_break,
    "break": me.take_break,
    "download": me.download,
    "ask-delete": me.ask_about_deletion,
    "delete": me.delete,
    "cancel": me.cancel,
    "season": admin.end_season,
    "log": admin.turn_log_page,
    "rules-view": admin_rules.view,
    "rules-default": admin_rules.make_default,
    "rules-ask-delete": admin_rules.ask_about_deletion,
    "rules-delete": admin_rules.delete,
    "draft": admin_rules.show_draft,
    "draft-specials": admin_rules.set_specials,
    "draft-ask-pays": admin_rules.ask_for_pays,
    "draft-pays": admin_rules.set_pays,
    "draft-ask-bulls": admin_rules.ask_for_bulls,
    "draft-bulls": admin_rules.set_bulls,
    "draft-ask-name": admin_rules.ask_for_name,
    "draft-save": admin_rules.save,
}


async def press(request: Request) -> None:
    if request.services.throttle.is_stray_tap(request.interaction, request.custom_id):
        await request.acknowledge()
        return
    verb, *texts = request.custom_id.split(":")
    texts += request.picked
    if not all(text.removeprefix("-").isdecimal() for text in texts):
        raise Refused(DiscordReason.BUTTON_EXPIRED)
    arguments = [int(text) for text in texts]
    if verb in _FOR_ANYONE:
        await _FOR_ANYONE[verb](request, *arguments)
    elif verb not in _OWNED:
        raise Refused(DiscordReason.BUTTON_EXPIRED)
    elif arguments[0] != request.user_id:
        raise Refused(DiscordReason.NOT_YOUR_BUTTON)
    else:
        await _OWNED[verb](request, *arguments[1:])
