"""What the rankings share: the choice of rows, and a word on their evidence. Every score and order comes from sql/."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ...database import catalog
from ...errors import CollocError, require_known
from ...output.terminal import hint
from ..core.parameters import require_confidence, require_limit, require_names, require_whole
from ..core.statement import Values
from ..core.stop_list import stop_list

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

COUNTS = ("w1", "w2", "n12", "n1", "n2", "n", "docs")
UNSUPPORTED = "No row is supported by the evidence. They are listed, but each may be chance."
ENDS_EARLY = "The list ends where the evidence does. --limit 0 adds any rows that may be chance."


class Selection:
    """Which rows to return, in which order. Only `confidence` changes a score."""

    def __init__(
        self,
        by: str | None,
        confidence: float,
        limit: int | None,
        min_count: int,
        min_docs: int,
        words_only: bool | None,
        stop_words: Iterable[str] | os.PathLike[str],
        names: str | None,
    ) -> None:
        from ...database.bounds import preload_scipy

        preload_scipy()
        self.by, self.limit = by, require_limit(limit)
        self.arguments: dict[str, Any] = {
            "top_n": self.limit or 0,
            "measure": by,
            "confidence": require_confidence(confidence),
            "min_count": require_whole("min-count", min_count),
            "min_docs": require_whole("min-docs", min_docs),
            "words_only": None if words_only is None else bool(words_only),
            "stop_words": stop_list(stop_words) or None,
            "names": require_names(names),
        }

    def without(self, *names: str) -> dict[str, Any]:
        return {name: value for name, value in self.arguments.items() if name not in names}

    def require_documents(self, source: "Source") -> None:
        if self.arguments["names"] in ("hide", "only"):
            source.require_text()
        query = "SELECT 1 FROM _words WHERE docs > 0 UNION ALL SELECT 1 FROM _imported WHERE docs > 0 LIMIT 1"
        if self.arguments["min_docs"] > 1 and not source.engine.rows(query):
            raise CollocError("These counts came without document counts. Leave out --min-docs.")

    def correct_for(self, source: "Source", candidates: str, values: Values, *others: "Source") -> None:
        """Bonferroni's correction of the confidence. `candidates` is a query for their number."""
        query = f"SELECT bonferroni({values.bind(self.arguments['confidence'])}, ({candidates}))"
        self.arguments["confidence"] = source.table(query, *others, **values).column(0)[0].as_py()

    def rows(self, source: "Source", query: str, values: Values, *others: "Source") -> "pa.Table":
        return source.result(query + " LIMIT 0" * (self.limit == 0), *others, **values)

    def ranking(self, source: "Source", query: str, values: Values, *others: "Source", groups: int = 1) -> "pa.Table":
        """`rows`, with a word on where their evidence ends."""
        ranked = self.rows(source, query, values, *others)
        if not len(ranked) or not (self.by or "robust").startswith(("robust", "range")):
            return ranked
        if not ranked["supported"].combine_chunks().true_count:
            hint(UNSUPPORTED)
        elif self.limit and len(ranked) < self.limit * groups:
            hint(ENDS_EARLY)
        return ranked


def pair_columns(by: str | None, measures: Sequence[str] | None, source: "Source", own: Sequence[str] = ()) -> str:
    """For the SELECT of a ranking of pairs. `own` are the measures that its macro alone has, which are always shown."""
    known = ["expected", *catalog.measure_names(), *own]
    if by is not None:
        require_known("measure", by, [*known, "n12", "docs"])
    asked = [measures] if isinstance(measures, str) else measures
    if asked is None or "all" in asked:
        return "*"
    shown = [require_known("measure", name, known) for name in asked]
    ordering = [by] if by else ["robust_mi"] if source.has_text() else ["robust_mi", "conservative_mi"]
    scores = [*(name for name in ordering if name not in shown), *shown]
    return ", ".join(
        dict.fromkeys([*COUNTS, *(name for name in scores if name not in own), *own, "witnesses", "supported"])
    )
