import shutil

import pytest

from eventmill.core import cache
from eventmill.core.errors import DictionaryError
from eventmill.core.records import Article, Document
from eventmill.lexicon.load import fingerprint, load_lexicon
from eventmill.text.analysis import Analysis
from eventmill.text.unknown_actors import unknown_actor_lines


@pytest.fixture
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def folder(tmp_path, private_cache):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "actors.txt").write_text("HAMAS [PSEGOV]\nANA_RUIZ [RURGOV]")
    return tmp_path / "mine"


def code_of(lexicon, *sentences):
    context = Analysis(Article(Document(key="", date="2010-01-01"), list(sentences)), lexicon)
    actor = context.actor(len(sentences) - 1, 0, len(sentences[-1]))
    return actor and actor.code


def test_the_built_in_dictionaries_are_clean():
    assert load_lexicon().problems == []


def test_a_users_entries_win_and_ours_remain(folder):
    (folder / "discards.txt").write_text("+horoscope")
    lexicon = load_lexicon(str(folder))
    assert [code_of(lexicon, name) for name in ("Hamas", "Kenyan police")] == ["PSEGOV", "KENCOP"]
    assert code_of(lexicon, "Ana Ruiz spoke.", "Ruiz") == "RURGOV"
    context = Analysis(Article(Document(key=""), ["Horoscopes", "Chile praised Peru."]), lexicon)
    assert "HOROSCOPE (discards.txt:1)" in context.discarded(1)


def test_a_users_dictionaries_can_stand_alone_if_they_are_whole(folder):
    with pytest.raises(DictionaryError, match="both verbs and actors"):
        load_lexicon(str(folder), builtin=False)
    (folder / "verbs.txt").write_text("--- PRAISE [051] ---\nPRAISE")
    lexicon = load_lexicon(str(folder), builtin=False)
    assert [code_of(lexicon, name) for name in ("Hamas", "Kenyan police")] == ["PSEGOV", None]


def test_the_fingerprint_follows_content_and_not_location(folder, tmp_path):
    before = fingerprint(str(folder))
    assert fingerprint(str(shutil.copytree(folder, tmp_path / "moved"))) == before != fingerprint()
    (folder / "actors.txt").write_text("HAMAS [PSEOPP]\nANA_RUIZ [RURGOV]")
    assert fingerprint(str(folder)) != before


def test_the_cache_is_used_and_its_damage_mended(private_cache):
    assert [cache.cached("tests", "key", lambda value=value: value) for value in (1, 2)] == [1, 1]
    next(private_cache.rglob("*.pickle")).write_bytes(b"\x80torn")
    assert [cache.cached("tests", "key", lambda value=value: value) for value in (3, 4)] == [3, 3]


def test_a_cache_that_cannot_be_written_is_done_without(private_cache):
    private_cache.write_text("a file in the folder's place")
    assert cache.cached("tests", "key", lambda: 1) == 1


def test_all_of_petrarchs_dictionaries_load(shared, private_cache):
    lexicon = load_lexicon(str(shared / "petrarch"), builtin=False)
    assert [code_of(lexicon, name) for name in ("French police", "Boko Haram")] == ["FRACOP", "NGAREB"]
    dirty = {(problem.file, problem.line) for problem in lexicon.problems}
    assert {
        ("Phoenix.Countries.actors.txt", 14190),
        ("Phoenix.agents.txt", 544),
        ("Phoenix.IssueCoding.txt", 1162),
    } < dirty
    assert len(dirty) < 100


def report(source, code):
    sides = {"source": code, "source_start": 0, "source_end": len(source)}
    return {"sentence": f"{source} praised Peru.", "target": "PER", "target_start": None, "target_end": None} | sides


def test_unknown_actors_are_listed_as_lines_that_load(request):
    reports = [
        report("Zambian Minister Tobias Nkandwe", "ZMBGOV"),
        report("Nkandwe", "ZMBGOV"),
        report("The Azure Front", None),
        report("Onlookers", None),
        report("Kenyan police", "KENCOP"),
    ]
    lines = list(unknown_actor_lines(reports, load_lexicon(), 10))
    assert [line.partition(":")[0] for line in lines] == ["TOBIAS_NKANDWE [ZMBGOV]  # 2", "AZURE_FRONT [???]  # 1"]
    folder = request.getfixturevalue("folder")
    (folder / "actors.txt").write_text("\n".join(lines))
    lexicon = load_lexicon(str(folder))
    assert code_of(lexicon, "Tobias Nkandwe") == "ZMBGOV"
    assert [problem.line for problem in lexicon.problems] == [2]
