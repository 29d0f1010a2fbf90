"""Whole texts: where words fall in them, and which are alike."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa

from ...analyses.texts.layouts import MOST_COLOURS, strokes_of
from ...arrays import strings, to_arrow
from ..asking.questions import default_of, help_of
from ..widgets import drawings
from ..widgets.grid import Column, Grid, Row
from ..widgets.page import Page, Panel
from ..widgets.picks import pair_for
from ..widgets.pictures import COLOURS
from .counted import Counted, counted
from .ranking import MOST_ROWS, ROWS, count_column

_OF_A_TEXT = " A ring marks a text whose rates are unusually far from the mean ones. Click a text for its keywords."
_OF_THE_TREE = "Texts are joined by how alike their rates of the commonest words are. The further left, the more alike."
_OF_THE_MAP = "Texts that are near each other have like rates of the commonest words."
_OF_PAIRS = (
    "Cosine Delta is 0 for copies, and about 1 for unrelated texts. Under each pair are the words that it shares."
)


def dispersion(page: Page) -> None:
    page.form.fields["spread"].kind = "hidden"
    what = counted(page)
    if what.dictionary and len(what.items) > len(COLOURS):
        category = page.form.choice("category", "Category", {name: name for name in what.items}, what.items[0])
        what = Counted((what.query(category),))
    elif len(what.items) > len(COLOURS):
        page.form.fields["q"].error = f"This picture tells at most {len(COLOURS)} queries apart. Give fewer."
    if not what.items:
        return
    keys = {f"freq_{number}": item for number, item in enumerate(what.items)}

    def lines(item: str) -> Callable[[Row], str]:
        return lambda row: page.link("/lines/document", q=what.query(item), document=row["doc_id"])

    def opening(row: Row) -> str:
        return page.link("/passage", ref=f"{row['name']}:1", document=row["doc_id"])

    def present(table: pa.Table) -> Grid:
        names, strokes = strokes_of(table, list(what.items))
        counts = np.zeros((len(keys), len(names)), int)
        np.add.at(counts, (strokes.item, strokes.row), strokes.freq)
        documents = {"doc_id": to_arrow(np.array(list(names))), "name": strings(names.values())}
        documents |= dict(zip(keys, map(to_arrow, counts), strict=True))
        rows, pager = page.paged(pa.table(documents).take(to_arrow(np.argsort(-counts.sum(axis=0), kind="stable"))))
        columns = [count_column(page, key, item, lines(item)) for key, item in keys.items()]
        return Grid(
            rows, [Column("name", "Document", "label", opening), *columns], pager=pager._replace(noun="document")
        )

    def picture(table: pa.Table) -> drawings.Drawing:
        return drawings.dispersion(*strokes_of(table, list(what.items)), list(what.items))

    question = page.scope._replace(spread=None).ask("places", **what.options)
    note = "A row for each document, and a stroke for each hit. The table has the documents with most hits first."
    blame = "q" if "q" in page.form.fields else "dictionary"
    page.panels.append(Panel("dispersion", "Dispersion", [question], present, note, blame, picture, shows_picture=True))


def tree(page: Page) -> None:
    _drawn(page, "Tree", _OF_THE_TREE, drawings.tree)


def map_view(page: Page) -> None:
    _drawn(page, "Map", _OF_THE_MAP, drawings.text_map)


def pairs(page: Page) -> None:
    if not (texts := _texts(page)):
        return

    def contrast(row: Row) -> str | None:
        column = texts["group"] or "name"
        sides = [pair_for("target", column, row["a"]), pair_for("reference", column, row["b"])]
        return page.link("/keywords", sides) if row["a"] != row["b"] else None

    def present(table: pa.Table) -> Grid:
        rows, pager = page.paged(table)
        columns = [
            Column("a", "Text", "label"),
            Column("b", "Other text", "label"),
            Column("distance", "Distance", "number score", contrast, "Click one for what sets the two apart.", 3),
            Column("a_words", "Commoner in the text", "filed"),
            Column("b_words", "Commoner in the other", "filed"),
        ]
        return Grid(rows, columns, pager=pager._replace(noun="pair"), is_ranked=True, aside="shared_words")

    limit = page.form.number("limit", "Rows", ROWS, 1, MOST_ROWS, place="more")
    question = page.scope._replace(spread=None).ask("distances", **texts, limit=limit)
    page.panels.append(Panel("alike", "Most alike", [question], present, _OF_PAIRS, measure="Cosine Delta"))


def _texts(page: Page) -> dict[str, Any]:
    """The options that say what a text is, and by which words it is known. Without texts, the page says so."""
    if not page.facts.metadata or not page.facts.has_text:
        remedy = "This takes three texts or more. Ingest several files, or cut one at its headings:"
        page.lacks("This corpus has too few texts.", remedy, "ingest new.duckdb book.txt --split-on '^CHAPTER .*'")
        return {}
    page.form.fields["spread"].kind = "hidden"
    groups = {name: f"Each {name}" for name, one in page.facts.metadata.items() if name != "name" and one.distinct > 2}
    group = page.form.choice("texts", "Texts", {"": "Each document"} | groups, "")
    usual, meaning = default_of("distances", "words"), help_of("distances", "words")
    return {"group": group or None, "words": page.form.number("words", "Words", usual, 3, 100_000, help=meaning)}


def _drawn(page: Page, title: str, note: str, draw: Callable[[drawings.Texts], drawings.Drawing]) -> None:
    if not (texts := _texts(page)):
        return
    colour = _colour(page, is_grouped=bool(texts["group"]))

    def keywords(name: Any) -> str:
        return page.link("/keywords", [pair_for("target", texts["group"] or "name", name)])

    @cache
    def drawing() -> drawings.Drawing:
        return draw(drawings.Texts(panel.table, colour, keywords))

    question = page.scope._replace(spread=None).ask("profiles", **texts, colour=colour)
    panel = Panel(title.lower(), title, [question], lambda _: None, note + _OF_A_TEXT, picture=lambda _: drawing())
    panel.shows_picture, panel.check = True, drawing
    page.panels.append(panel)


def _colour(page: Page, is_grouped: bool) -> str | None:
    """By default the first column with a few values, or else with numbers or dates. Texts keep to one language."""
    apt = [one for one in page.facts.metadata.values() if one.distinct <= MOST_COLOURS or one.is_ordered]
    apt = [one for one in apt if one.name != "name" and (is_grouped or not one.is_of_spans)]
    usual = [one for one in apt if not is_grouped and not (one.name == "language" and page.facts.aligned)]
    first = min(usual, key=lambda one: one.distinct > MOST_COLOURS).name if usual else ""
    return (
        page.form.choice("colour", "Colour by", {"": "Nothing"} | {one.name: one.label for one in apt}, first) or None
    )
