"""Warns of a ranking whose rows have less behind them than they seem to."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, ParamSpec

from ...output.terminal import counted, hint
from ..core.parameters import counts_documents

if TYPE_CHECKING:
    import pyarrow as pa

Parameters = ParamSpec("Parameters")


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


def _ones(table: "pa.Table", column: str) -> int:
    from ...arrays import to_numpy

    chunks = table[column].chunks if column in table.column_names else []
    return sum(
        chunk.to_pylist().count(1) if chunk.null_count else int((to_numpy(chunk) == 1).sum())
        for chunk in chunks
        if chunk.null_count < len(chunk)
    )
