"""What the readers of XML and HTML share."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from ...core.errors import InputError
from ..archives import Watched
from ..document import too_large
from ..source import ENTITIES, Source

READ_AHEAD = 1 << 16
CHARSET = re.compile(rb"""<meta[^<>]{0,200}charset=["']?(?:iso-8859-1|windows-1252)\b""", re.IGNORECASE)


def xml_elements(source: Source, *names: str) -> Iterator[Any]:
    """Each outermost element of these names, in any namespace. It is freed once the next is asked for."""
    tags = [f"{{*}}{name}" for name in names]
    start = 0

    def watch(position: int) -> None:
        """An element is held whole, and XML cannot be read on from the middle of one."""
        if position - start > source.record_limit + READ_AHEAD:
            raise InputError(f"an article, and the rest of the file, was not read: {too_large(source.settings)}")

    with source.open() as stream:
        watched = Watched(stream, watch, seekable=False)
        for _, element in etree.iterparse(watched, tag=tags, resolve_entities=False, remove_comments=True):
            if (declared := element.getroottree().docinfo.internalDTD) is not None and declared.entities():
                raise InputError(ENTITIES)
            if next(element.iterancestors(*tags), None) is not None:
                continue
            yield element
            start = stream.tell()
            element.clear()
            for done in (element, *element.iterancestors()):
                while done.getprevious() is not None and done.getparent() is not None:
                    del done.getparent()[0]


def page_text(source: Source) -> str:
    """An export as HTML. One that declares the Western code page keeps saying so after it is saved as UTF-8."""
    page = source.whole()
    try:
        return page.decode(source.encoding).lstrip("\ufeff")
    except UnicodeError:
        if CHARSET.search(page):
            return page.decode("cp1252", "replace")
        raise InputError(source.wrong_encoding) from None


def is_cut_short(page: str) -> bool:
    lower = page.lower()
    return "<html" in lower and "</html>" not in lower


def words_in(element: Any) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())
