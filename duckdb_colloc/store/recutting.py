"""Cuts stored text into tokens anew. Its documents keep their ids, their metadata and their spans."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from typing import Any

from ..database.catalog import for_indexes, statement
from ..database.engine import Engine
from ..database.opening import setting
from ..output.terminal import counted, hint
from ..readers.items import SENTENCE, Batch, Chunk, Close, Content, Piece
from ..readers.prose.chunks import chunks
from ..text.joints import WITH_RULES
from .staging.batches import Staging
from .tables.tokens import write_tokens

ROUND_TOKENS = 200_000
_ROUNDS = "SELECT round, min(piece_start), max(piece_end) FROM _pieces GROUP BY round ORDER BY round"
_SIZES = "SELECT count(*), count_if(first_position <= $after) FROM _extents SEMI JOIN _removed USING (doc_id)"

# Takes chunks of text, and the number of cores.
Cutter = Callable[[Iterator[Chunk], int], Iterable[Chunk | Batch]]


def recut_stale(engine: Engine, folder: str | None, after: int, is_for_one_question: bool = False) -> None:
    """Cut each document by its language's rules, if it was not. The pairs count the tokens up to position `after`."""
    stale = statement("recutting/list_stale")
    engine.rows(f"CREATE TEMP TABLE _removed AS {stale}", with_rules=WITH_RULES)
    [(documents, earlier)] = engine.rows(_SIZES, after=after)
    if not documents:
        engine.rows("DROP TABLE _removed")
        return
    if earlier:
        hint(f"The rules of their language now cut {counted(earlier, 'earlier document')} too, so counts may change.")
    recut(engine, folder, lambda texts, _: texts, bool(earlier), False, is_for_one_question)


def recut(
    engine: Engine, folder: str | None, cut: Cutter, were_counted: bool, has_entities: bool, is_for_one_question: bool
) -> None:
    """The documents in the TEMP table _removed. A `refresh` must follow."""
    engine.task = "Reading the stored text"
    engine.rows(statement("recutting/list_pieces"), size=ROUND_TOKENS)
    with closing(Staging(folder, setting(engine.connection, "threads"))) as staging:
        for item in cut(_stored_chunks(engine), staging.cores):
            staging.add(item)
        staging.finish()
        engine.task = "Removing the earlier tokens"
        engine.script(statement("recutting/keep_spans") + for_indexes("remove"))
        engine.script(statement("aligning/forget") + statement("remove_tokens"))
        if were_counted:
            engine.holds_leftovers = True
            engine.script(statement("forget_pairs"))
        write_tokens(engine, staging, is_for_one_question)
    engine.script(statement("recutting/restore_spans"), has_entities=has_entities)


def _stored_chunks(engine: Engine) -> Iterator[Chunk]:
    query = statement("recutting/read_round")
    rounds = engine.rows(_ROUNDS)
    rows = (row for number, first, last in rounds for row in engine.rows(query, round=number, first=first, last=last))
    for (doc_id, language), own in groupby(rows, itemgetter(0, 1)):
        for chunk in chunks(_pieces(own), doc_id, Content.RUNNING_TEXT, "The stored text"):
            chunk.language = language
            yield chunk


def _pieces(rows: Iterable[tuple[Any, ...]]) -> Iterator[Piece]:
    for *_, opens_sentence, text in rows:
        if opens_sentence:
            yield Close(SENTENCE)
        yield text
