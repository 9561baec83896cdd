"""Loads the two witnesses, the dictionaries and the extractor, once in each process."""

from functools import lru_cache
from pathlib import Path

from ..annotator.extractor.install import install
from ..annotator.sifting import Marker
from ..core.settings.pipeline import ParserSettings
from ..lexicon.load import Lexicon, load_lexicon
from .dictionaries import Choice


def load_witnesses(choice: Choice, settings: ParserSettings) -> tuple[Lexicon, Marker | None]:
    """The extractor is loaded only when it is first asked to mark a sentence."""
    if not choice.uses_extractor:
        return lexicon_of(choice), None
    return lexicon_of(choice), lambda sentence: _marker(_encoder(settings.encoder_dir, settings.encoder_hub))(sentence)


def fetch_encoder(choice: Choice, settings: ParserSettings) -> None:
    """Fetch it now if it will be needed, so that a failure is told at once."""
    if choice.uses_extractor:
        _encoder(settings.encoder_dir, settings.encoder_hub)


@lru_cache(maxsize=1)
def lexicon_of(choice: Choice) -> Lexicon:
    return load_lexicon(choice.path, choice.builtin)


_encoder = lru_cache(maxsize=1)(install)


@lru_cache(maxsize=1)
def _marker(encoder: Path) -> Marker:
    from ..annotator.extractor.marking import Extractor

    return Extractor(encoder).mark
