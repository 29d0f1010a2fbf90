from numbers import Real
from typing import TYPE_CHECKING, Annotated

from ...errors import CollocError
from ...output.terminal import hint
from ..core.parameters import Option, none_for_zero, require_limit

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source


def duplicates(
    source: "Source",
    *,
    passages: Annotated[bool, Option("List the repeated passages, with their numbers of documents.")] = False,
    min_share: Annotated[float, Option("How much of their text two documents must share.", "S")] = 0.75,
    limit: Annotated[int | None, Option("How many rows; 0 for all.", "N", typed=0, parse=none_for_zero)] = None,
) -> "pa.Table":
    """List the documents that have a copy or a near copy, or the repeated passages.

    A group's first document has no `copy_of`. `shared` is how much of the longer of two documents is in both.
    """
    if not (isinstance(min_share, Real) and 0 < float(min_share) <= 1):
        raise CollocError(f"min-share cannot be {min_share!r}. Give a share above 0 and up to 1, such as 0.75.")
    source.require_text()
    source, limit = source.as_stored(), require_limit(limit)
    if passages:
        found = source.result("FROM repeated_passages($source, coalesce($limit, 0)) LIMIT $limit", limit=limit)
    else:
        found = source.result("FROM duplicates($source, $share) LIMIT $limit", share=float(min_share), limit=limit)
    if not len(found) and limit != 0:
        hint("No passage is repeated." if passages else "No document has a copy. For shorter repeats, give --passages.")
    return found
