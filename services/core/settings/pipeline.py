"""Settings of the store, the dictionaries, the parser and the machine."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta


@dataclass(frozen=True, kw_only=True)
class StoreSettings:
    db: Annotated[str, Meta(min_length=1, description="The database: a file, or a postgresql:// URL.")] = "eventmill.db"


@dataclass(frozen=True, kw_only=True)
class DictionarySettings:
    dictionaries: Annotated[
        str | None,
        Meta(
            description="Your own dictionaries: a folder of PETRARCH2-format files, or its config file. "
            "The database remembers them; `none` goes back to the built-in ones alone."
        ),
    ] = None
    builtin_dictionaries: Annotated[
        bool | None, Meta(description="Add yours to the built-in dictionaries (the default), or use yours alone.")
    ] = None
    extractor: Annotated[
        bool | None,
        Meta(
            description="Find acts with the trained extractor as well as the dictionaries (the default), or with the "
            "dictionaries alone, which needs no model and finds far fewer. The database remembers it."
        ),
    ] = None


@dataclass(frozen=True, kw_only=True)
class ParserSettings:
    parse_all: Annotated[
        bool, Meta(description="Parse every sentence, not only those that could give a report. Slower, same reports.")
    ] = False
    corenlp_url: Annotated[
        str | None, Meta(description="Use a CoreNLP server that you already run: http://user:password@host:port.")
    ] = None
    corenlp_dir: Annotated[
        str | None, Meta(description="Keep CoreNLP's files in this folder, not in your cache folder.")
    ] = None
    corenlp_repository: Annotated[
        str | None, Meta(description="Fetch CoreNLP from this Maven repository, such as your institution's mirror.")
    ] = None
    encoder_dir: Annotated[
        str | None, Meta(description="Keep the extractor's encoder in this folder, not in your cache folder.")
    ] = None
    encoder_hub: Annotated[str, Meta(description="Fetch the encoder from this mirror of Hugging Face.")] = (
        "https://huggingface.co"
    )
    stanza: Annotated[bool, Meta(description="Talk to CoreNLP through stanza's client (the `stanza` extra).")] = False
    parse_timeout: Annotated[float, Meta(gt=0, description="Seconds that CoreNLP may take over one request.")] = 120.0


@dataclass(frozen=True, kw_only=True)
class MachineSettings:
    cores: Annotated[Annotated[int, Meta(ge=1)] | None, Meta(description="Use at most this many cores.")] = None
    memory: Annotated[str | None, Meta(description="Use at most this much memory, such as 4GB.")] = None


@dataclass(frozen=True, kw_only=True)
class WorkSettings:
    tries: Annotated[int, Meta(ge=1, description="Times that a document is tried alone before it is failed.")] = 3
    lease: Annotated[
        float, Meta(gt=0, description="Seconds without word of a batch before it is handed out again.")
    ] = 60.0
