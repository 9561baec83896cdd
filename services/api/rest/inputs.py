"""Routes that list what was read, and undo it."""

from typing import Any

import msgspec
from pydantic import Field

from ...core.store.inputs import load_inputs
from ...query.filters import make_filters
from ...runtime.forget import forget
from ..context import current
from .routes import Query, group

api = group("inputs", "The files that were read.")

_OBJECT: dict[Any, Any] = {200: {"content": {"application/json": {"schema": {"type": "object"}}}}}


class Forgetting(Query):
    input: str = Field(pattern=r"\S", description="A file's name, or the start of its SHA-256.")
    all: bool = Field(False, description="Where different files were read under that name, forget them all.")


@api.get("/inputs", responses=_OBJECT)
def list_inputs() -> dict[str, Any]:
    """List the inputs, latest first"""
    with current().store.read() as connection:
        return {"items": msgspec.to_builtins(load_inputs(connection))}


@api.post("/forget", responses=_OBJECT)
def forget_input(query: Forgetting) -> Any:
    """Remove what only one input brought"""
    name = "".join(make_filters(input=query.input).input)
    return msgspec.to_builtins(forget(current().store, name, every=query.all))
