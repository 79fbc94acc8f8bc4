"""A server's days and weeks, which turn at midnight in its time zone."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache
from typing import NamedTuple
from unicodedata import normalize
from zoneinfo import ZoneInfo, available_timezones

DAY_SECONDS = 24 * 60 * 60
_EPOCH = date(1970, 1, 1)
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?", re.ASCII)
_OTHER_NAMES = {
    "Asia/Shanghai": "beijing china 北京 上海 中国",
    "Asia/Taipei": "taiwan 台北 臺北 台灣 臺灣",
    "Asia/Hong_Kong": "香港",
}


class Calendar(NamedTuple):
    time_zone: str = "UTC"
    past_time_zones: Sequence[tuple[int, str]] = ()
    """Each with the last second that it held, oldest first. A change never alters the past."""

    def day(self, at: int) -> int:
        """In days since 1970, by the zone that held then."""
        return _day(at, self._zone_at(at))

    def week(self, at: int) -> int:
        """From Monday; 1970 began on a Thursday. A change of zone brings no ended week back."""
        changes = (last for last, _ in self.past_time_zones if last < at)
        return (max(map(self.day, (at, *changes))) + 3) // 7

    def next_day(self, at: int) -> int:
        """When that moment's day is over, both in the zone that held then and in today's."""
        zones = {self._zone_at(at), self.time_zone}
        tomorrow = {zone: max(self.day(at), _day(at, zone)) + 1 for zone in zones}
        return max(_midnight(day, zone) for zone, day in tomorrow.items())

    def _zone_at(self, at: int) -> str:
        return next((zone for last, zone in self.past_time_zones if at <= last), self.time_zone)


def read_time_zone(typed: str) -> str | None:
    """The proper name for `asia/shanghai`, `new york` or `GMT+8`."""
    plain = _plain(typed)
    if offset := _OFFSET.fullmatch(plain):
        return f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"
    return _zones_by_spelling().get(plain)


@cache
def _zones_by_spelling() -> dict[str, str]:
    # Some systems list their own clock's zone, which another host wouldn't have.
    names = sorted(available_timezones() - {"localtime", "Factory"})
    cities = {_plain(name.rpartition("/")[2]): name for name in reversed(names)}
    others = {other: name for name, each in _OTHER_NAMES.items() for other in each.split()}
    return cities | others | {_plain(name): name for name in names}


def _plain(text: str) -> str:
    return re.sub(r"[\s_]", "", normalize("NFKC", text).lower().replace("−", "-"))


@cache
def _zone(name: str) -> tzinfo | None:
    is_offset = name.startswith(("UTC+", "UTC-"))
    return datetime.strptime(name, "UTC%z").tzinfo if is_offset else ZoneInfo(name)


def _day(at: int, zone: str) -> int:
    return (datetime.fromtimestamp(at, _zone(zone)).date() - _EPOCH).days


def _midnight(day: int, zone: str) -> int:
    return int(datetime.combine(_EPOCH + timedelta(day), time(), _zone(zone)).timestamp())
