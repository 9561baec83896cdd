import hashlib

import pytest

from eventmill.core.errors import DictionaryError
from eventmill.lexicon.gazetteer import DATA, Gazetteer, Place, edition, load_gazetteer
from training.gazetteer_file import BLOCK, write_places


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("SAINT-LOUIS", ("St. Louis", "Missouri", "USA", "city")),
        ("Sao Paulo", ("São Paulo", "Sao Paulo", "BRA", "city")),
        ("Bombay", ("Mumbai", "Maharashtra", "IND", "city")),
        ("White House", ("Washington", "District of Columbia", "USA", "city")),
        ("Helmand", ("Helmand", "Helmand", "AFG", "region")),
        ("Anbar", ("Al Anbar", "Al Anbar", "IRQ", "region")),
        ("U.K.", ("United Kingdom", None, "GBR", "country")),
    ],
)
def test_the_likeliest_place_comes_first(name, expected):
    place = load_gazetteer().lookup(name)[0]
    assert (place.name, place.region, place.country, place.precision) == expected


def test_words_and_actors_that_are_no_places():
    assert load_gazetteer().lookup("Parliament") == load_gazetteer().lookup("") == ()
    assert load_gazetteer().country("IGOUNO") is load_gazetteer().country("---COP") is None


def test_every_key_is_found_in_its_block_and_no_other_is(tmp_path):
    names = [f"TOWN{number:04}" for number in range(1, 6 * BLOCK, 2)] + ["ЯЛТА"]
    write_places([(name, [Place(name), Place(name, weight=1)]) for name in names], path := tmp_path / "places.sqlite")
    lookup = Gazetteer(path).lookup
    assert [lookup(name) for name in names] == [(Place(name), Place(name, weight=1)) for name in names]
    assert not any(map(lookup, ["", "TOWN", "ЯЯ", *(f"TOWN{number:04}" for number in range(0, 6 * BLOCK + 1, 2))]))


@pytest.mark.parametrize("kept", [0, 50_000])
def test_a_damaged_file_is_named(tmp_path, kept):
    (path := tmp_path / "places.sqlite").write_bytes((DATA / "places.sqlite").read_bytes()[:kept])
    with pytest.raises(DictionaryError, match=r"places\.sqlite is damaged"):
        Gazetteer(path).lookup("Gao")


def test_the_edition_that_the_coding_version_reads_is_that_of_the_places():
    assert edition().sha256 == hashlib.sha256((DATA / "places.sqlite").read_bytes()).hexdigest()
