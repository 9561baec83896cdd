"""The pages. They are whole as the server sends them; the one script only keeps them fresh."""

from flask import Flask
from sqlalchemy import select

from ...core.cameo import action
from ...core.store.event_tables import NUMBERS
from ...core.store.schema import progress
from ..access import COOKIE, may_write
from ..context import current
from ..rest.routes import query_string
from . import charts, events, pipeline, session, stories, trial, wording


def is_empty() -> bool:
    with current().store.read() as connection:
        return connection.scalar(select(progress.c.document).limit(1)) is None


def register(app: Flask) -> None:
    for module in (stories, events, trial, pipeline, session):
        app.register_blueprint(module.views)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        {function.__name__: function for function in (*wording.FILTERS, charts.curve_path, action)}
    )
    app.jinja_env.globals.update(
        {function.__name__: function for function in (current, is_empty, may_write, query_string, events.rule_text)},
        COOKIE=COOKIE,
        NUMBERS=NUMBERS,
    )
