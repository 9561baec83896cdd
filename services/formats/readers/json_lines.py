"""JSON Lines, which is also what mongoexport writes."""

import json
from typing import Any

import msgspec

from ...core.records import Rejection
from ..columns import find_columns
from ..source import Record, Records, Source
from .phoenix import from_mongodb

WRAPPERS = ("articles", "documents", "data", "items", "results", "records", "docs", "posts", "stories", "response")
"""The names under which news services put their list of articles."""


def read(source: Source) -> Records:
    for number, line in enumerate(source.lines(), 1):
        if not line or line.isspace():
            continue
        if fault := source.fault_in(line):
            yield source.reject(number, fault)
            continue
        try:
            value = decode(line)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "nested too deep, or a number too long")
            yield source.reject(number, f"it is not valid JSON ({cause}). Mend or remove the line")
        else:
            yield from (as_record(source, number, item) for item in unwrap(value))


def decode(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        return json.loads(text, strict=False)  # Slower, but takes what Python writes: NaN and lone surrogates.


def unwrap(value: Any, depth: int = 2) -> list[Any]:
    """The articles in a value: itself, or the list that it wraps."""
    if isinstance(value, dict) and value.keys().isdisjoint(("text", "title", "headline")):
        inside = [value[name] for name in WRAPPERS if name in value]
        for inner in inside:
            if isinstance(inner, list) and inner and isinstance(inner[0], dict):
                return inner
            if isinstance(inner, dict) and depth and (found := unwrap(inner, depth - 1)) != [inner]:
                return found
        if isinstance(content := value.get("content"), dict) and "webUrl" in content:  # One item from the Guardian.
            return [content]
        if [] in inside and not find_columns(tuple(value), ()).keys() & {"title", "text"}:  # A page past the last.
            return []
    if isinstance(value, dict) and value and all(isinstance(each, dict) and "0" in each for each in value.values()):
        rows = next(iter(value.values()))  # Column by column, as pandas writes unless told otherwise.
        return [{name: column.get(row) for name, column in value.items()} for row in rows]
    return [value]


def as_record(source: Source, line: int, value: Any) -> Record | Rejection:
    if not isinstance(value, dict):
        return source.reject(line, 'it is not a JSON object, such as {"title": "...", "text": "..."}')
    return from_mongodb(line, value) if "_id" in value or "parsed_sents" in value else Record(line, value)
