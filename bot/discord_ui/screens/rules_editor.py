"""`/niuniu-admin rules`: a server's rulesets, and the draft of a new one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.casino.servers.server_settings import ServerSettings
from bot.discord_ui.screens.lessons import seat_note
from bot.discord_ui.screens.markup import bold, dotted, heading, lines, literal, small
from bot.discord_ui.screens.parts import (
    RED,
    Button,
    Menu,
    MenuItem,
    Screen,
    Tone,
    custom_id,
    screen,
)
from bot.discord_ui.screens.rules_numbers import name_number, to_number
from bot.locales.vocabulary import (
    BANKER_RULE_DESCRIPTIONS,
    BANKER_RULE_NAMES,
    RULESET_NAMES,
    row_name,
    unbroken,
)
from bot.locales.words import Words
from bot.rules.bankers import BANKER_RULES
from bot.rules.hands import pay_table
from bot.rules.ruleset import Ruleset
from bot.rules.specials import NIU_NIU_SPECIALS

_MOST_LINES_OF_HANDS = 13


class Asker(NamedTuple):
    user_id: int
    asked_at: int
    was_manager: int


class Draft(NamedTuple):
    source: int
    """The `name_number` of the ruleset that it started from."""
    rules: Ruleset

    def control(self, verb: str, asker: Asker) -> str:
        return custom_id(verb, *asker, self.source, to_number(self.rules))


def rulesets_screen(
    settings: ServerSettings,
    key: str,
    counts: Mapping[str, int],
    news: str | None,
    asker: Asker,
    words: Words,
) -> Screen:
    """`key` is of the one that is shown."""
    rulesets, number = settings.rulesets, name_number(key)
    house = rulesets[key]
    names = tuple(
        MenuItem(_plain_name(each, words), name_number(each), is_selected=each == key)
        for each in rulesets
    )
    bankers = tuple(
        MenuItem(words(BANKER_RULE_NAMES[id]), name_number(id), words(description))
        for id, description in BANKER_RULE_DESCRIPTIONS.items()
    )
    switches = [name for name, is_on, _ in _switches(house.rules, words) if is_on]
    edit = Button(words("Edit"), Draft(number, house.rules).control("draft", asker), Tone.MAIN)
    delete = Button(words("Delete"), custom_id("rules-ask-delete", *asker, number))
    return screen(
        lines(news and f"✅ {news}", _default(settings, words)),
        Menu(custom_id("rules-view", *asker), names),
        lines(_hands(house.rules, counts, words), dotted(*switches), seat_note(house.rules, words)),
        Menu(
            custom_id("rules-default", *asker, number),
            bankers,
            words("Make it the default, with…"),
        ),
        (edit, delete) if house.saved_as else (edit,),
    )


def draft_screen(
    draft: Draft, counts: Mapping[str, int], news: str | None, asker: Asker, words: Words
) -> Screen:
    rules = draft.rules
    specials = tuple(
        MenuItem(words(each.name), name_number(id), words(each.description), id in rules.specials)
        for id, each in NIU_NIU_SPECIALS.items()
    )
    switches = tuple(
        Button(
            f"✓ {name}" if is_on else name,
            Draft(draft.source, switched).control("draft", asker),
            Tone.GOOD if is_on else Tone.PLAIN,
        )
        for name, is_on, switched in _switches(rules, words)
    )
    ask_pays = draft.control("draft-ask-pays", asker)
    return screen(
        lines(f"⚠️ {news}" if news else heading(words("Draft rules")), _hands(rules, counts, words)),
        Menu(
            draft.control("draft-specials", asker),
            specials,
            words("Special hands in play"),
            takes_several=True,
        ),
        (
            Button(words("Special pays"), ask_pays, is_disabled=not rules.specials),
            Button(words("Bull pays"), draft.control("draft-ask-bulls", asker)),
        ),
        switches,
        (
            Button(words("Save"), draft.control("draft-ask-name", asker), Tone.MAIN),
            Button(words("Cancel"), custom_id("rules-view", *asker, draft.source)),
        ),
    )


def deletion_question(name: str, is_default: bool, asker: Asker, words: Words) -> Screen:
    question = words("Delete {name}? Tables under way keep it.", name=shown_rules(name, words))
    fallback = words("The default goes back to Golden Bull.") if is_default else None
    number = name_number(name)
    return screen(
        words.sentences(question, fallback),
        (
            Button(words("Cancel"), custom_id("rules-view", *asker, number)),
            Button(words("Delete for good"), custom_id("rules-delete", *asker, number), Tone.GRAVE),
        ),
        accent=RED,
    )


def shown_rules(key: str, words: Words) -> str:
    """For a key of `ServerSettings.rulesets`."""
    return bold(literal(_plain_name(key, words)))


def default_rows(settings: ServerSettings, words: Words) -> list[str]:
    banker = bold(words(BANKER_RULE_NAMES[settings.default_banker]))
    return [
        words("Default rules: {name}", name=shown_rules(settings.default_rules_key, words)),
        words("Default banker rule: {name}", name=banker),
    ]


def first_balance_warnings(settings: ServerSettings, words: Words) -> Iterator[str]:
    if settings.first_balance < settings.coins_to_sit:
        yield words(
            "Newcomers can't sit at the default base: it takes {needed} coins, and they start "
            "with {first}.",
            needed=settings.coins_to_sit,
            first=settings.first_balance,
        )
    if settings.first_balance < settings.rescued_balance:
        yield words(
            "The rescue tops up to {top} coins, more than the first balance, so going broke pays. "
            "Lower `default_base`, or raise `first_balance`.",
            top=settings.rescued_balance,
        )


def _default(settings: ServerSettings, words: Words) -> str:
    rows = default_rows(settings, words)
    if not BANKER_RULES[settings.default_banker].has_bidding:
        rows.append(small(words("That is for matches. `/niuniu start` uses open bidding.")))
    return lines(*rows, *(f"⚠️ {each}" for each in first_balance_warnings(settings, words)))


def _plain_name(key: str, words: Words) -> str:
    return words(RULESET_NAMES[key]) if key in RULESET_NAMES else key


def _switches(rules: Ruleset, words: Words) -> list[tuple[str, bool, Ruleset]]:
    """Each one's name, whether it is on, and the rules with it the other way."""
    swap, alike = rules.swap_3_6, rules.three_alike
    return [
        (words("3 and 6 swap"), swap, replace(rules, swap_3_6=not swap)),
        (words("Three alike"), alike, replace(rules, three_alike=not alike)),
        (words("Jokers"), rules.jokers, replace(rules, jokers=not rules.jokers)),
    ]


def _hands(rules: Ruleset, counts: Mapping[str, int], words: Words) -> str:
    """Best first, with what each pays and how often it comes."""
    deals, rows = sum(counts.values()), []
    for row in pay_table(rules, 5):
        often = _how_often(sum(counts[kind.id] for kind in row), deals, words)
        pay = f"{row_name(row, words)} **×{row[0].pays}**"
        rows.append(unbroken(words("{pay} ({what})", pay=pay, what=often)))
    if len(rows) <= _MOST_LINES_OF_HANDS:
        return lines(*rows)
    # Or they would not fit a phone.
    specials = len(rules.specials)
    return lines(*map(small, (*rows[:specials], dotted(*rows[specials:]))))


def _how_often(count: int, deals: int, words: Words) -> str:
    if not count:
        return words("never")
    if count * 100 >= deals:
        return f"{count / deals:.1%}"
    return words("1 in {total}", total=round(deals / count))
