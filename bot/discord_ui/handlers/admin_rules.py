"""`/niuniu-admin rules`. A draft lives only in its buttons, until it is saved."""

from collections.abc import Awaitable, Callable
from functools import wraps

from discord import TextStyle

from bot.casino.refusals import CasinoReason
from bot.casino.servers import saved_rules
from bot.casino.servers.server_settings import ServerSettings
from bot.discord_ui.handlers import forms, typed_rules
from bot.discord_ui.handlers.admin import admin_of, asker_of
from bot.discord_ui.handlers.rules_options import find_key, settings_here
from bot.discord_ui.handlers.slash import command, niuniu_admin
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.discord_ui.screens.parts import Screen
from bot.discord_ui.screens.rules_editor import (
    Asker,
    Draft,
    deletion_question,
    draft_screen,
    rulesets_screen,
    shown_rules,
)
from bot.discord_ui.screens.rules_numbers import from_number, name_number
from bot.errors import Refused
from bot.locales.vocabulary import RULESET_NAMES
from bot.locales.words import Words, languages
from bot.phrases import phrase
from bot.rules import edits
from bot.rules.bankers import BANKER_RULES
from bot.rules.ruleset import SHIPPED
from bot.rules.specials import NIU_NIU_SPECIALS

_Handler = Callable[..., Awaitable[None]]
# A click shows whether somebody still has Manage Server, but not whether an override still holds.
_OVERRIDE_SECONDS = 60 * 60


def _for_admin(handler: _Handler) -> _Handler:
    @wraps(handler)
    async def checked(request: Request, asked_at: int, was_manager: int, *arguments: int) -> None:
        if not request.interaction.permissions.manage_guild:
            if was_manager:
                raise Refused(DiscordReason.NO_LONGER_ADMIN)
            if request.now - asked_at > _OVERRIDE_SECONDS:
                raise Refused(DiscordReason.BUTTON_EXPIRED)
        await handler(request, Asker(request.user_id, asked_at, was_manager), *arguments)

    return checked


def _on_draft(handler: _Handler) -> _Handler:
    @_for_admin
    @wraps(handler)
    async def decoded(request: Request, asker: Asker, source: int, number: int, *rest: int) -> None:
        if (ruleset := from_number(number)) is None:
            raise Refused(DiscordReason.BUTTON_EXPIRED)
        await handler(request, asker, Draft(source, ruleset), *rest)

    return decoded


@command(niuniu_admin, phrase("Make your own house rules, and choose the default"))
async def rules(request: Request) -> None:
    await request.reply(await _rulesets(request, asker_of(request)))


@_for_admin
async def view(request: Request, asker: Asker, number: int) -> None:
    await request.update(await _rulesets(request, asker, number))


@_for_admin
async def make_default(request: Request, asker: Asker, number: int, picked: int) -> None:
    key = _existing_key(await settings_here(request), number)
    [banker_rule] = (rule for id, rule in BANKER_RULES.items() if name_number(id) == picked)
    await request.write(saved_rules.make_default, admin_of(request), key, banker_rule)
    words = await request.words()
    news = words("New tables will use this default.")
    await request.update(await _rulesets(request, asker, number, news))


@_for_admin
async def ask_about_deletion(request: Request, asker: Asker, number: int) -> None:
    settings = await settings_here(request)
    name = _existing_key(settings, number)
    is_default = name == settings.default_rules
    await request.update(deletion_question(name, is_default, asker, await request.words()))


@_for_admin
async def delete(request: Request, asker: Asker, number: int) -> None:
    name = _existing_key(await settings_here(request), number)
    await request.write(saved_rules.delete, admin_of(request), name)
    words = await request.words()
    news = words("Deleted {name}.", name=shown_rules(name, words))
    await request.update(await _rulesets(request, asker, news=news))


async def _show(request: Request, asker: Asker, draft: Draft, news: str | None = None) -> None:
    counts = await request.services.hand_counter.count(draft.rules)
    await request.update(draft_screen(draft, counts, news, asker, await request.words()))


show_draft = _on_draft(_show)


@_on_draft
async def set_specials(request: Request, asker: Asker, draft: Draft, *picked: int) -> None:
    ids = [id for id in NIU_NIU_SPECIALS if name_number(id) in picked]
    await _show(request, asker, Draft(draft.source, edits.with_specials(draft.rules, ids)))


@_on_draft
async def ask_for_pays(request: Request, asker: Asker, draft: Draft) -> None:
    words, rules, form_id = await request.words(), draft.rules, draft.control("draft-pays", asker)
    rows = (f"{words(NIU_NIU_SPECIALS[k.id].name)} {k.pays}" for k in rules.special_kinds[5])
    field = forms.Field(
        custom_id="text", default="\n".join(rows), style=TextStyle.paragraph, max_length=600
    )
    label = words("What each hand pays")
    hint = words("From {least} to 20. The hand that pays more wins.", least=rules.bulls[-1])
    await forms.show(request, form_id, field, title=words("Special pays"), label=label, hint=hint)


@_on_draft
async def set_pays(request: Request, asker: Asker, draft: Draft) -> None:
    with forms.typed(request) as typed:
        pays = typed_rules.read_special_pays(typed, draft.rules)
        after = edits.with_special_pays(draft.rules, pays)
    await _show(request, asker, Draft(draft.source, after))


@_on_draft
async def ask_for_bulls(request: Request, asker: Asker, draft: Draft) -> None:
    words, form_id = await request.words(), draft.control("draft-bulls", asker)
    pays = " ".join(map(str, draft.rules.bulls))
    field = forms.Field(custom_id="text", default=pays, max_length=100)
    label, hint = words("Bull 1 to Bull 9, then Bull Bull"), words("Ten numbers from 1 to 20.")
    await forms.show(request, form_id, field, title=words("Bull pays"), label=label, hint=hint)


@_on_draft
async def set_bulls(request: Request, asker: Asker, draft: Draft) -> None:
    before, news = draft.rules, None
    with forms.typed(request) as typed:
        after = edits.with_bulls(before, typed_rules.read_bulls(typed, before))
    if after.specials != before.specials:
        words = await request.words()
        news = words("Specials below Bull Bull were raised to ×{pay}.", pay=after.bulls[-1])
    await _show(request, asker, Draft(draft.source, after), news)


@_on_draft
async def ask_for_name(request: Request, asker: Asker, draft: Draft) -> None:
    key = find_key(await settings_here(request), draft.source)
    name = None if key in SHIPPED else key
    words, form_id = await request.words(), draft.control("draft-save", asker)
    field = forms.Field(custom_id="text", default=name, max_length=saved_rules.LONGEST_NAME)
    hint = words("Saved rules of the same name are replaced.")
    await forms.show(request, form_id, field, title=words("Save"), label=words("Name"), hint=hint)


@_on_draft
async def save(request: Request, asker: Asker, draft: Draft) -> None:
    taken = [Words(language)(name) for language in languages() for name in RULESET_NAMES.values()]
    with forms.typed(request) as typed:
        name, replaced = await request.write(
            saved_rules.save, admin_of(request), typed_rules.read_name(typed), draft.rules, taken
        )
    words = await request.words()
    if replaced:
        news = words("Replaced {name}.", name=shown_rules(name, words))
    else:
        news = words("Saved {name}.", name=shown_rules(name, words))
    await request.update(await _rulesets(request, asker, name_number(name), news))


async def _rulesets(
    request: Request, asker: Asker, number: int | None = None, news: str | None = None
) -> Screen:
    """With that ruleset shown, or else the default."""
    settings = await settings_here(request)
    key = find_key(settings, number) or settings.default_rules_key
    counts = await request.services.hand_counter.count(settings.rulesets[key].rules)
    return rulesets_screen(settings, key, counts, news, asker, await request.words())


def _existing_key(settings: ServerSettings, number: int) -> str:
    if (key := find_key(settings, number)) is None:
        raise Refused(CasinoReason.RULES_DELETED)
    return key
