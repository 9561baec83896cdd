"""What can be asked for. Each field is a flag, a keyword in Python and a parameter in REST."""

import dataclasses
import difflib
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta

from ..core.cameo import OWN_NAME
from ..core.errors import SettingError
from ..core.records import State
from ..core.times import timestamp

Date = Annotated[str, Meta(pattern=r"^[0-9]{4}(-[0-9]{2}){0,2}$")]
Triple = Annotated[str, Meta(pattern=r"^[A-Za-z-]{3}$")]
Code = Annotated[str, Meta(pattern=rf"^(0[1-9]|1[0-9]|20|{OWN_NAME})$")]
Root = Annotated[str, Meta(pattern=r"^(0[1-9]|1[0-9]|20)$")]
QuadClass = Annotated[int, Meta(ge=1, le=4)]
Story = Annotated[int, Meta(ge=0, le=2**53)]
Name = Annotated[str, Meta(pattern=r"^[^\x00]+$")]
Words = Annotated[str, Meta(max_length=1_000)]
Pair = Annotated[str, Meta(pattern=r"^[^=]+=")]
Actors = Annotated[str, Meta(pattern=r"^[A-Z0-9_~-]{1,40}>[A-Z0-9_~-]{1,40}$")]
Point = Annotated[str, Meta(pattern=r"^-?[0-9]{1,2}(\.[0-9]+)?(e-[0-9]+)?, ?-?[0-9]{1,3}(\.[0-9]+)?(e-[0-9]+)?$")]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Chance = Annotated[float, Meta(ge=0, le=1)]
DatePrecision = Literal["day", "month", "year"]
PlacePrecision = Literal["city", "region", "country"]

MOST_VALUES = 400
"""Over all the filters: enough for every country or every code, and not too deep an expression for SQLite."""
FREE_TEXT = ("place", "point", "outlet", "document", "input", "meta", "q")
"""A comma in these is part of the value. In the others it separates values."""


class FilterError(SettingError):
    """A filter, or another part of a query, has a value that cannot be used."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{field}: {reason}")
        self.field, self.reason = field, reason


@dataclasses.dataclass(frozen=True, kw_only=True)
class Filters:
    """A row must pass every filter, and passes one by matching any of its values. Build it with `make_filters`."""

    since: Annotated[Date | None, Meta(description="The first day, month or year, such as 2024-03-01.")] = None
    until: Annotated[Date | None, Meta(description="The last day, month or year, such as 2024-03.")] = None
    actor: Annotated[tuple[Name, ...], Meta(description="Either actor, such as Kenya police, KENCOP or NATO.")] = ()
    source: Annotated[tuple[Name, ...], Meta(description="Who acted, such as Kenya police, KENCOP or NATO.")] = ()
    target: Annotated[tuple[Name, ...], Meta(description="Who was acted on, such as Kenya police or KENCOP.")] = ()
    pair: Annotated[tuple[Actors, ...], Meta(description="An exact source and target, such as KENCOP>KENLAB.")] = ()
    country: Annotated[tuple[Triple, ...], Meta(description="Either actor's country, such as KEN.")] = ()
    source_country: Annotated[tuple[Triple, ...], Meta(description="The source's country, such as KEN.")] = ()
    target_country: Annotated[tuple[Triple, ...], Meta(description="The target's country, such as KEN.")] = ()
    role: Annotated[tuple[Triple, ...], Meta(description="A role of either actor, such as MIL.")] = ()
    source_role: Annotated[tuple[Triple, ...], Meta(description="A role of the source, such as MIL.")] = ()
    target_role: Annotated[tuple[Triple, ...], Meta(description="A role of the target, such as MIL.")] = ()
    code: Annotated[tuple[Code, ...], Meta(description="An exact CAMEO code, such as 043, or your own.")] = ()
    root: Annotated[tuple[Root, ...], Meta(description="A CAMEO root code, from 01 to 20.")] = ()
    quad_class: Annotated[tuple[QuadClass, ...], Meta(description="A quad class, from 1 to 4.")] = ()
    place: Annotated[tuple[Name, ...], Meta(description="A town, a province or a country, such as Gao.")] = ()
    place_country: Annotated[tuple[Triple, ...], Meta(description="The country where it happened, such as MLI.")] = ()
    region: Annotated[tuple[Name, ...], Meta(description="The part of the world, such as Sahel or Southern Asia.")] = ()
    point: Annotated[tuple[Point, ...], Meta(description="An exact latitude and longitude, such as 16.27,-0.04.")] = ()
    min_confidence: Annotated[Chance | None, Meta(description="The least confidence, from 0 to 1.")] = None
    min_killed: Annotated[Count | None, Meta(description="The least number killed, such as 1.")] = None
    min_reports: Annotated[Count | None, Meta(description="The least number of reports of the event.")] = None
    min_independent: Annotated[Count | None, Meta(description="The least number of independent accounts.")] = None
    date_precision: Annotated[DatePrecision | None, Meta(description="The vaguest date: day, month or year.")] = None
    place_precision: Annotated[
        PlacePrecision | None, Meta(description="The vaguest place: city, region or country.")
    ] = None
    crime: Annotated[bool | None, Meta(description="True for ordinary crime alone, or false to leave it out.")] = None
    q: Annotated[Words | None, Meta(description='Words in the text, such as "port strike" Kenya OR Mombasa.')] = None
    event: Annotated[tuple[Name, ...], Meta(description="An event's id.")] = ()
    outlet: Annotated[tuple[Name, ...], Meta(description="The outlet that published it.")] = ()
    language: Annotated[tuple[Name, ...], Meta(description="The document's language, such as en.")] = ()
    story: Annotated[tuple[Story, ...], Meta(description="A story's id.")] = ()
    document: Annotated[tuple[Name, ...], Meta(description="A document's key, or your own id for it.")] = ()
    input: Annotated[tuple[Name, ...], Meta(description="The file or folder that the document was read from.")] = ()
    state: Annotated[tuple[State, ...], Meta(description="How far the document has come, such as failed.")] = ()
    meta: Annotated[tuple[Pair, ...], Meta(description="One of your own fields, such as desk=foreign.")] = ()
    whole_events: Annotated[
        bool, Meta(description="True to filter events, and give all the reports or documents of those that pass.")
    ] = False

    def given(self) -> dict[str, Any]:
        """The filters that are set."""
        return {name: value for name, value in vars(self).items() if value != FIELDS[name].default}


FIELDS = {field.name: field for field in dataclasses.fields(Filters)}


def takes_many(field: dataclasses.Field[Any]) -> bool:
    return field.default == ()


def advice(name: str) -> str:
    hint = meaning(FIELDS[name])
    return f"Give {hint[0].lower()}{hint[1:]}"


def meaning(field: dataclasses.Field[Any]) -> str:
    return str(get_args(field.type)[1].description)


def make_filters(**given: Any) -> Filters:
    """Check values as people write them: `root="19"`, `root="18,19"`, `source="Kenya police"`, `meta={"desk": "x"}`.

    Whether a name that is not known here is in the database is for `checking.checked` to say.
    """
    values, count = {}, 0
    for name, value in given.items():
        if name not in FIELDS:
            close = difflib.get_close_matches(name, FIELDS, n=1)
            raise FilterError(name, "there is no such filter." + (f" Did you mean {close[0]}?" if close else ""))
        texts = _texts(value)
        if (count := count + sum(1 if name in FREE_TEXT else text.count(",") + 1 for text in texts)) > MOST_VALUES:
            raise FilterError(name, f"the filters take at most {MOST_VALUES} values in all. Ask in several parts.")
        try:
            if items := [item for text in texts for item in _items(name, text)]:
                values[name] = _converted(FIELDS[name], items)
        except (msgspec.ValidationError, ValueError):
            raise FilterError(name, f"{','.join(texts)[:80]!r} cannot be used. {advice(name)}") from None
    filters = Filters(**values)
    if filters.since and filters.until and filters.since[: len(filters.until)] > filters.until:
        raise FilterError("until", f"{filters.until} is before the first day, which is {filters.since}. Swap them.")
    return filters


def _texts(value: Any) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{field}={text}" for field in value for text in _texts(value[field])]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [text for part in value for text in _texts(part)]
    text = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value).strip()
    return [text] if text else []


def _items(name: str, text: str) -> list[str]:
    """The values in one text, as codes where they have any. A label or a country's name may hold commas of its own."""
    from .spelling import as_codes

    text.encode()  # Half of a surrogate pair cannot reach a database.
    if name in FREE_TEXT:
        return [text]
    if name.endswith(("code", "root", "country")) and (codes := as_codes(name, text)):
        return codes
    parts = filter(None, map(str.strip, text.split(",")))
    return [item for part in parts for item in as_codes(name, part) or [part]]


def _converted(field: dataclasses.Field[Any], items: list[str]) -> Any:
    if not takes_many(field) and len(set(items)) > 1:
        raise FilterError(field.name, "it takes only one value.")
    if field.name in ("since", "until"):
        timestamp(items[0])
    return msgspec.convert(items if takes_many(field) else items[0], field.type, strict=False)
