"""Classic LexisNexis exports as HTML."""

from ..html import html_lines, parse_html
from ..source import CUT_SHORT, Records, Source
from .lexis import read_lines


def read(source: Source) -> Records:
    page = source.whole_text()
    yield from read_lines(source, html_lines(parse_html(page)), wrapped=False)
    if "</html>" not in page.lower():
        yield source.reject(None, CUT_SHORT)
