"""The words, phrases and collocates that rise and fall."""

import pyarrow as pa

from ...analyses.rankings.trends import step_in_words
from ..widgets.grid import Column, Grid, Intervals, Row
from ..widgets.page import Page, Panel
from ..widgets.pictures import as_picture
from .overview import LENGTHS
from .ranking import DOCUMENTS, count_column, filters, reach
from .rates import spelled_out

_DIRECTIONS = {"both": "Both", "rising": "Rising", "falling": "Falling"}
_NOTE = (
    "A slope is the change of a rate, in per cent of its mean. Its bound is as much of that as the evidence supports."
)


def trends(page: Page) -> None:
    form, dates = page.form, [column for column in page.facts.metadata.values() if column.is_a_time]
    if not dates or not page.facts.has_text:
        remedy = "Trends need a year, a date or another number for each document. Give the corpus a table of them:"
        return page.lacks("This corpus has no dates.", remedy, "ingest DB texts/ --metadata years.csv")
    page.lead = "What rose, and what fell."
    page.subject = node = form.text("near", "Only the collocates of (optional)", kind="query", place="lead")
    # Among several, the analysis makes no choice.
    usual = min(dates, key=lambda one: (one.name != page.facts.only_time, one.name.lower() not in ("year", "date")))
    over = page.facts.metadata[form.choice("over", "Over", {one.name: one.label for one in dates}, usual.name)]
    direction = form.choice("direction", "Direction", _DIRECTIONS, "both", "segments")
    window = reach(page) if node else {}
    counted = {"node": node, **window} if node else {"ngram": int(form.choice("ngram", "Of", LENGTHS, "1"))}
    confidence = form.confidence()
    order = {"sort": over.sort_key, "show": over.name} if over.sort_key else {}

    def lines(row: Row) -> str:
        return page.link("/lines", w=row["item"], **counted, dated=over.name, **order)

    def course(row: Row) -> str:
        if node:
            return page.link("/search/groups", q=_near(page, row["item"], node, window), group=over.name)
        return page.link("/word/frequency", w=row["item"], group=over.name)

    def present(table: pa.Table) -> Grid:
        rows, pager = page.paged(table)
        per = f"% per {step_in_words(table['per'][0].as_py(), over.label)}"
        columns = [
            Column("item", "Collocate" if node else "Word" if counted["ngram"] == 1 else "Phrase", "word", course),
            count_column(page, "freq", "Count", lines),
            DOCUMENTS,
            Column("robust_slope", f"Bound, {per}", "number score", help="At 0, the slope may be chance.", places=1),
            Column("slope", f"Slope, {per}", "number minor", places=1),
        ]
        rows = [row | {key: row[key] and 100 * row[key] for key in ("slope", "robust_slope")} for row in rows]
        intervals = Intervals("robust_slope", "slope", (f"Bound, {100 * confidence:.10g}%", f"Slope, {per}"))
        return Grid(rows, columns, intervals, pager, is_ranked=True)

    options = {"direction": direction, "confidence": confidence, **filters(page, "trends")}
    options["over"] = None if over.name == page.facts.only_time else over.name
    question = page.scope.ask("trends", **counted, **options)
    title, picture = f"Trends over {over.label}", as_picture(present)
    return page.panels.append(Panel("trends", title, [question], present, _NOTE, None, picture, measure="Robust slope"))


def _near(page: Page, word: str, node: str, window: dict[str, int]) -> str:
    """CQL for a word in the node's window. The offsets of `meet` are to the node's start, and ignore sentences."""
    counted = page.facts.as_counted(node)
    tokens, farthest = spelled_out(counted), window["after"] + counted.count(" ")
    return f"(meet (meet {spelled_out(word)} {tokens} {-farthest} {window['before']}) {tokens} s)"
