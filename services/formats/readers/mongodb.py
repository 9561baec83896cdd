"""A MongoDB collection, named as `mongodb://host/database.collection`. Nothing is written to it."""

from typing import Any

from pymongo import MongoClient, errors, uri_parser

from ...core.errors import InputError
from ..source import Records, Source
from .phoenix import from_mongodb

PHOENIX_DATABASE, PHOENIX_COLLECTION = "event_scrape", "stories"
WAIT_MS = {"serverSelectionTimeoutMS": 5_000, "socketTimeoutMS": 120_000}
DECODING: dict[str, Any] = {
    "tz_aware": True,
    "unicode_decode_error_handler": "replace",
    "datetime_conversion": "DATETIME_AUTO",  # Or one date that Python cannot hold would end the collection.
}
FORM = "mongodb://user:password@host/database.collection"


def read_collection(url: str, source: Source) -> Records:
    """The driver's own messages are never passed on, because they can quote the URL."""
    try:
        yield from _read(url)
    except errors.ConnectionFailure:
        raise InputError("the server does not answer. Check that MongoDB runs, and its host and port") from None
    except errors.OperationFailure as error:
        raise InputError(
            f"the server refused (error {error.code}). Check the user and password, and add ?authSource=admin if needed"
        ) from None
    except (errors.PyMongoError, ValueError, OSError):
        raise InputError(f"the URL cannot be used. Write {FORM}, with % escapes for signs in the password") from None


def _read(url: str) -> Records:
    parts = uri_parser.parse_uri(url)
    given = {name.lower() for name in parts["options"]}
    options: dict[str, Any] = {name: wait for name, wait in WAIT_MS.items() if name.lower() not in given}
    with MongoClient[dict[str, Any]](url, **DECODING, **options) as client:
        database, name = client[parts["database"] or PHOENIX_DATABASE], parts["collection"] or PHOENIX_COLLECTION
        if database[name].find_one() is None:
            raise InputError(f"the collection {database.name}.{name} is missing or empty. Name yours as {FORM}")
        with database[name].find(batch_size=200) as stored:
            yield from (from_mongodb(number, record) for number, record in enumerate(stored, 1))
