"""Orders and filters scored pairs. Every score comes from sql/."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ...database import catalog
from ...errors import CollocError, require_known
from ..core.parameters import require_confidence, require_limit, require_whole, wants_names
from ..core.pruning import NO_FLOOR, pruned
from ..core.statement import Values
from ..core.stop_list import stop_list
from .named_pairs import screened

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_SPARE_BITS = 0.75
_MI_BOUNDS = ("conservative_mi", "robust_mi")
# For each measure that `_reaching` knows, the first floor to try among so many pairs. No pair's conservative MI is
# within five bits of log2(n). The others rise with the count.
_FIRST_FLOORS: dict[str, Callable[[float], float]] = {
    **dict.fromkeys(_MI_BOUNDS, lambda n: math.log2(n) - 7),
    **dict.fromkeys(["log_likelihood", "signed_log_likelihood"], lambda n: n / 1000),
    "t_score": lambda n: math.sqrt(n / 10_000),
    "n12": lambda n: n / 10_000,
}


class Selection:
    """Which rows to return, in which order. Only `confidence` and `bonferroni` change a score."""

    def __init__(
        self,
        by: str,
        confidence: float,
        bonferroni: bool,
        limit: int | None,
        min_count: int,
        min_docs: int,
        words_only: bool,
        stop_words: Iterable[str] | os.PathLike[str],
        names: str | None = None,
    ) -> None:
        self.by, self.bonferroni, self.words_only = by, bonferroni, words_only
        self.confidence, self.limit = require_confidence(confidence), require_limit(limit)
        self.min_count, self.min_docs = require_whole("min-count", min_count), require_whole("min-docs", min_docs)
        self.stop_words = stop_list(stop_words)
        self.wants_names = wants_names(names)

    def word_filter(self, words: Sequence[str]) -> tuple[str, dict[str, Any]]:
        """A condition on some SQL expressions for words, and its parameters."""
        conditions = [f"is_word({word})" for word in words if self.words_only]
        stopped = "(SELECT fold_case(respell(stop)) FROM unnest($stop_words::VARCHAR[]) AS listed (stop))"
        # Most words are ASCII, and `lower` alone is many times as fast.
        plain = "if(strlen({0}) = length({0}), lower({0}), fold_case(respell({0})))"
        conditions += [f"{plain.format(word)} NOT IN {stopped}" for word in words if self.stop_words]
        return " AND ".join(["TRUE", *conditions]), {"stop_words": self.stop_words} if self.stop_words else {}

    def name_filter(self, item: str, ngram: int = 1, min_count: str = "1", source: str = "$source") -> str:
        """A condition on an SQL expression for a word or a phrase of the source. Rarer ones are not judged."""
        return name_filter(self.wants_names, item, ngram, min_count, source)

    def require_documents(self, source: "Source") -> None:
        if self.wants_names is not None:
            source.require_text()
        query = "SELECT 1 FROM _words WHERE docs > 0 UNION ALL SELECT 1 FROM _imported WHERE docs > 0 LIMIT 1"
        if self.min_docs > 1 and not source.engine.rows(query):
            raise CollocError("These counts came without document counts. Leave out --min-docs.")


def words_of(item: str, ngram: int) -> list[str]:
    """SQL expressions for the words of one for a word or a phrase."""
    return [item] if ngram == 1 else [f"split_part({item}, ' ', {n + 1})" for n in range(ngram)]


def name_filter(wanted: bool | None, item: str, ngram: int, min_count: str = "1", source: str = "$source") -> str:
    if wanted is None:
        return "TRUE"
    return f"{item} {'IN' if wanted else 'NOT IN'} (SELECT word FROM names({source}, {ngram:d}, {min_count}))"


def scored(by: str) -> str:
    """A query for the CTE `counts` with the scores that a ranking reads. The other bounds' joins would run unread."""
    with_mi = "FROM _with_mi('counts', $confidence)"
    if by in (*_MI_BOUNDS, "n12", "docs"):
        return with_mi
    if by in catalog.measure_names() and not by.startswith(("conservative_", "robust_")):
        return f"SELECT *, {by}(n12, n1, n2, n) AS {by} {with_mi}"
    return "FROM _scored('counts', $confidence)"


def rank_pairs(
    source: "Source",
    call: str,
    arguments: dict[str, Any],
    selection: Selection,
    measures: Sequence[str] | None,
    filtered_words: Sequence[str] = ("w1", "w2"),
    own_measures: Sequence[str] = (),
    *,
    recount: str,
) -> "pa.Table":
    """`call` is of a table macro, with $source and $confidence. If it takes $lowest, it may leave out the pairs that
    score below that $by the measure, and a limited ranking counts only as far down as it must.
    `own_measures` are those that this macro alone has. They are always shown, last.
    `recount` counts the same pairs without the names, as `screened` says."""
    from ...database.bounds import preload_scipy

    preload_scipy()
    by = selection.by
    scores = score_columns(by, measures, own_measures)
    selection.require_documents(source)
    arguments = arguments | {"confidence": selection.confidence}
    arguments |= {"by": by, "lowest": NO_FLOOR} if "$lowest" in call else {}
    if selection.bonferroni:
        [arguments["confidence"]] = source.column(f"SELECT bonferroni($confidence, count(*)) FROM {call}", **arguments)
    condition, parameters = selection.word_filter(filtered_words)
    query = f"""
        WITH _candidates AS (FROM {call} WHERE {condition})
        SELECT w1, w2, n12, n1, n2, n, docs, {", ".join(scores)}
        FROM best_pairs('_candidates', $by, $confidence, $top_n, nullif($min_count, 1), nullif($min_docs, 1))
    """
    parameters |= arguments | {"by": by, "min_count": selection.min_count, "min_docs": selection.min_docs}
    if selection.limit == 0:
        return source.table(f"{query} LIMIT 0", **parameters, top_n=0)
    rank = partial(_best, source, query, parameters)
    if selection.wants_names is None:
        return rank(selection.limit)
    return screened(source, rank, selection.limit, selection.wants_names, recount, Values(arguments).named_in(recount))


def _best(source: "Source", query: str, parameters: dict[str, Any], limit: int | None) -> "pa.Table":
    by = parameters["by"]
    if not (limit and "lowest" in parameters and by in _FIRST_FLOORS):
        return source.table(query, **parameters, top_n=limit or 0)

    def lowered(floor: float) -> float:
        lower = floor - 3 if by.endswith("mi") else floor / 8
        return lower if lower > 1 else NO_FLOOR

    first = _first_floor(source, by, limit, parameters.get("span", 1))
    return pruned(
        lambda floor: source.table(query, **parameters | {"lowest": floor}, top_n=limit),
        first if first > 1 else NO_FLOOR,
        lambda ranked: ranked[by][-1].as_py() if len(ranked) == limit else None,
        lowered,
    )


def _first_floor(source: "Source", by: str, limit: int, span: int) -> float:
    """A guess. One that is too high costs another pass."""
    [tokens] = source.column("SELECT greatest(count(*), 1) FROM query_table($ids)")
    # In an older file, `_pairs` is a view that would score every pair.
    stored = "FROM _own_table('_pairs')"
    if by in _MI_BOUNDS and by in [name for name, *_ in source.engine.rows(f"DESCRIBE {stored}")]:
        # A list that is long for its text reaches far down, and the stored ranking shows how far.
        query = f"SELECT {by} + log2($tokens / n) {stored} ORDER BY {by} DESC LIMIT 1 OFFSET $limit"
        for (last,) in source.engine.rows(query, tokens=tokens, limit=limit):
            if last is not None and last < _FIRST_FLOORS[by](tokens):
                return float(last) - math.log2(max(span, 1)) - _SPARE_BITS
    # Sentences' ends cut windows short, so a token opens about half a window's worth of pairs.
    return _FIRST_FLOORS[by](tokens * max(span / 2, 1))


def score_columns(by: str, measures: Sequence[str] | None, own: Sequence[str]) -> list[str]:
    known = ["expected", "conservative_mi", *(name for name in catalog.measure_names() if name != "conservative_mi")]
    require_known("measure", by, [*known, *own, "n12", "docs"])
    asked = [measures] if isinstance(measures, str) else measures
    shown = (
        known if asked is None or "all" in asked else [require_known("measure", name, [*known, *own]) for name in asked]
    )
    shown = shown if by in (*shown, "n12", "docs") else [by, *shown]
    return [*(name for name in dict.fromkeys(shown) if name not in own), *own]
