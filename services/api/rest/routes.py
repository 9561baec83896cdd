"""What every group of routes and every list has in common."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from types import GenericAlias
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlencode

from flask import Response, jsonify, request
from flask_openapi3.blueprint import APIBlueprint
from flask_openapi3.models.tag import Tag
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model, model_validator

from ...formats.document import safe
from ...formats.writers.state_numbers import with_state_numbers
from ...formats.writers.table import Table
from ...query.checking import checked
from ...query.filters import FilterError, Filters, make_filters, meaning, takes_many
from ...query.kinds import Row
from ...query.paging import COUNTED, Page
from ..context import current
from ..problems import MEDIA_TYPE

PREFIX = "/api/v1"
MOST_ITEMS = 1_000
MOST_CHARACTERS = 1_000

Number = Annotated[int, Field(ge=0, le=2**53)]
Words = Annotated[str, Field(max_length=MOST_CHARACTERS), AfterValidator(safe)]


def group(name: str, description: str) -> APIBlueprint:
    schema = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    problem = {"description": "A problem, with its cause and cure.", "content": schema}
    return APIBlueprint(
        name,
        __name__,
        url_prefix=PREFIX,
        abp_tags=[Tag(name=name, description=description)],
        abp_responses={"422": problem, "default": problem},
        operation_id_callback=lambda *, name, path, method: name,
    )


class Query(BaseModel):
    """A misspelt parameter is refused: ignoring it would answer another question."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="after")
    def _refuse_repeats(self) -> Self:
        """Of several values for a parameter that takes one, only the first has been read."""
        for name, values in request.args.lists():
            if len(set(values)) > 1 and not isinstance(getattr(self, name, None), list):
                raise FilterError(name, "it takes only one value.")
        return self

    @classmethod
    @cache
    def model_json_schema(cls, *args: Any, **options: Any) -> dict[str, Any]:  # type: ignore[override]
        """Remembered, since flask-openapi3 asks for it on every request."""
        return super().model_json_schema(*args, **options)


class Format(Query):
    format: Literal["json", "csv"] = Field("json", description="`csv` downloads the whole list, not one page.")


class ListQuery(Format):
    limit: int = Field(100, ge=1, le=MOST_ITEMS, description="The most items on a page.")
    cursor: str | None = Field(None, description="Where the page starts. The `next` link carries it.")
    count: bool = Field(False, description=f"Give `total` even above {COUNTED:,}. Slower.")

    def filters(self) -> Filters:
        return filters_of(self)


def filters_of(query: Query) -> Filters:
    given = {field.name: getattr(query, field.name) for field in dataclasses.fields(Filters)}
    return checked(current().store, make_filters(**given))


def _parameter(field: Any) -> Any:
    described: Any = Field([] if takes_many(field) else None, description=meaning(field))
    return list[str] if takes_many(field) else str | None, described


_PARAMETERS = {field.name: _parameter(field) for field in dataclasses.fields(Filters)}
FilterQuery: Any = create_model("FilterQuery", __base__=ListQuery, **_PARAMETERS)
OnlyFilters: Any = create_model("OnlyFilters", __base__=Query, **_PARAMETERS)


class _List(BaseModel):
    model_config = ConfigDict(openapi_extra={"content": {"text/csv": {}}})  # type: ignore[typeddict-unknown-key]

    items: list[Any]
    total: int | None = Field(description=f"Null above {COUNTED:,}, unless `count` is set.")
    next: str | None = Field(description="The URL of the next page.")


def list_of(item: type[BaseModel]) -> dict[Any, Any]:
    """The responses of a route that answers with `answer_list`."""
    items: Any = GenericAlias(list, item)
    return {200: create_model(f"{item.__name__}List", __base__=_List, items=items)}


def answer_list(
    name: str, query: Format, fields: Sequence[str], page: Callable[..., Page], whole: Callable[[], Iterable[Row]]
) -> Response:
    """One page as JSON, or the whole list as CSV."""
    system = getattr(query, "country_codes", None)
    if query.format == "csv" or request.accept_mimetypes.best == "text/csv":
        from ...formats.writers.delimited import csv_chunks

        attachment = {"Content-Disposition": f"attachment; filename={name}.csv"}
        table = with_state_numbers(Table(name, list(fields), whole()), system)
        return Response(csv_chunks(table), mimetype="text/csv", headers=attachment)
    items, total, cursor = page(**query.model_dump(include={"limit", "cursor", "count"}))
    items = list(with_state_numbers(Table(name, list(fields), items), system).rows)
    return jsonify(items=items, total=total, next=cursor and request.base_url + query_string(cursor=cursor))


def query_string(**changes: Any) -> str:
    """This request's own, with some parameters replaced. None removes one."""
    kept = [(name, value) for name, value in request.args.items(multi=True) if value and name not in changes]
    return "?" + urlencode([*kept, *((name, value) for name, value in changes.items() if value is not None)], True)
