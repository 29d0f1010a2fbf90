from typing import TYPE_CHECKING

from ...errors import CollocError
from ..core.calls import call
from ..core.parameters import (
    CONFIDENCE,
    Bonferroni,
    Confidence,
    Dictionary,
    OtherPart,
    Queries,
    Shares,
    require_confidence,
)
from ..core.statement import Values, with_clause
from .items import Items

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source


def compare(
    source: "Source",
    *queries: Queries,
    reference: OtherPart = None,
    shares: Shares = False,
    dictionary: Dictionary = None,
    confidence: Confidence = CONFIDENCE,
    bonferroni: Bonferroni = False,
) -> "pa.Table":
    """Say whether two parts of the corpus differ in the rates, or the shares, of some queries or categories.

    The reference is another subset, and by default the rest. `supported` says that the bounds of a row's `ratio`, or of
    its `difference` in share, leave out "no difference".
    """
    from ...database.bounds import preload_scipy
    from ..rankings.contrast import as_typed, two_parts

    preload_scipy()
    items, values, ctes = Items.of(source, queries, dictionary, False, shares), Values(), dict[str, str]()
    if not items.names:
        raise CollocError("Give the queries to compare, or a --dictionary. To find what differs, use `keywords`.")
    confidence = require_confidence(confidence)
    if bonferroni:
        confidence = source.engine.value("SELECT bonferroni($s, $rows)", s=confidence, rows=len(items.names))
    target, other = map(as_typed, two_parts(source, reference))
    runs = zip(items.counted(target, ctes, values), items.counted(other, ctes, values, "reference_"), strict=True)
    calls = []
    for ours, theirs in runs:
        relations = ours["source"], theirs["source"], ours["hits"], theirs["hits"]
        options = {"items": ours["items"], "as_shares": items.shares, "confidence": confidence}
        calls.append(f"FROM {call(values, 'compare', *relations, **options)}")
    table = target.result(with_clause(ctes) + "\nUNION ALL\n".join(calls), other, **values)
    items.explain(target.but(condition=f"(({target.sample.condition}) OR ({other.sample.condition}))"), table)
    return table
