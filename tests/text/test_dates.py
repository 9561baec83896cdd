from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventmill.core.times import timestamp
from eventmill.text.dates import find_dates

THURSDAY = date(2024, 3, 14)


def dates_in(text, today=THURSDAY, is_late=False):
    return [phrase.date for phrase in find_dates(text, today, is_late)]


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("on Thursday", "2024-03-14"),
        ("on Monday", "2024-03-11"),
        ("late Friday", "2024-03-08"),
        ("last Thursday", "2024-03-07"),
        ("yesterday", "2024-03-13"),
        ("the day before yesterday", "2024-03-12"),
        ("last night", "2024-03-13"),
        ("three days ago", "2024-03-11"),
        ("on Feb. 29", "2024-02-29"),
        ("on Monday, March 4", "2024-03-04"),
        ("on the 2nd of December", "2023-12-02"),
        ("on 7 October 2023", "2023-10-07"),
        ("on Sept. 11, 2001", "2001-09-11"),
        ("in August 1990", "1990-08"),
        ("in May", "2023-05"),
        ("in January last year", "2023-01"),
        ("last March", "2023-03"),
        ("last week", "2024-03"),
        ("in recent days", "2024-03"),
        ("last month", "2024-02"),
        ("four months ago", "2023-11"),
        ("last summer", "2023"),
        ("a decade ago", "2014"),
        ("in 1812", "1812"),
        ("in the 1990s", None),
        ("four years earlier", None),
        ("during World War II", None),
    ],
)
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_a_phrase_gives_its_date_in_any_case(phrase, expected, case):
    assert dates_in(case(f"Rebels attacked troops {phrase}.")) == [expected]


@pytest.mark.parametrize("text", ["They came with 2000 men.", "It was the Good Friday accord.", "On February 30."])
def test_what_is_no_date(text):
    assert dates_in(text) == []


def test_a_year_heads_a_line_of_a_timeline():
    assert dates_in("1993: Gunmen kill an aide.") == ["1993"]


def test_without_a_day_of_publication_only_a_year_dates():
    assert dates_in("On Monday, as in May 2001.", today=None) == [None, "2001-05"]


def test_late_in_the_day_tomorrows_weekday_is_not_last_weeks():
    assert dates_in("Early Friday, as last Friday.", is_late=True) == ["2024-03-08"]


WORDS = ["in", "on", "last", "May", "Feb.", "29", "31st", "2024", "999", "years", "days", "ago", "Monday", ",", "this"]


@given(st.lists(st.sampled_from(WORDS)).map(" ".join), st.dates())
def test_no_phrase_is_malformed_or_in_the_future(text, today):
    for found in dates_in(text, today):
        assert found is None or timestamp(found) <= timestamp(today.isoformat())
