"""Takes the name of a site off the end of a title."""

import re

SHORTEST_TITLE = 20

_LAST_PART = re.compile(r"(.*\S)(\s+[|•»]\s*|\s+(?:--?|[–—])\s+|,\s+)(\S.{0,60})")
_SITE_WORD = re.compile(r"(?:News|Times|Post|Herald|Tribune|Journal|Gazette|Online|Top Stories|\.com)$")
_NOT_LETTERS = re.compile(r"\W+|^the ")


def without_site(title: str, outlet: str | None) -> str:
    """What follows a bar goes. What follows a dash or a comma goes only if it is the outlet or looks like one."""
    while (parts := _LAST_PART.fullmatch(title)) and len(parts[1]) >= SHORTEST_TITLE:
        head, mark, tail = parts[1], parts[2].strip(), parts[3]
        is_short = len(tail.split()) <= 5
        looks_like_site = mark in "|•»" or (_SITE_WORD.search(tail) and (mark != "," or tail.endswith("Stories")))
        if not (is_short and (looks_like_site or _names_outlet(tail, outlet or ""))):
            break
        title = head
    return title


def _names_outlet(words: str, outlet: str) -> bool:
    """`Business Insider Singapore` and `The Hindu` name businessinsider.sg and thehindu.com."""
    name = _NOT_LETTERS.sub("", words.lower())
    parts = [_NOT_LETTERS.sub("", part).removeprefix("the") for part in outlet.lower().split(".")]
    return any(name == part or (len(part) > 5 and name.startswith(part)) for part in parts[: max(1, len(parts) - 1)])
