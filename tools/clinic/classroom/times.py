"""Dates and times as people type them, and as course sites print them in any language."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from functools import cache

from clinic.errors import MachineError

_PM = r"p\.? ?m\b\.?|午後|下午|오후|μ\.?μ\.?|\bم\b|\bös\b"
_AM = r"a\.? ?m\b\.?|午前|上午|오전|π\.?μ\.?|\bص\b|\böö\b"
_CLOCK = re.compile(
    r"""(?:(?<=\d)t|(?<![\d.]))(?P<hour>\d\d?)
    (?:(?:[:h時时]|\.(?=\d\d$))(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|(?=\s?[ap]\.?m\b))
    (?:\s*(?:[ap]\.?\s?m\b\.?|uhr|uur|h\b|分))?\s*
    (?P<utc>z\b|utc|gmt)?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?""",
    re.VERBOSE,
)
END_OF_DAY = time(23, 59, 59)
_PLAUSIBLE_DAYS = 45
_MONTHS = "january february march april may june july august september october november december"
_FILLERS = re.compile(r"(mon|tue|wed|thu|fri|sat|sun)[a-z]*|at|on|of|the|st|nd|rd|th")
_SLASHED = re.compile(r"\s*(\d\d?)[/-](\d\d?)[/-]\d")


def parse_time(text: str, day_first: bool | None = None, default: time | None = None) -> datetime:
    """Raises ValueError with the cause. A date with no time of day takes the `default`."""
    text = " ".join(text.lower().split())
    if not (clock := _CLOCK.search(text)):
        if default is None:
            raise ValueError("it has no time of day")
        return datetime.combine(_date(text, day_first, any_language=False), default)
    before, after = text[: clock.start()], re.sub(f"{_AM}|{_PM}", "", text[clock.end() :]).strip()
    if after and not re.search(r"\d", after):
        raise ValueError(f"'{after.upper()}' is no offset from UTC, such as -05:00")
    hour, minute, second, hours, minutes = (
        int(clock[each] or 0) for each in ("hour", "minute", "second", "hours", "minutes")
    )
    # Only beside the clock: German has "am 5. Oktober".
    half = re.search(rf"({_PM}|{_AM}) ?$", before) or re.search(
        rf"(?<![a-z])({_PM}|{_AM})", text[clock.start() :]
    )
    if half and hour <= 12:
        hour = hour % 12 + 12 * bool(re.match(_PM, half[1]))
    offset = timedelta(hours=hours, minutes=minutes) * (-1 if clock["sign"] == "-" else 1)
    zone = timezone(offset) if clock["utc"] or clock["sign"] else None
    day = _date(f"{before} {after}", day_first, any_language=not after)
    if (hour, minute, second) == (24, 0, 0):
        day, hour = day + timedelta(days=1), 0
    return datetime.combine(day, time(hour, minute, second), zone)


def day_first_in(column: list[str]) -> bool | None:
    """One 25/10/2026 tells what the 05/10/2026 beside it means."""
    pairs = [(int(found[1]), int(found[2])) for found in map(_SLASHED.match, column) if found]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def day_first_near(column: list[str], due: date) -> bool | None:
    """For work that is due on 5 October, 10/6 is not in June. But 10/11 may be in November."""
    furthest = {True: 0, False: 0}
    for text in filter(_SLASHED.match, column):
        with suppress(ValueError, MachineError):
            days = {each: abs((parse_time(text, each).date() - due).days) for each in furthest}
            furthest = {each: max(furthest[each], days[each]) for each in furthest}
    near, far = sorted(furthest.values())
    return furthest[True] == near if far > max(_PLAUSIBLE_DAYS, 3 * near) else None


def _date(text: str, day_first: bool | None, any_language: bool) -> date:
    numbers = re.findall(r"\d+", text)
    words = [each for each in re.split(r"[\s\d,.'’()/،-]+", text) if each]  # noqa: RUF001
    unknown = [each for each in words if not _FILLERS.fullmatch(each)]
    english = [
        number
        for number, name in enumerate(_MONTHS.split(), 1)
        if len(unknown) == 1 and len(unknown[0]) > 2 and name.startswith(unknown[0])
    ]
    if unknown and not english and not any_language:
        raise ValueError(f"'{unknown[-1]}' is not understood")
    year, *others = [int(each) for each in sorted(numbers, key=lambda each: len(each) != 4)] or [0]
    if len(numbers) == 3 and year < 100 and _SLASHED.match(text) and day_first is not None:
        year, others = 2000 + others[1], [year, others[0]]
    if not 1970 < year < 3000 or len(others) not in (1, 2):
        raise ValueError("it needs a day, a month and a year of four digits")
    if len(others) == 1:
        return date(year, english[0] if english else _month(frozenset(words)), min(others[0], 99))
    first, second = (min(each, 99) for each in others)
    if len(numbers[0]) == 4:
        day_first = False
    elif not _SLASHED.match(text) and re.search(r"\d\.|tháng", text):
        day_first = True
    elif first == second or max(others) > 12:
        day_first = first > 12
    elif day_first is None:
        raise ValueError("either number could be the month")
    return date(year, second, first) if day_first else date(year, first, second)


@cache
def _month(words: frozenset[str]) -> int:
    """The weekday tells the language: listopad is October in Croatian, November in Polish."""
    found = [
        (not words.isdisjoint(weekdays), months[word])
        for months, weekdays in _calendars()
        for word in words & months.keys()
    ]
    with suppress(ValueError):
        (month,) = {month for has_weekday, month in found if has_weekday == max(found)[0]}
        return month
    raise ValueError("its month is not understood")


@cache
def _calendars() -> list[tuple[dict[str, int], set[str]]]:
    try:
        from babel import Locale, localedata
    except ImportError:
        raise MachineError("dates in this language need Babel (`pip install babel`)") from None

    calendars = []
    for name in (*(each for each in localedata.locale_identifiers() if len(each) == 2), "sr_Latn"):
        locale, forms = Locale.parse(name), ("format", "stand-alone")
        names = (locale.months[form][width] for form in forms for width in ("abbreviated", "wide"))
        months = {text.lower().strip("."): month for each in names for month, text in each.items()}
        weekdays = (text for form in forms for text in locale.days[form]["wide"].values())
        calendars.append((months, {text.lower().split("-")[0] for text in weekdays}))
    return calendars
