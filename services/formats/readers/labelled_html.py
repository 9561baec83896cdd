"""A news database's export as HTML."""

from ...core.errors import InputError
from ..html import html_lines, parse_html
from ..source import CUT_SHORT, Records, Source
from .labelled import read_lines
from .labelled.layouts import find_layout
from .markup import is_cut_short, page_text

PROQUEST_STARTS = "//a[starts-with(@name, 'DocID')]"
RULE = "_" * 60
"""What parts articles in ProQuest's text."""


def read(source: Source) -> Records:
    page = page_text(source)
    root = parse_html(page)
    for anchor in root.xpath(PROQUEST_STARTS):
        anchor.tag, anchor.text = "div", RULE
    lines = html_lines(root)
    if not (layout := find_layout(lines)):
        from . import web_page

        yield from web_page.read(source)
        return
    yield from read_lines(source, lines, layout)
    if is_cut_short(page):
        raise InputError(CUT_SHORT)
