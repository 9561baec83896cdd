"""The filter `q`, and the countries that documents in other languages are tagged with."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from eventmill.core.country_names import countries_in
from eventmill.core.search_words import indexed
from eventmill.core.store.database import Store
from eventmill.dataset.upkeep import pruning
from eventmill.query.filters import make_filters
from eventmill.query.paging import page
from eventmill.query.reading import rows
from eventmill.runtime.deleting import delete_document
from tests.reports import add_document, make_report

TEXTS = {
    "ankara": "President Erdoğan’s envoy flew to Kiev. Dockers were striking at the port.",
    "korea": "North Korea warned the U.S. about a port strike.",
    "seoul": "South Korea told us that rain fell in the north, and on Hama.",
    "gaza": "Hamas freed two. " + "Nothing else is known. " * 500 + "Carrie Lam was silent.",
    "tokyo": "东京发生地震",
}


def keys(store, **filters):
    return {row["key"] for row in rows(store, "documents", make_filters(**filters))}


def test_words_are_found_however_they_are_written(store):
    for key, text in TEXTS.items():
        add_document(store, key, text=text)
    for q, wanted in {
        "erdogan": {"ankara"},
        "ERDOĞAN Kyiv": {"ankara"},
        "DPRK": {"korea"},
        "north korea": {"korea"},
        "United States": {"korea"},
        "US": {"korea"},
        "strikes in ports": {"ankara", "korea"},
        '"port strike"': {"korea"},
        "“Carrie Lam” OR rain": {"gaza", "seoul"},
        "Hamas": {"gaza"},
        "地震": {"tokyo"},
        "rain Hamas": set(),
        "the": set(),
        'NEAR(" * % \0 OR': set(),
    }.items():
        assert keys(store, q=q) == wanted, q
    assert page(store, "documents", make_filters(q="Korea"), limit=1).total == 2
    with store.write() as connection:
        delete_document(connection, "korea")
    assert keys(store, q="Korea") == {"seoul"}


def test_an_event_has_the_words_of_its_evidence_and_not_of_its_articles(store):
    sentences = {"a1": "Rebels attacked troops in Kiev.", "a2": "Police arrested dockers."}
    reports = [make_report(event_id=id, sentence=sentence) for id, sentence in sentences.items()]
    add_document(store, "key", reports, text=" ".join(sentences.values()) + " It rained.")
    for q, wanted in {"attack Kyiv": ["a1"], "rebel OR docker": ["a1", "a2"], "rebels police": [], "rain": []}.items():
        assert [row["id"] for row in rows(store, "events", make_filters(q=q))] == wanted, q
        assert [row["event_id"] for row in rows(store, "reports", make_filters(q=q, region="Sahel"))] == wanted, q


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    with Store(str(tmp_path_factory.mktemp("words") / "db"), create=True) as store:
        yield store


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=30))
def test_any_text_that_has_a_word_finds_itself(scratch, text):
    assume(indexed(text).strip())
    add_document(scratch, key := text.encode().hex(), text=text)
    assert key in keys(scratch, q=text)


@pytest.mark.parametrize(
    ("language", "text", "wanted"),
    [
        ("fr", "Attaque au Mali, près du Niger. Le mal est fait, selon les Etats-Unis.", "MLI NER USA"),
        ("fr", "Le Nigeria et le Soudan du Sud, dit Malik.", "NGA SSD"),
        ("de", "Russlands Truppen bleiben in Syrien, sagen die USA.", "RUS SYR USA"),
        ("es", "Protestas en Perú y EE.UU. por el chile.", "PER USA"),
        ("ru", "В Мали и Нигере ждут помощи Франции. Малый бизнес в Нигерии.", "FRA MLI NER NGA"),
        ("ar", "هجوم في السودان وتشاد", "SDN TCD"),
        ("zh", "法国军队在马里遇袭", "FRA MLI"),
        ("xx", "Kenya", "KEN"),
    ],
)
def test_countries_are_found_by_their_names_in_each_language(language, text, wanted):
    assert sorted(countries_in("", text, language)) == wanted.split()


def test_a_document_in_another_language_passes_filters_on_its_countries(store):
    add_document(store, "french", text="Des soldats ont été tués au Tchad.", language="fr")
    add_document(store, "english", [make_report()], text="Rebels attacked troops.")
    assert keys(store, region="Sahel") == {"french", "english"}
    assert keys(store, place="Chad") == keys(store, place_country="TCD", q="tues") == {"french"}
    assert keys(store, place="Gao") == keys(store, region="Sahel", root="19") == {"english"}


def test_a_pruned_document_is_found_only_by_its_title_and_its_evidence(store):
    number = add_document(store, "key", [make_report()], title="Ambush", text="Rebels attacked troops. It rained.")
    assert pruning.prune(store, [number]) == 1
    pruning.shrink(store)
    assert (keys(store, q="ambush rebels"), keys(store, q="rain")) == ({"key"}, set())
