"""Runs any stage's batch. The local pool and Celery both wrap this."""

from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..annotator.sifting import Marker
from ..core.records import Batch, Outcome, Stage
from ..core.settings import Settings
from ..core.store.database import Store
from ..lexicon.load import Lexicon
from . import dictionaries
from .witnesses import lexicon_of, load_witnesses

if TYPE_CHECKING:
    from ..clusterer.stage import Clusterer


class Worker:
    """Loads what a stage needs when it first gets that stage's work."""

    def __init__(
        self, store: Store, settings: Settings, publish: Callable[[dict[str, Any]], None] | None = None
    ) -> None:
        self._store, self._settings, self._publish = store, settings, publish
        self._choice: dictionaries.Choice | None = None

    def perform(self, batch: Batch, parser_url: str | None = None) -> Outcome:
        if batch.stage is Stage.CLUSTERER:
            return self.clusterer.advance()
        if batch.stage is Stage.CODER:
            from ..coder.stage import code

            return code(self._store, batch.keys, self.lexicon)
        from ..annotator.parsing import parser_at
        from ..annotator.stage import annotate

        parser = parser_at(parser_url, self._settings) if parser_url else None
        return annotate(self._store, batch.keys, self.witnesses, parser, self._settings)

    def prepare(self, stage: Stage) -> None:
        """Import and load ahead of the first batch."""
        import_module(f"..{stage}.stage", __package__)
        if stage is not Stage.CLUSTERER:
            self.lexicon()

    def choice(self) -> dictionaries.Choice:
        """What the database is coded with, which `recode` may have changed."""
        with self._store.read() as connection:
            wanted = dictionaries.remembered(connection)
        if self._choice is None or not self._choice.codes_like(wanted):
            self._choice = dictionaries.agree(self._store, self._settings)
        return self._choice

    def lexicon(self) -> Lexicon:
        return lexicon_of(self.choice())

    def witnesses(self) -> tuple[Lexicon, Marker | None]:
        return load_witnesses(self.choice(), self._settings)

    @cached_property
    def clusterer(self) -> "Clusterer":
        from ..clusterer.stage import Clusterer

        return Clusterer(self._store, self._settings, self._publish)

    def close(self) -> None:
        if "clusterer" in vars(self):
            self.clusterer.resign()
