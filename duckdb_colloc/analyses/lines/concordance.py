from typing import TYPE_CHECKING, Annotated

from ...output.terminal import hint
from ..core import hints
from ..core.parameters import Argument, Option, Width, none_for_zero, require_limit

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_QUERY = """
    SELECT doc_id, documents.name, line.* EXCLUDE (doc_id)
    FROM concordance($phrase, $source, width := $width, near := $near, context := 'tokens', top_n := $top_n) AS line
    JOIN documents USING (doc_id)
    ORDER BY line.position
"""


def concordance(
    source: "Source",
    phrase: Annotated[str, Argument("PHRASE")],
    *,
    width: Width = 8,
    near: Annotated[str | None, Option("Only hits with this word in their context and sentence.", "WORD")] = None,
    limit: Annotated[int | None, Option("How many hits; 0 for all.", "N", typed=0, parse=none_for_zero)] = None,
) -> "pa.Table":
    """Show each occurrence of a word or phrase, in any case, in its context.

    They come in order, with `width` tokens on each side. With `near`, only those that have that word among these
    tokens, in the same sentence.
    """
    source.require_text()
    # Lines come from the real documents, whatever counts as one.
    source = source.but(spread=None)
    query = _QUERY + "LIMIT 0" * (require_limit(limit) == 0)
    hits = source.result(query, phrase=str(phrase), width=width, near=near, top_n=limit or 0)
    if not len(hits) and not hints.hint_if_absent(source, phrase) and near is not None:
        hint(f"{near!r} is never within {width} tokens of {phrase!r}.")
    return hits
