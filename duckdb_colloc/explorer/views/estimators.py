"""How much probability to leave for what was not seen."""

from typing import Any

import pyarrow as pa

from ..widgets.grid import Column, Grid, Row
from ..widgets.page import Page, Panel
from ..widgets.pictures import spectrum

_METHODS = {
    "simple_good_turing": "Simple Good-Turing",
    "good_turing": "Good-Turing",
    "lidstone": "Lidstone",
    "laplace": "Laplace",
    "mle": "Maximum likelihood",
}
_ALL_METHODS = _METHODS | {"enhanced_good_turing": "Enhanced Good-Turing", "held_out": "Held out", "deleted": "Deleted"}
_LENGTHS = {"1": "Words", "2": "Bigrams", "3": "Trigrams"}
_LOWEST_COUNTS = 10


def estimators(page: Page) -> None:
    page.lead = "How likely is what was seen rarely, or never?"
    length = page.form.choice("ngram", "Plot and table of", _LENGTHS, "2", "segments")
    phrase = page.form.text("phrase", "Probability of a phrase", kind="query", place="lead")
    method = page.form.choice("method", "Estimated by", _ALL_METHODS, "simple_good_turing", place="lead")
    is_tested = page.form.flag("test", "Test on held-out text", help="Train on odd sentences, test on even. Slower.")
    if phrase:
        page.panels.append(_probability(page, phrase, method))
    questions = [page.scope.ask("estimate", method=name, ngram=int(length)) for name in _METHODS]
    note = "Good-Turing reads the chance of the unseen off the number of things seen once."
    page.panels += [
        Panel(
            "spectrum",
            "Frequencies of frequencies",
            questions[:1],
            lambda _: None,
            note,
            picture=lambda table: spectrum(table, _LENGTHS[length]),
            shows_picture=True,
        ),
        # Maximum likelihood goes first, as it alone applies to any counts.
        Panel(
            "methods",
            "The methods side by side",
            questions[::-1],
            _methods,
            "The adjusted count r* that each gives to what was seen r times.",
            combine=_side_by_side,
        ),
    ]
    if is_tested:
        note = "Trained on the odd sentences, and tested on the even. A lower cross-entropy is better."
        question = page.scope.ask("estimate", method="compare", ngram=int(length))
        page.panels.append(Panel("test", "On held-out text", [question], _tested, note))


def _probability(page: Page, phrase: str, method: str) -> Panel:
    def lines(row: Row) -> str | None:
        is_seen = row["r"] and page.facts.has_text
        return page.link("/lines", w=row["phrase"], ngram=len(row["phrase"].split())) if is_seen else None

    columns = [Column("phrase", "Phrase", "word"), Column("r", "Count", "number count", lines)]
    columns.append(Column("p", "Probability", "number score", keeps_digits=True))
    question = page.scope.ask("estimate", method=method, phrases=(phrase,))
    note = f"By {_ALL_METHODS[method]}, among all phrases of its length."
    return Panel(
        "probability", "Probability", [question], lambda table: Grid(table.to_pylist(), columns), note, "phrase"
    )


def _side_by_side(tables: list[Any]) -> pa.Table:
    lowest = tables[0].slice(0, _LOWEST_COUNTS).select(["r", "n_r"])
    for name, table in zip(_METHODS, tables[::-1], strict=True):
        if table is not None:
            # Each method has a row for each r, in order.
            lowest = lowest.append_column(name, table["r_star"].slice(0, _LOWEST_COUNTS))
    return lowest


def _methods(table: pa.Table) -> Grid:
    methods = [Column(name, _METHODS[name], places=3, keeps_digits=True) for name in table.column_names[2:]]
    return Grid(table.to_pylist(), [Column("r", "r", "number score"), Column("n_r", "Nᵣ", places=0), *methods])


def _tested(table: pa.Table) -> Grid:
    rows = [row | {"title": _ALL_METHODS.get(row["estimator"], row["estimator"])} for row in table.to_pylist()]
    columns = [
        Column("title", "Estimator", "label"),
        Column("cross_entropy", "Cross-entropy", "number score", help="In bits.", places=3),
        Column("unseen_mass", "Left for the unseen", places=3),
        Column("observed_unseen_mass", "Really unseen", places=3),
    ]
    return Grid([row for row in rows if row["r"] == 0], columns, aside="note")
