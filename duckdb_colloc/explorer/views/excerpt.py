"""The text around one line."""

from typing import Any, NamedTuple

import pyarrow as pa

from ...analyses.lines.show import Excerpt
from ...errors import CollocError
from ..asking.jobs import Jobs
from ..asking.questions import Scope
from ..widgets.page import Page, Panel
from ..widgets.sheets import Sheet
from .concordance import citation, direction_of

_WIDTH, _WIDEST = 100, 1000


class Shown(NamedTuple):
    before: str
    hit: str
    after: str
    facts: dict[str, Any]
    wider: str | None
    citation: str
    template: str = "excerpt.html"

    def as_sheet(self) -> Sheet:
        return Sheet(
            [*self.facts, "Before", "Hit", "After"], [[*self.facts.values(), self.before, self.hit, self.after]]
        )

    @property
    def direction(self) -> str:
        return direction_of([self.before, self.hit, self.after])


def reference_in(page: Page, query: str) -> str | None:
    """The query as a reference, if it is one to a document of the corpus."""
    name, _, number = _uncited(page, query).rpartition(":")
    found = page.facts.columns["name"].nearest(name) if name and number.isdecimal() else None
    return f"{found}:{number}" if found and (found == name or found.endswith(f"/{name}")) else None


def cite_its_position(page: Page, jobs: Jobs) -> None:
    """For a passage that is saved, as a position may be another text's after the corpus has changed."""
    page.answer(jobs, float("inf"))
    if failure := page.panels[0].failure:
        raise CollocError(failure)
    page.form.forget(lambda key: key in ("position", "hit"))
    page.form.given["ref"] = page.form.fields["ref"].typed = page.panels[0].table.columns[-1][0].as_py()


def _uncited(page: Page, text: str) -> str:
    """The reference in a citation that was pasted whole."""
    opening = citation(page.facts.title, "").removesuffix(")")
    return text.removeprefix(opening).removesuffix(")") if text.startswith(opening) else text


def excerpt(page: Page) -> None:
    # It opens under its line only if it is ready when it arrives.
    page.title, page.extra_patience = "Excerpt", 10
    typed = page.form.text("ref", "Go to a reference, such as emma.txt:120", kind="query", place="lead")
    if typed:
        page.form.forget(lambda key: key in ("position", "hit"))
    position = _uncited(page, typed) or page.form.number("position", "Position", 1, 0, 10**15)
    width = page.form.number("width", "Tokens on each side", _WIDTH, 0, _WIDEST)
    hit = page.form.given.get("hit", "")

    def present(table: pa.Table) -> Shown:
        before, node, after, facts = Excerpt.of(table.to_pylist()[0])
        # `show` marks one token, and the line that was clicked may have several.
        if hit and (node + after).startswith(hit):
            node, after = hit, (node + after).removeprefix(hit)
        wider = page.changed(width=min(max(4 * width, _WIDTH), _WIDEST)) if width < _WIDEST else None
        about = {"document": facts.pop("name")} | {k: v for k, v in facts.items() if k not in ("doc_id", "position")}
        return Shown(before, node, after, about, wider, citation(page.facts.title, facts["ref"]))

    # Several documents may have the name in a reference.
    document = page.form.number("document", "document", None, 0, 10**15)
    page.form.fields["document"].kind = "hidden"
    question = Scope(None if document is None else f"doc_id = {document}").ask("show", position=position, width=width)
    page.panels.append(Panel("excerpt", "In its document", [question], present, blame="ref" if typed else "position"))
