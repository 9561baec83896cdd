"""A text file that is one article."""

import re
from pathlib import PurePath

from ...core.errors import InputError
from ..source import Record, Records, Source

TITLE = re.compile(r"([^\n]{1,200}?)(?<![.:,;\s])[^\S\n]*\n[^\S\n]*\n")


def read(source: Source) -> Records:
    with source.text() as stream:
        text = stream.read(source.record_limit)
    if fault := source.fault_in(text):
        raise InputError(fault)
    yield Record(1, article(source, text.lstrip("\ufeff")))


def article(source: Source, text: str) -> dict[str, str]:
    """The file's name is the id. A short first paragraph with no full stop is the title."""
    text = text.replace("\xad", "").strip()
    title = TITLE.match(text)
    return {
        "id": PurePath(source.name).name,
        "title": title[1] if title else "",
        "text": text[title.end() if title else 0 :],
    }
