"""Reading files in tests."""

from pathlib import Path

from eventmill.core.records import Document
from eventmill.core.settings.inputs import InputSettings
from eventmill.formats.reading import find_inputs, read_input

SAMPLES = Path(__file__).parent / "samples"
SMALL = Path(__file__).parent / "small"


def read(path, content=None, **settings):
    """The documents and the rejections, after writing `content` if there is any."""
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    results = [result for found in find_inputs([path]) for result in read_input(found, InputSettings(**settings))]
    return [r for r in results if isinstance(r, Document)], [r for r in results if not isinstance(r, Document)]


def read_clean(path, content=None, **settings):
    documents, rejections = read(path, content, **settings)
    assert rejections == []
    return documents
