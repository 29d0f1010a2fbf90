"""The routes that save work. Each has the parameters of the page that it is sent from."""

import random
from typing import Any, get_args
from urllib.parse import urlencode

from flask import Blueprint, abort, request

from ...analyses.core.work import Kind, Work, require_name
from ...analyses.lines.layout import total_of
from ...errors import CollocError
from ..asking.codings import MOST_LINES, Coding
from ..asking.holding import Edition, HeldCorpus
from ..asking.jobs import wait_for
from ..asking.library import Library
from ..views import VIEWS
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.wording import for_the_browser

_LONGEST_WAIT = 600
_LEAST_WIDTH = 20


def routes(library: Library) -> Blueprint:
    app = Blueprint("keeping", __name__)

    def held() -> HeldCorpus:
        return library.named(request.args.get("corpus", ""))

    def coding() -> Coding:
        """This needs no corpus, so lines can be coded while that is being written to."""
        return Coding(held().work, request.args.get("coding", ""))

    def save(kind: Kind, about: dict[str, Any]) -> dict[str, Any]:
        work, name = held().work, require_name(request.form.get("name", "").strip())
        with work.changing():
            work.write(kind, _unused(work, kind, name), about)
        return {"said": "Saved. It is listed under “Saved” in the menu."}

    @app.post("/saved/subcorpus")
    def save_subcorpus() -> dict[str, Any]:
        with held().reading() as edition:
            picked = _the_page(edition).subcorpus
        if not picked.condition:
            raise CollocError("Pick a subcorpus first.")
        save("subcorpus", {"where": picked.condition, "summary": picked.summary, "picks": picked.pairs()})
        return {}

    @app.post("/saved/search")
    def save_search() -> dict[str, Any]:
        with held().reading() as edition:
            return save("search", _described(_the_page(edition)))

    @app.post("/saved/coding")
    def begin_coding() -> dict[str, Any]:
        work, form = held().work, Form(request.form)
        size = form.number("size", "", MOST_LINES, 1, MOST_LINES)
        name = _unused(work, "coding", request.form.get("name", "").strip())
        if problem := form.fields["size"].error:
            raise CollocError(problem)
        with held().reading() as edition:
            page = _the_page(edition)
            [asked] = next((one.questions for one in page.panels if one.name == "lines"), None) or abort(400)
            options = dict(asked.options)
            question = asked.but(sample=size, show=(), limit=None, offset=0, width=max(options["width"], _LEAST_WIDTH))
            wait_for([job := edition.jobs.ask(question)], _LONGEST_WAIT)
        if not (job.answer and len(lines := job.answer.table)):
            raise CollocError(for_the_browser(job.failure or "There are no lines to code."))
        if not options["sort"]:
            # Whoever stops halfway has then coded a random sample, and not the start of the corpus.
            lines = lines.take(random.Random(options["seed"]).sample(range(len(lines)), len(lines)))
        about: dict[str, Any] = _described(page) | {"hits": total_of(lines), "seed": options["seed"]}
        if len(lines) < about["hits"]:
            about["summary"] += f", a random {len(lines):,} of {about['hits']:,} hits"
        with work.changing():
            Coding(work, _unused(work, "coding", name)).begin(lines, request.form.get("categories", ""), about)
        return {"next": f"/coding?{urlencode([*page.kept('corpus'), ('coding', name)])}"}

    @app.post("/saved/delete")
    def delete() -> dict[str, Any]:
        kind = next((kind for kind in get_args(Kind) if kind == request.form["kind"]), None) or abort(400)
        paths = [held().work.path(kind, request.form["name"], extension) for extension in (".json", ".csv")]
        with held().work.changing():
            for path in paths:
                path.unlink(missing_ok=True)
        return {}

    @app.get("/coding/codes")
    def codes() -> dict[str, Any]:
        return dict(coding().sheet().select(["ref", "code"]).to_pydict())

    @app.post("/coding/codes")
    def code() -> dict[str, Any]:
        form = request.form
        with held().work.changing():
            is_saved = coding().set(form.get("line", -1, type=int), form["ref"], form["was"], form["code"])
            return codes() | {"is_saved": is_saved}

    @app.post("/coding/categories")
    def add_categories() -> dict[str, Any]:
        with held().work.changing():
            coding().add_categories(request.form["categories"])
        return {}

    @app.post("/coding/rename")
    def rename() -> dict[str, Any]:
        with held().work.changing():
            coding().rename(request.form["old"], request.form["new"])
        return {}

    return app


def _the_page(edition: Edition) -> Page:
    page = Page(edition.facts, path := request.form["view"], request.args)
    (VIEWS.get(path) or abort(400))(page)
    if errors := [one.error for one in page.form.fields.values() if one.error]:
        raise CollocError(errors[0])
    return page


def _described(page: Page) -> dict[str, Any]:
    sought = page.form.given.get("q") or page.subject
    parts = [getattr(page.form.fields.get(name), "summary", "") for name in ("in", "only")]
    parameters = [pair for pair in page.form.given.items(multi=True) if pair[0] not in ("corpus", "page")]
    summary = " in ".join(filter(None, [sought, *parts]))
    return {"query": page.form.given.get("q"), "summary": summary, "view": page.path, "parameters": parameters}


def _unused(work: Work, kind: Kind, name: str) -> str:
    # Some file systems ignore case. A sheet may have been put there by hand.
    if name.casefold() in map(str.casefold, work.names(kind)) or work.path(kind, name, ".csv").exists():
        raise CollocError(f"There is a {kind} “{name}” already. Give another name, or delete that one under “Saved”.")
    return name
