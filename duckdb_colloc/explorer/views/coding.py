"""A coding's lines, to judge by keyboard, and the counts of its codes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import pyarrow as pa

from ...analyses.coding.hits import SHEET
from ...analyses.coding.sheets import DISCARD
from ..asking.codings import KEYS, Coding
from ..asking.questions import Scope
from ..widgets.grid import Column, Grid, Intervals, Row
from ..widgets.page import Page, Panel
from ..widgets.pictures import as_picture
from ..widgets.sheets import Sheet
from . import rates
from .concordance import direction_of
from .ranking import DOCUMENTS, count_column

_SHARES = ("share", "share_lower", "share_upper")
_NOTE = "Each code's share of its group's coded lines. The bounds allow for lines of one document sharing their code."


@dataclass
class Coded:
    rows: list[Row]
    # The lines' documents and metadata.
    about: pa.Table
    # The code that each key gives. Past the last key, a category has only its button.
    keys: list[tuple[str, str]]
    excerpt: Callable[[Row], str]
    template = "coding.html"

    def as_sheet(self) -> Sheet:
        """The commands can read it as a sheet again."""
        keys = {"ref": "Reference", "left_context": "Before", "node": "Hit", "right_context": "After", "code": "Code"}
        keys |= {"state": "Its text in the corpus"}
        columns = [*([row[key] for row in self.rows] for key in keys), *(one.to_pylist() for one in self.about.columns)]
        headings = [*keys.values(), "Document", *self.about.column_names[1:]]
        return Sheet(headings, list(map(list, zip(*columns, strict=True))))

    @property
    def direction(self) -> str:
        return direction_of(row[key] for row in self.rows[:50] for key in ("left_context", "node", "right_context"))


def lines(page: Page) -> None:
    page.form.hide("scope")
    if not (coding := _the_coding(page)):
        return

    def excerpt(row: Row) -> str:
        return page.link("/passage", position=row["position"], hit=row["node"][:200])

    shown = ("name", *(name for name in page.facts.metadata if name != "name" and "," not in name))

    def present(table: pa.Table) -> Coded:
        # By place, as a metadata column may have the name of one of the lines' own.
        own = table.num_columns - len(shown)
        table, about = table.select(range(own)), table.select(range(own, table.num_columns))
        categories = coding.categories(table["code"].to_pylist())
        keys = [(KEYS[place : place + 1], category) for place, category in enumerate(categories)]
        return Coded(table.to_pylist(), about, [*keys, ("x", DISCARD), ("0", "")], excerpt)

    question = Scope().ask("codes", sheet=coding.name, lines=True, show=shown)
    page.panels.append(Panel("sheet", "Coded lines", [question], present))


def counts(page: Page) -> None:
    if not (coding := _the_coding(page)):
        return
    column, step = rates.grouping(page)
    confidence = page.form.confidence()
    question = page.scope.ask("codes", sheet=coding.name, group=rates.group_of(column, step), confidence=confidence)

    def lines_of(key: str, row: Row) -> str:
        only = rates.only(column, step, row[key]) if column else []
        return page.link("/search", only, q=f"{SHEET}{coding.name}#{row['code']}")

    def present(table: pa.Table) -> Grid:
        key = table.column_names[0]
        rows, pager = page.paged(table)
        columns = [
            Column(key, column.label if column else "Code", "word label"),
            count_column(page, "freq", "Lines", partial(lines_of, key)),
            DOCUMENTS,
            Column("coded", "Of", "number"),
            Column("share", "Share, %", "number score", places=1),
            Column("share_lower", "At least, %", "number minor", places=1),
            Column("share_upper", "At most, %", "number minor", places=1),
        ]
        columns[1:1] = [Column("code", "Code", "label")] * bool(column)
        rows = [row | {name: 100 * row[name] for name in _SHARES} for row in rows]
        legend = (f"Bounds, {100 * confidence:.10g}%", "Share, %")
        return Grid(rows, columns, Intervals("share_lower", "share", legend, "share_upper"), pager)

    title = f"Codes by {column.label}" if column else "Codes"
    picture = as_picture(lambda table: replace(present(table), cards="code" if column else None))
    page.panels.append(Panel("codes", title, [question], present, _NOTE, picture=picture, measure="Share of lines"))


def _the_coding(page: Page) -> Coding | None:
    name = page.form.given.get("coding", "")
    if name not in page.facts.work.names("coding"):
        page.tabs = {"/saved": page.tabs["/saved"]}
        page.lacks("There is no such coding.", "To begin one, search, and press “Code these lines”.")
        return None
    coding = Coding(page.facts.work, name)
    page.title, page.subject, page.lead = "Coding", name, str(coding.about.get("summary", ""))
    return coding
