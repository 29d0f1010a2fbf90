"""Links the words of new segments, for each pair of languages."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations, islice

import numpy as np
import pyarrow as pa

from ...arrays import Numbers, to_arrow
from ...database.engine import Engine
from ...database.opening import setting
from ...output.terminal import progress
from ...text.parallel.keys import ranges
from ...text.parallel.words import LONGEST_SIDE, link_words
from ..staging.parts import MOST_WORKERS
from .stored import StoredWords, columns_of

# About 12,000 segments learn from each other. More would hardly improve the links, and would take more memory.
_CELLS_IN_A_BLOCK = 5_000_000
# Up to so many earlier segments are learnt from too. If those are all that there are, they are linked anew.
_EARLIER = 10_000
_LANGUAGES = "SELECT DISTINCT language FROM _sides() WHERE segment_id > $after ORDER BY 1"
_PAIRS = """
    SELECT one.segment_id, one.doc_id, one.first_position, one.last_position,
        other.doc_id, other.first_position, other.last_position
    FROM _sides() AS one JOIN _sides() AS other USING (segment_id)
    WHERE one.language = $one AND other.language = $other AND segment_id > $after
    ORDER BY 1, 2, 5
"""
_ADD = """
    INSERT INTO _links
    SELECT least(a, b), if(a < b, i, j), greatest(a, b), if(a < b, j, i) FROM _found_links
"""


def link_segments(engine: Engine, after: int) -> None:
    """Those with a segment_id past `after`."""
    if (
        engine.value("SELECT count(DISTINCT segment_id) FROM _segments WHERE segment_id <= $last", last=after)
        <= _EARLIER
    ):
        engine.rows("DELETE FROM _links")
        after = 0
    since = {"after": after - _EARLIER}
    if not (documents := engine.rows("SELECT DISTINCT doc_id FROM _segments WHERE segment_id > $after", **since)):
        return
    words = StoredWords(engine, [doc_id for (doc_id,) in documents])
    languages = [language for (language,) in engine.rows(_LANGUAGES, after=after)]
    workers = min(setting(engine.connection, "threads"), MOST_WORKERS)
    with ThreadPoolExecutor(workers) as pool:
        for one, other in combinations(languages, 2):
            pairs = np.stack(columns_of(engine, _PAIRS, one=one, other=other, **since), axis=1)
            remaining = _blocks(pairs, after)
            while blocks := list(islice(remaining, workers)):
                progress.show(f"Linking the words of {one} and {other}, from segment {blocks[0][0, 0]:,}")
                for links in pool.map(partial(_links, words, after), blocks):
                    with engine.lent("_found_links", links):
                        engine.rows(_ADD)


def _blocks(pairs: Numbers, after: int) -> Iterator[Numbers]:
    """Of even sizes, so that none is too small to learn from."""
    sizes = np.minimum(pairs[:, [3, 6]] - pairs[:, [2, 5]] + 1, LONGEST_SIDE)
    if len(cells := np.cumsum(sizes.prod(axis=1))):
        ends = np.linspace(0, cells[-1], 1 - -cells[-1] // _CELLS_IN_A_BLOCK)[1:-1]
        yield from (block for block in np.split(pairs, cells.searchsorted(ends)) if (block[:, 0] > after).any())


def _links(words: StoredWords, after: int, block: Numbers) -> pa.Table:
    segment_ids, one_ids, one_firsts, one_lasts, other_ids, other_firsts, other_lasts = block.T
    one, other = words.between(one_firsts, one_lasts), words.between(other_firsts, other_lasts)
    links = link_words(one, other, words.vocabulary)
    links = links[links[:, 0].argsort(kind="stable")]
    rows = one.starts.searchsorted(links[:, 0], "right") - 1
    columns = {"a": one_ids[rows], "i": ranges(one_firsts, one.sizes)[links[:, 0]]}
    columns |= {"b": other_ids[rows], "j": ranges(other_firsts, other.sizes)[links[:, 1]]}
    return pa.table({name: to_arrow(column[segment_ids[rows] > after]) for name, column in columns.items()})
