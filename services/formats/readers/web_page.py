"""The article in a web page, without its menus, advertisements and comments."""

import re
import warnings
from typing import Any
from urllib.parse import urljoin, urlsplit

from courlan import is_navigation_page

from ...core.errors import InputError
from ...core.likeness import letters
from ..document import too_large
from ..source import Record, Records, Source, filled
from .page_details import declared_day, declared_language, lead_paragraphs

with warnings.catch_warnings(action="ignore"):  # About SOCKS proxies, for downloads that it is never asked to make.
    import trafilatura

NO_ARTICLE = "no article was found in the page. If a browser shows one, save its text as a .txt file"
DECLARED_ARTICLE = (
    "//meta[@property='article:published_time' or @itemprop='datePublished']"
    "|//meta[@property='og:type' and contains(@content, 'rticle')]"
)
COMMENTS = re.compile(r"\n(?:\d+ )?Comments(?: \(\d+\))?\n")
"""The heading of readers' comments, which trafilatura misses on some sites."""
OWN_FEEDS = "//link[@rel='alternate' and contains(@type, '+xml') and not(contains(@title, 'omment'))]/@href"


def read(source: Source) -> Records:
    page = source.whole()
    if len(page) > source.record_limit:
        raise InputError(too_large(source.settings))
    lower = page.lower()
    if b"<body" in lower and b"</body" not in lower and b"</html" not in lower and not page.rstrip().endswith(b">"):
        raise InputError("the page is cut short. Save it again")
    fields = extract_article(load_page(page))
    if fields is None:
        raise InputError(NO_ARTICLE)
    yield Record(1, filled(fields))


def load_page(page: bytes, charset: str | None = None) -> Any:
    """The page's tree, or None. `charset` is the one that the server declared."""
    try:
        return trafilatura.load_html(page.decode(charset) if charset else page)
    except (LookupError, UnicodeError):
        return trafilatura.load_html(page)


def extract_article(tree: Any, url: str | None = None) -> dict[str, Any] | None:
    if tree is None:
        return None
    day, language, opening = declared_day(tree), declared_language(tree), lead_paragraphs(tree)
    found: Any = trafilatura.bare_extraction(
        tree,
        url=url,
        with_metadata=True,
        include_comments=False,
        include_tables=False,
        # The extensive search takes any date in sight, such as a copyright year.
        date_extraction_params={"original_date": True, "extensive_search": False},
    )
    if not found or not found.text:
        return None
    lines = COMMENTS.split(found.text.replace("\xad", ""))[0].splitlines()
    paragraphs = [line for line in lines if line.strip() and line != found.title]
    return {
        "title": found.title,
        "text": "\n\n".join([*_left_out(opening, paragraphs), *paragraphs]),
        "date": day or found.date,
        "language": language,
        "url": url or found.url,
        "byline": found.author,
    }


def _left_out(opening: list[str], paragraphs: list[str]) -> list[str]:
    """Those of the paragraphs below the title that come before the first one that was found."""
    found = letters("".join(paragraphs))
    first = next((index for index, paragraph in enumerate(opening) if letters(paragraph)[:60] in found), 0)
    return list(dict.fromkeys(opening[:first]))


def is_listing(tree: Any, url: str) -> bool:
    """Whether the page lists articles: a front page, a tag's page, or a section with a feed of its own."""
    path = urlsplit(url).path.rstrip("/")
    if not path and not urlsplit(url).query:
        return True
    if tree.xpath(DECLARED_ARTICLE):
        return False
    has_feed = any(path and urlsplit(urljoin(url, feed)).path.startswith(path) for feed in tree.xpath(OWN_FEEDS))
    return is_navigation_page(url) or (has_feed and len(tree.xpath("//h2[.//a]|//h3[.//a]")) >= 3)
