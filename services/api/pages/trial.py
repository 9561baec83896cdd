"""The Try it page: a text coded at once, beside the form for uploads."""

import msgspec
from flask import Blueprint, render_template, request

from ...core.errors import InputError, SettingError
from ..trying import explain

views = Blueprint("trial", __name__)


@views.route("/try", methods=["GET", "POST"])
def try_it() -> str | tuple[str, int]:
    if request.method != "POST":
        return render_template("try.html")
    try:
        verdicts = explain(request.form.get("text", ""), request.form.get("date"))
    except (SettingError, InputError) as error:
        return render_template("try.html", error=error), 422
    return render_template("try.html", verdicts=msgspec.to_builtins(verdicts))
