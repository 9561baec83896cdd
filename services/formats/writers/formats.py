"""The formats, and which one a file's name asks for. A writer's module is imported only when it is used."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from ...core.errors import SettingError
from .table import Table

KINDS = (
    *("documents", "reports", "events", "stories", "spikes", "sagas"),
    *("alerts", "panel", "trees", "review", "corrections"),
)
CODED = ("events", "reports")
PEERS = ("phoenix", "petrarch", "gdelt")


class Format(NamedTuple):
    module: str
    function: str
    kinds: tuple[str, ...] = KINDS
    is_binary: bool = False

    def writer(self) -> Callable[[Table, BinaryIO], None]:
        return cast("Callable[..., None]", getattr(import_module(f".{self.module}", __package__), self.function))


FORMATS = {
    "jsonl": Format("json", "write_lines"),
    "json": Format("json", "write_list"),
    "csv": Format("delimited", "write_csv"),
    "tsv": Format("delimited", "write_tsv"),
    "parquet": Format("parquet", "write_parquet", is_binary=True),
    "xlsx": Format("xlsx", "write_xlsx", is_binary=True),
    "geojson": Format("json", "write_geojson", CODED),
    "phoenix": Format("peers", "write_phoenix", CODED),
    "petrarch": Format("peers", "write_petrarch", CODED),
    "gdelt": Format("gdelt", "write_gdelt", CODED),
    "table": Format("display", "write_table"),
    "xml": Format("trees", "write_xml", ("trees",)),
}
OTHER_NAMES = {"ndjson": "jsonl", "petrarch2": "petrarch", "gdelt2": "gdelt"}


def choose_format(kind: str, destination: Path | None, asked: str | None = None) -> str:
    """The one asked for, else the extension's, else JSON Lines (XML for trees). Cheap enough to call early."""
    if kind not in KINDS:
        raise SettingError(f"There are no {kind!r} to export. Choose from {', '.join(KINDS)}.")
    extension = Path(destination.name.lower().removesuffix(".gz")).suffix[1:] if destination else ""
    name = (asked or extension or ("xml" if kind == "trees" else "jsonl")).lower()
    name = OTHER_NAMES.get(name, name)
    fitting = [key for key, known in FORMATS.items() if kind in known.kinds]
    if name not in fitting:
        cure = "" if asked else " Change the file's extension, or give --format."
        raise SettingError(f"Cannot write {kind} as {name!r}.{cure} The formats are {', '.join(fitting)}.")
    if destination and (destination.is_dir() or not destination.parent.is_dir()):
        raise SettingError(f"Cannot write {destination}. Name a file in a folder that exists.")
    return name
