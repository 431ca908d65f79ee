"""Dates as people type them and as course sites print them."""

from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clinic.classroom.times import END_OF_DAY, day_first_in, parse_time
from support.commands import seeded


@pytest.mark.parametrize(
    "text",
    [
        "2026-10-05T21:14:00",
        " 2026/10/5  21:14 ",
        "5.10.2026 21:14 Uhr",
        "Oct. 5th, 2026 at 9:14pm",
        "9:14 p.m. on Monday the 5th of October 2026",
        "5-Oct-2026 21:14",
        "Monday, 5 October 2026, 9:14 PM",
        "Monday, October 5, 2026, 9:14\u202fPM",
        "Montag, 5. Oktober 2026, 21:14",
        "lundi 5 octobre 2026, 21h14",
        "lunes, 5 de octubre de 2026, 21:14",
        "segunda-feira, 5 out. 2026, 21:14",
        "dilluns, 5 d'octubre 2026, 21:14",
        "maanantai, 5. lokakuuta 2026, 21.14",
        "poniedziałek, 5 października 2026, 21:14",
        "ponedjeljak, 5. listopada 2026., 21:14",
        "понедельник, 5 октября 2026, 21:14",
        "Pazartesi, 5 Ekim 2026, 9:14 ÖS",
        "2026. október 5., hétfő, 21:14",
        "Thứ Hai, 5 tháng 10 2026, 9:14 PM",
        "2026年 10月 5日(月曜日) 21:14",
        "2026년 10월 5일, 월요일, 오후 9:14",
        "الاثنين، 5 أكتوبر 2026، 9:14 م",
    ],
)
def test_one_moment_in_many_spellings(text):
    assert parse_time(text) == datetime(2026, 10, 5, 21, 14)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2026-10-05 21:14:07.123456000 Z", "2026-10-05T21:14:07+00:00"),
        ("2026-10-05 21:14:00 -0700", "2026-10-05T21:14:00-07:00"),
        ("5 Oct 2026 9pm UTC+5:30", "2026-10-05T21:00:00+05:30"),
        ("5 Oct 2026 12:05 AM", "2026-10-05T00:05:00"),
        ("5 Oct 2026 12:05 PM", "2026-10-05T12:05:00"),
        ("5 Oct 2026 24:00", "2026-10-06T00:00:00"),
        ("10/25/2026", "2026-10-25T23:59:59"),
        ("25/10/2026", "2026-10-25T23:59:59"),
        ("5.10.2026", "2026-10-05T23:59:59"),
        ("czwartek, 5 listopada 2026, 09:14", "2026-11-05T09:14:00"),
    ],
)
def test_zones_halves_of_the_day_and_bare_dates(text, meant):
    assert parse_time(text, default=END_OF_DAY).isoformat() == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("05/10/2026 21:14", "either number"),
        ("5 October 2026 21:14 EST", "'EST' is no offset"),
        ("21:14 EST 5 October 2026", "not understood"),
        ("5 October 2026 noon", "'noon' is not understood"),
        ("5 October 21:14", "year"),
        ("5 listopada 2026, 21:14", "month"),
        ("2026-02-30 21:14", "day"),
    ],
)
def test_what_would_be_a_guess_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_time(text, default=END_OF_DAY)


def test_a_column_tells_the_order_of_its_dates():
    column = ["10/5/26 21:14", "-", "10/25/26 8:00"]
    assert parse_time(column[0], day_first_in(column)) == datetime(2026, 10, 5, 21, 14)


@seeded
@given(st.lists(st.sampled_from([*"-/:.+ TZ", "2026", "10", "5", "99", "9" * 30, "pm", "oct"])))
def test_any_text_is_read_or_refused(pieces):
    with suppress(ValueError):
        assert parse_time("".join(pieces), default=END_OF_DAY).year > 1970
