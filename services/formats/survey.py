"""Watches an input being read, in any format, for signs that it is misread."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..core.errors import InputError
from ..core.records import Document
from ..core.settings.inputs import InputSettings
from .columns import SUMMARIES, flattened, is_blank, plain_name, split_record
from .date_order import AmbiguousDateError
from .dates import day_in, read_date
from .document import safe
from .habits import is_cut

SAMPLE = 200
"""How many of an input's first records are searched for columns that were left unused."""
MOST_COLUMNS = 300
PROSE_WORDS = 8
DATE_NAME = re.compile(r"date|day|year|time|publi|created|posted|when|datum|fecha|jour")
NOT_PUBLICATION = re.compile(r"updat|modif|load|scrap|crawl|access|retriev|added|captur|download|filedate|birth")
NOT_TEXT = re.compile(r"byline|author|subject|keyword|tags|caption|copyright|section")
WRITTEN_DATE = re.compile(r"\d[-/.]\d\d?[-/.]\d|[^\W\d]{3}.*\d{4}")
REPEATED = re.compile(
    r"^[^\S\n]*(byline|length|load-date|headline|author|title|source|date|published|publication date|full text|"
    r"end of document|document \d+|\d+ of \d+|[\d,]+ words$|copyright \d{4}|©)(?::|\b(?<![a-z])|$)",
    re.IGNORECASE | re.MULTILINE,
)
"""The lines that come once an article."""
FEW, LONG = 20, 30_000
"""The first few articles, and those with more characters, are searched for others within them."""


class Survey:
    def __init__(self, settings: InputSettings) -> None:
        self.formats: dict[str, None] = {}
        self.columns: dict[str, None] = {}
        self.used: dict[str, str] = {}
        self._settings = settings
        self._counts: Counter[str] = Counter()
        self._unused: dict[str, Counter[str]] = {"date": Counter(), "text": Counter()}
        self._merged: list[tuple[str, int]] = []

    def see_columns(self, names: Iterable[str]) -> None:
        if len(self.columns) < MOST_COLUMNS:
            self.columns |= dict.fromkeys(safe(str(name)) for name in names)

    def see(self, record: Mapping[str, Any], document: Document, *, has_columns: bool = True) -> Document:
        """Take note of a record and the document made of it, which is returned."""
        counts = self._counts
        counts["documents"] += 1
        counts["no date"] += not document.date
        counts["no text"] += not document.text
        if counts["sampled"] < SAMPLE:
            self._see_fields(record, document, has_columns=has_columns)
        if (counts["documents"] <= FEW or len(document.text) > LONG) and (many := _articles_within(document.text)) > 1:
            self._merged.append((document.title or document.id or document.text[:40], many))
        return document

    def notices(self) -> list[str]:
        return [*self._lacking("date"), *self._lacking("text"), *self._shortened(), *self._many_as_one()]

    def is_misread(self) -> bool:
        """Whether the input seems to hold more than was read. Other notices only tell of what it lacks."""
        chosen = {pair.partition("=")[0].strip() for pair in self._settings.columns}
        is_merged = len(self._merged) > min(self._counts["documents"], FEW) / 2
        return is_merged or any(map(self._is_unused, self._unused.keys() - chosen))

    def _is_unused(self, field: str) -> bool:
        return max(self._unused[field].values(), default=0) > self._counts["sampled"] / 2

    def _see_fields(self, record: Mapping[str, Any], document: Document, *, has_columns: bool) -> None:
        found = split_record(record, self._settings.columns)
        self._counts["sampled"] += 1
        self._counts["cut"] += is_cut(str(found.fields.get("text")))
        self._counts["summary"] += plain_name(found.columns.get("text", "")) in SUMMARIES
        if not has_columns:
            return
        self.see_columns(flattened(record))
        self.used = {field: safe(name) for field, name in found.columns.items()} | self.used
        for name, value in flattened(found.rest).items():
            if not is_blank(value):
                self._unused["date"][name] += not document.date and _looks_like_date(name, value)
                self._unused["text"][name] += _looks_like_text(name, value, document)

    def _lacking(self, field: str) -> Iterator[str]:
        lacking, total = self._counts[f"no {field}"], self._counts["documents"]
        name, rows = (self._unused[field].most_common(1) or [("", 0)])[0]
        cure = f"The column {name!r} looks like the {field}, and was not used. Name it with --columns {field}=NAME."
        if lacking > total / 2:
            which = "Its article has" if total == 1 else f"{lacking:,} of its {total:,} articles have"
            effect = "so events will be undated" if field == "date" else "so only titles will be coded"
            yield f"{which} no {field}, {effect}." + (f" {cure}" if rows else "")
        elif self._is_unused(field):
            yield cure

    def _shortened(self) -> Iterator[str]:
        if self._counts["cut"]:
            yield "The texts are cut short by the service that they came from, so events further down are missed."
        elif self._counts["summary"] > self._counts["sampled"] / 2:
            yield "Most texts are only leads or summaries, so events further down are missed."

    def _many_as_one(self) -> Iterator[str]:
        if self._merged:
            name, many = self._merged[0]
            others = f" So do {len(self._merged) - 1:,} more." if len(self._merged) > 1 else ""
            yield (
                f"One article ({name[:60]!r}) looks like {many:,} articles joined together.{others} "
                "Export them in another format, or save each in a file of its own."
            )


def _looks_like_date(name: str, value: Any) -> bool:
    text, plain = str(value), plain_name(name)
    if len(text) > 60 or NOT_PUBLICATION.search(plain) or not (DATE_NAME.search(plain) or WRITTEN_DATE.search(text)):
        return False
    try:
        read_date(value)
    except InputError as error:
        return isinstance(error, AmbiguousDateError)
    return True


def _looks_like_text(name: str, value: Any, document: Document) -> bool:
    """Prose where there is no text, or much more of it than the text has."""
    if not isinstance(value, str) or "</" in value or NOT_TEXT.search(plain_name(name)) or value == document.title:
        return False
    return value.count(" ") >= max(PROSE_WORDS if document.text else PROSE_WORDS / 2, 3 * document.text.count(" "))


def _articles_within(text: str) -> int:
    """How many articles a text seems to hold, going by labels that recur and by dates on lines of their own."""
    labels = Counter(re.sub(r"[\d,]+", "", label).lower() for label in REPEATED.findall(text))
    recurring = [count for count in labels.values() if count > 1]
    dates = sum(bool(day_in(line)) for line in map(str.strip, text.split("\n")) if len(line) < 40)
    if len(recurring) + (dates > 1) > 1 or max(recurring, default=0) > 2:
        return max(recurring)
    return dates if dates > 2 else 1
