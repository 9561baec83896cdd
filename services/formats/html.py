"""The text of HTML."""

import re
from typing import Any

import lxml.html
from lxml import etree

BLOCKS = frozenset(("div", "blockquote", "table", "ul", "ol", "pre", "h1", "h2", "h3", "h4", "h5", "h6"))
LINES = frozenset(("p", "br", "li", "tr"))


def parse_html(text: str) -> Any:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = lxml.html.document_fromstring(text.encode(errors="replace") + b"<p>", parser=parser)
    etree.strip_elements(root, "script", "style", "title", with_tail=False)
    return root


def html_lines(root: Any) -> list[str]:
    """The text as a browser lays it out: a line a paragraph, and an empty line between blocks."""
    parts = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in BLOCKS:
            parts.append("\n\n")
        elif element.tag in LINES and event == "start":
            parts.append("\n")
        elif element.tag in ("td", "th"):
            parts.append(" ")
        own = element.text if event == "start" else None if element is root else element.tail
        parts.append(re.sub(r"\s+", " ", own or ""))
    return [line.strip() for line in "".join(parts).split("\n")]


def html_text(fragment: str) -> str:
    return "\n\n".join(filter(None, html_lines(parse_html(fragment))))
