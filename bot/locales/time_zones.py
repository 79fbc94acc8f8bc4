"""The time zones that somebody may mean by a city, a country, an abbreviation or an offset."""

import re
from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from unicodedata import normalize
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location, get_timezone_name

from bot.locales.words import languages
from bot.store.community.days import zone_named

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?", re.ASCII)
# Babel knows the city only as Shanghai, and gives China a second zone that few clocks follow.
_OTHER_NAMES = {"Asia/Shanghai": "beijing china 北京 中国 中國", "Asia/Taipei": "臺北 台灣 臺灣"}


def zones_called(typed: str) -> list[str]:
    """One for each different clock that goes by exactly that name."""
    plain = _plain(typed)
    if offset := _OFFSET.fullmatch(plain):
        return [f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"]
    if zone := _zones_by_id().get(plain):
        return [zone]
    by_clock: dict[object, str] = {}
    for zone in _zones_by_name().get(plain, ()):
        by_clock.setdefault(tuple(each.utcoffset() for each in _seasons(zone)), zone)
    return list(by_clock.values())


def zones_like(typed: str) -> list[str]:
    """For a name that may be half typed, likeliest first."""
    plain, known = _plain(typed), _zones_by_name()
    names = sorted(
        (name for name in known if plain in name),
        key=lambda name: (name != plain, not name.startswith(plain)),
    )
    return list(dict.fromkeys((*zones_called(typed), *(z for name in names for z in known[name]))))


def has_summer_time(zone: str) -> bool:
    january, july = _seasons(zone)
    return january.utcoffset() != july.utcoffset()


def clock_in(zone: str, at: int) -> str:
    """Such as `21:46 (UTC-08:00)`."""
    moment = datetime.fromtimestamp(at, zone_named(zone))
    return f"{moment:%H:%M} (UTC{moment.isoformat()[-6:]})"


@cache
def _zones_by_id() -> dict[str, str]:
    # Some systems list their own clock's zone, which another host wouldn't have.
    ids = sorted(available_timezones() - {"localtime", "Factory"})
    cities = {_plain(id.rpartition("/")[2]): id for id in reversed(ids)}
    others = {other: id for id, each in _OTHER_NAMES.items() for other in each.split()}
    return cities | others | {_plain(id): id for id in ids}


@cache
def _zones_by_name() -> dict[str, list[str]]:
    """Slow at the first call. A name is a place's or a clock's, in any of the bot's languages."""
    countries = get_global("zone_territories")
    locales = [Locale.parse(language, sep="-") for language in languages()]
    # Windows lists one well-known city for each clock, so those go first.
    well_known = set(get_global("windows_zone_mapping").values())
    ids = countries.keys() & _zones_by_id().values()
    found = defaultdict(list)
    for id in sorted(ids, key=lambda id: (id not in well_known, id)):
        zone, names = zone_named(id), [id, *(f"{each:%Z}" for each in _seasons(id))]
        for locale in locales:
            names += (
                get_timezone_name(zone, locale=locale),
                get_timezone_location(zone, locale, return_city=True),
                locale.territories.get(countries[id], id),
            )
        for name in dict.fromkeys(map(_plain, names)):
            found[name].append(id)
    return dict(found) | {k: [id] for k, id in _zones_by_id().items() if k not in found}


def _seasons(zone: str) -> list[datetime]:
    return [datetime(datetime.now(UTC).year, month, 1, tzinfo=zone_named(zone)) for month in (1, 7)]


def _plain(text: str) -> str:
    spaceless = re.sub(r"[\s_]", "", normalize("NFKC", text).lower().replace("−", "-"))
    return re.sub("(standard|标准|標準)?(time|时间|時間)$", "", spaceless)
