"""Prepares a sentence for the parser, which learned from plain newspaper prose."""

import re

_LABEL = re.compile(
    r"""(?:[A-Z0-9][\w.']*[,/]?\ ){0,4}?(?:[A-Z][\w.']*|\d\d?)
    (?:\ ?(?:--|[–—])\ ?|\ -\ |:\ )(?=[A-Z"])
    |(?:[A-Z0-9(][\w.',/()]*\ ){0,6}\([\w./: -]{2,25}\)\ ?(?:[-–—:]+\ ?)(?=[A-Z"])
    |\([A-Z][\w., ]{2,25}\)\ (?=[A-Z"])""",
    re.VERBOSE,
)
_ATTRIBUTION = re.compile(
    r"""(?<=.{30}),["']?\ (?:(?!and\ |but\ |who\ |which\ )[\w.'-]+\ ){1,9}?
    (?:said|says|say|reported|reports|announced|confirmed|added|told(?:\ the)?(?:\ [A-Z]\w+|\ reporters){1,3})
    (?:\ (?:on|here|late|early|earlier|last|this|night|week|morning|\w+day|in\ an?\ \w+))*(?=\.?$|,\ [a-z])""",
    re.VERBOSE,
)
_POSITION = r"(?:(?:second|third|far|front|back|top)(?: from)? )?(?:left|right|cent(?:er|re))"
_CAPTION_MARK = re.compile(rf"(?<=[a-z])(?:, {_POSITION},| \((?:{_POSITION}|(?:\dnd |\drd )?[LRC])\)(?!\w))")
_QUOTES = str.maketrans("‘’´“”", "'''\"\"")
_LONG_WORD = re.compile(r"\b(?!(?:and|the|for|but|via|off|out)\b)[A-Za-z]{3,}")
_TITLED = re.compile(r"(?<=\W)[A-Z][a-z]+\b|(?<= )A(?= )")
_SHOUTED = re.compile(r"(?<!^)(?!\b(?:U[SKN]|EU)\b|(?<=\b[UE])[SKNU]\b)[A-Z](?!\.)")


def for_parser(sentence: str) -> str:
    """The sentence as the parser reads it best. No character moves, so offsets hold.

    A dateline, a label such as `UPDATE:` and a closing `, officials said` are blanked, since the parser takes them
    for the main clause. So is a caption's `, left,`. Quotation marks are straightened, and a headline is given
    ordinary case.
    """
    text = sentence if sentence.isascii() else sentence.translate(_QUOTES)
    text = _CAPTION_MARK.sub(_blank, _ATTRIBUTION.sub(_blank, text, count=1))
    label = _LABEL.match(text)
    start = label.end() if label and _is_label(label[0]) else 0
    return " " * start + _ordinary_case(text[start:])


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _is_label(text: str) -> bool:
    """Not the start of a headline, as in `Chile Praises Peru - Report`."""
    return "(" in text or "," in text or len(text.split()) <= 3


def _ordinary_case(text: str) -> str:
    if any(word[0].islower() for word in _LONG_WORD.finditer(text)) or text.count(" ") < 2:
        return text
    return (_SHOUTED if text.isupper() else _TITLED).sub(lambda match: match[0].lower(), text)
