"""The coder over one batch."""

from collections.abc import Callable, Mapping, Sequence

from sqlalchemy import Connection

from ..core.marks import Annotated
from ..core.meter import Meter
from ..core.records import CODED_LANGUAGE, UNPARSED, Document, Outcome, Stage, State
from ..core.sentences import split
from ..core.store import work
from ..core.store.database import Store
from ..core.store.documents import load_batch
from ..core.store.events import replace_reports
from ..core.store.extractions import load_extractions
from ..core.store.trees import load_trees
from ..lexicon.load import Lexicon
from .coding import Coded, code_article
from .merging.storage import replace_happenings

NOTHING = Coded([], [], {})


def code(store: Store, keys: Sequence[str], get_lexicon: Callable[[], Lexicon]) -> Outcome:
    meter = Meter(Stage.CODER)
    with meter.step("load"), store.read() as connection:
        batch = load_batch(connection, keys, State.ANNOTATED)
        numbers = [stored.number for stored in batch]
        extractions, trees = load_extractions(connection, numbers), load_trees(connection, numbers)
    lexicon = get_lexicon()  # Only now: a `recode` before the loading is seen here, and one after it by `unchanged`.
    coded, notes = dict.fromkeys(numbers, NOTHING), {}
    with meter.step("code"):
        for stored in batch:
            own, passed = trees.get(stored.number, {}), extractions[stored.number].passed
            if any(sentence.marks or sentence.wants_tree for sentence in passed.values()):
                coded[stored.number] = code_article(Annotated(split(stored.document), passed, own), lexicon)
            if note := left_out(stored.document, own):
                notes[stored.number] = note
    with meter.step("store"), store.write() as connection:
        batch = work.unchanged(connection, batch)
        save_coded(connection, {stored.number: coded[stored.number] for stored in batch})
        # A recoded document keeps its story.
        work.finish(connection, [stored for stored in batch if stored.story_id is None], State.CODED, notes)
        work.finish(connection, [stored for stored in batch if stored.story_id is not None], State.DONE, notes)
    meter.count(reports=sum(len(coded[stored.number].reports) for stored in batch))
    return meter.finish([stored.size for stored in batch])


def save_coded(connection: Connection, coded: Mapping[int, Coded]) -> None:
    """Put these in place of what the documents gave before, and merge the events anew."""
    merged = replace_happenings(connection, {number: coded[number].profiles for number in coded})
    replace_reports(connection, {number: coded[number].reports for number in coded}, merged)


def left_out(document: Document, trees: Mapping[int, str]) -> str | None:
    if document.language != CODED_LANGUAGE:
        return f"not coded: its language is {document.language}, and only English is coded"
    if any(tree.startswith(UNPARSED) for tree in trees.values()):
        return "the dictionaries could not read a sentence: it is too long or too tangled to parse"
    return None
