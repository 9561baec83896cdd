"""Word files."""

import docx
from docx.oxml.ns import qn

from ..archives import check_office_file
from ..source import Records, Source
from .paragraphs import read_paragraphs


def read(source: Source) -> Records:
    check_office_file(source)
    with source.seekable() as stream:
        body = docx.Document(stream).element.body
    return read_paragraphs(source, "\n".join(paragraph.text for paragraph in body.iter(qn("w:p"))).split("\n"))
