"""The routes."""

import math
import mimetypes
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from flask import Flask, redirect, render_template, request
from jinja2 import StrictUndefined
from werkzeug import Response
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import HTTPException, InternalServerError, NotFound

from ...database.opening import Locked
from ...errors import CollocError
from ...output.terminal import cell_width, counted
from ..asking.holding import HeldCorpus
from ..asking.jobs import wait_for
from ..building import uploads
from ..views import VIEWS, saved
from ..widgets import wording
from ..widgets.page import Page
from . import corpora, dictionaries, keeping
from .downloads import download
from .guards import guard
from .suggesting import linked

_POLL_SECONDS = 0.3
# In a corpus of more tokens, counting ahead would slow down what was really asked for.
_SMALL = 5_000_000
_LONGEST_WARMING = 5
_LARGEST_FORM = 500_000
_BUSY = "It is being written to. This page will show it as soon as that is done."
_MISHAPS = {
    NotFound: "The explorer has no such page.",
    InternalServerError: "Something went wrong in the explorer. The terminal that runs it has the details.",
}


def warm_up(held: HeldCorpus) -> None:
    """Answer the views that need no input, one after the other, while the browser starts."""
    with suppress(CollocError):
        for path in ("/", "/collocations", "/keywords", "/estimators", "/word/sketch", "/keywords/terms"):
            with held.reading() as (_, facts, jobs):
                if facts.info["tokens"] <= _SMALL:
                    # Any word's sketch counts the margins that all of them share.
                    given = MultiDict({"w": "time"} if path == "/word/sketch" else {})
                    VIEWS[path](page := Page(facts, path, given))
                    page.answer(jobs, _LONGEST_WARMING)


def make_app(shop: corpora.Workshop, token: str, patience: float = 1.0) -> Flask:
    """A page waits `patience` seconds for its answers, and then shows their progress instead."""
    # Windows takes the types from its registry, where another program may have changed them.
    for ending, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, ending)
    app = Flask(__name__.rpartition(".web")[0])
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters |= {one.__name__: one for one in (wording.shown, wording.short, wording.visible, counted)}
    app.jinja_env.filters |= {"linked": linked}
    app.jinja_env.filters |= {"cells": cell_width, "placed_on": lambda value, axis: axis.place(value)}
    app.jinja_env.tests |= {"finite": math.isfinite}
    library = shop.library
    app.jinja_env.globals |= {
        "has_corpora": bool(library.folder),
        "uploads": uploads,
        "saved_subcorpora": saved.subcorpora,
    }
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_FORM
    guard(app, token)
    app.register_blueprint(keeping.routes(library))
    app.register_blueprint(dictionaries.routes(library))
    if library.folder:
        app.register_blueprint(corpora.routes(shop, library.folder))

    def respond(view: Callable[[Page], None]) -> Response | tuple[str, int]:
        if library.folder and "corpus" not in request.args:
            return redirect("/corpora")
        with library.named(request.args.get("corpus", "")).reading() as (stamp, facts, jobs):
            page = Page(facts, request.path, request.args)
            view(page)
            if "download" in request.args:
                return download(page, jobs, request.args["download"])
            page.answer(jobs, patience * page.extra_patience)
        return render_template("page.html", page=page, edition=hash(stamp)), 400 if page.form.has_errors else 200

    for path, view in VIEWS.items():
        app.add_url_rule(path, path, partial(respond, view))

    @app.get("/cql")
    def in_cql() -> dict[str, str]:
        with library.named(request.args.get("corpus", "")).reading() as edition:
            try:
                return {"query": edition.facts.as_cql(request.args.get("q", ""))}
            except CollocError as error:
                return {"problem": wording.for_the_browser(str(error))}

    @app.get("/jobs")
    def progress() -> dict[str, Any]:
        asked = {name: library.job(name) for name in request.args.getlist("id")}
        wait_for([job for job in asked.values() if job], _POLL_SECONDS)
        return {
            name: {"done": job.done.is_set(), "cancelled": job.is_cancelled and not job.answer, "label": job.label}
            if job
            else {"done": True}
            for name, job in asked.items()
        }

    @app.post("/jobs/cancel")
    def cancel() -> dict[str, Any]:
        for job in filter(None, map(library.job, request.args.getlist("id"))):
            job.cancel()
        return {}

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> tuple[str, int]:
        message = _MISHAPS.get(type(error), error.description)
        return render_template("mishap.html", title=error.name, message=message), error.code or 500

    @app.errorhandler(CollocError)
    def refuse(error: CollocError) -> tuple[Any, int, dict[str, str]]:
        if request.method == "POST":
            return {"problem": wording.visible(error)}, 400, {}
        if isinstance(error, Locked):
            return render_template("mishap.html", title="The corpus is busy", message=_BUSY), 503, {"Refresh": "1"}
        return render_template("mishap.html", title="That did not work", message=wording.visible(error)), 400, {}

    return app
