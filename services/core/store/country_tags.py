"""Tags documents that are not in English, and so have no events, with the countries that they name."""

from collections.abc import Mapping

from sqlalchemy import Connection

from ..country_names import countries_in
from ..records import CODED_LANGUAGE, Document
from .database import insert_new
from .story_tables import country_tags


def tag_countries(connection: Connection, added: Mapping[int, Document]) -> None:
    """`added` has new documents by their numbers."""
    rows = [
        {"country": country, "document": number, "main": is_main}
        for number, document in added.items()
        if document.language != CODED_LANGUAGE
        for country, is_main in countries_in(document.title, document.text, document.language).items()
    ]
    insert_new(connection, country_tags, rows)
