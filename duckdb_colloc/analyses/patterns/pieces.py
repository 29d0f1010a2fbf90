"""Finds hits in one stretch of the text after another, so that only its partial matches are held in memory."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from ...database.engine import Engine
from ...errors import CollocError
from ..core.source import Source
from ..core.statement import Values
from ..core.steps import scratch_table
from .tree import LONGEST_HIT

_BYTES_PER_PATH = 400
_MOST_PATHS = 4_000_000
_SHORTEST_PIECE = 4 * LONGEST_HIT
# For the query that reads a piece. A hit depends on no token that is further from its start than a hit is long.
IN_PIECE = f"position BETWEEN $piece_starts - {LONGEST_HIT} AND $piece_ends + {LONGEST_HIT}"


def piece_length(engine: Engine, paths_per_token: float) -> int:
    try:
        memory = engine.value("SELECT parse_formatted_bytes(current_setting('memory_limit'))")
    except CollocError:
        memory = _MOST_PATHS * _BYTES_PER_PATH
    return max(int(min(memory / _BYTES_PER_PATH, _MOST_PATHS) / max(paths_per_token, 1e-9)), _SHORTEST_PIECE)


@contextmanager
def in_pieces(source: Source, of_piece: str, values: Values, length: int, last_position: int) -> Iterator[str]:
    """A query for all the hits, from a table that DuckDB can spill."""
    query = f"FROM ({of_piece}) WHERE first_position BETWEEN $piece_starts AND $piece_ends"
    with scratch_table(source.engine) as table:
        with source.statement(query, values).prepared() as (sql, given):
            done = 0
            while done < last_position:
                writing = f"INSERT INTO {table}" if done else f"CREATE TEMP TABLE {table} AS"
                try:
                    source.engine.rows(f"{writing} {sql}", piece_starts=done + 1, piece_ends=done + length, **given)
                    done += length
                except CollocError as error:
                    # The estimate is for an average stretch, and this one may have a very long sentence.
                    if not isinstance(error.__cause__, duckdb.OutOfMemoryException) or length <= _SHORTEST_PIECE:
                        raise
                    length //= 4
        yield f"FROM {table}"
