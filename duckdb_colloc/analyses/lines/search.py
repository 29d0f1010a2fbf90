from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from ..core.languages import all_aligned
from ..core.parameters import Aligned, Argument, Option, Width, none_for_zero
from ..core.statement import Values
from .layout import lines, total_of

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source


def search(
    source: "Source",
    query: Annotated[str, Argument("QUERY")],
    *,
    width: Width = 8,
    sentence: Annotated[bool, Option("Show each hit's sentence, whatever its width.")] = False,
    sort: Annotated[str | Sequence[str], Option("Sort by L1, L2, R1, R2, node, target or metadata.", "A,B")] = (),
    sample: Annotated[int | None, Option("Draw this many hits at random.", "N")] = None,
    seed: Annotated[int, Option("The same seed draws the same sample.", "S")] = 0,
    show: Annotated[str | Sequence[str], Option("Metadata to show, such as genre,year.", "A,B")] = (),
    limit: Annotated[int | None, Option("How many lines; 0 for all.", "N", typed=0, parse=none_for_zero)] = None,
    offset: Annotated[int, Option("Skip this many lines.", "N")] = 0,
    excerpt: Annotated[bool, Option("Add each line as one text, with its spacing.")] = False,
    aligned: Aligned = (),
) -> "pa.Table":
    """Show the hits of a simple query, such as 'decid*', or of one in CQL.

    A sample is drawn first, then sorted, then cut by `offset` and `limit`. The number of all the hits is in the
    table's `schema.metadata[b"hits"]`. If the query has an @, the last columns are that token and its position.
    The column `aligned` has the other side of each hit's segment, with its likely translation between ⟦ and ⟧.
    """
    from ..patterns.compiler import hits_of

    source.require_text()
    # Lines come from the real documents, whatever counts as one.
    source, values = source.but(spread=None), Values()
    layout: dict[str, Any] = {"width": width, "sentence": sentence, "sort": sort, "show": show}
    layout["aligned"] = all_aligned(source, aligned)
    hits = hits_of(source, query, values)
    layout |= {"total": hits.total, "has_target": hits.slot is not None, "as_excerpt": excerpt}
    found = lines(source, hits, values, sample=sample, seed=seed, limit=limit, offset=offset, **layout)
    if not total_of(found):
        from ..patterns.reasons import hint_at_no_hits

        hint_at_no_hits(source, query)
    return found
