"""Frequencies per million tokens, with their bounds."""

import re
from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from ...analyses.coding.hits import names_a_file
from ...analyses.patterns.reading import is_cql
from ..asking.facts import Metadata
from ..widgets.grid import Column, Grid, Intervals, Row
from ..widgets.page import Page, Panel
from ..widgets.picks import Pairs, pair_for
from ..widgets.pictures import as_picture, trend
from .ranking import DOCUMENTS, count_column

PER_MILLION = Column("per_million", "Per million", "number score", places=1, keeps_digits=True)
BOUNDS = (
    Column("per_million_lower", "At least", "number minor", places=1, keeps_digits=True),
    Column("per_million_upper", "At most", "number minor", places=1, keeps_digits=True),
)
NOTE = "The bounds allow for words that come in bursts."

_STEPS = {"1": "Each value", "10": "Tens", "50": "Fifties", "100": "Hundreds"}


def rate_intervals(confidence: float) -> Intervals:
    legend = (f"Bounds, {100 * confidence:.10g}%", "Per million tokens")
    return Intervals("per_million_lower", "per_million", legend, "per_million_upper")


def literal_query(phrase: str) -> str:
    """A query for just these words, as a search for them would have them: in any case, however they were cut."""
    is_plain = not (is_cql(phrase) or names_a_file(phrase) or re.search(r"[\\*?|{}_+\[<>]|@:", phrase))
    return phrase if is_plain else spelled_out(phrase)


def exact_query(word: str) -> str:
    return _token(word)


def head_query(page: Page, word: str, tag: str) -> str:
    """CQL for the tokens that a sketch is of."""
    tags = _token(tag).replace(r"\*", ".*")
    tagged = f" & pos={tags}" * (tag not in ("", "*"))
    if has_lemmas(page):
        return f"[lemma={_token(word)}%c{tagged}]"
    return f"[word={_token(word)}%c{tagged}]" if tagged and page.scope.unit != "pos" else spelled_out(word)


def by_group(page: Page, query: str, blame: str) -> Panel:
    column, step = grouping(page)
    confidence = page.form.confidence()
    group = group_of(column, step)
    question = page.scope.ask("frequency", queries=(query,), group=group, confidence=confidence)

    def grid(table: pa.Table) -> Grid:
        key = table.column_names[0]

        def lines(row: Row) -> str:
            if not column:
                return page.link("/search", page.only, q=query)
            # Two values of one column would be taken for either.
            wider = [pair for pair in page.only if step > 1 or pair[0].partition(".")[2] != column.name]
            return page.link("/search", [*wider, *only(column, step, row[key])], q=query)

        rows, pager = page.paged(table)
        columns = [
            Column(key, column.label if column else "Query", "word label"),
            count_column(page, "freq", "Hits", lines),
            DOCUMENTS,
            Column("tokens", "Tokens", "number minor"),
        ]
        return Grid(rows, [*columns, PER_MILLION, *BOUNDS], rate_intervals(confidence), pager)

    def over_time(table: pa.Table) -> Any:
        return trend(table.to_pylist(), table.column_names[0], column.label if column else "")

    is_a_line = bool(column and column.is_ordered)
    return Panel(
        "frequency",
        f"Frequency by {column.label}" if column else "Frequency",
        [question],
        grid,
        NOTE + " Groups need several documents." * (not page.facts.metadata),
        blame,
        over_time if is_a_line else as_picture(grid),
        shows_picture=is_a_line,
    )


def side_by_side(page: Page, words: Sequence[str], confidence: float, as_heads: bool = False, tag: str = "") -> Panel:
    """`as_heads` counts the words as a sketch does."""
    as_lemmas = as_heads and has_lemmas(page)
    spelled = {head_query(page, word, tag) if as_heads else literal_query(word): word for word in words}

    def grid(table: pa.Table) -> Grid:
        columns = [
            Column("word", "Lemma" if as_lemmas else "Word", "word"),
            count_column(page, "freq", "Count", lambda row: page.link("/search", q=row["item"])),
            DOCUMENTS,
        ]
        rows = [row | {"word": spelled[row["item"]]} for row in table.to_pylist()]
        return Grid(rows, [*columns, PER_MILLION, *BOUNDS], rate_intervals(confidence))

    question = page.scope.ask("frequency", queries=tuple(spelled), confidence=confidence)
    note = "In every part of speech. " * (as_heads and not tag) + NOTE
    return Panel("frequency", "Frequency", [question], grid, note, picture=as_picture(grid), typed_for=spelled)


def has_lemmas(page: Page) -> bool:
    return "lemma" in page.facts.annotations and page.scope.unit != "pos"


def spelled_out(phrase: str) -> str:
    """CQL for some words in any case, which may also be one token."""
    apart = " ".join(f"{_token(word)}%c" for word in phrase.split())
    return f"({_token(phrase)}%c | {apart})" if len(phrase.split()) > 1 else apart


def _token(text: str) -> str:
    return '"' + re.sub(r'[\\"\][(){}.*+?|^$]', r"\\\g<0>", text) + '"'


def grouping(page: Page) -> tuple[Metadata | None, int]:
    if not (metadata := page.facts.metadata):
        return None, 1
    options = {"": "Nothing"} | {name: column.label for name, column in metadata.items()}
    usual = page.facts.usual_group
    column = metadata.get(page.form.choice("group", "Group by", options, usual.name if usual else ""))
    return column, int(page.form.choice("step", "In steps of", _STEPS, "1")) if column and column.is_whole else 1


def group_of(column: Metadata | None, step: int) -> str | None:
    return (column.name if step == 1 else f"floor({column.sql} / {step})::BIGINT * {step}") if column else None


def only(column: Metadata, step: int, value: Any) -> Pairs:
    if step == 1 or value is None:
        return [pair_for("only", column.name, value)]
    return [(f"only-from.{column.name}", str(value)), (f"only-to.{column.name}", str(value + step - 1))]
