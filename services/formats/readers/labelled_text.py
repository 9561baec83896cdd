"""A news database's export as plain text."""

from itertools import chain

from ..source import Records, Source
from .labelled import read_lines
from .labelled.layouts import find_layout, first_lines
from .text import read as read_article


def read(source: Source) -> Records:
    lines = source.lines()
    top = list(first_lines(lines))
    layout = find_layout(top)
    return read_lines(source, chain(top, lines), layout, wrapped=True) if layout else read_article(source)
