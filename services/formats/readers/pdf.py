"""PDF files that hold text: a news database's download, or one article."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2
from pypdfium2 import raw

from ...core.errors import InputError
from ..dates import date_within
from ..document import MB
from ..source import Records, Source
from .paragraphs import read_paragraphs
from .pdf_pages import HYPHEN, Line, Page, paragraphs_of

SCAN = "Run it through a program that recognises text (OCR), such as Acrobat or OCRmyPDF"
PHYSICAL_LINE = re.compile(rf"[^\s{HYPHEN}](?:[^\r\n{HYPHEN}]*[^\s{HYPHEN}])?{HYPHEN}?")
LEAST_CHARACTERS = 40
"""A scanned page may still have a stamp or a number as text."""
HEADING_LINES = 10
LONGEST_DATELINE = 80
_PDFIUM = threading.Lock()
"""PDFium must never be used by two threads at once."""


def read(source: Source) -> Records:
    content = source.whole()
    with _PDFIUM:
        pages = list(_pages(content, source))
    scanned = sum(page.is_picture for page in pages)
    if scanned == len(pages) or not any(page.lines for page in pages):
        raise InputError(f"it has no text to read, as happens when it is a scan. {SCAN}")
    lines = paragraphs_of(pages)
    yield from read_paragraphs(source, lines, date=_date(lines))
    if scanned > 1:  # One is usually a photograph.
        raise InputError(f"{scanned} of its {len(pages)} pages are scans or pictures, with no text to read. {SCAN}")


def _pages(content: bytes, source: Source) -> Iterator[Page]:
    size = 0
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise InputError("it is protected by a password. Save a copy without one") from None
        raise
    with closing(document):
        for page in document:
            with closing(page), closing(page.get_textpage()) as text:
                if (size := size + text.count_chars()) > source.settings.max_file_mb * MB:
                    raise InputError(source.file_too_large)
                has_picture = next(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]), None) if _is_bare(text) else None
                yield Page(page.get_height(), list(_lines(text)), has_picture is not None)


def _is_bare(text: Any) -> bool:
    return bool(text.count_chars() < LEAST_CHARACTERS)


def _lines(text: Any) -> Iterator[Line]:
    for found in PHYSICAL_LINE.finditer(text.get_text_range()):
        first, last = (raw.FPDFText_GetCharIndexFromTextIndex(text, at) for at in (found.start(), found.end() - 1))
        left, bottom, _, top = text.get_charbox(max(first, 0), loose=True)
        right = text.get_charbox(max(last, 0), loose=True)[2]
        yield Line(found[0], abs(right - left), bottom, top - bottom)


def _date(lines: list[str]) -> str | None:
    """The day on a short line near the top. A sentence's date is not the article's."""
    heading = list(filter(None, lines))[1:HEADING_LINES]
    short = (line for line in heading if len(line) < LONGEST_DATELINE and not re.search(r"\w{3}[.!?]$", line))
    return next(filter(None, (date_within(line, "day") for line in short)), None)
