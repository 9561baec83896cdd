"""RTF files."""

from striprtf.striprtf import rtf_to_text

from ..source import CUT_SHORT, Records, Source
from .paragraphs import read_paragraphs


def read(source: Source) -> Records:
    markup = source.whole_text()
    text = rtf_to_text(markup, errors="replace")  # type: ignore[no-untyped-call]
    yield from read_paragraphs(source, text.split("\n"))
    if markup.count("{") - markup.count("\\{") > markup.count("}") - markup.count("\\}"):
        yield source.reject(None, CUT_SHORT)
