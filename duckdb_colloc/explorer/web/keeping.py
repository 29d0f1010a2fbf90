"""The routes that save work. Each has the parameters of the page that it is sent from."""

import io
from typing import Any, get_args
from urllib.parse import urlencode

from flask import Blueprint, abort, request, send_file
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from ...analyses.core.work import Kind, Work, require_name
from ...errors import CollocError
from ..asking.codings import MOST_LINES, Coding
from ..asking.holding import Edition, HeldCorpus
from ..asking.library import Library
from ..views import VIEWS
from ..views.excerpt import cite_its_position
from ..widgets.form import Form
from ..widgets.page import Page
from .provenance import summary_of
from .report import report_of
from .sampling import NoneLeft, codings_like, draw, question_of, with_size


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

    @app.post("/saved/view")
    def save_view() -> dict[str, Any]:
        with held().reading() as edition:
            page = _the_page(edition)
            if page.path == "/passage":
                cite_its_position(page, edition.jobs)
        return save("view", _described(page) | {"summary": summary_of(page)})

    @app.get("/saved/report")
    def report() -> Response:
        made = report_of(held())
        return send_file(io.BytesIO(made.as_zip()), "application/zip", True, f"{made.name}.zip")

    @app.post("/saved/coding")
    def begin_coding() -> dict[str, Any]:
        work, size = held().work, _size(MOST_LINES)
        name = _unused(work, "coding", request.form.get("name", "").strip())
        with held().reading() as edition:
            page = _the_page(edition)
            asked, about = question_of(page), _described(page)
            earlier = [] if "repeats" in request.form else codings_like(edition, about)
            about["seed"] = dict(asked.options)["seed"] + len(earlier)
            try:
                lines = draw(edition, asked, size, about["seed"], earlier, is_new=True)
            except NoneLeft as error:
                raise CollocError(f"{error} To code them again, tick “Allow lines of earlier codings”.") from error
        with work.changing():
            categories, about = request.form.get("categories", ""), with_size(about, len(lines), lines)
            Coding(work, _unused(work, "coding", name)).begin(lines, categories, about)
        return {"next": f"/coding?{urlencode([*page.kept('corpus'), ('coding', name)])}"}

    @app.post("/coding/extend")
    def extend_coding() -> dict[str, Any]:
        extended = coding()
        before, about = extended.sheet()["ref"], extended.about
        if len(before) >= MOST_LINES:
            raise CollocError(f"A coding has up to {MOST_LINES:,} lines. Begin another from the same search.")
        if not about.keys() >= {"view", "parameters", "summary"}:
            raise CollocError("This coding does not record its search. Begin another from a search.")
        with held().reading() as edition:
            page = _page_at(edition, about["view"], MultiDict([*map(tuple, about["parameters"])]))
            size = _size(MOST_LINES - len(before))
            lines = draw(edition, question_of(page), size, about.get("seed", 0), [extended.name], is_new=False)
        with held().work.changing():
            if not extended.sheet()["ref"].equals(before):
                raise CollocError("The sheet's lines were changed elsewhere. Reload the page.")
            extended.extend(lines, with_size(extended.about, len(before) + len(lines), lines))
        return {}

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
            coding().rename(request.form["old"], request.form["new"], "merges" in request.form)
        return {}

    return app


def _the_page(edition: Edition) -> Page:
    return _page_at(edition, request.form["view"], request.args)


def _page_at(edition: Edition, path: str, given: MultiDict[str, str]) -> Page:
    page = Page(edition.facts, path, given)
    (VIEWS.get(path) or abort(400))(page)
    if errors := [one.error for one in page.form.fields.values() if one.error]:
        raise CollocError(errors[0])
    return page


def _size(most: int) -> int:
    size = (form := Form(request.form)).number("size", "", most, 1, most)
    if problem := form.fields["size"].error:
        raise CollocError(problem)
    return int(size)


def _described(page: Page) -> dict[str, Any]:
    sought = page.form.given.get("q") or page.subject
    parts = [getattr(page.form.fields.get(name), "summary", "") for name in ("in", "only")]
    parameters = [pair for pair in page.form.given.items(multi=True) if not _is_passing(pair[0])]
    summary = " in ".join(filter(None, [sought, *parts]))
    return {"query": page.form.given.get("q"), "summary": summary, "view": page.path, "parameters": parameters}


def _is_passing(parameter: str) -> bool:
    return parameter == "corpus" or parameter.endswith("page")


def _unused(work: Work, kind: Kind, name: str) -> str:
    # Some file systems ignore case. A sheet may have been put there by hand.
    if name.casefold() in map(str.casefold, work.names(kind)) or work.path(kind, name, ".csv").exists():
        raise CollocError(f"There is a {kind} “{name}” already. Give another name, or delete that one under “Saved”.")
    return name
