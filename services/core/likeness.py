"""When two documents are one article: a copy from another download, or a correction at the same address."""

import re
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from urllib.parse import urlsplit

OPENING = 60
"""How many letters of the text, after the title, two copies must have in common to be compared at all."""
LEAST_SHARE = 0.8
"""How much of a copy the shorter one must be. Databases differ in the captions and notices that they keep."""
NOT_LETTERS = re.compile(r"[\W_]+")
TRACKING = re.compile(r"(?:^|&)(?:utm_\w+|fbclid|gclid)=[^&]*")
ASIDE = re.compile(r"^the |\([^()]*\)", re.IGNORECASE)


def marks_of(title: str, text: str, url: str | None) -> Iterator[int]:
    """The numbers under which a document is indexed. Two that may be one article share at least one."""
    yield mark(f"{letters(title)} {letters(text[: OPENING * 5])[:OPENING]}")
    if place := address(url):
        yield mark(place)


def mark(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)


@lru_cache(maxsize=512)
def letters(text: str) -> str:
    """The letters and digits in lower case, which every format keeps alike."""
    return NOT_LETTERS.sub("", text).casefold()


@lru_cache(maxsize=512)
def words(text: str) -> frozenset[str]:
    return frozenset(NOT_LETTERS.split(text.replace("\xad", "").casefold())) - {""}


@lru_cache(maxsize=512)
def address(url: str | None) -> str | None:
    """A URL less what does not change the page. None for a site's front page, which is no article's own."""
    try:
        parts = urlsplit(url if url and "//" in url else f"//{url or ''}")
    except ValueError:
        return None
    page = parts.path.rstrip("/"), TRACKING.sub("", parts.query).lstrip("&")
    host = parts.netloc.lower().removeprefix("www.")
    return f"{host}{page[0]}?{page[1]}#{parts.fragment}" if "." in host and any(page) else None


def outlet_name(outlet: str | None) -> str:
    """`The Spectator (Online)` and `SPECTATOR` give the same."""
    return letters(ASIDE.sub("", outlet or ""))


def is_within(part: str, whole: str) -> bool:
    """Whether the one text says nothing that the other does not. A word may be broken in two, but not a number."""
    lacking, joined = words(part) - words(whole), letters(whole)
    return all(not word.isdigit() and word in joined for word in lacking) or letters(part) in joined


def is_same_text(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=lambda text: len(letters(text)))
    return len(letters(shorter)) >= LEAST_SHARE * len(letters(longer)) and is_within(shorter, longer)


def shared_words(one: str, other: str) -> float:
    """The share of all their words that both have."""
    first, second = words(one), words(other)
    return len(first & second) / len(first | second) if first or second else 1.0
