"""Warns of a ranking whose rows have less behind them than they seem to."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, ParamSpec

from ...output.terminal import counted, hint
from ..core.parameters import counts_documents

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

Parameters = ParamSpec("Parameters")

_ROWS_CHECKED, _FEWEST_REPEATED, _COMMONEST_WORD = 20, 3, 10_000
_FROM_REPEATS = """
    WITH _listed AS (SELECT unnest($firsts::VARCHAR[]) AS w1, unnest($seconds::VARCHAR[]) AS w2),
        _compared AS NOT MATERIALIZED ({})
    SELECT count(*) FROM _pair_settings('_listed', '_compared', $is_lower_case) WHERE 2 * settings <= n12
"""


def cautioned(ranking: Callable[Parameters, "pa.Table"]) -> Callable[Parameters, "pa.Table"]:
    """For an analysis that takes `by`."""

    @wraps(ranking)
    def ranked(*arguments: Parameters.args, **options: Parameters.kwargs) -> "pa.Table":
        table = ranking(*arguments, **options)
        hint_at_single_documents(table, str(options.get("by", inspect.signature(ranking).parameters["by"].default)))
        return table

    return ranked


def hint_at_single_documents(ranked: "pa.Table", by: str) -> None:
    if 4 * (alone := _ones(ranked, "docs")) > len(ranked):
        finding = f"{alone:,} of {counted(len(ranked), 'row')} rest{'s' * (alone == 1)} on one document."
        if counts_documents(by):
            hint(f"{finding} That is too little evidence for {by}.")
        else:
            remedy = "robust_log_ratio" if "reference_freq" in ranked.column_names else "robust_mi"
            hint(f"{finding} For what recurs across documents, rank with --by {remedy}.")


def hint_at_repeated_pairs(source: "Source", ranked: "pa.Table", by: str) -> None:
    """For adjacent pairs. It looks only where that is quick: at rare words, in whole documents, on the stored ids."""
    sample, best = source.sample, ranked.select(["w1", "w2", "n1", "n2", "docs"])[:_ROWS_CHECKED].to_pylist()
    rare = [row for row in best if (row["docs"] or 0) > 1 and max(row["n1"], row["n2"]) <= _COMMONEST_WORD]
    if not counts_documents(by) or sample.skips_repeats or not sample.has_ids or len(rare) < _FEWEST_REPEATED:
        return
    words = {"firsts": [row["w1"] for row in rare], "seconds": [row["w2"] for row in rare]}
    query = _FROM_REPEATS.format(sample.as_stored().query())
    if (repeated := source.engine.value(query, is_lower_case=sample.folds_case, **words)) >= _FEWEST_REPEATED:
        hint(
            f"{repeated} of the first {len(best)} rows owe half their count or more to repeated text, which fools "
            f"{by}. Give --skip-repeats to count it once."
        )


def _ones(table: "pa.Table", column: str) -> int:
    from ...arrays import to_numpy

    chunks = table[column].chunks if column in table.column_names else []
    return sum(
        chunk.to_pylist().count(1) if chunk.null_count else int((to_numpy(chunk) == 1).sum())
        for chunk in chunks
        if chunk.null_count < len(chunk)
    )
