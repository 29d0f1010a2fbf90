"""The routes."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Flask, render_template, request
from jinja2 import StrictUndefined
from rich.cells import cell_len
from werkzeug import Response
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import HTTPException, InternalServerError, NotFound

from ...output.terminal import counted
from ..asking.facts import Facts
from ..asking.jobs import Jobs, wait_for
from ..views import VIEWS
from ..widgets import wording
from ..widgets.page import Page
from .downloads import download
from .guards import guard

_POLL_SECONDS = 0.3
# In a corpus of more tokens, counting ahead would slow down what was really asked for.
_SMALL = 5_000_000
_LONGEST_WARMING = 5
_MISHAPS = {
    NotFound: "The explorer has no such page.",
    InternalServerError: "Something went wrong in the explorer. The terminal that runs it has the details.",
}


def warm_up(facts: Facts, jobs: Jobs) -> None:
    """Answer the views that need no input, one after the other, while the browser starts."""
    for path in ("/", "/collocations", "/keywords", "/estimators") if facts.info["tokens"] <= _SMALL else ():
        VIEWS[path](page := Page(facts, path, MultiDict()))
        page.answer(jobs, _LONGEST_WARMING)


def make_app(facts: Facts, jobs: Jobs, token: str, patience: float = 1.0) -> Flask:
    """A page waits `patience` seconds for its answers, and then shows their progress instead."""
    app = Flask(__name__.rpartition(".web")[0])
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters |= {one.__name__: one for one in (wording.shown, wording.short, wording.visible, counted)}
    app.jinja_env.filters |= {"cells": cell_len, "percent_on": lambda value, axis: f"{100 * axis.at(value):.2f}%"}
    app.jinja_env.tests |= {"finite": math.isfinite}
    guard(app, token)

    def respond(view: Callable[[Page], None]) -> Response | tuple[str, int]:
        page = Page(facts, request.path, request.args)
        view(page)
        if "download" in request.args:
            return download(page, jobs, request.args["download"])
        page.answer(jobs, patience)
        return render_template("page.html", page=page), 400 if page.form.has_errors else 200

    for path, view in VIEWS.items():
        app.add_url_rule(path, path, partial(respond, view))

    @app.get("/jobs")
    def progress() -> dict[str, Any]:
        asked = {name: jobs.named(name) for name in request.args.getlist("id")}
        wait_for([job for job in asked.values() if job], _POLL_SECONDS)
        return {
            name: {"done": job.done.is_set(), "cancelled": job.is_cancelled and not job.answer, "label": job.label}
            if job
            else {"done": True}
            for name, job in asked.items()
        }

    @app.post("/jobs/cancel")
    def cancel() -> dict[str, Any]:
        for job in filter(None, map(jobs.named, request.args.getlist("id"))):
            job.cancel()
        return {}

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> tuple[str, int]:
        message = _MISHAPS.get(type(error), error.description)
        return render_template("mishap.html", title=error.name, message=message), error.code or 500

    return app
