"""Every setting is a flag, an `EVENTMILL_*` variable and a key in `eventmill.toml`, in that order of priority."""

import dataclasses
import difflib
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from ..errors import SettingError
from .alerts import AlertSettings
from .broker import BrokerSettings, MetricsSettings
from .inputs import FeedSettings, InputSettings
from .pipeline import DictionarySettings, MachineSettings, ParserSettings, StoreSettings, WorkSettings
from .server import ServerSettings
from .stories import StorySettings
from .tuning import TunerSettings

SETTINGS_FILE = Path("eventmill.toml")
_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`str`": "text",
    "`array`": "a list",
}


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Settings(
    StoreSettings,
    FeedSettings,
    InputSettings,
    DictionarySettings,
    ParserSettings,
    MachineSettings,
    WorkSettings,
    StorySettings,
    TunerSettings,
    BrokerSettings,
    MetricsSettings,
    ServerSettings,
    AlertSettings,
):
    """All the groups together. A part that needs only one group asks for that one."""

    given: frozenset[str] = frozenset()
    """The names of those that the user set, even if to their defaults."""

    def __repr__(self) -> str:
        return "Settings(...)"  # URLs and tokens hold secrets, and a repr ends up in logs.


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def values_of(settings: object, group: type) -> dict[str, Any]:
    return {field.name: getattr(settings, field.name) for field in dataclasses.fields(group)}


def load_settings(**given: Any) -> Settings:
    """Read the file and the environment, and put `given` on top. A value of None counts as not given."""
    types = {field.name: field.type for field in dataclasses.fields(Settings) if field.name != "given"}
    values = {}
    for name, value, label in _sources(types, given):
        if name not in types:
            close = difflib.get_close_matches(name, types, n=1)
            raise SettingError(f"{label} is not a setting." + (f" Did you mean {close[0]}?" if close else ""))
        try:
            values[name] = msgspec.convert(_plain(value, types[name]), types[name], strict=False)
        except msgspec.ValidationError as error:
            raise SettingError(f"{label} has a value that cannot be used: {_in_words(error)}.") from None
    return Settings(**values, given=frozenset(values))


def _in_words(error: msgspec.ValidationError) -> str:
    said = str(error).replace(" | null", "").replace("Expected", "expected").partition(", got")[0]
    for term, words in _WORDS.items():
        said = said.replace(term, words)
    return said


def is_list(annotation: Any) -> bool:
    described = msgspec.inspect.type_info(annotation)
    return isinstance(getattr(described, "type", described), msgspec.inspect.VarTupleType)


def _plain(value: Any, annotation: Any) -> Any:
    """A path as text, and text such as `a,b` as a list where the setting is one."""
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if isinstance(value, str) and is_list(annotation):  # A URL may hold commas of its own.
        return [item.strip() for item in re.split(r",(?=\s*\w+://)" if "://" in value else ",", value)]
    return value


def _sources(names: Mapping[str, Any], given: Mapping[str, Any]) -> Iterator[tuple[str, Any, str]]:
    """Name, value and where it was said, weakest first."""
    for key, value in _read_file().items():
        yield key.replace("-", "_"), value, f"{key} in {SETTINGS_FILE}"
    for name in names:
        if value := os.environ.get(variable := f"EVENTMILL_{name.upper()}"):
            yield name, value, variable
    for name, value in given.items():
        if value is not None:
            yield name, value, flag_of(name)


def _read_file() -> dict[str, Any]:
    try:
        return tomllib.loads(SETTINGS_FILE.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise SettingError(f"{SETTINGS_FILE} cannot be read: {error}. Correct it or move it away.") from None
