"""Finds a file's format from its first bytes and its name. A new reader is one file in `readers` and one line here."""

import re
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from ..core.errors import InputError
from .archives import open_zip
from .readers.delimited import looks_like_table
from .readers.labelled.layouts import find_layout
from .source import ENTITIES, Source

HEAD = 64_000
MARKUP_HEAD = 2_000_000
"""A saved page can hold this much script before its content."""


class Format(NamedTuple):
    label: str
    reader: str
    """The module in `readers`, imported only when a file needs it."""
    suffixes: str
    """The names under which the format is expected."""
    mark: str = ""
    """A pattern that the start of the file shows."""


GZIP = Format("gzip", "", "gz")
ZIP = Format("zip", "", "zip")
DOCX = Format("DOCX", "docx", "docx")
XLSX = Format("XLSX", "xlsx", "xlsx xlsm")
PDF = Format("PDF", "pdf", "pdf")
PARQUET = Format("Parquet", "parquet", "parquet pq")
CSV = Format("CSV or TSV", "delimited", "csv tsv tab")
TEXT = Format("text", "labelled_text", "txt text md")
JSON = Format("JSON", "json_array", "json jsonl ndjson", r'\A\s*(?:\[\s*[\[{\]]|\{[^\S\n]*\n\s*"|\{[^\n]{15000})')
JSON_LINES = Format("JSON Lines", "json_lines", "jsonl ndjson json", r'\A\s*\{\s*["}]')

MARKUP = r"\A\s*(?:<!--(?s:.*?)-->\s*|<[?!][^>]*>\s*)*+"
EXPORTED = (
    r"\d+ (?:of|von|van|de|sur) \d+ DO[CK]UMENT|>\s*Do[ck]umento? \d+ (?:of|von|de|van|sur) \d+\s*<|ProQuest|"
    r"LOAD-DATE|Load-Date|DATE-CHARGEMENT|Publication title:"
)
"""Words that a news database's export has. A page that only mentions them is then read as a page."""
PAGES = "html htm xhtml shtml php asp aspx"
TEXT_FORMATS = (
    Format("WARC", "warc", "warc", r"\AWARC/\d"),
    Format("RTF", "rtf", "rtf doc", r"\A\s*\{\\rtf"),
    JSON,
    JSON_LINES,
    Format("PETRARCH XML", "petrarch", "xml", r"\A\s*<(?s:.*?)<Sentence\s"),
    Format("Factiva XML", "factiva_xml", "xml", r"\A\s*<(?s:.*?)(?:<ppsarticle|<accessionNo>)"),
    Format("RSS or Atom", "feed", "xml rss atom rdf", MARKUP + r"<(?:rss|feed|rdf:RDF)\b"),
    Format("Reuters SGML", "reuters", "sgm sgml xml", MARKUP + r"<REUTERS\b"),
    Format("Gigaword SGML", "gigaword", "sgm sgml xml", MARKUP + r"(?:<\w+[^>]*>\s*)?<DOC[\s>]"),
    Format(
        "NITF or NewsML", "wires", "xml nitf newsml nml", r"\A\s*<(?:(?s:.*?)<)?(?:\w+:)?(?:nitf|[nN]ews[iI]tem)[\s>]"
    ),
    Format("Europresse HTML", "europresse", PAGES, r"""\A\s*<(?s:.*?)class=["'][^"'<>]{0,50}DocPublicationName"""),
    Format("Factiva HTML", "factiva_html", PAGES, r"""\A\s*<(?s:.*?)class=["']article \w\wArticle"""),
    Format("HTML", "labelled_html", PAGES, rf"\A\s*<(?s:.*?)(?:{EXPORTED})"),
    Format("a web page", "web_page", PAGES, r"(?i)\A\s*<(?:(?s:.*?)<)?(?:html|head|body|div|p)\b"),
)
FORMATS = (GZIP, ZIP, DOCX, XLSX, PDF, PARQUET, CSV, TEXT, *TEXT_FORMATS)
WITH_COLUMNS = (CSV, XLSX, PARQUET, JSON, JSON_LINES)
"""The formats whose fields the user names."""
CONVERT = "it is not in a format that eventmill reads. Save it as CSV, XLSX, DOCX or text"


def recognise(source: Source, *, unpacked: bool = False) -> Format:
    """What the content shows. A name that promises something else is refused, as a failed download often has one."""
    name = source.name.lower()
    suffix = PurePath(name.removesuffix(".gz") if unpacked else name).suffix.removeprefix(".")
    expected = [known for known in FORMATS if suffix in known.suffixes.split()]
    with source.open() as stream:
        head = stream.read(4)
        if head.startswith(b"\x1f\x8b"):
            return GZIP
        with suppress(EOFError):  # The reader will meet it too, after it has kept what comes before.
            while len(head) < (MARKUP_HEAD if b"<" in head[:8] else HEAD) and (more := stream.read1(HEAD)):  # type: ignore[attr-defined]
                head += more
    if not head:
        raise InputError("it is empty")
    found = _binary_format(source, head) or _text_format(source, head, suffix, expected)
    if expected and TEXT not in expected and found not in expected:
        raise InputError(f"it is named .{suffix} but holds {found.label}. Download it again, or correct its name")
    return found


def _binary_format(source: Source, head: bytes) -> Format | None:
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with open_zip(source) as archive:
            names = set(archive.namelist())
        if names & {"mimetype", "ppt/presentation.xml"}:
            raise InputError(CONVERT)
        return DOCX if "word/document.xml" in names else XLSX if "xl/workbook.xml" in names else ZIP
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(CONVERT)
    return PDF if head.lstrip().startswith(b"%PDF") else PARQUET if head.startswith(b"PAR1") else None


def _text_format(source: Source, head: bytes, suffix: str, expected: list[Format]) -> Format:
    start = head.decode(source.encoding, "replace").lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not start.startswith("WARC/") and start[:1000].count("\0") > len(start[:1000]) / 10:
        raise InputError(source.wrong_encoding if expected or head[:2] in (b"\xff\xfe", b"\xfe\xff") else CONVERT)
    if re.match(r"\s*<", start) and "<!ENTITY" in start:
        raise InputError(ENTITIES)
    if CSV in expected and not re.match(r"\s*[<{\[]", start):
        return CSV
    for known in TEXT_FORMATS:
        if re.search(known.mark, start):
            return known
    if find_layout(start.split("\n")):
        return TEXT
    if JSON_LINES in expected:
        return JSON_LINES
    if re.match(r"\s*<[?\w]", start) or (suffix and not expected and not suffix.isdigit()):
        raise InputError(CONVERT)
    return CSV if CSV in expected or looks_like_table(start, source.settings) else TEXT
