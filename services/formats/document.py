"""Turns a record from any source into a document."""

import hashlib
import math
import re
from collections.abc import Mapping
from datetime import date
from typing import Any
from urllib.parse import urlsplit

import msgspec

from ..core.errors import InputError, SettingError
from ..core.language_codes import language_code
from ..core.records import Document
from ..core.settings.inputs import InputSettings
from .columns import find_columns, flattened, missing_text, split_record
from .dates import read_date
from .habits import mend
from .languages import detect_language

MB = 1_000_000
MAX_LABEL = 8_000
"""The most characters in an id, a URL or an outlet."""
MAX_DEPTH = 50
RECORD_FACTOR = 8
"""How many times larger than the largest document a record may be, with its markup, escapes and other columns."""
HTML = re.compile(r"<(p|div|figure|article|section|h[1-3]|ul)(\s[^<>]*)?>", re.IGNORECASE)
SURROGATE = re.compile("[\ud800-\udfff]")


def make_document(
    record: Mapping[str, Any], settings: InputSettings, parses: list[tuple[str, str]] | None = None
) -> Document:
    """Raises InputError with the reason when the record is no document."""
    if not isinstance(record, Mapping):
        raise InputError('a record must have named fields, such as {"title": "...", "text": "..."}')
    fields, rest, _ = split = split_record(record, settings.columns)
    if fields.keys() & {"title", "text"}:
        mend(split)
    title, text = " ".join(_prose(fields, "title").split()), _prose(fields, "text")
    if not title and not text:
        has_column = find_columns(tuple(flattened(record)), settings.columns).keys() & {"title", "text"}
        raise InputError("it has neither a title nor a text") if has_column else missing_text(flattened(record))
    own_id, url = _label(fields, "id"), _label(fields, "url")
    outlet = _label(fields, "outlet") or _domain(url)
    day = read_date(safe(str(fields["date"])), settings.date_order) if "date" in fields else None
    content = title.encode(), text.encode()
    if len(content[0]) + len(content[1]) > settings.max_document_mb * MB:
        raise InputError(too_large(settings))
    text = _without_markup(text)
    declared = language_code(safe(str(fields["language"]))) if "language" in fields else None
    if "language" in fields and not declared:
        rest["language"] = fields["language"]
    return Document(
        key=hashlib.sha256(msgspec.json.encode((own_id, url, outlet, day)) + b"\0".join(content)).hexdigest()[:32],
        id=own_id,
        title=title,
        text=text,
        date=day,
        url=url,
        outlet=outlet,
        language=declared or default_language(settings) or detect_language(text or title),
        meta=_meta(rest),
        parses=parses and [(safe(sentence), safe(tree)) for sentence, tree in parses],
    )


def default_language(settings: InputSettings) -> str | None:
    if settings.language and not language_code(settings.language):
        raise SettingError(f"--language {settings.language} names no language. Give a code such as en or de.")
    return settings.language and language_code(settings.language)


def too_large(settings: InputSettings) -> str:
    return f"it is past the limit of {settings.max_document_mb:g} MB a document. Split it, or raise --max-document-mb"


def safe(text: str) -> str:
    """Text that both databases take, with no NUL and no half of a surrogate pair. Soft hyphens go too."""
    return (SURROGATE.sub("\ufffd", text) if has_surrogates(text) else text).replace("\0", " ").replace("\xad", "")


def has_surrogates(text: str) -> bool:
    try:
        return not text.isascii() and not text.encode()  # Many times faster than a search.
    except UnicodeEncodeError:
        return True


def _prose(fields: Mapping[str, Any], field: str) -> str:
    value = fields.get(field, "")
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        value = "\n\n".join(value)
    if isinstance(value, bool) or not isinstance(value, str | int | float | date):
        raise InputError(f"its {field} is a {type(value).__name__}, where text is needed")
    text = safe(str(value))
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).strip()


def _without_markup(text: str) -> str:
    """Services give an article as HTML. Other text keeps whatever signs it has."""
    if not HTML.match(text):
        return text
    from .html import html_text

    return safe(html_text(text))


def _label(fields: Mapping[str, Any], field: str) -> str | None:
    value = fields.get(field)
    if isinstance(value, Mapping):  # News services write a source as {"id": ..., "name": ...}.
        value = value.get("name") or value.get("title") or (value.get("id") if "id" in value else str(value))
    if value is None:
        return None
    label = safe(str(int(value) if isinstance(value, float) and value.is_integer() else value)).strip()
    if len(label) > MAX_LABEL:
        raise InputError(f"its {field} is longer than {MAX_LABEL:,} characters. Check that the columns line up")
    return label or None


def _domain(url: str | None) -> str | None:
    try:
        host = url and urlsplit(url if "//" in url else f"//{url}").hostname
    except ValueError:
        return None
    return host.removeprefix("www.") if host and "." in host else None


def _meta(rest: dict[str, Any]) -> dict[str, Any]:
    """The other columns. An exported document has them under `meta` already."""
    if isinstance(rest.get("meta"), Mapping):
        rest = {**rest.pop("meta"), **rest}
    return {safe(str(name)): _plain(value, 0) for name, value in rest.items()}


def _plain(value: Any, depth: int) -> Any:
    """The value as JSON can hold it."""
    if isinstance(value, str):
        return safe(value)
    if value is None or (isinstance(value, int) and abs(value) < 2**63):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if depth > MAX_DEPTH:
        raise InputError(f"its fields are nested more than {MAX_DEPTH} deep")
    if isinstance(value, Mapping):
        return {safe(str(name)): _plain(item, depth + 1) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    return value.isoformat() if isinstance(value, date) else safe(str(value))
