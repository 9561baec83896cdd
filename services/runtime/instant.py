"""Codes a text at once, with no database."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from ..annotator.direct import annotate_articles
from ..annotator.parsing import ParserServer, parser_at
from ..coder.coding import Coded, code_article
from ..coder.reporting import EXTRACTOR
from ..coder.stage import left_out
from ..core.cameo import shown_code
from ..core.records import Article, Document, Report, Verdict
from ..core.sentences import split
from ..core.settings import Settings
from ..formats.document import make_document
from .dictionaries import Choice, choose, warn_of_dirty_lines
from .witnesses import load_witnesses

PASSED_OVER = "The gate passed over it: its words, and the subject of its article, make a political act unlikely."


class InstantCoder:
    """Safe to share between threads. Only the first call is slow, since the parser and the witnesses stay loaded."""

    def __init__(self, settings: Settings, server: ParserServer, choice: Callable[[], Choice] | None = None) -> None:
        """`choice` says what to code with. By default it is what the settings name, as it now is."""
        self._settings, self._server = settings, server
        self._choice = choice or (lambda: _checked(choose(settings)))

    def code(self, documents: Sequence[Document]) -> list[Coded]:
        return self._code(list(map(split, documents)))

    def explain(self, text: str, date: object = None) -> list[Verdict]:
        """The reports of every sentence, or why it gave none."""
        document = make_document({"text": text, "date": date}, self._settings)
        self._server.warm_up()
        article = split(document)
        [coded], verdicts = self._code([article]), []
        for number, sentence in enumerate(article.sentences):
            own = [replace(r, code=shown_code(r.code)) for r in coded.reports if r.sentence_number == number]
            reasons = list(map(_origin, own)) or coded.reasons.get(number) or [left_out(document, {}) or PASSED_OVER]
            verdicts.append(Verdict(sentence, own, " ".join(dict.fromkeys(reasons))))
        return verdicts

    def _code(self, articles: Sequence[Article]) -> list[Coded]:
        lexicon, mark = load_witnesses(self._choice(), self._settings)
        return [code_article(one, lexicon) for one in annotate_articles(articles, lexicon, mark, self._parse)]

    def _parse(self, sentences: list[str]) -> list[str]:
        with self._server.lend() as url:
            return parser_at(url, self._settings).parse(sentences)


@lru_cache(maxsize=1)
def _checked(choice: Choice) -> Choice:
    """Dirty lines are told once, and again when the files change."""
    warn_of_dirty_lines(choice)
    return choice


def _origin(report: Report) -> str:
    how = "was found by the extractor" if report.rule == EXTRACTOR else f"matches {report.rule}"
    return f'"{report.trigger_text}" {how}.'
