"""One family of errors. Each message names the cause and what to do about it."""

import errno


class EventmillError(Exception):
    """Something that the user can put right. Shown as a message, never as a traceback."""


class SettingError(EventmillError):
    """A setting or an argument has a value that cannot be used."""


class InputError(EventmillError):
    """A file or a record cannot be read."""


class NotFoundError(EventmillError):
    """The database holds no such document, event or story."""


class DictionaryError(EventmillError):
    """The dictionaries cannot be used at all. A single dirty line is reported, not raised."""


class StoreError(EventmillError):
    """The database cannot be opened or written."""


class ExtractorError(EventmillError):
    """The extractor's encoder cannot be had."""


class ParserError(EventmillError):
    """CoreNLP cannot be fetched or started."""


class OutageError(EventmillError):
    """A service is away for now. The work waits, and no document is blamed."""


class ParseFailedError(EventmillError):
    """CoreNLP died, hung or failed on a request. A sentence in it may be to blame."""


class ParserRestartedError(OutageError):
    """A request was lost because another made CoreNLP restart. It can be sent again at once."""


class ParserNeededError(EventmillError):
    """A batch that was tried without CoreNLP has a sentence with no stored tree."""


def raise_if_disk_full(error: BaseException) -> None:
    """Call this before blaming an error on a file or a document."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        where = f" ({error.filename})" if error.filename else ""
        raise StoreError(f"The disk is full{where}. Free some space and run the same command again.") from error
