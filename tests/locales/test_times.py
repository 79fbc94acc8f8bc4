from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.errors import Refused
from bot.locales.times import read_start
from bot.tournament import schedule
from bot.tournament.refusals import TournamentReason

LONDON = ZoneInfo("Europe/London")
# A Wednesday. The clocks go forward on Sunday the 28th.
NOW = datetime(2027, 3, 24, 12, 30, tzinfo=LONDON)
CLOCKS = {
    "24 20:00": "20:00|20|20.00|2000|20h|20:00:00|8pm|8 PM|8 p.m.|8:00pm"
    "|晚上8点|晚上八點|晚8点|２０：００|20点整",
    "24 20:30": "20:30|8:30 pm|晚上8点半|下午8:30|晚上八点三十分",
    "24 20:05": "晚上8点5分|at 8:05pm|晚間8點05",
    "25 20:00": "明天晚上8点|明晚8点|tomorrow 8pm|tomorrow at 20:00|周四晚上八点|Thurs 8pm",
    "24 12:00": "12:00|12pm|noon|中午12点",
    "24 13:15": "中午1点一刻|下午1点15",
    "24 08:00": "08:00|8am|早上8点",
    "24 00:00": "00:00|0:00|12am|凌晨12点",
    "25 00:00": "24:00|midnight|晚上12点",
}
DAYS = {
    "2027-03-24": "today|今天|Wednesday|wed|周三",
    "2027-03-25": "Tomorrow|明天",
    "2027-03-26": "Friday|FRI|this friday|周五|星期五|週五|禮拜五|后天",
    "2027-03-28": "周日|周天|星期天|sunday",
    "2027-03-31": "next Wednesday|下周三",
    "2027-04-06": "Apr 6|April 6th|6 april|4月6日|四月六号|2027-04-06|2027/4/6|Apr 6, 2027",
    "2027-09-25": "Sept 25|9/25|25.9",
    "2028-02-06": "Feb 6|2月6日",
}


@pytest.mark.parametrize("meant", CLOCKS)
def test_times_read_as_people_type_them(meant):
    for typed in CLOCKS[meant].split("|"):
        assert f"{read_start(None, f' {typed} ', NOW):%d %H:%M}" == meant, typed


@pytest.mark.parametrize("meant", DAYS)
def test_days_read_as_people_type_them(meant):
    for typed in DAYS[meant].split("|"):
        assert f"{read_start(typed, '8pm', NOW):%Y-%m-%d %H}" == f"{meant} 20", typed


def test_an_evenings_name_makes_the_time_an_evenings():
    for day, clock in (
        ("明晚", "10:30"),
        ("tonight", "10:30"),
        ("今晚", "10点半"),
        ("今晚", "22:30"),
    ):
        assert f"{read_start(day, clock, NOW):%H:%M}" == "22:30"


def test_todays_name_with_a_time_that_has_passed_means_next_week():
    assert read_start("Wednesday", "09:00", NOW).day == 31


@pytest.mark.parametrize(
    ("day", "clocks", "reason"),
    [
        (
            None,
            ["soon", "25:00", "20:60", "13am", "-1", "Feb 1 18:00", " ", "٢٠"],
            TournamentReason.BAD_TIME,
        ),
        (None, ["8", "8:30", "8点"], TournamentReason.UNCLEAR_TIME),
        *(
            (day, ["8pm"], TournamentReason.BAD_DAY)
            for day in ("someday", "Feb 30", "4/6", "0000-1-1")
        ),
    ],
)
def test_nonsense_and_what_has_two_meanings_are_refused(day, clocks, reason):
    for clock in clocks:
        with pytest.raises(Refused) as refusal:
            read_start(day, clock, NOW)
        assert refusal.value.reason is reason, clock


def test_eight_stays_eight_across_a_change_of_summer_time():
    saturday, sunday = (read_start(day, "8pm", NOW) for day in ("Saturday", "Sunday"))
    assert sunday.timestamp() - saturday.timestamp() == 23 * 3600
    next_week = schedule.next_weekly(
        schedule.minute_of_week(saturday), saturday.timestamp(), LONDON
    )
    assert datetime.fromtimestamp(next_week, LONDON) == saturday + timedelta(weeks=1)
    assert next_week - saturday.timestamp() == (7 * 24 - 1) * 3600
