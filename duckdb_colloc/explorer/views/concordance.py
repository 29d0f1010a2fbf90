"""Lines aligned on their node: the controls, the paging and the direction of the script."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from ...analyses.lines.layout import total_of
from ...analyses.patterns.reading import has_target
from ..asking.questions import Question, Scope, help_of
from ..widgets.grid import ROWS_ON_A_PAGE, Pager, Row
from ..widgets.page import Page, Panel
from ..widgets.sheets import Sheet

WHOLE_LINE = "Whole line"

_MOST_DOWNLOADED = 100_000
_WIDTH = 12
_SORTS = {"": "Place in the corpus", "R1,R2,R3": "Words after", "L1,L2,L3": "Words before"}
_SORTS |= {"node,R1": "The hit itself"}
_OWN_REPEATS = "Repeats count once within these documents, so a line may also have a copy outside them."
_BY_TARGET = {"target,R1": "The word at @"}


@dataclass
class Lines:
    rows: list[Row]
    pager: Pager
    hits: int
    # The metadata columns, whose values each row has as `about`.
    shown: list[str]
    excerpt: Callable[[Row], str]
    # Whether the two ends of a hit are the words that were counted, and not all of it.
    marks_ends: bool
    wraps: bool
    corpus: str
    # The keys of the rows' translations.
    aligned: list[str]
    template = "lines.html"

    def around_target(self, row: Row) -> tuple[str, str, str] | None:
        """Where the node spells the target twice, it is the one with about the right number of tokens before it."""
        node, steps = row["node"], (row.get("target_position") or 0) - row["position"]
        if not row.get("target") or not (found := list(re.finditer(re.escape(row["target"]), node))):
            return None
        best = min(found, key=lambda one: abs(len(re.findall(r"\w+|\S", node[: one.start()])) - steps))
        return node[: best.start()], best[0], node[best.end() :]

    def gaps(self, row: Row) -> tuple[str, str]:
        """A space on each side of the node where the text has one."""
        text, node = row["excerpt"], row["node"]
        start = text.find(node, max(len(row["left_context"]) - 1, 0))
        if start < 0:
            return " ", " "
        return " " * text[start - 1 : start].isspace(), " " * text[start + len(node) :][:1].isspace()

    def citation(self, row: Row) -> str:
        return citation(self.corpus, row["ref"])

    def as_sheet(self) -> Sheet:
        keys = {"ref": "Reference", "left_context": "Before", "node": "Hit", "right_context": "After"}
        keys |= {"target": "Word at @"} if self.rows and "target" in self.rows[0] else {}
        keys |= {"excerpt": WHOLE_LINE}
        keys |= {key: key.replace("aligned", "Translation").replace("_", ": ") for key in self.aligned}
        rows = [[row["name"], *row["about"], *(row[key] for key in keys)] for row in self.rows]
        return Sheet(["Document", *self.shown, *keys.values()], rows)

    @property
    def direction(self) -> str:
        return direction_of(row[key] or "" for row in self.rows for key in ("left_context", "node", "right_context"))


def citation(corpus: str, reference: str) -> str:
    return f"({corpus}, {reference})"


def direction_of(texts: Iterable[str]) -> str:
    classes = Counter(unicodedata.bidirectional(sign) for text in texts for sign in text[:40])
    return "rtl" if classes["R"] + classes["AL"] > classes["L"] else "ltr"


def lines_panel(page: Page, scope: Scope, analysis: str, hits: dict[str, Any], marks_ends: bool = False) -> Panel:
    """`hits` has the options of `search` or `evidence` that say what to find."""
    form, usual = page.form, page.facts.usual_group
    metadata = [name for name, column in page.facts.metadata.items() if column.sort_key]
    by_metadata = {str(page.facts.metadata[name].sort_key): name for name in metadata}
    has_slot = has_target(hits.get("query") or hits.get("search") or "")
    # An order by the slot ends with the query that had one.
    form.forget(lambda key: key == "sort" and form.given[key] in _BY_TARGET and not has_slot)
    sort = form.choice("sort", "Sort by", _SORTS | (_BY_TARGET if has_slot else {}) | by_metadata, "")
    shown = usual.name if usual and usual.name in metadata else ""
    if metadata:
        shown = form.choice("show", "Show", {"": "Document"} | {name: name for name in metadata}, shown)
    sample = form.number("sample", "Sample", None, 1, 10**9, help=help_of(analysis, "sample"))
    layout = {
        "sort": tuple(filter(None, sort.split(","))),
        # An order cannot be read without its values.
        "show": tuple(dict.fromkeys(filter(None, [shown, by_metadata.get(sort)]))),
        "excerpt": True,
        "sample": sample,
        "seed": form.number("seed", "Seed", 0, 0, 10**9, help=help_of(analysis, "seed"), place="more"),
        "width": form.number("width", "Context", _WIDTH, 0, 100, help=help_of(analysis, "width"), place="more"),
        "sentence": form.flag(
            "sentence", "Whole sentences", "aligned" in hits, help=help_of(analysis, "sentence"), place="more"
        ),
    }
    number = page.page_number()
    question = scope.ask(analysis, **hits, **layout, limit=ROWS_ON_A_PAGE, offset=(number - 1) * ROWS_ON_A_PAGE)

    def drawn(table: pa.Table) -> int:
        return min(total_of(table), sample or total_of(table))

    def present(table: pa.Table) -> Lines:
        pager = Pager("page", number, drawn(table), "line")
        # By place, as a metadata column may have the name of one of the lines' own.
        last = table.column_names[-1 - table.column_names[::-1].index("excerpt") :]
        aligned = [name for name in last if name.startswith("aligned")]
        about = table.select(range(6, table.num_columns - len(last)))
        own = table.select([*range(6), *range(table.num_columns - len(last), table.num_columns)])
        values = [column.to_pylist() for column in about.columns]
        rows = [row | {"about": [one[place] for one in values]} for place, row in enumerate(own.to_pylist())]
        wraps = layout["sentence"] or layout["width"] > _WIDTH or bool(aligned)
        return Lines(
            rows, pager, total_of(table), about.column_names, excerpt, marks_ends, wraps, page.facts.title, aligned
        )

    def excerpt(row: Row) -> str:
        return page.link("/passage", position=row["position"], hit=row["node"][:200])

    def in_full(table: pa.Table) -> Question | None:
        whole = question.but(limit=None, offset=0, show=tuple(metadata))
        return whole if drawn(table) <= _MOST_DOWNLOADED else None

    note = _OWN_REPEATS if scope.skip_repeats and scope.where != page.subcorpus.condition else ""
    return Panel("lines", "Lines", [question], present, note, in_full=in_full, is_self_explaining=True)
