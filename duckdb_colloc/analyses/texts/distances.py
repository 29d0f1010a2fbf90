from typing import TYPE_CHECKING, Annotated

from ...errors import CollocError
from ..core.calls import call
from ..core.groups import Groups
from ..core.parameters import Group, Limit, Option, require_limit, require_whole
from ..core.statement import Values, identifier, with_clause

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

WORDS = 2000
Words = Annotated[int, Option("Compare the rates of this many of the commonest words.", "N")]
_MOST_NEAREST = 50
_OF_DOCUMENTS = """SELECT one.name AS a, other.name AS b, pair.* EXCLUDE (a, b), a AS a_doc_id, b AS b_doc_id
FROM {} AS pair JOIN documents AS one ON a = one.doc_id JOIN documents AS other ON b = other.doc_id
ORDER BY round(distance, 9), a_doc_id, b_doc_id"""


def distances(
    source: "Source",
    *,
    group: Group = None,
    words: Words = WORDS,
    nearest: Annotated[
        int | None, Option("Give each text's nearest N.  [default: all pairs, and 5 past 200 texts]", "N")
    ] = None,
    limit: Limit = None,
) -> "pa.Table":
    """List the pairs of documents or groups that are most alike, with the words that make their distance.

    The distance is Cosine Delta, from 0 to 2. Words are taken in any case, unless a unit is given.
    """
    if nearest is not None and not 1 <= require_whole("nearest", nearest) <= _MOST_NEAREST:
        raise CollocError(f"--nearest cannot be {nearest}. Give a number from 1 to {_MOST_NEAREST}.")
    texts, values = as_texts(source, group, words), Values()
    arguments = {"source": texts.source.name, "groups": texts.name, "size": words, "nearest": nearest}
    pairs = call(values, "distances", **arguments, top_n=require_limit(limit))
    if texts.columns:
        query = f"SELECT * REPLACE ({name_of('a', texts)} AS a, {name_of('b', texts)} AS b) FROM {pairs}"
    else:
        query = _OF_DOCUMENTS.format(pairs)
    return texts.source.result(with_clause(texts.ctes) + query + " LIMIT 0" * (limit == 0), **values)


def as_texts(source: "Source", group: Group, words: int) -> Groups:
    if require_whole("words", words) < 3:
        raise CollocError(f"A distance cannot rest on {words} words. Give --words 3 or more.")
    source.require_text()
    return Groups.of(source.but(spread=None).ignoring_case(), group, ())


def name_of(part: str, texts: Groups) -> str:
    """The SQL for a group as one value."""
    fields = ", ".join(f"{part}.{identifier(name)}" for name in texts.columns)
    return f"concat_ws(', ', {fields})" if len(texts.columns) > 1 else part
