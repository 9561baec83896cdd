"""What Word, RTF and PDF files hold: a news database's export, or else one article."""

import msgspec

from ...core.records import Rejection
from ..source import Record, Records, Source
from .labelled import read_lines
from .labelled.layouts import find_layout
from .text import article


def read_paragraphs(source: Source, lines: list[str], **more: object) -> Records:
    """`more` are fields for a file that is one article. Articles are numbered in place of lines, which it lacks."""
    if layout := find_layout(lines):
        for number, result in enumerate(read_lines(source, lines, layout), 1):
            yield result._replace(line=number) if isinstance(result, Record) else _numbered(result, number)
    else:
        yield Record(1, {**article(source, "\n\n".join(line for line in lines if line.strip())), **more})


def _numbered(rejection: Rejection, number: int) -> Rejection:
    return msgspec.structs.replace(rejection, line=rejection.line and number)
