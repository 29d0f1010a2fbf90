from typing import TYPE_CHECKING, Annotated, Any, get_args

from ...choices import Direction
from ...errors import CollocError, require_known
from ...output.terminal import counted, hint
from ..core import hints
from ..core.calls import call
from ..core.groups import divided
from ..core.parameters import (
    CONFIDENCE,
    Argument,
    Confidence,
    Limit,
    MinCount,
    MinDocs,
    Names,
    Option,
    StopWords,
    WordsOnly,
    require_ngram,
)
from ..core.statement import Values, identifier, with_clause
from .ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_UNDATED = """
    SELECT count(*) - count(as_time(part)), min(part::VARCHAR) FILTER (as_time(part) IS NULL), count(*)
    FROM ({}) SEMI JOIN query_table($source) USING (doc_id)
"""
_IS_A_TIME = "SELECT count(DISTINCT as_time({0})) > 2 AND 2 * count(as_time({0})) > count({0}) FROM {1}"


def trends(
    source: "Source",
    node: Annotated[str | None, Argument("[NODE]")] = None,
    *,
    over: Annotated[
        str | None, Option("A metadata column or SQL, with numbers or dates.  [default: the only such column]", "G")
    ] = None,
    ngram: Annotated[int, Option("Rank phrases of this many words.", "N")] = 1,
    per: Annotated[
        str | float | None, Option("The slopes' unit: a number, or century, decade, year, month, week, day, hour.", "U")
    ] = None,
    direction: Annotated[Direction, Option("both, rising or falling.", "D")] = "both",
    before: Annotated[int, Option("With a node: tokens before it.", "N")] = 5,
    after: Annotated[int, Option("With a node: tokens after it.", "N")] = 5,
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 5,
    min_docs: MinDocs = 1,
    words_only: WordsOnly = True,
    stop_words: StopWords = (),
    names: Names = None,
) -> "pa.Table":
    """Rank the words or phrases that rise and fall over a number or a date, or the collocates of a node that do.

    `slope` is the change of an item's rate `per` unit, as a share of its mean rate. `robust_slope` is as much of that
    as the documents support. A limit is shared between the two directions. Case is ignored unless a unit is given.
    """
    selection, values = Selection(None, confidence, limit, min_count, min_docs, words_only, stop_words, names), Values()
    require_known("direction", direction, get_args(Direction))
    if require_ngram(ngram) != 1 and node is not None:
        raise CollocError("A node's collocates are single words. Leave out --ngram, or the node.")
    over = time_column(source, over)
    source, dates = in_time(source, over)
    arguments: dict[str, Any] = {"source": source.name, "metadata": "dates", "per": per, "direction": direction}
    arguments |= selection.arguments | {"words_only": words_only and None}
    if node is None:
        ranking = call(values, "trends", "part", ngram=ngram, **arguments)
    elif hints.hint_if_absent(source, str(node)):
        raise CollocError(f"There is no trend near {node!r}, as the text lacks it.")
    else:
        ranking = call(values, "collocate_trends", str(node), "part", before=before, after=after, **arguments)
    undated, unread, everything = (column[0].as_py() for column in source.table(_UNDATED.format(dates)).columns)
    example = f" {unread!r:.40} is neither." if unread is not None else ""
    if undated == everything:
        raise CollocError(f"No text has a number or a date for {over}.{example} Choose another --over.")
    table = selection.ranking(source, with_clause({"dates AS": dates}) + f"FROM {ranking}", values)
    if undated:
        hint(f"Left out {counted(undated, 'document')} with no number or date for {over}.{example}")
    if not len(table) and limit != 0:
        hint("Nothing qualifies. Lower --min-count or --min-docs.")
    return table


def step_in_words(per: str, over: str) -> str:
    """A slope's `per`, which as a plain number needs the name of what it is a step in."""
    return per if per.isalpha() else f"step of {per} in {over}"


def time_column(source: "Source", over: str | None) -> str:
    """What was given, or else the one column that has numbers or dates."""
    from ...database.expressions import unread_columns
    from ..core.metadata import Metadata

    source.require_text()
    unread = unread_columns(source.engine)
    if over is not None:
        if problem := unread.get(str(over).lower().strip('"')):
            raise CollocError(problem)
        return over
    metadata = Metadata.of(source.engine)
    own = [name for name in metadata.of_documents if name not in ("doc_id", "name", "source_file")]
    for table, columns in (("documents", own), ("spans", metadata.of_spans)):
        times = [
            name
            for name in columns
            if name.lower() in unread or source.engine.value(_IS_A_TIME.format(identifier(name), table))
        ]
        if len(times) == 1:
            return time_column(source, times[0])
        if times:
            raise CollocError(f"Choose the number or date with --over: {' or '.join(times)}.")
    raise CollocError("Name the documents' number or date, as in --over year. `ingest --metadata` adds one.")


def in_time(source: "Source", over: str) -> tuple["Source", str]:
    """The source as it is counted, and a query for the time of each of its documents, as `part`."""
    dated = divided(source.ignoring_case(), over, "--over")[0]
    sample = dated.sample
    if sample.spread in (None, "documents", "passages") or sample.metadata.attributes_in(sample.within):
        return dated, sample.query_of_parts()
    # An author of many years is still one document.
    undivided = dated.but(within="TRUE")
    return undivided, undivided.sample.query_of_values(sample.within)
