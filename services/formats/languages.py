"""Which language a document is in."""

from functools import cache
from typing import Any

from ..core.language_codes import language_code
from ..core.records import CODED_LANGUAGE

LEAST_CHARACTERS = 200
"""Detectors call too many English headlines foreign."""
SAMPLE = 500
CONFIDENT = 0.95
ONLY_ENGLISH = (" the ", "The ", " and ", " that ", " with ", " said", " from ", " were ", " which ", " their ")


def detect_language(text: str) -> str:
    """English, unless the start of the text is confidently something else."""
    sample = text[:SAMPLE]
    if len(sample) < LEAST_CHARACTERS or _plainly_english(sample):
        return CODED_LANGUAGE
    language, confidence = _detector().classify(sample.lower())
    return (confidence >= CONFIDENT and language_code(language)) or CODED_LANGUAGE


def _plainly_english(sample: str) -> bool:
    """Spares nearly all English documents the detector, which takes most of a second and 90 MB to load."""
    return sum(map(sample.count, ONLY_ENGLISH)) >= 3


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
