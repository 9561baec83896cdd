import datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventmill.core.errors import InputError, SettingError
from eventmill.core.settings.inputs import InputSettings
from eventmill.core.store.documents import add_documents, load_documents
from eventmill.core.times import timestamp
from eventmill.formats.date_order import AmbiguousDateError
from eventmill.formats.dates import day_in, read_date
from eventmill.formats.document import make_document

GERMAN = (
    "Die Regierung hat am Montag beschlossen, die Grenze wieder zu öffnen, obwohl viele Gemeinden dagegen waren. " * 2
)


def make(settings=None, **record):
    return make_document(record, InputSettings(**settings or {}))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2020-04-03", "2020-04-03"),
        ("2020-04-03 00:00:00", "2020-04-03"),
        ("2020-04-03T09:30:00Z", "2020-04-03T09:30:00+00:00"),
        ("2020/4/3", "2020-04-03"),
        (20200403, "2020-04-03"),
        ("20200403093000", "2020-04-03T09:30:00"),
        ("1990-08", "1990-08"),
        ("August 1990", "1990-08"),
        (1990.0, "1990"),
        ("April 3, 2020", "2020-04-03"),
        ("3rd Apr 2020", "2020-04-03"),
        ("03-Apr-20", "2020-04-03"),
        ("3. März 2020", "2020-03-03"),
        ("25/04/2020", "2020-04-25"),
        ("4/25/65 1:30 PM", "1965-04-25T13:30:00"),
        ("04.04.2020", "2020-04-04"),
        ("Fri, 03 Apr 2020 09:30:00 EDT", "2020-04-03T09:30:00-04:00"),
        ("Fri Apr 03 2020 09:30:00 GMT+0200", "2020-04-03T09:30:00+02:00"),
        ("Updated: Mar 14, 2024", "2024-03-14"),
        ("Thu 14 Mar 2024 09.30 GMT", "2024-03-14T09:30:00+00:00"),
        ("Updated 15 March 2024, first published on 14 March 2024", "2024-03-14"),
        ("March 14, 2024 Updated March 15, 2024", "2024-03-14"),
        ("August 20, 2022 | 9:30am", "2022-08-20T09:30:00"),
        ("Sept. 14, 2024, 5:02 p.m. ET", "2024-09-14T17:02:00"),
        ("Nairobi, March 14, 2024 · 4 min read", "2024-03-14"),
        ("Publié le 1er mars 2024 à 09h30", "2024-03-01"),
        ("Posted: 25/04/2020 - 09:30", "2020-04-25T09:30:00"),
        ("20240314T093000Z", "2024-03-14T09:30:00+00:00"),
        ("Tues, 05 Jan 2021 10:00:00 GMT", "2021-01-05T10:00:00+00:00"),
        ("Mon, 05 Jul 2021 10:00:00 Europe/London", "2021-07-05T10:00:00+01:00"),
        ("Tue Jan 05 2021 10:00:00 GMT+0000 (Coordinated Universal Time)", "2021-01-05T10:00:00+00:00"),
        (43924, "2020-04-03"),
        (1585906200, "2020-04-03T09:30:00+00:00"),
        (1585872000000, "2020-04-03"),
        (datetime.date(2020, 4, 3), "2020-04-03"),
        (pd.Timestamp("2020-04-03 09:30"), "2020-04-03T09:30:00"),
    ],
)
def test_spellings_of_dates(written, expected):
    assert read_date(written) == expected


@pytest.mark.parametrize(
    "written",
    [
        "yesterday",
        "April 3",
        "2020-02-30",
        "2020-13-01",
        "200403",
        "12:30",
        True,
        7,
        "30 Nov -0001",
        "30 February 2020",
    ],
)
def test_what_is_no_date_is_refused(written):
    with pytest.raises(InputError, match="cannot be read"):
        read_date(written)


@pytest.mark.parametrize("written", ["03/04/2020", "3.4.20", "Fri 03-04-2020 10:00", "03 04 2020", "3/4 2020"])
def test_day_and_month_are_never_guessed(written):
    with pytest.raises(AmbiguousDateError, match="--date-order"):
        read_date(written)
    assert (read_date(written, "dmy")[:10], read_date(written, "mdy")[:10]) == ("2020-04-03", "2020-03-04")


@given(st.dates(datetime.date(1900, 1, 1), datetime.date(2090, 1, 1)))
def test_any_day_survives_its_spellings(day):
    spelt = {read_date(day.strftime(form), "dmy") for form in ("%d/%m/%Y", "%B %d, %Y", "%d %b %Y", "%Y%m%d")}
    assert spelt == {day.isoformat()} == {day_in(day.strftime("%B %d, %Y %A 1:50 PM EST"))}


@given(st.text("0123456789-/:.+ TZ", max_size=30) | st.text(max_size=20) | st.integers() | st.floats())
def test_a_date_is_refused_or_usable(written):
    try:
        date = read_date(written)
    except InputError:
        return
    assert isinstance(timestamp(date), float)


def test_usual_names_in_any_case_and_the_rest_in_meta():
    document = make(HEADLINE="A\n title", Body="One.\r\nTwo.", Published="NA", link="https://www.a.example/1", desk=7)
    assert (document.title, document.text, document.date) == ("A title", "One.\nTwo.", None)
    assert (document.outlet, document.meta) == ("a.example", {"desk": 7})


def test_chosen_columns_win():
    document = make({"columns": ("text=Story", "date=day")}, text="kept", story="The text.", Day="2020-04-03")
    assert (document.text, document.date, document.meta) == ("The text.", "2020-04-03", {"text": "kept"})
    with pytest.raises(SettingError, match="FIELD=COLUMN"):
        make({"columns": ("words=Story",)}, text="x")


def test_the_whole_article_wins_over_an_excerpt_but_not_over_its_html():
    document = make(text="Two.", article="One. Two.", content="<p>One. Two.</p>")
    assert (document.text, document.meta) == ("One. Two.", {"text": "Two.", "content": "<p>One. Two.</p>"})


def test_the_key_depends_on_the_fields_alone():
    fields = {"id": "1", "title": "T", "text": "X", "url": "u", "outlet": "o", "date": "2020"}
    assert len({make(**fields).key, *(make(**fields | {name: "2021"}).key for name in fields)}) == 7
    assert make(**fields | {"id": 1.0, "desk": "world"}).key == make(**fields).key


@pytest.mark.parametrize(
    ("record", "default", "expected"),
    [
        ({"text": GERMAN}, None, "de"),
        ({"text": GERMAN[:150]}, None, "en"),
        ({"text": GERMAN}, "French", "fr"),
        ({"text": GERMAN, "lang": "en-GB"}, "fr", "en"),
        ({"text": GERMAN, "language": "und"}, None, "de"),
        ({"text": "Police arrested twelve protesters outside parliament on Monday. " * 4}, None, "en"),
    ],
)
def test_language_is_declared_then_set_then_detected(record, default, expected):
    assert make({"language": default}, **record).language == expected


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ({"title": " ", "text": float("nan")}, "neither"),
        ({"words": "x"}, "--columns text="),
        ({"text": {"a": 1}}, "text is needed"),
        ({"text": "x" * 2_000_001}, "--max-document-mb"),
    ],
)
def test_reasons(record, reason):
    with pytest.raises(InputError, match=reason):
        make(**record)


def test_both_databases_take_odd_characters_and_values(store):
    document = make(text="a\0b\ud800", id="\0x", extra={"k\0": ["\udfff", float("inf"), 10**30]}, date=pd.NaT)
    with store.write() as connection:
        add_documents(connection, [document], live=True)
        assert load_documents(connection)[0].document == document
    assert (document.text, document.meta) == ("a b\ufffd", {"extra": {"k ": ["\ufffd", None, str(10**30)]}})
