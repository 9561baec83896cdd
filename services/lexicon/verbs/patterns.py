"""The syntax of a pattern, such as `NAVY * {CARGO SHIP} (NEAR +)`, and of the code after it."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from ...core.cameo import NO_CODES, OwnCodes, actions
from ..words import plural, words
from .rules import Choice, Slot, Term

Synsets = Mapping[str, Choice]
_CODE = re.compile(r"\[([^\[\]]*)\]")
_ELEMENT = re.compile(r"\(([^()]*)\)|<([^<>]*)>|(\{[^{}]*\}|[^\s(){}<>]+)|(\S)")
_SLOTS = {slot.value: slot for slot in Slot}


class DirtyLineError(ValueError):
    """Says why a line cannot be used."""


def cut_codes(text: str, own: OwnCodes = NO_CODES) -> tuple[str, tuple[str | None, str | None] | None]:
    """The text before a bracketed code, and the code and its mirror if there is one."""
    found = _CODE.search(text)
    if not found:
        return text, None
    code, _, mirror = found[1].partition(":")
    return text[: found.start()], (read_code(code, own), read_code(mirror, own))


def read_code(text: str, own: OwnCodes = NO_CODES) -> str | None:
    code = text.strip(" -")
    if code in own:
        return own[code].stored
    if code and not (code.isdecimal() and code[:2] in actions()):
        raise DirtyLineError(f"{code} is not a CAMEO code" + (", nor in codes.tsv" if own else ""))
    return code.ljust(3, "0") if code else None


def read_choice(text: str, synsets: Synsets) -> Choice:
    """Alternatives joined by `|`. A word stands for its plural too, unless it ends in `_`."""
    if text in synsets:
        return synsets[text]
    return Choice.of(phrase for option in text.split("|") for phrase in _phrases(option.strip(), synsets))


def _phrases(option: str, synsets: Synsets) -> frozenset[str]:
    if option.startswith("&"):
        if option.rstrip("_") not in synsets:
            raise DirtyLineError(f"the synset {option} is not defined above")
        return synsets[option.rstrip("_")].phrases
    if not (phrase := " ".join(words(option))):
        raise DirtyLineError(f"`{option}` holds no word")
    return frozenset([phrase] if option.endswith("_") else [phrase, plural(phrase)])


def read_terms(text: str, synsets: Synsets) -> tuple[Term, ...]:
    if text.count("*") != 1:
        raise DirtyLineError("a pattern needs exactly one * for its verb")
    before, after = (side.strip("_ \t") for side in text.split("*"))
    return (*_side(before, True, synsets), *_side(after, False, synsets))


def _side(text: str, before_verb: bool, synsets: Synsets) -> list[Term]:
    terms: list[Term] = []
    for element in _ELEMENT.finditer(text):
        prepositional, anywhere, noun, stray = element.groups()
        if stray:
            raise DirtyLineError(f"the bracket {stray} has no partner")
        if noun in _SLOTS and terms and terms[-1].preposition and not (terms[-1].head or terms[-1].slot):
            terms[-1] = replace(terms[-1], slot=_SLOTS[noun])
        elif noun or anywhere:
            terms.append(replace(_noun(noun or anywhere, before_verb, synsets), anywhere=bool(anywhere)))
        else:
            preposition, _, rest = (prepositional or "").strip().partition(" ")
            plain = Choice.of(" ".join(words(option)) for option in preposition.split("|"))
            terms.append(replace(_noun(rest, before_verb, synsets), preposition=plain))
    return terms


def _noun(text: str, before_verb: bool, synsets: Synsets) -> Term:
    parts = text.replace("{", " ").replace("}", " ").split()
    marker = next((part for part in parts if part[0] in _SLOTS), "")
    choices = [read_choice(part, synsets) for part in parts if part != marker]
    return Term(
        before_verb=before_verb,
        modifiers=tuple(choices[:-1]),
        head=choices[-1] if choices else None,
        slot=_SLOTS.get(marker[:1]),
        roles=tuple(words(marker)),
    )
