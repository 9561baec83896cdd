"""Web archives. Pages with an article are kept, and the other captures are counted as passed over."""

import io
from email.message import Message
from typing import Any

from urllib3 import HTTPResponse
from warcio.archiveiterator import ArchiveIterator
from warcio.bufferedreaders import ChunkedDataReader

from ...core.errors import InputError
from ...core.records import Rejection
from ..document import too_large
from ..source import CUT_SHORT, Record, Records, Source, filled
from .web_page import extract_article, is_listing, load_page

CAPTURES = ("response", "resource", "revisit", "conversion")
"""The kinds of record that stand for something fetched. The others tell of the crawl."""


def read(source: Source) -> Records:
    with source.open() as stream:
        for number, capture in enumerate(ArchiveIterator(stream), 1):
            result = _read_response(source, number, capture) if capture.rec_type in CAPTURES else None
            while capture.raw_stream.read(1 << 16):
                pass
            if capture.length is None or capture.raw_stream.limit > 0:
                raise InputError(CUT_SHORT)
            if result:
                yield result


def _read_response(source: Source, number: int, capture: Any) -> Record | Rejection:
    http, url = capture.http_headers, capture.rec_headers.get_header("WARC-Target-URI", "")
    content = Message()
    content["Content-Type"] = (http or capture.rec_headers).get_header("Content-Type", "")
    is_page = capture.rec_type in CAPTURES[:2] and "html" in content.get_content_type()
    if not is_page or (http and http.get_statuscode() != "200"):
        return source.pass_over(number, "it is a picture, a redirect or the like, not an article")
    try:
        page = _unpacked(capture, source.record_limit)
        if len(page) >= source.record_limit:
            return source.reject(number, too_large(source.settings))
        tree = load_page(page, content.get_content_charset())
        fields = None if tree is None or is_listing(tree, url) else extract_article(tree, url)
    except Exception as error:  # Whatever is wrong with one page must not end the archive.
        return source.reject(number, f"the page cannot be read ({error})")
    if fields is None:
        return source.pass_over(number, "the page has no article, or only lists others")
    return Record(number, {**filled(fields), "captured": capture.rec_headers.get_header("WARC-Date")})


def _unpacked(capture: Any, limit: int) -> bytes:
    """The page, up to the limit. warcio passes on what it cannot unpack as if it were the page."""
    http = capture.http_headers
    packing = http.get_header("Content-Encoding", "").strip().lower() if http else ""
    if packing not in ("br", "zstd"):
        return bytes(capture.content_stream().read(limit))
    if packing not in HTTPResponse.CONTENT_DECODERS:
        raise InputError(f"it is packed with {packing}")
    is_chunked = http.get_header("Transfer-Encoding", "").lower() == "chunked"
    packed = (ChunkedDataReader(capture.raw_stream) if is_chunked else capture.raw_stream).read(limit)
    return HTTPResponse(io.BytesIO(packed), {"Content-Encoding": packing}, preload_content=False).read(limit)
