"""Shows what an input would give, and stores nothing."""

import msgspec

from ..core.records import Document, Rejection, first_rejections
from ..core.settings.inputs import InputSettings
from ..formats.reading import Input, read_input
from ..formats.survey import Survey


class Preview(msgspec.Struct):
    """What reading an input would give, with only the first few documents and rejections."""

    name: str
    formats: list[str] = []
    columns: list[str] = []
    """The names that `columns` can choose from, even if none of them was understood. Empty if it is no table."""
    used: dict[str, str] = {}
    """The column that each field was taken from."""
    documents: int = 0
    trees: int = 0
    """Sentences that come parsed."""
    rejected: int = 0
    harmless: int = 0
    """How many of the rejected are no articles at all."""
    first: list[Document] = []
    rejections: list[Rejection] = []
    notices: list[str] = []
    """Signs that it would be misread."""
    misread: bool = False
    """Whether they show that it most likely holds more than would be read."""


def preview(given: Input, settings: InputSettings, count: int = 3) -> Preview:
    """Reads it all, with the settings' columns, encoding, date order and language. Bad ones raise SettingError."""
    seen, survey = Preview(given.name), Survey(settings)
    for result in read_input(given, settings, survey=survey):
        if isinstance(result, Document):
            seen.documents += 1
            seen.trees += len(result.parses or ())
            seen.first = [*seen.first, result][:count]
        else:
            seen.rejected += 1
            seen.harmless += result.harmless
            seen.rejections = first_rejections([*seen.rejections, result], count)
    seen.formats, seen.columns = list(survey.formats), list(survey.columns)
    seen.used, seen.notices, seen.misread = survey.used, survey.notices(), survey.is_misread()
    return seen
