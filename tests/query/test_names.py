"""Whatever the pages show is understood by the filters, and what is not understood is refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventmill.core.errors import NotFoundError, SettingError
from eventmill.query.checking import checked
from eventmill.query.filters import FilterError, make_filters
from eventmill.query.names import regions
from eventmill.query.names.actors import actor_codes, actor_name, named_codes
from eventmill.query.names.countries import country_name
from eventmill.query.reading import rows
from tests.reports import add_document, make_report

COUNTRIES = regions.builtin_regions()["Africa"] + regions.builtin_regions()["Asia"]
HEADS = [code for code in named_codes() if code[0] != "~"]
ROLES = [code[1:] for code in named_codes() if code[0] == "~"]


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("KENCOP", "Kenya police"),
        ("---REB", "Rebels"),
        ("IGOUNO", "United Nations"),
        ("IGOEURLEG", "European Union legislature"),
        ("CHNUIG", "China Uyghurs"),
        ("KENXYZ", "Kenya XYZ"),
    ],
)
def test_an_actors_code_is_put_into_words(code, name):
    assert actor_name(code) == name


@given(st.sampled_from([*COUNTRIES, *HEADS]), st.lists(st.sampled_from(ROLES), max_size=2))
def test_an_actors_name_leads_back_to_its_code(head, roles):
    code = head + "".join(roles)
    assert code in actor_codes(actor_name(code))


def test_the_name_of_every_country_and_role_is_understood():
    everywhere = {code for countries in regions.builtin_regions().values() for code in countries}
    for code in everywhere - set(HEADS):
        assert code in make_filters(place_country=country_name(code)).place_country
    for role in ROLES:
        assert make_filters(source=actor_name(f"---{role}")).source == (f"~{role}",)


@pytest.mark.parametrize(
    ("name", "text", "codes"),
    [
        ("source", "UK", ("GBR",)),
        ("source", "Palestine,Netherlands, NATO", ("PSE", "NLD", "IGONAT")),
        ("source", "police", ("~COP",)),
        ("target", "hong kong police", ("HKGCOP",)),
        ("actor", "EU", ("IGOEEC", "IGOEUR")),
        ("actor", "FARC", ("FARC",)),
        ("pair", "Police → Hong Kong", ("---COP>HKG",)),
        ("role", "military", ("MIL",)),
        ("root", "Protest,19", ("14", "19")),
        ("code", "Arrest, detain, or charge with legal action", ("173",)),
        ("quad_class", "material conflict", (4,)),
        ("language", "French", ("fr",)),
        ("since", "18 Nov 2019", "2019-11-18"),
    ],
)
def test_words_become_codes(name, text, codes):
    assert make_filters(**{name: text}).given() == {name: codes}


def test_a_place_is_the_same_however_it_is_written(store):
    places = [
        ("United States", None, "USA"),
        ("Atlanta", "Georgia", "USA"),
        ("Kyiv", None, "UKR"),
        ("Tbilisi", None, "GEO"),
    ]
    for place, region, country in places:
        report = make_report(event_id=place, place=place, place_region=region, place_country=country)
        add_document(store, place, [report])

    def found(place):
        return [event["id"] for event in rows(store, "events", checked(store, make_filters(place=place)))]

    assert found("United States") == found("USA") == found("America") == ["Atlanta", "United States"]
    assert (found("Georgia"), found("Georgia, United States")) == (["Tbilisi"], ["Atlanta"])
    assert found("Kiev") == found("kyiv, Ukraine") == ["Kyiv"]
    assert found("Timbuktu") == []


def test_a_word_is_refused_unless_the_database_has_it(store):
    asked = {"source": "FARC", "actor": "KENXYZ", "role": "XYZ", "place": "Qqland", "country": "ZZZ", "language": "qqq"}
    for name, value in [*asked.items(), ("region", "Sahal"), ("pair", "ZZZ>KENXYZ")]:
        with pytest.raises(FilterError) as caught:
            checked(store, make_filters(**{name: value}))
        assert caught.value.field == name
    report = make_report(source="ZZZ", target="KENXYZ", target_name="Farc", place="Qqland")
    add_document(store, "key", [report], language="qqq")
    assert checked(store, make_filters(**asked, pair="ZZZ>KENXYZ"))


def test_a_users_region_is_a_filter_and_outranks_one_that_is_built_in(store):
    for country in ("MLI", "NGA"):
        add_document(store, country, [make_report(event_id=country, place_country=country)])

    def found(region):
        return [event["id"] for event in rows(store, "events", checked(store, make_filters(region=region)))]

    assert (found("sahel"), found("West Africa"), found("Southeast Asia")) == (["MLI"], ["MLI", "NGA"], [])
    with store.write() as connection:
        assert regions.add_region(connection, "Sahel", ["Nigeria", "Caucasus"]) == ["ARM", "AZE", "GEO", "NGA"]
        regions.add_region(connection, "Lake Chad", ["NG"])
    assert found("Sahel") == found("lake chad") == ["NGA"]
    with store.write() as connection:
        regions.remove_region(connection, "SAHEL")
        with pytest.raises(NotFoundError):
            regions.remove_region(connection, "Sahel")
        with pytest.raises(SettingError, match="Atlantis"):
            regions.add_region(connection, "Lost", ["Atlantis"])
    assert found("Sahel") == ["MLI"]
