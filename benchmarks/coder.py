"""Codes labelled rows in one process, for the accuracy benchmarks and their floors in the tests."""

import runpy
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import select

from eventmill.annotator.direct import annotate_articles
from eventmill.annotator.sifting import Marker
from eventmill.coder.coding import Coded, code_article
from eventmill.coder.stage import save_coded
from eventmill.core.records import Article
from eventmill.core.sentences import split
from eventmill.core.settings import load_settings
from eventmill.core.store.database import Store
from eventmill.core.store.documents import add_documents
from eventmill.core.store.schema import documents
from eventmill.formats.document import make_document
from eventmill.lexicon.load import Lexicon
from eventmill.query.reading import rows as read_rows

from .common import DATA

Row = dict[str, Any]
SHOWN = ("id", "title", "text", "date", "outlet")
"""The coder is never shown a URL or a label."""


@dataclass(frozen=True)
class Coder:
    lexicon: Lexicon
    mark: Marker | None
    parse: Callable[[list[str]], list[str]]

    def code(self, articles: Sequence[Article]) -> list[Coded]:
        annotated = annotate_articles(articles, self.lexicon, self.mark, self.parse)
        return [code_article(one, self.lexicon) for one in annotated]

    def reports(self, rows: Sequence[Row]) -> list[Row]:
        coded = zip(rows, self.code(list(map(as_article, rows))), strict=True)
        return [asdict(report) | {"document_id": row["id"]} for row, (reports, _, _) in coded for report in reports]

    def merged(self, rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
        """The reports and the events, as an export would give them."""
        articles = {article.document.key: article for article in map(as_article, rows)}
        coded = dict(zip(articles, self.code(list(articles.values())), strict=True))
        with tempfile.TemporaryDirectory() as folder, Store(str(Path(folder, "coded.db")), create=True) as store:
            with store.write() as connection:
                add_documents(connection, [article.document for article in articles.values()], live=False)
                numbers = connection.execute(select(documents.c.number, documents.c.key)).all()
                save_coded(connection, {number: coded[key] for number, key in numbers})
            return list(read_rows(store, "reports")), list(read_rows(store, "events"))


def as_article(row: Row) -> Article:
    return split(
        make_document({name: row[name] for name in SHOWN if name in row} | {"language": "en"}, load_settings())
    )


def tool(name: str) -> dict[str, Any]:
    """One of the scorers that come with the labelled data."""
    return runpy.run_path(str(DATA.parent / "tools" / f"{name}.py"))
