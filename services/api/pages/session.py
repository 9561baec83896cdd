"""Asks a browser for the token once."""

import re

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from ..access import COOKIE, holds, pass_for, tokens
from ..context import current

views = Blueprint("session", __name__)

REMEMBERED_SECONDS = 365 * 86_400
OWN_PAGE = re.compile(r"/(?![/\\])[^\x00-\x1f]*")


@views.get("/sign-in")
@views.get("/sign-out")
def ask() -> Response | str:
    return render_template("sign_in.html", destination="/") if tokens(current().settings) else redirect("/")


@views.post("/sign-in")
def sign_in() -> Response | tuple[str, int]:
    offered, destination = pass_for(request.form.get("token", "").strip()), request.form.get("destination", "")
    if not any(holds(token, offered) for token in tokens(current().settings)):
        return render_template("sign_in.html", destination=destination, wrong=True), 401
    response = redirect(destination.removesuffix("?") if OWN_PAGE.fullmatch(destination) else "/", 303)
    response.set_cookie(COOKIE, offered, REMEMBERED_SECONDS, httponly=True, samesite="Lax", secure=request.is_secure)
    return response


@views.post("/sign-out")
def sign_out() -> Response:
    response = redirect("/", 303)
    response.delete_cookie(COOKIE)
    return response
