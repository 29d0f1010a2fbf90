"""Two groups against each other, and the shares of variants."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa

from ...analyses.frequencies.verdict import verdict
from ..asking.questions import help_of
from ..widgets.grid import Axis, Column, Grid, Intervals, RatioAxis, Row
from ..widgets.measures import KEYNESS
from ..widgets.page import Link, Page, Panel
from ..widgets.pictures import as_picture
from .counted import counted, named_reference
from .keywords import REFERENCE_DOCUMENTS
from .ranking import DOCUMENTS, count_column, ranking, reach, word_column
from .shares import by_item_and_group, in_per_cent
from .sides import Sides, has_sides, sides

_MEASURES = {"rates": "Rates", "shares": "Shares"}
_OF_RATES = "A ratio is the target's rate over the reference's. Its bounds allow for differences between documents."
_OF_SHARES = "Each one's share of all their hits, in the target less in the reference, in percentage points."
_ROWS_ON_EACH_SIDE = 25


def two_groups(page: Page) -> None:
    if not has_sides(page):
        return
    what, both = counted(page), sides(page)
    meaning = help_of("compare", "shares")
    as_shares = page.form.choice("of", "Compare", _MEASURES, "rates", "segments", help=meaning) == "shares"
    confidence = page.form.confidence()
    corrects = page.form.flag("bonferroni", "Bonferroni", help=help_of("compare", "bonferroni"), place="more")
    page.lead = f"{both.summary}."
    if not what.items:
        return
    if as_shares and not what.items[1:]:
        page.form.fields[what.field].error = "Shares need two or more, such as: will, shall."
    measure = "difference" if as_shares else "ratio"
    legend = (f"Bounds, {100 * confidence:.10g}%", "Difference, in points" if as_shares else "Ratio of the rates")
    axis = (lambda values: Axis([0, *values])) if as_shares else RatioAxis
    intervals = Intervals(f"{measure}_lower", measure, legend, f"{measure}_upper", axis)
    level, unit = ("share", "%") if as_shares else ("per_million", "per million")
    columns = [
        Column("item", what.noun, "word"),
        *_counts(page, both, "freq", lambda row: {"search": what.query(row["item"])}),
        Column(level, f"Target, {unit}", "number minor", places=1),
        Column(f"reference_{level}", f"Ref., {unit}", "number minor", places=1),
        Column(measure, measure.capitalize(), "number score"),
        Column(f"{measure}_lower", "At least", "number minor"),
        Column(f"{measure}_upper", "At most", "number minor"),
        *(column._replace(looks="number filed") for column in (DOCUMENTS, REFERENCE_DOCUMENTS)),
    ]

    def present(table: pa.Table) -> Grid:
        rows, pager = page.paged(table)
        return Grid(
            in_per_cent(rows, "reference_share", "difference"),
            columns,
            intervals,
            pager,
            remark=verdict(table, confidence),
        )

    options = {"shares": as_shares, "confidence": confidence, "bonferroni": corrects}
    question = both.target.ask("compare", **what.options, **both.options, **options)
    note, picture = _OF_SHARES if as_shares else _OF_RATES, as_picture(present)
    page.panels.append(Panel("comparison", "Two groups", [question], present, note, what.field, picture))


def variants(page: Page) -> None:
    page.lead = "Where there is a choice, how often each variant is taken."
    what = counted(page, "Variants, parted by commas")
    if what.items:
        page.panels.append(by_item_and_group(page, what, as_shares=True))


def collocates(page: Page) -> None:
    if not has_sides(page):
        return
    page.subject = node = page.form.text("w", "Word or phrase", kind="query", place="lead")
    both = sides(page)
    page.lead = f"{both.summary}."
    if not node:
        links = [Link(one, page.changed(w=one)) for one in page.facts.suggestions]
        page.extras["suggestions.html"] = {"heading": "Type a word, or start with one of these", "links": links}
        return
    near = {"node": node, **reach(page)}
    measures = {name: one for name, one in KEYNESS.items() if name != "freq"}
    ranked = ranking(page, "collocates", measures, _ROWS_ON_EACH_SIDE)
    columns = [
        word_column(page, "w2", "Collocate"),
        *_counts(page, both, "n12", lambda row: {"w": row["w2"], **near}),
        DOCUMENTS,
        REFERENCE_DOCUMENTS,
    ]
    question = both.target.ask("collocates", **near, reference=named_reference(both), **ranked.options)
    note = "Above 0, the target has more of it near the word, and below 0 the reference. The target's come first."
    page.panels.append(ranked.panel("contrast", "What each says about it", question, columns, note=note, blame="w"))


def _counts(page: Page, both: Sides, key: str, hits: Callable[[Row], dict[str, Any]]) -> list[Column]:
    def lines(in_reference: int | None) -> Callable[[Row], str]:
        return lambda row: page.link("/lines/side", both.pairs, **hits(row), in_reference=in_reference)

    return [
        count_column(page, key, "Target", lines(None)),
        count_column(page, f"reference_{key}", "Reference", lines(1)),
    ]
