import datetime

import pytest

from eventmill.query.filters import FilterError, Filters, make_filters


def test_values_are_taken_as_people_write_them():
    filters = make_filters(
        since=datetime.date(2024, 3, 1),
        root="18, 19",
        quad_class=4,
        outlet="News, Ltd",
        meta={"wave": [1, 2], "checked": True},
        actor=None,
        place=[""],
    )
    assert filters == Filters(
        since="2024-03-01",
        root=("18", "19"),
        quad_class=(4,),
        outlet=("News, Ltd",),
        meta=("wave=1", "wave=2", "checked=true"),
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("since", "2024-02-30"),
        ("since", "March"),
        ("until", ["2024", "2025"]),
        ("root", "21"),
        ("code", 42),
        ("quad_class", 5),
        ("country", "Atlantis"),
        ("pair", "KEN"),
        ("point", "north"),
        ("min_confidence", 1.5),
        ("min_confidence", "nan"),
        ("min_killed", [1, 2]),
        ("min_reports", 2**40),
        ("date_precision", "week"),
        ("crime", "perhaps"),
        ("role", "___"),
        ("story", 2**63),
        ("state", "lost"),
        ("meta", "desk"),
        ("outlet", "a\0b"),
        ("outlet", "a\udc80"),
        ("outlet", list(map(str, range(401)))),
    ],
)
def test_a_bad_value_is_refused_by_name(name, value):
    with pytest.raises(FilterError) as caught:
        make_filters(**{name: value})
    assert caught.value.field == name


def test_a_country_may_be_named_and_a_root_may_lack_its_zero():
    filters = make_filters(country="kenya,SO,TZA", source=["South Korea", "KENGOV", "KE"], root=4)
    assert filters == Filters(country=("KEN", "SOM", "TZA"), source=("KOR", "KENGOV", "KEN"), root=("04",))


def test_a_period_that_ends_before_it_begins_is_refused():
    assert make_filters(since="2024-03-31", until="2024-03")
    with pytest.raises(FilterError, match="before the first day"):
        make_filters(since="2024-04", until="2024-03-31")


def test_a_misspelt_filter_is_refused_with_a_suggestion():
    with pytest.raises(FilterError, match="Did you mean outlet"):
        make_filters(outlets="a")
