"""Looking up a message in a language."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache, reduce
from pathlib import Path

from babel.messages.pofile import read_po

from bot.phrases import phrase
from bot.structs import Struct

ENGLISH = "en"
CATALOGUES = Path(__file__).parent
_ONE_AFTER_ANOTHER = phrase("{first} {then}")
_ONE_BESIDE_ANOTHER = phrase("{first}, {then}")
# A message is written in the plural. In English, these lose their s after a value of 1.
COUNTED = re.compile(
    r"\{(\w+)\}\** "
    r"(?:card|channel|character|choice|coin|day|heat|minute|player|point|round|second|time)s\b"
)


@cache
def languages() -> tuple[str, ...]:
    """English, then each catalogue's language under Discord's name for it, such as `zh-CN`."""
    return ENGLISH, *sorted(path.stem.replace("_", "-") for path in CATALOGUES.glob("*.po"))


@cache
def catalogue(language: str) -> Mapping[str, str]:
    if language == ENGLISH or language not in languages():
        return {}
    # Read directly, so that there is no compiled copy to fall out of date.
    with (CATALOGUES / f"{language.replace('-', '_')}.po").open("rb") as file:
        entries = read_po(file)
    # A fuzzy entry is only a guess, and may not even have the same placeholders.
    return {str(e.id): str(e.string) for e in entries if e.id and e.string and not e.fuzzy}


def nearest_language(locale: str) -> str:
    """The language to use for one of Discord's locales."""
    return next((each for each in (locale, _family(locale)) if each in languages()), ENGLISH)


class Words(Struct, frozen=True, gc=False):
    """Call it with an English message and its values. Whole numbers get thousands commas."""

    language: str = ENGLISH
    second_language: str | None = None

    @classmethod
    def shared(cls, language: str, readers: Iterable[str]) -> "Words":
        """For a table: its own language, and the readers' language that is least like it."""
        others = sorted(
            set(readers) - {language},
            key=lambda other: (_family(other) == _family(language), other),
        )
        return cls(language, others[0] if others else None)

    def __call__(self, message: str, /, **values: object) -> str:
        return _worded(self.language, message, tuple(values.items()))

    def sentences(self, *parts: str | None) -> str:
        """One after another. Chinese has no space between them."""
        return self._joined(_ONE_AFTER_ANOTHER, filter(None, parts))

    def listed(self, items: Iterable[str]) -> str:
        """With the language's own comma."""
        return self._joined(_ONE_BESIDE_ANOTHER, items)

    def both(self, message: str, /, **values: object) -> str:
        """The message in both of a table's languages, where they differ: `Bull 7 牛七`."""
        items = tuple(values.items())
        first = _worded(self.language, message, items)
        second = _worded(self.second_language, message, items) if self.second_language else first
        return first if first == second else f"{first} {second}"

    def _joined(self, joint: str, parts: Iterable[str]) -> str:
        return reduce(lambda first, then: self(joint, first=first, then=then), parts)


# Each edit words its whole message again, and most of it is as it was.
@lru_cache(maxsize=4096)
def _worded(language: str, message: str, values: tuple[tuple[str, object], ...]) -> str:
    shown = {name: f"{v:,}" if isinstance(v, int) else v for name, v in values}
    if translation := catalogue(language).get(message):
        return translation.format_map(shown)
    if ones := [name for name, value in shown.items() if value in ("1", "+1", "−1", "**1**")]:
        message = COUNTED.sub(lambda m: m[0][:-1] if m[1] in ones else m[0], message)
    # Where one English word has two translations, a context tells them apart: "round|Next".
    return message.rpartition("|")[2].format_map(shown)


def _family(locale: str) -> str:
    return locale.partition("-")[0]
