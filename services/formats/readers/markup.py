"""What the readers of XML and HTML share."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from ...core.errors import InputError
from ..source import ENTITIES, Source


def xml_elements(source: Source, name: str) -> Iterator[Any]:
    """Each element of this name, in any namespace. It is freed once the next is asked for."""
    with source.open() as stream:
        for _, element in etree.iterparse(stream, tag=f"{{*}}{name}", resolve_entities=False, remove_comments=True):
            if (declared := element.getroottree().docinfo.internalDTD) is not None and declared.entities():
                raise InputError(ENTITIES)
            yield element
            element.clear()
            for done in (element, *element.iterancestors()):
                while done.getprevious() is not None and done.getparent() is not None:
                    del done.getparent()[0]


def words_in(element: Any) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())
