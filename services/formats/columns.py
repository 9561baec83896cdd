"""Which of a record's names stand for the fields of a document."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ..core.errors import InputError, SettingError

USUAL_NAMES = {
    "id": "id docid documentid articleid",
    "title": "title headline heading articletitle",
    "text": "text fulltext articletext maintext bodytext articlebody body content article contents",
    "date": "date published publishedat publisheddate publishdate publicationdate datepublished datepublish pubdate "
    "articledate datetime timestamp",
    "url": "url link articleurl weburl sourceurl newslink",
    "outlet": "outlet source sourcename publication newspaper publisher",
    "language": "language lang",
}
"""For each field, the likeliest first, in lower case and with only letters and digits."""
SUMMARIES = (
    *("leadparagraph", "description", "descriptiontext", "descriptionhtml", "descriptionsvalue", "abstract"),
    *("summary", "snippet", "fieldstrailtext", "lead", "excerpt"),
)
OTHER_NAMES = {
    "title": "webtitle headlinemain fieldsheadline headlinesvalue titlerendered",
    "text": "fieldsbody fieldsbodytext storytext textcontent bodyhtml bodyxhtml bodiesvalue contentrendered "
    + " ".join(SUMMARIES),
    "date": "webpublicationdate publicationdatetime publishedtime publishtime publishedon firstpublished firstcreated "
    "versioncreated seendate",
    "url": "canonicalurl documentidentifier",
    "outlet": "medianame publicationtitle publicationname sourcecommonname infosourcename copyrightholder",
    "language": "languagecode fieldslang",
}
"""Those of news services. They count only where no usual name has a value. `headline.main` is `headlinemain`."""
EXPORTED = ({"quadclass", "goldstein", "code"}, {"type", "features"})
"""Columns that show a file to be events, which eventmill writes and does not read."""
BLANKS = frozenset(("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None", "-", "\\N"))
"""How R, pandas, spreadsheets and databases write a missing value."""
NESTING = 3


class NoArticleError(InputError):
    """A record or a file was never meant as an article, so nothing is lost with it."""


class MissingColumnError(InputError):
    """The columns that were looked for are not among the file's `names`."""

    def __init__(self, reason: str, names: Iterable[str]) -> None:
        super().__init__(reason)
        self.names = list(names)


class Split(NamedTuple):
    fields: dict[str, Any]
    """Those that have a value."""
    rest: dict[str, Any]
    """All the other columns."""
    columns: dict[str, str]
    """The one that each field came from."""


@lru_cache(maxsize=4096)
def plain_name(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name)).casefold()


@lru_cache(maxsize=256)
def find_columns(names: tuple[str, ...], chosen: tuple[str, ...]) -> dict[str, list[str]]:
    """For each field that has any, the names that may hold it. The user's choice is the only one for its field."""
    choices = read_choices(chosen)
    plain = {name: plain_name(name) for name in sorted(names, key=lambda name: name != plain_name(name))}
    found = {}
    for field, usual in USUAL_NAMES.items():
        if choices.get(field) in plain.values():
            wanted = [choices[field]]
        else:
            wanted = [name for name in f"{usual} {OTHER_NAMES.get(field, '')}".split() if name not in choices.values()]
        if columns := [name for each in wanted for name in plain if plain[name] == each]:
            found[field] = columns
    return found


def read_choices(chosen: tuple[str, ...]) -> dict[str, str]:
    choices = {}
    for pair in (pair for group in chosen for pair in re.split(r",(?=\s*\w+=)", group)):
        field, _, name = pair.partition("=")
        if plain_name(field) not in USUAL_NAMES or not plain_name(name):
            raise SettingError(
                f"--columns cannot use {pair!r}. Write FIELD=COLUMN, where FIELD is one of {', '.join(USUAL_NAMES)}."
            )
        choices[plain_name(field)] = plain_name(name)
    return choices


def check_choices(records: Iterable[Mapping[str, Any]], chosen: tuple[str, ...]) -> None:
    """Reads on until each chosen column has been seen, so that a misspelt one does not leave its field empty."""
    missing = set(read_choices(chosen).values())
    names: list[str] = []
    for record in records:
        names = list(flattened(record))
        missing -= set(map(plain_name, names))
        if not missing:
            return
    if names:
        found = str(names)[:200]
        raise MissingColumnError(f"it has no column {min(missing)!r} (found: {found}). Correct --columns", names)


def check_not_events(names: Collection[object]) -> None:
    plain = set(map(plain_name, names))
    if any(plain >= exported for exported in EXPORTED) and not plain & set(USUAL_NAMES["text"].split()):
        raise NoArticleError("it holds events, not articles")


def flattened(record: Mapping[str, Any], depth: int = NESTING) -> Mapping[str, Any]:
    """The record, and each field within a field under a name with a dot. A list of objects goes by its first."""
    inner: dict[str, Any] = {}
    for name, value in record.items():
        first = value[0] if isinstance(value, list) and value else value
        if depth and isinstance(first, dict):
            inner |= {f"{name}.{part}": item for part, item in flattened(first, depth - 1).items()}
    return {**record, **inner, **record} if inner else record


def split_record(record: Mapping[str, Any], chosen: tuple[str, ...]) -> Split:
    flat, split = flattened(record), Split({}, dict(record), {})
    for field, names in find_columns(tuple(flat), chosen).items():
        filled = [name for name in names if not is_blank(flat[name])]
        for name in names:
            if name not in filled:
                split.rest.pop(name, None)
        if filled:
            name = split.columns[field] = filled[0] if len(filled) == 1 else _best(field, filled, flat)
            split.fields[field] = flat[name]
            _take(split.rest, name)
    return split


def _best(field: str, names: list[str], flat: Mapping[str, Any]) -> str:
    """Beside an article, tables often have an excerpt of it or its HTML, under names that do not tell them apart."""
    best = next((name for name in names if field == "outlet" or not isinstance(flat[name], dict)), names[0])
    for name in names if field == "text" else ():
        text, is_usual = flat[name], plain_name(name) in USUAL_NAMES["text"].split()
        if is_usual and isinstance(text, str) and len(text) > len(str(flat[best])) and "</" not in text:
            best = name
    return best


def _take(rest: dict[str, Any], name: str) -> None:
    """Remove a field, which may lie within another, without changing the record."""
    outer, _, inner = str(name).partition(".")
    if name in rest:
        del rest[name]
    elif isinstance(rest.get(outer), list):
        del rest[outer]
    elif isinstance(rest.get(outer), dict):
        rest[outer] = dict(rest[outer])
        _take(rest[outer], inner)


def is_blank(value: Any) -> bool:
    if isinstance(value, str):
        return value.isspace() or (len(value) < 10 and value.strip() in BLANKS)
    return value is None or str(value) in ("nan", "NaT", "<NA>", "[]", "{}")


def missing_text(names: Iterable[str]) -> MissingColumnError:
    found = list(names)
    shown = str([str(name)[:30] for name in found])[:200]
    reason = f"no column holds a title or a text (found: {shown}). Name yours with --columns text=NAME"
    return MissingColumnError(reason, found)
