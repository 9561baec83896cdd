"""Puts the application together."""

import mimetypes
from importlib.metadata import version
from typing import Any

import msgspec
from flask import Flask
from flask.json.provider import DefaultJSONProvider
from flask_openapi3.models.info import Info
from flask_openapi3.openapi import OpenAPI

from . import pages, rest
from .access import guard
from .context import Context
from .problems import Problem, handle_errors, invalid_request

STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Windows' registry may give these other types, which a browser would then refuse."""


class _FastJSON(DefaultJSONProvider):
    def dumps(self, obj: Any, **_: Any) -> str:
        return msgspec.json.encode(obj).decode()


def create_app(context: Context) -> Flask:
    for extension, media_type in STATIC_TYPES.items():
        mimetypes.add_type(media_type, extension)
    app = OpenAPI(
        __name__,
        info=Info(title="eventmill", version=version("eventmill"), description="News in; events and stories out."),
        security_schemes={"token": {"type": "http", "scheme": "bearer"}},
        openapi_extensions={"security": [{"token": []}, {}]},
        validation_error_model=Problem,
        validation_error_callback=invalid_request,
        doc_ui=False,  # Its page has inline scripts. `rest.manual` shows the same without them.
    )
    app.extensions["eventmill"] = context
    app.json = _FastJSON(app)
    guard(app)
    handle_errors(app)
    rest.register(app)
    pages.register(app)
    return app
