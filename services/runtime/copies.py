"""Stores each article once, however many inputs bring it, and records that they did."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from ..core.likeness import is_same_text, mark, marks_of
from ..core.records import Document
from ..core.store.database import chunks, lock
from ..core.store.documents import add_documents, load_documents
from ..core.store.earlier_versions import Versions, add_versions, drop_versions, load_versions
from ..core.store.input_tables import input_documents, inputs, marks
from ..core.store.inputs import link_documents, running_input, update_input
from ..core.store.schema import documents, progress
from .deleting import delete_documents
from .versions import Standing, may_be_one, standing

MOST_COMPARED = 200
"""With how many of the latest documents that open alike, or have one URL, a new one is compared."""
LABELS = ("key", "id", "date", "url", "outlet")


class Receipt(NamedTuple):
    key: str
    """Of the stored document that stands for the one that was given."""
    is_new: bool
    replaces: bool = False


@dataclass(eq=False)
class _Held:
    """A document that is stored, or about to be. A stored one is loaded without its text until that is needed."""

    document: Document
    is_whole: bool = True
    inputs: set[int] = field(default_factory=set)
    marks: set[int] = field(default_factory=set)
    earlier: Versions = field(default_factory=dict)
    """Its other versions that are not stored yet."""
    heir: "_Held | None" = None

    @property
    def latest(self) -> "_Held":
        held = self
        while held.heir:
            held = held.heir
        return held


def store_once(
    connection: Connection, batch: Sequence[Document], number: int, *, live: bool, outdated: Collection[int] = ()
) -> list[Receipt]:
    """Store what input `number` brought. `outdated` are its earlier readings, whose documents are about to go."""
    lock(connection, "one copy")
    return _Shelf(connection, number, set(outdated)).store(batch, live=live)


def store_sent(connection: Connection, batch: Sequence[Document], origin: str, *, live: bool) -> list[Receipt]:
    """Store documents that came in no file, under the input that all such from there belong to."""
    if not batch:
        return []
    lock(connection, "one copy")
    number = running_input(connection, origin)
    receipts = store_once(connection, batch, number, live=live)
    added = sum(receipt.is_new and not receipt.replaces for receipt in receipts)
    update_input(connection, number, documents=inputs.c.documents + added)
    return receipts


class _Shelf:
    def __init__(self, connection: Connection, number: int, outdated: set[int]) -> None:
        self._connection, self._number, self._outdated = connection, number, outdated
        self._by_key: dict[str, _Held] = {}
        self._by_mark: dict[int, list[_Held]] = defaultdict(list)
        self._added: dict[_Held, None] = {}
        self._replaced: list[str] = []
        self._brought_again: set[str] = set()

    def store(self, batch: Sequence[Document], *, live: bool) -> list[Receipt]:
        self._load([document.key for document in batch])
        marked = {d.key: list(marks_of(d.title, d.text, d.url)) for d in batch if d.key not in self._by_key}
        self._load_alike([each for key in marked for each in (mark(key), *marked[key])])
        placed = [self._place(document, marked.get(document.key, [])) for document in batch]
        added = {held.document.key: held.marks for held in self._added}
        if self._replaced:
            delete_documents(self._connection, self._replaced)
        fresh = add_documents(self._connection, [held.document for held in self._added], live=live, marked=added)
        raced = {held for held, is_new in zip(self._added, fresh, strict=True) if not is_new}
        kept = {held.latest for held, _, _ in placed}
        self._link(kept)
        drop_versions(self._connection, self._number, self._brought_again)
        add_versions(self._connection, {held.document.key: held.earlier for held in kept if held.earlier})
        return [Receipt(held.latest.document.key, new and held not in raced, over) for held, new, over in placed]

    def _place(self, document: Document, own_marks: list[int]) -> tuple[_Held, bool, bool]:
        """The one that stands for the document, whether that is the document itself, and whether it replaces one."""
        old, verdict = self._find(document, own_marks)
        if old and verdict is Standing.COPY:
            self._note_copy(old, document)
            return old, False, False
        new = self._by_key[document.key] = _Held(document, inputs={self._number}, marks=set(own_marks))
        self._added[new] = None
        for each in own_marks:
            self._by_mark[each].append(new)
        if old:
            self._replace(old, new)
        return new, True, old is not None

    def _find(self, document: Document, own_marks: list[int]) -> tuple[_Held | None, Standing | None]:
        for old in filter(None, (self._by_key.get(document.key), *self._by_mark.get(mark(document.key), ()))):
            is_reread = old.inputs & self._outdated and self._number not in old.inputs
            differs = is_reread and old.document.key == document.key and self._whole(old) != document
            return old.latest, Standing.SUCCESSOR if differs else Standing.COPY
        for old in (old for each in own_marks for old in reversed(self._by_mark[each][-MOST_COMPARED:])):
            together = self._number in old.inputs
            if old.heir or (old.inputs and old.inputs <= self._outdated):
                continue
            if may_be_one(document, old.document, together=together) and (
                verdict := standing(document, self._whole(old), together=together)
            ):
                return old, verdict
        return None, None

    def _note_copy(self, held: _Held, document: Document) -> None:
        """One that says something else, such as an excerpt or an earlier version, is set aside."""
        text = document.key != held.document.key and self._whole(held).text
        differs = text and not is_same_text(document.text, text)
        if self._number not in held.inputs:
            held.inputs.add(self._number)
            held.earlier |= {self._number: document} if differs else {}
        elif not differs:
            held.earlier.pop(self._number, None)
            self._brought_again.add(held.document.key)

    def _replace(self, old: _Held, new: _Held) -> None:
        """The new one keeps the old one's key as a mark, so that reading an old file again does not bring it back."""
        key = old.document.key
        own = select(marks.c.mark).join(documents).where(documents.c.key == key)
        new.marks |= {*old.marks, *self._connection.scalars(own), mark(key)}
        new.inputs |= old.inputs
        passed_over = {self._number, *self._outdated}
        new.earlier = {number: version for number, version in self._versions(old).items() if number not in passed_over}
        old.heir = new
        if old in self._added:
            del self._added[old]
        else:
            self._replaced.append(key)

    def _versions(self, held: _Held) -> Versions:
        """What each of its inputs brought. Of a document that was pruned, there is nothing left to bring back."""
        key, versions, whole = held.document.key, held.earlier, [held.document]
        if held not in self._added:
            versions = load_versions(self._connection, [key])[key] | versions
            unpruned = load_documents(self._connection, documents.c.key == key, ~progress.c.pruned)
            whole = [stored.document for stored in unpruned]
        bringers: list[int | None] = [*sorted(held.inputs - versions.keys())]
        return versions | {number: document for document in whole for number in bringers or [None]}

    def _link(self, kept: set[_Held]) -> None:
        keys = defaultdict(list)
        for held in kept:
            for number in held.inputs if held in self._added else [self._number]:
                keys[number].append(held.document.key)
        for number in keys:
            link_documents(self._connection, number, keys[number])

    def _load(self, keys: Sequence[str]) -> None:
        query = select(input_documents.c.input, *documents.c[LABELS]).outerjoin_from(documents, input_documents)
        for part in chunks([key for key in dict.fromkeys(keys) if key not in self._by_key]):
            for number, *labels in self._connection.execute(query.where(documents.c.key.in_(part))):
                held = _Held(Document(**dict(zip(LABELS, labels, strict=True))), is_whole=False)
                self._by_key.setdefault(labels[0], held).inputs.update(filter(None, [number]))

    def _load_alike(self, wanted: list[int]) -> None:
        rank = func.row_number().over(partition_by=marks.c.mark, order_by=marks.c.document.desc()).label("rank")
        for part in chunks(list(set(wanted))):
            ranked = select(marks, rank).where(marks.c.mark.in_(part)).subquery()
            query = select(ranked.c.mark, documents.c.key).join(documents, documents.c.number == ranked.c.document)
            found = self._connection.execute(query.where(ranked.c.rank <= MOST_COMPARED).order_by(ranked.c.document))
            pairs = found.all()
            self._load([key for _, key in pairs])
            for each, key in pairs:
                self._by_mark[each] += filter(None, [self._by_key.get(key)])

    def _whole(self, held: _Held) -> Document:
        if not held.is_whole:
            for stored in load_documents(self._connection, documents.c.key == held.document.key):
                held.document, held.is_whole = stored.document, True
        return held.document
