"""The pages. They are whole as the server sends them; the one script only keeps them fresh."""

from typing import Any

from flask import Flask, request
from sqlalchemy import select

from ...core.records import NUMBERS
from ...core.store.feeds import describe_unfetched
from ...core.store.schema import progress
from ...query.names.actions import QUAD_CLASS_NAMES
from ..access import COOKIE, may_write
from ..context import action, current
from ..rest.routes import query_string
from ..trying import EXAMPLE
from . import (
    charts,
    corrections,
    events,
    evidence,
    filtering,
    inputs,
    pipeline,
    session,
    stories,
    trial,
    uploads,
    watches,
    wording,
)


def is_empty() -> bool:
    with current().store.read() as connection:
        return connection.scalar(select(progress.c.document).limit(1)) is None


def view(**changes: Any) -> str:
    """The first page of this view, with some of its parameters replaced. None removes one."""
    return request.path + query_string(**{"cursor": None} | changes).rstrip("?")


FILTERS = (*wording.FILTERS, describe_unfetched, filtering.as_query, charts.curve_path, uploads.for_the_form, action)
GLOBALS = (
    *(current, is_empty, may_write, query_string, view),
    *(evidence.rule_text, evidence.other_code, filtering.form_fields, filtering.filter_label, filtering.filter_words),
    *(corrections.corrections_of, corrections.just_made),
)


def register(app: Flask) -> None:
    for module in (stories, events, evidence, corrections, trial, uploads, inputs, pipeline, watches, session):
        app.register_blueprint(module.views)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update({function.__name__: function for function in FILTERS})
    app.jinja_env.globals.update(
        {function.__name__: function for function in GLOBALS},
        COOKIE=COOKIE,
        EXAMPLE=EXAMPLE,
        NUMBERS=NUMBERS,
        QUAD_CLASS_NAMES=QUAD_CLASS_NAMES,
    )
