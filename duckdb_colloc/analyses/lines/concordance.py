from typing import TYPE_CHECKING, Annotated

from ...output.terminal import hint
from ..core import hints
from ..core.parameters import Argument, Option, Width, none_for_zero, require_limit

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_QUERY = """
    SELECT doc_id, document.name, hit.* EXCLUDE (doc_id)
    FROM concordance($phrase, $source, $width, $near, 'tokens', coalesce($limit, 0)) AS hit
    INNER JOIN (SELECT doc_id, name FROM documents) AS document USING (doc_id)
    ORDER BY hit.position LIMIT $limit
"""


def concordance(
    source: "Source",
    phrase: Annotated[str, Argument("PHRASE")],
    *,
    width: Width = 8,
    near: Annotated[str | None, Option("Only hits with this word in their context and sentence.", "WORD")] = None,
    limit: Annotated[int | None, Option("How many hits; 0 for all.", "N", typed=0, parse=none_for_zero)] = None,
) -> "pa.Table":
    """Show each occurrence of a word or phrase in its context.

    They come in order, with `width` tokens on each side. With `near`, only those that have that word among these
    tokens, in the same sentence.
    """
    source.require_text()
    # Lines come from the real documents, whatever counts as one.
    source = source.but(spread=None)
    phrase, near = source.in_its_case(phrase), near and source.in_its_case(near)
    hits = source.table(_QUERY, phrase=phrase, width=width, near=near, limit=require_limit(limit))
    if not len(hits) and not hints.hint_if_absent(source, phrase) and near is not None:
        hint(f"{near!r} is never within {width} tokens of {phrase!r}.")
    return hits
