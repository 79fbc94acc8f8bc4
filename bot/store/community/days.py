"""A server's days and weeks, which turn at midnight in its time zone."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

DAY_SECONDS = 24 * 60 * 60
_EPOCH = date(1970, 1, 1)


class Calendar(NamedTuple):
    time_zone: str = "UTC"
    past_time_zones: Sequence[tuple[int, str]] = ()
    """Each with the last second that it held, oldest first. A change never alters the past."""

    def day(self, at: int) -> int:
        """In days since 1970, by the zone that held then."""
        return _day(at, self._zone_at(at))

    def date_of(self, at: int) -> date:
        return _EPOCH + timedelta(self.day(at))

    def skips_a_day(self, earlier: int, later: int) -> bool:
        """Whether a whole day lies between them, by every zone that held meanwhile."""
        zones = {zone for last, zone in self.past_time_zones if earlier <= last <= later}
        zones.add(self._zone_at(later + 1))
        return min(_day(later, z) for z in zones) - max(_day(earlier, z) for z in zones) > 1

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


@cache
def zone_named(name: str) -> tzinfo | None:
    is_offset = name.startswith(("UTC+", "UTC-"))
    return datetime.strptime(name, "UTC%z").tzinfo if is_offset else ZoneInfo(name)


def _day(at: int, zone: str) -> int:
    return (datetime.fromtimestamp(at, zone_named(zone)).date() - _EPOCH).days


def _midnight(day: int, zone: str) -> int:
    return int(datetime.combine(_EPOCH + timedelta(day), time(), zone_named(zone)).timestamp())
