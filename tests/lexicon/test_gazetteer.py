import subprocess
import sys

import pytest

from eventmill.lexicon import gazetteer, gazetteer_sources
from eventmill.lexicon.gazetteer import Place, load_gazetteer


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


def test_a_build_that_dies_leaves_no_gazetteer_and_the_next_one_works(tmp_path, monkeypatch):
    def dying():
        yield "GAO", [Place("Gao")]
        raise KeyboardInterrupt

    monkeypatch.setattr(gazetteer_sources, "places_by_key", dying)
    with pytest.raises(KeyboardInterrupt):
        gazetteer._compile(path := tmp_path / "places.db")
    assert not path.exists()
    monkeypatch.setattr(gazetteer_sources, "places_by_key", lambda: [("GAO", [Place("Gao")])])
    gazetteer._compile(path)
    assert gazetteer.Gazetteer(path).lookup("Gao") == (Place("Gao"),)


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:-100],
        lambda whole: whole[:8192].ljust(len(whole), b"\0"),
    ],
    ids=["empty", "half", "last page", "zeros"],
)
def test_a_damaged_file_is_built_again(tmp_path, monkeypatch, damage):
    names = [f"TOWN{number:04}" for number in range(999)]
    monkeypatch.setattr(gazetteer_sources, "places_by_key", lambda: [(name, [Place(name)]) for name in names])
    gazetteer._compile(path := tmp_path / "places.db")
    path.write_bytes(damage(path.read_bytes()))
    lookup = gazetteer.Gazetteer(path).lookup
    assert [lookup(name)[0].name for name in names] == names


def test_processes_that_start_together_build_it_once(tmp_path):
    script = """if True:
        import pathlib, sys
        from eventmill.lexicon import gazetteer, gazetteer_sources
        gazetteer_sources.places_by_key = lambda: print("built") or [("GAO", [gazetteer.Place("Gao")])]
        gazetteer._compile(path := pathlib.Path(sys.argv[1]))
        print(gazetteer.Gazetteer(path).lookup("Gao")[0].name)"""
    command = [sys.executable, "-c", script, tmp_path / "places.db"]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    said = [word for process in processes for word in process.communicate()[0].split()]
    assert sorted(said) == ["Gao", "Gao", "Gao", "built"]
