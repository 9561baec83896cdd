"""The annotator over one batch."""

from collections.abc import Callable, Mapping, Sequence

from sqlalchemy import select

from ..core.errors import ParseFailedError, ParserNeededError
from ..core.marks import Passed
from ..core.meter import Meter
from ..core.records import CODED_LANGUAGE, Article, Outcome, Stage, State
from ..core.sentences import split
from ..core.settings.pipeline import ParserSettings
from ..core.store import work
from ..core.store.database import Store, chunks, insert_new
from ..core.store.documents import Stored, load_batch
from ..core.store.extractions import Extraction, load_extractions, save_extractions
from ..core.store.schema import annotations
from ..core.store.trees import cached_keys, link_trees, save_trees
from ..core.version import extractor_version
from ..lexicon.load import Lexicon
from ..text.casing import for_parser
from .corenlp.parser import GIVEN_UP, HARMLESS, Parser, TreeKeys
from .features import extract_features
from .sifting import Marker, sift

SUSPECT_AFTER = 2
"""Failures after which the fault is looked for in a document's sentences."""


class Wanted:
    """The trees that a batch needs. A sentence that comes twice is here once."""

    def __init__(self, settings: ParserSettings) -> None:
        self._keys = TreeKeys(settings)
        self.links: dict[int, dict[int, bytes]] = {}
        self.sentences: dict[bytes, str] = {}
        self.trees: dict[bytes, str] = {}

    def own_key(self, stored: Stored, number: int) -> bytes:
        """For a tree that no other document may use, nor this one after a `retry`."""
        return self._keys.of(f"{stored.document.key}\n{stored.generation}\n{number}")

    def add(self, stored: Stored, article: Article, numbers: Sequence[int]) -> None:
        links = self.links[stored.number] = {}
        for number in numbers:
            if parses := stored.document.parses:  # An imported tree belongs to its own document.
                key = self.own_key(stored, number)
                self.trees[key] = parses[number][1]
            else:
                sentence = for_parser(article.sentences[number])
                key = self._keys.of(sentence)
                self.sentences[key] = sentence
            links[number] = key


def annotate(
    store: Store,
    keys: Sequence[str],
    get_witnesses: Callable[[], tuple[Lexicon, Marker | None]],
    parser: Parser | None,
    settings: ParserSettings,
) -> Outcome:
    meter = Meter(Stage.ANNOTATOR)
    with meter.step("load"), store.read() as connection:
        batch = load_batch(connection, keys, State.NEW)
        known = {
            number
            for part in chunks([stored.number for stored in batch])
            for number in connection.scalars(select(annotations.c.document).where(annotations.c.document.in_(part)))
        }
        before = load_extractions(connection, [stored.number for stored in batch])
    # Only now: a `recode` before the loading is seen here, and one after it by `unchanged`.
    lexicon, mark = get_witnesses()
    version = extractor_version() if mark else None
    with meter.step("split"):
        articles = [(stored, split(stored.document)) for stored in batch]
    wanted, made = Wanted(settings), {}
    with meter.step("mark"):
        for stored, article in articles:
            earlier = before[stored.number]
            passed = sift(article, lexicon, mark, earlier.passed if earlier.extractor == version else None)
            made[stored.number] = Extraction(version, passed)
            wanted.add(stored, article, _to_parse(article, passed, settings, meter))
    if parser and len(batch) == 1 and batch[0].failures >= SUSPECT_AFTER:
        _set_aside_culprit(store, batch[0], wanted, parser)
    _parse_missing(store, wanted, parser, meter)
    with meter.step("features"):
        features = {
            stored.number: extract_features(article) for stored, article in articles if stored.number not in known
        }
    with meter.step("store"):
        batch = _save(store, batch, wanted, features, made)
    return meter.finish([stored.size for stored in batch])


def _to_parse(article: Article, passed: Mapping[int, Passed], settings: ParserSettings, meter: Meter) -> list[int]:
    numbers = [number for number in passed if passed[number].wants_tree]
    if article.document.language == CODED_LANGUAGE and (settings.parse_all or article.document.parses is not None):
        numbers = list(range(len(article.sentences)))
    passed_bytes = sum(len(article.sentences[number].encode()) for number in numbers)
    meter.count(sentences=len(article.sentences), passed=len(numbers), passed_bytes=passed_bytes)
    return numbers


def _set_aside_culprit(store: Store, stored: Stored, wanted: Wanted, parser: Parser) -> None:
    """Try a failing document a sentence at a time. One that breaks the parser is marked, and left out next time."""
    links = wanted.links[stored.number]
    for number, key in list(links.items()):
        mark = wanted.own_key(stored, number)
        with store.read() as connection:
            if cached_keys(connection, [mark]):
                links[number] = mark
                continue
        parser.parse([HARMLESS])  # If this fails too, the parser is at fault and no sentence is.
        try:
            parser.parse([wanted.sentences.get(key, "")])
        except ParseFailedError:
            with store.write() as connection:
                save_trees(connection, {mark: GIVEN_UP})
            raise
    wanted.sentences = {key: sentence for key, sentence in wanted.sentences.items() if key in links.values()}


def _parse_missing(store: Store, wanted: Wanted, parser: Parser | None, meter: Meter) -> None:
    with meter.step("load"), store.read() as connection:
        cached = cached_keys(connection, list(wanted.sentences))
    missing = [key for key in wanted.sentences if key not in cached]
    meter.count(parsed=len(missing), cached=sum(map(len, wanted.links.values())) - len(missing))
    if not missing:
        return
    if parser is None:
        raise ParserNeededError
    wanted.trees.update(zip(missing, parser.parse([wanted.sentences[key] for key in missing], meter), strict=True))


def _save(
    store: Store, batch: list[Stored], wanted: Wanted, features: dict[int, bytes], made: dict[int, Extraction]
) -> list[Stored]:
    with store.write() as connection:
        batch = work.unchanged(connection, batch)
        links = {stored.number: wanted.links[stored.number] for stored in batch}
        used = {key for keys in links.values() for key in keys.values()}
        save_trees(connection, {key: tree for key, tree in wanted.trees.items() if key in used})
        link_trees(connection, links)
        save_extractions(connection, {number: made[number] for number in links})
        insert_new(connection, annotations, [{"document": n, "features": features[n]} for n in links if n in features])
        work.finish(connection, batch, State.ANNOTATED)
    return batch
