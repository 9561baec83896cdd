"""Errors as RFC 9457 problems, or as a page for a person."""

from http import HTTPStatus
from typing import Any

import msgspec
from flask import Flask, Response, render_template, request
from pydantic import BaseModel, Field, ValidationError
from werkzeug.exceptions import HTTPException

from ..core.errors import EventmillError, InputError, NotFoundError, SettingError
from ..query.filters import FilterError

MEDIA_TYPE = "application/problem+json"
FOR_PROGRAMS = ("/api/", "/metrics", "/targets")
RETRY_SECONDS = 5


class Problem(BaseModel):
    """What went wrong, and what to do about it."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    field: str | None = Field(default=None, description="The parameter or field at fault, where one is.")


def describe(status: int, detail: str, **more: Any) -> bytes:
    known = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return msgspec.json.encode(known.model_dump(exclude_none=True) | more)


def problem(status: int, detail: str, **more: Any) -> Response:
    if request.path.startswith(FOR_PROGRAMS):
        response = Response(describe(status, detail, **more), status, mimetype=MEDIA_TYPE)
    else:
        response = Response(render_template("problem.html", title=HTTPStatus(status).phrase, detail=detail), status)
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response.headers["Retry-After"] = str(RETRY_SECONDS)
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def invalid_request(error: ValidationError) -> Response:
    fault = error.errors()[-1]
    field = str(fault["loc"][0]) if fault["loc"] else "body"
    reason = "there is no such parameter" if fault["type"] == "extra_forbidden" else fault["msg"]
    return problem(422, f"{field}: {reason}.", field=field)


def _own_error(error: EventmillError) -> Response:
    if isinstance(error, FilterError):
        return problem(422, str(error), field=error.field)
    if isinstance(error, SettingError | InputError):
        return problem(422, str(error))
    return problem(404 if isinstance(error, NotFoundError) else 503, str(error))


def _http_error(error: HTTPException) -> Response:
    response = problem(error.code or 500, error.description or error.name)
    response.headers.extend((name, value) for name, value in error.get_headers() if name == "Allow")
    return response


def handle_errors(app: Flask) -> None:
    app.register_error_handler(EventmillError, _own_error)
    app.register_error_handler(HTTPException, _http_error)
