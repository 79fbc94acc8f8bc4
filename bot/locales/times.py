"""A day and a time, as people type them in any of the bot's languages.

Babel knows the names of days and months. No library reads 晚上8点, so the clock is read here.
"""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from unicodedata import normalize

from babel.dates import get_day_names, get_month_names

from bot.errors import Refused
from bot.locales.words import languages
from bot.tournament.refusals import TournamentReason

# Each with the first of the twelve hours that it can mean. 晚上12点 is the midnight to come.
_PERIODS = {"am": 0, "上午": 0, "早上": 0, "早晨": 0, "凌晨": 0, "中午": 11, "pm": 12, "下午": 12}
_PERIODS |= {"傍晚": 12, "晚上": 16, "今晚": 16, "夜里": 16, "夜裡": 16, "晚": 16, "tonight": 16}
_PERIODS |= {"晚间": 16, "晚間": 16, "明晚": 16}
_PERIOD = "|".join(_PERIODS)
_CLOCK = re.compile(
    rf"(?:at)?(?P<before>{_PERIOD})?(?P<hour>\d\d?)"
    rf"(?:[:.h点點时時]?(?P<minute>\d\d|\d(?=分))分?|[h点點时時])?"
    rf"(?::00|[钟鐘整])?(?P<after>{_PERIOD})?",
    re.ASCII,
)
_SYNONYMS = {"a.m.": "am", "p.m.": "pm", "noon": "12pm", "midnight": "24:00", "半": "30"}
_SYNONYMS |= {"一刻": "15", "三刻": "45", "礼拜": "星期", "禮拜": "星期", "星期天": "星期日"}
_SYNONYMS |= {"周天": "周日", "週天": "週日"}
_SHORT_NAMES = {"tues": "tue", "thur": "thu", "thurs": "thu", "sept": "sep"}
_DAYS_AHEAD = {"today": 0, "tonight": 0, "今天": 0, "今晚": 0, "今日": 0}
_DAYS_AHEAD |= {"tomorrow": 1, "明天": 1, "明晚": 1, "明日": 1, "后天": 2, "後天": 2}
_DATES = (
    r"(?P<year>20\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?:(?P<year>20\d\d)年)?(?P<month>\d\d?)月(?P<day>\d\d?)[日号號]?",
    r"(?P<month>[a-z]+)\.?(?P<day>\d\d?)(?:st|nd|rd|th)?,?(?P<year>20\d\d)?",
    r"(?P<day>\d\d?)(?:st|nd|rd|th)?(?P<month>[a-z]+),?(?P<year>20\d\d)?",
    # Only where the day can't be taken for a month.
    r"(?P<month>\d\d?)[-/.](?P<day>1[3-9]|[23]\d)(?P<year>)",
    r"(?P<day>1[3-9]|[23]\d)[-/.](?P<month>\d\d?)(?P<year>)",
)
_NUMERALS = str.maketrans("零〇一二两兩三四五六七八九", "0012223456789")


def read_start(day: str | None, clock: str, now: datetime) -> datetime:
    """In the zone of `now`. It may be in the past, unless the day is one that comes round again."""
    day, clock = (_plain(day), _plain(clock)) if day else _split(_plain(clock), now.date())
    since_midnight, dates = _read_clock(clock, day), _read_day(day, now.date())
    starts = [datetime.combine(each, time(), now.tzinfo) + since_midnight for each in dates]
    return next((each for each in starts if each > now), starts[0])


def _split(text: str, today: date) -> tuple[str, str]:
    """People type the day with the time, too. It must read in one way only: not `Feb 1 18:00`."""
    ways = []
    for day, clock in ((text[:at], text[at:]) for at in range(1, len(text))):
        with suppress(Refused):
            if _CLOCK.fullmatch(clock) and _read_day(day, today):
                ways.append((day, clock))
    return ways[0] if len(ways) == 1 else ("today", text)


def _read_clock(text: str, day: str) -> timedelta:
    found = _CLOCK.fullmatch(text)
    if not found or (minute := int(found["minute"] or 0)) > 59 or (hour := int(found["hour"])) > 24:
        raise Refused(TournamentReason.BAD_TIME)
    if period := found["before"] or found["after"] or (day in _PERIODS and day):
        first = _PERIODS[period]
        if hour > 12 and not first <= hour < first + 12:
            raise Refused(TournamentReason.BAD_TIME)
        hour = first + (hour - first) % 12
    elif 0 < hour < 12 and not (len(found["hour"]) == 2 and found["minute"]):
        raise Refused(TournamentReason.UNCLEAR_TIME)
    return timedelta(hours=hour, minutes=minute)


def _read_day(text: str, today: date) -> list[date]:
    """The dates that it can mean, the earliest first."""
    weekdays, months = _names()
    if text in _DAYS_AHEAD:
        return [today + timedelta(_DAYS_AHEAD[text])]
    if (name := re.sub("^(this|next|every|[这這本每下][个個]?)", "", text)) in weekdays:
        ahead = weekdays[name] - today.weekday()
        if text.startswith("下"):
            return [today + timedelta(ahead + 7)]
        ahead = ahead % 7 or 7 * text.startswith("next")
        return [today + timedelta(ahead), today + timedelta(ahead + 7)]
    for found in filter(None, (re.fullmatch(pattern, text, re.ASCII) for pattern in _DATES)):
        with suppress(ValueError):
            month, day = months.get(found["month"]) or int(found["month"]), int(found["day"])
            is_next_year = (month, day) < (today.month, today.day)
            return [date(int(found["year"] or today.year + is_next_year), month, day)]
    raise Refused(TournamentReason.BAD_DAY)


@cache
def _names() -> tuple[dict[str, int], dict[str, int]]:
    """Of the days of the week, and of the months."""
    locales = [language.replace("-", "_") for language in languages()]
    weekdays, months = (
        {
            _plain(name): number
            for locale in locales
            for names in (get("wide", locale=locale), get("abbreviated", locale=locale))
            for number, name in names.items()
        }
        for get in (get_day_names, get_month_names)
    )
    for names in weekdays, months:
        names |= {short: names[name] for short, name in _SHORT_NAMES.items() if name in names}
    return weekdays, months


def _plain(text: str) -> str:
    """Without spaces or capitals, and with Chinese numerals as digits."""
    text = "".join(normalize("NFKC", text).casefold().split())
    for word, synonym in _SYNONYMS.items():
        text = text.replace(word, synonym)
    text = text.translate(_NUMERALS)
    return re.sub(r"(\d?)十(\d?)", lambda tens: (tens[1] or "1") + (tens[2] or "0"), text)
