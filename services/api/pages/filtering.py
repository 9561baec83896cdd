"""The filters of a page: read from its address, and described for its form."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import redirect, request
from werkzeug import Response

from ...core.cameo import actions
from ...query.checking import checked
from ...query.choices import SOURCES
from ...query.filters import FIELDS, FilterError, Filters, make_filters, meaning
from ...query.names.actions import QUAD_CLASS_NAMES, plain_label
from ...query.names.actors import actor_name, is_known
from ..context import action, current
from ..rest.routes import query_string

TRACKING = re.compile(r"(utm|mc|pk|mtm|hsa)?_\w+|\w*clk?id|[gw]braid|igsh(id)?|mkt_tok|ref(_src)?|si")
"""What other sites and mail programs add to a shared address."""
LABELS = {
    "since": "From",
    "until": "To",
    "root": "Action",
    "min_confidence": "Confidence at least",
    "min_killed": "Killed at least",
    "min_reports": "Reports at least",
    "min_independent": "Independent accounts at least",
    "crime": "Ordinary crime",
    "meta": "Your own field",
    "q": "Words",
}
OPTIONS: dict[str, dict[Any, str]] = {
    "date_precision": {"day": "To the day", "month": "To the month or better", "year": "To the year or better"},
    "place_precision": {"city": "To the town", "region": "To the province or better", "country": "Any known place"},
    "crime": {False: "Left out", True: "Nothing else"},
}
NOT_ASKED = ("whole_events",)


class Field(NamedTuple):
    name: str
    label: str
    hint: str
    typed: list[str]
    """As the address has it."""
    values: list[Any]
    """As it was understood. Empty if it was not."""
    options: dict[Any, str] | None
    has_choices: bool

    @property
    def words(self) -> str:
        return filter_words(self.name, self.values) or ", ".join(self.typed)


def tidied_address() -> Response | None:
    """A redirect to this address without a form's empty fields and other sites' tracking, if it has any."""
    tracking = dict.fromkeys(filter(TRACKING.fullmatch, request.args))
    if tracking or any("" in values for values in request.args.listvalues()):
        return redirect(request.path + query_string(**tracking).rstrip("?"))
    return None


def asked_filters(others: Collection[str] = ()) -> Filters:
    """The filters in the address. `others` are the page's own parameters."""
    asked = {name: values for name, values in request.args.lists() if name not in others}
    return checked(current().store, make_filters(**asked))


def form_fields() -> dict[str, Field]:
    return {name: _field(name) for name in FIELDS if name not in NOT_ASKED}


def filter_label(name: str) -> str:
    return LABELS.get(name) or name.replace("_", " ").capitalize()


def filter_words(name: str, value: Any) -> str:
    """A filter's value, or its list of values, as the form shows it."""
    return ", ".join(_in_words(name, each) for each in (value if isinstance(value, list) else [value]))


def as_query(filters: Mapping[str, Any]) -> str:
    """Filters as a page's address holds them."""
    return urlencode({name: str(v).lower() if isinstance(v, bool) else v for name, v in filters.items()}, doseq=True)


def _field(name: str) -> Field:
    typed, value = request.args.getlist(name), ()
    with suppress(FilterError):
        value = make_filters(**{name: typed}).given().get(name, ())
    values: list[Any] = list(value) if isinstance(value, tuple) else [value]
    return Field(name, filter_label(name), meaning(FIELDS[name]), typed, values, _options(name), name in SOURCES)


def _options(name: str) -> dict[Any, str] | None:
    if name == "root":
        return {code: known.label for code, known in actions().items() if code == known.root}
    return dict(enumerate(QUAD_CLASS_NAMES, 1)) if name == "quad_class" else OPTIONS.get(name)


def _in_words(name: str, value: Any) -> str:
    if options := _options(name):
        return options.get(value, str(value))
    if name == "code":
        return plain_label(action(value).label)
    if name == "pair":
        return " → ".join(map(actor_name, value.split(">")))
    is_actor = name.endswith(("actor", "source", "target", "country")) and is_known(value)
    return actor_name(value) if is_actor else str(value)
