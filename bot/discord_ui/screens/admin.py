"""What `/niuniu-admin` shows."""

from collections.abc import Iterator
from typing import Any

from bot.casino.servers.downloads import Export
from bot.casino.servers.server_settings import ServerSettings
from bot.discord_ui.screens.markup import bold, code, heading, lines, literal, small
from bot.discord_ui.screens.notices import confirmation, pager, shown_names
from bot.discord_ui.screens.parts import Screen, custom_id, screen
from bot.discord_ui.screens.rules_editor import default_rows, first_balance_warnings, shown_rules
from bot.locales.time_zones import clock_in, has_summer_time
from bot.locales.vocabulary import BANKER_RULE_NAMES, LANGUAGE_NAME, mode_names
from bot.locales.words import Words
from bot.phrases import phrase
from bot.store.coins.boards import Standing
from bot.store.community.admin_log import Entry

_RESULTS = (
    (
        phrase("Matches: {count}, newest first."),
        phrase("Matches: the newest {count}, as no more fit."),
    ),
    (
        phrase("Tournaments: {count}, newest first."),
        phrase("Tournaments: the newest {count}, as no more fit."),
    ),
)
LOG_ROWS = 6
_CHANNELS_IN_THE_LOG = 5

SETTING_NAMES = {
    "channels": phrase("Channels for tables"),
    "age_restricted_only": phrase("Age-restricted channels only"),
    "tables_per_channel": phrase("Tables per channel"),
    "modes": phrase("Modes"),
    "default_base": phrase("Default base"),
    "largest_base": phrase("Largest base"),
    "lobby_seconds": phrase("Seconds in the lobby"),
    "bid_seconds": phrase("Seconds to bid"),
    "multiplier_seconds": phrase("Seconds to pick a multiplier"),
    "pause_seconds": phrase("Seconds between a match's rounds"),
    "language": phrase("Language of tables"),
    "first_balance": phrase("First balance"),
    "daily_amount": phrase("Daily coins"),
    "barred_role": phrase("Role that may not play"),
    "least_account_days": phrase("Least account age, in days"),
    "time_zone": phrase("Time zone"),
    "paused": phrase("Play paused"),
}
_PAUSED = phrase("Play is paused: no table opens until `/niuniu-admin pause undo:True`.")
_TOURNAMENT_ACTIONS = {
    "start": phrase("{admin} started tournament {number}"),
    "pause": phrase("{admin} paused tournament {number}"),
    "resume": phrase("{admin} resumed tournament {number}"),
    "remove": phrase("{admin} removed {member} from tournament {number}"),
    "end": phrase("{admin} ended tournament {number}"),
}
_RULES_ACTIONS = {
    "save_rules": phrase("{admin} saved the rules {name}"),
    "replace_rules": phrase("{admin} replaced the rules {name}"),
    "delete_rules": phrase("{admin} deleted the rules {name}"),
}


def settings_screen(
    before: ServerSettings, after: ServerSettings, now: int, words: Words
) -> Screen:
    rows, changes = [], []
    for name, label in SETTING_NAMES.items():
        old, new = (_value(name, getattr(each, name), words) for each in (before, after))
        rows.append(words("{setting}: {value}", setting=words(label), value=bold(new)))
        if old != new:
            facts = {"setting": words(label), "old": old, "new": bold(new)}
            changes.append(words("✅ {setting}: {old} → {new}", **facts))
    if after.time_zone != before.time_zone:
        changes.append(_time_there(after.time_zone, now, words))
    hint = words("Change one with this command's options. Rounds under way keep their settings.")
    return screen(
        lines(*changes, *(f"⚠️ {warning}" for warning in _warnings(after, words))),
        lines(heading(words("Server settings")), *rows, small(hint)),
        lines(
            *default_rows(after, words), small(words("Change these with `/niuniu-admin rules`."))
        ),
    )


def paused_text(still_open: int, words: Words) -> str:
    playing_on = words(
        "Still open: {count}. Each plays to its end, a match to its last round, unless you use "
        "`/niuniu-admin close`.",
        count=still_open,
    )
    return lines(words(_PAUSED), playing_on if still_open else None)


def log_screen(entries: list[Entry], page: int, asker: tuple[int, ...], words: Words) -> Screen:
    rows = [lines(_action(each, words), small(f"<t:{each.at}:f>")) for each in entries[:LOG_ROWS]]
    return screen(
        heading(words("Admin log")),
        *rows or [words("No admin has changed anything yet.")],
        pager(custom_id("log", *asker), page, len(entries) > LOG_ROWS, words),
    )


def season_question(number: int, yes: str, owner: int, words: Words) -> Screen:
    question = words(
        "**End season {number}?** Open rounds are played out, matches for coins end, the standings "
        "are recorded, and everyone goes back to the first balance. This can't be undone.",
        number=number,
    )
    return confirmation(question, words("End the season"), yes, owner, words)


def champion_screen(number: int, champions: list[Standing], words: Words) -> Screen:
    names = shown_names([(each.name, each.discord_id) for each in champions], words)
    winners = [
        words("🏆 Champion: {name}, with {coins} coins", name=bold(name), coins=champion.score)
        for name, champion in zip(names, champions, strict=True)
    ] or [words("There is no champion, as nobody here played this season.")]
    afresh = words("Everyone starts afresh. `/balance` keeps the final standings.")
    return screen(lines(heading(words("Season {number} is over", number=number)), *winners, afresh))


def export_screen(export: Export, words: Words) -> Screen:
    extract, results = export.journal, []
    for (count, are_all), (whole, in_part) in zip(
        (export.matches, export.tournaments), _RESULTS, strict=True
    ):
        if count or not are_all:
            results.append(words(whole if are_all else in_part, count=count))
    counts = {"count": export.balances, "lines": extract.lines}
    summary = words("Balances: {count}. Journal lines: {lines}, newest first.", **counts)
    if extract.stopped_at is None:
        return screen(lines(summary, words("That is the whole journal."), *results))
    line, at = extract.stopped_at
    extent = words(
        "One upload holds no more: line {line}, of {date}, and all before it are left out.",
        line=str(line),
        date=f"<t:{at}:f>",
    )
    return screen(lines(summary, extent, *results))


def _time_there(zone: str, now: int, words: Words) -> str:
    time = bold(clock_in(zone, now))
    if has_summer_time(zone):
        return words("It is {time} there now, and the clocks change for summer.", time=time)
    return words("It is {time} there now, with no summer time.", time=time)


def _warnings(settings: ServerSettings, words: Words) -> Iterator[str]:
    if settings.paused:
        yield words(_PAUSED)
    yield from first_balance_warnings(settings, words)


def _action(entry: Entry, words: Words) -> str:
    facts, admin = entry.action.facts, _mention(entry.admin_discord_id, words)
    match entry.action.kind:
        case "setting":
            name = facts["name"]
            old, new = (
                _value(name, facts[side], words, _CHANNELS_IN_THE_LOG) for side in ("old", "new")
            )
            change = {"setting": bold(words(SETTING_NAMES[name])), "old": old, "new": new}
            return words("{admin} changed {setting}: {old} → {new}", admin=admin, **change)
        case "close" if "match" in facts:
            return words("{admin} closed match {number}", admin=admin, number=str(facts["match"]))
        case "close":
            return words("{admin} closed round {number}", admin=admin, number=str(facts["round"]))
        case "tournament":
            member = _mention(entry.member_discord_id, words)
            wording = _TOURNAMENT_ACTIONS[facts["verb"]]
            return words(wording, admin=admin, number=str(facts["number"]), member=member)
        case "season":
            return words("{admin} ended season {number}", admin=admin, number=facts["number"])
        case "default_rules":
            banker = bold(words(BANKER_RULE_NAMES[facts["banker_rule"]]))
            default = {"name": shown_rules(facts["rules"], words), "banker": banker}
            return words("{admin} made {name} the default, with {banker}", admin=admin, **default)
        case kind if kind in _RULES_ACTIONS:
            return words(_RULES_ACTIONS[kind], admin=admin, name=shown_rules(facts["rules"], words))
    moved = {"admin": admin, "member": _mention(entry.member_discord_id, words), **facts}
    if entry.action.kind == "grant":
        action = words("{admin} granted {amount} coins to {member}", **moved)
    else:
        action = words("{admin} took {amount} coins from {member}", **moved)
    reason = entry.action.reason
    return lines(action, words("Reason: {reason}", reason=literal(reason)) if reason else None)


def _mention(discord_id: int | None, words: Words) -> str:
    return f"<@{discord_id}>" if discord_id else words("Deleted player")


def _value(name: str, value: Any, words: Words, most_channels: int | None = None) -> str:
    match name:
        case "channels":
            shown = [f"<#{channel}>" for channel in value[:most_channels]]
            more = [code(f"+{len(value) - len(shown)}")] if len(value) > len(shown) else []
            return " ".join(shown + more) or words("any")
        case "modes":
            return mode_names(value, words)
        case "barred_role":
            return f"<@&{value}>" if value else words("none")
        case "language":
            return Words(value)(LANGUAGE_NAME) if value else words("the opener's")
        case "time_zone":
            return code(value)
        case "age_restricted_only" | "paused":
            return words("yes") if value else words("no")
    return f"{value:,}"
