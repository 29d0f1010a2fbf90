"""Several items in each group, as rates or as shares of all their hits."""

import numpy as np
import pyarrow as pa

from ...arrays import to_arrow
from ..widgets.grid import Column, Grid, Intervals, Row
from ..widgets.page import Page, Panel
from ..widgets.pictures import COLOURS, Chart, as_picture, cut, trend
from . import rates
from .counted import Counted
from .ranking import DOCUMENTS, count_column

SHARES = (
    Column("share", "Share, %", "number score", places=1),
    Column("share_lower", "At least", "number minor", places=1),
    Column("share_upper", "At most", "number minor", places=1),
)

_NOTE = "The bounds allow for differences between documents."


class PairedGrid(Grid):
    """It takes two columns to name a row."""

    def label(self, row: Row) -> str:
        return ": ".join(cut(row[column.key], 19) for column in self.columns[:2])


def share_intervals(confidence: float) -> Intervals:
    return Intervals("share_lower", "share", (f"Bounds, {100 * confidence:.10g}%", "Share, %"), "share_upper")


def in_per_cent(rows: list[Row], *others: str) -> list[Row]:
    keys = [name + end for name in ("share", *others) for end in ("", "_lower", "_upper")]
    return [row | {key: 100 * row[key] for key in keys if row.get(key) is not None} for row in rows]


def by_item_and_group(page: Page, what: Counted, as_shares: bool) -> Panel:
    """The variants of a single query are the forms that it matches, of which the commonest are shown."""
    (column, step), confidence = rates.grouping(page), page.form.confidence()
    of_forms = as_shares and not what.dictionary and not what.items[1:]
    options = what.options | ({"forms": True, "limit": len(COLOURS)} if of_forms else {})
    group = rates.group_of(column, step)
    question = page.scope.ask("frequency", **options, group=group, shares=as_shares, confidence=confidence)

    def grid(table: pa.Table) -> Grid:
        key, items = table.column_names[0], table["item"].to_pylist()

        def lines(row: Row) -> str:
            only = rates.only(column, step, row[key]) if column else []
            if of_forms:
                return page.link("/lines", only, w=row["item"], search=what.items[0], forms=1)
            return page.link("/search", only, q=what.query(row["item"]))

        standing = {item: place for place, item in enumerate(dict.fromkeys([*what.items, *items]))}
        rows, pager = page.paged(table.take(to_arrow(np.argsort([standing[item] for item in items], kind="stable"))))
        columns = [
            Column("item", "Form" if of_forms else what.noun, "word"),
            *([Column(key, column.label, "label")] if column else []),
            count_column(page, "freq", "Hits", lines),
            DOCUMENTS,
            Column("total", "All hits", "number minor") if as_shares else Column("tokens", "Tokens", "number minor"),
            *(SHARES if as_shares else (rates.PER_MILLION, *rates.BOUNDS)),
        ]
        intervals = (share_intervals if as_shares else rates.rate_intervals)(confidence)
        return (PairedGrid if column else Grid)(in_per_cent(rows) if as_shares else rows, columns, intervals, pager)

    def over_time(table: pa.Table) -> Chart:
        rows, measure = (in_per_cent(table.to_pylist()), "share") if as_shares else (table.to_pylist(), "per_million")
        return trend(rows, table.column_names[0], column.label if column else "", measure)

    is_a_line = bool(column and column.is_ordered) and len(what.items) <= len(COLOURS)
    title = ("Shares" if as_shares else "Frequency") + (f" by {column.label}" if column else "")
    note = f"One query's variants are its forms, and these are up to {len(COLOURS)} of them. " * of_forms + _NOTE
    picture = over_time if is_a_line else as_picture(grid)
    return Panel("items", title, [question], grid, note, what.field, picture, shows_picture=is_a_line)
