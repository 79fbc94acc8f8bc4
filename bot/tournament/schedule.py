"""When a tournament starts, on the clocks of its server."""

from datetime import datetime, time, timedelta, tzinfo


def minute_of_week(start: datetime) -> int:
    return (start.weekday() * 24 + start.hour) * 60 + start.minute


def next_weekly(minute: int, after: int, zone: tzinfo | None) -> int:
    """Days are added on the wall clock, so 20:00 stays 20:00 across a change of summer time."""
    today = datetime.fromtimestamp(after, zone).date()
    monday = datetime.combine(today - timedelta(today.weekday()), time(), zone)
    starts = (monday + timedelta(weeks=weeks, minutes=minute) for weeks in (0, 1))
    return next(at for start in starts if (at := int(start.timestamp())) > after)
