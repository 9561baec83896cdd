"""Reads verb dictionaries in PETRARCH2's syntax. A dirty line is reported and costs nothing else."""

import re
from collections.abc import Iterable
from pathlib import Path

from ...core.cameo import NO_CODES, NO_PARENT, OWN_MARK, OwnCodes
from ..lines import Line, read_lines
from ..words import plural, words
from .inflection import DATA, verb_forms
from .patterns import DirtyLineError, cut_codes, read_choice, read_code, read_terms
from .rules import Choice, Entry, Refinement, Rule, Slot, Term, Transformation, Verbs

BUILTIN = sorted(DATA.glob("*.verbs.txt"))
DONE_TO_SOMEONE = "170"
"""An own code with no parent is read as this one is: something done to someone, somewhere."""
_VERB = re.compile(r"([^\s{}]+)\s*(?:\{([^{}]*)\})?\s*(?:;.*)?")
_TRANSFORMATION = re.compile(r"~\s*(\S)\s*\(\s*(\S)\s+(\S)\s+(\w+)\s*\)\s*(\w+)\s*=\s*(\S)\s+(\S)\s+(\w+)")
Codes = tuple[str | None, str | None]


def read_verbs(paths: Iterable[Path], own: OwnCodes = NO_CODES) -> Verbs:
    """Where two files define the same word, the earlier has the first say."""
    reader = _Reader(own)
    for path in paths:
        reader.read(path)
    return reader.verbs


class _Reader:
    def __init__(self, own: OwnCodes) -> None:
        self.own, self.verbs = own, Verbs()
        self.synsets: dict[str, Choice] = {}
        self.builtin = False
        self.heading = ""
        self.codes: Codes = (None, None)
        self.patterns: list[Rule] = []

    def read(self, path: Path) -> None:
        self.builtin, self.heading = path in BUILTIN, ""
        for line in read_lines(path):
            try:
                self._read_line(line)
            except DirtyLineError as error:
                self.verbs.problems.append(line.problem(f"{error}; the line is skipped"))

    def _read_line(self, line: Line) -> None:
        text = line.text.upper()
        if text.startswith("---"):
            self._open_block(text)
        elif text.startswith("&"):
            self.heading = text.rstrip("_")
            self.synsets[self.heading] = Choice.of([])
        elif text.startswith("+") and self.heading.startswith("&"):
            added = read_choice(text[1:], self.synsets)
            self.synsets[self.heading] = Choice.of(self.synsets[self.heading].phrases | added.phrases)
        elif text.startswith("~"):
            self._add_transformation(line)
        elif text.startswith("@"):
            self._add_refinement(text[1:])
        elif not self.heading or self.heading.startswith("&"):
            raise DirtyLineError("a verb or pattern must follow a `--- NAME [CODE] ---` line")
        elif text.startswith("-"):
            self._add_pattern(line, text[1:])
        else:
            self._add_entries(line, text)

    def _open_block(self, text: str) -> None:
        self.heading, self.patterns, self.codes = " ".join(words(text.partition("[")[0])) or "?", [], (None, None)
        if (codes := cut_codes(text, self.own)[1]) is None and words(text):
            raise DirtyLineError("a block begins `--- NAME [CODE] ---`, with its code or --- in square brackets")
        self.codes = codes or self.codes

    def _add_pattern(self, line: Line, text: str) -> None:
        """Patterns are kept latest first, since of two that are alike the later wins."""
        pattern, codes = cut_codes(text, self.own)
        if codes is None:
            raise DirtyLineError("a pattern must end with a code in square brackets")
        self.patterns.insert(0, self._rule(line, codes, read_terms(pattern, self.synsets)))

    def _rule(self, line: Line, codes: Codes, terms: tuple[Term, ...] = ()) -> Rule:
        needs = tuple(choice.signs for term in terms for choice in term.choices())
        needs += tuple(frozenset(["AND"]) for term in terms if term.slot is Slot.BOTH)
        return Rule(
            code=_in_cameo(codes[0]),
            mirror=_in_cameo(codes[1]),
            own_code=codes[0] if OWN_MARK in (codes[0] or "") else None,
            origin=line.origin,
            builtin=self.builtin,
            terms=terms,
            needs=needs,
            weight=sum(term.weight for term in terms),
        )

    def _add_entries(self, line: Line, text: str) -> None:
        names, codes = cut_codes(text, self.own)
        if not (found := _VERB.fullmatch(names.removeprefix("=").strip())):
            raise DirtyLineError("a verb line is `VERB {FORM FORM} [CODE]`, with `_` between the words of one verb")
        own, is_noun = self._rule(line, codes or self.codes), text.startswith("=")
        for name in found[1].split("|"):
            base, companions = _split_entry(name, is_noun)
            if found[2] is not None:
                forms = {base, *(_split_entry(form, is_noun)[0] for form in found[2].replace(",", " ").split())}
            else:
                forms = {base, plural(base)} if is_noun else verb_forms(base)
            entry = Entry(block=self.heading, is_noun=is_noun, companions=companions, own=own, patterns=self.patterns)
            for form in forms:
                self.verbs.entries.setdefault(form, []).append(entry)

    def _add_refinement(self, text: str) -> None:
        rest, codes = cut_codes(text)
        if codes is None or len(parts := rest.split()) < 2:
            raise DirtyLineError("a refinement is `@ CODE|CODE WORDS [CODE]`")
        refinement = Refinement(tuple(read_choice(part, self.synsets) for part in parts[1:]), codes[0])
        for code in parts[0].split("|"):
            self.verbs.refinements.setdefault(read_code(code) or "", []).append(refinement)

    def _add_transformation(self, line: Line) -> None:
        if not (found := _TRANSFORMATION.fullmatch(line.text)):
            raise DirtyLineError("a transformation is `~ a (b c VERB) VERB = source target CODE`")
        speaker, doer, sufferer, inner, outer, source, target, code = found.groups()
        self.verbs.transformations.setdefault(self._entry(outer).block, []).append(
            Transformation(
                actors=(speaker, doer, sufferer),
                inner=None if inner == "Q" else self._entry(inner).own.code or "---",
                source=source,
                target=target,
                code=None if code == "Q" else read_code(code),
                origin=line.origin,
            )
        )

    def _entry(self, verb: str) -> Entry:
        for entry in self.verbs.entries.get(verb.upper(), ()):
            if not entry.companions:
                return entry
        raise DirtyLineError(f"the verb {verb} is not defined above")


def _in_cameo(code: str | None) -> str | None:
    parent = code and code.partition(OWN_MARK)[0]
    return DONE_TO_SOMEONE if parent == NO_PARENT else parent


def _split_entry(name: str, is_noun: bool) -> tuple[str, tuple[str, ...]]:
    """The word that inflects, and the others. Unless `+` marks it, it is a verb's first word and a noun's last."""
    parts = words(name)
    position = len(words(name.partition("+")[0])) if "+" in name else len(parts) - 1 if is_noun else 0
    if not 0 <= position < len(parts):
        raise DirtyLineError(f"`{name}` holds no word to inflect")
    return parts.pop(position), tuple(parts)
