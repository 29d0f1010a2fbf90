"""Keeps the marks of repeats, the stored pairs, their scores and the other stored counts equal to their definitions."""

import math

from ...database.catalog import statement
from ...database.engine import Engine
from ...database.opening import setting
from ...database.versions import note_new_scores
from ..counting.pairs import counted_pairs
from ..counting.repeats import mark_repeats
from ..counting.text import StoredText
from ..staging.parts import MOST_WORKERS

# A small change hardly disturbs the order of the pairs. They are sorted when the corpus passes a power of this.
_SORTING_STEP = 1.05


def refresh(engine: Engine, folder: str | None, after: int = 0, stores_pairs: bool = True) -> None:
    """The last step of a change to the text. Only the tokens past `after` are new, unless the pairs were forgotten."""
    [(_, last_position)] = engine.rows(statement("last_token"))
    if not engine.rows("FROM _pairs LIMIT 1"):
        after = 0
    elif after == last_position:
        return
    text = StoredText(engine, folder, min(setting(engine.connection, "threads"), MOST_WORKERS), last_position)
    mark_repeats(text, after)
    if stores_pairs:
        _count_pairs(text, after)
        store_pairs(engine)
    else:
        engine.script(statement("store_case_variants"))


def store_pairs(engine: Engine) -> None:
    """Replace the stored pairs with those of the TEMP table _pairs_to_store. Every score depends on n."""
    if engine.holds_leftovers or engine.rows("FROM _pairs LIMIT 1"):
        engine.script(statement("forget_pairs"))
        engine.make_room()
    engine.task = "Scoring the pairs"
    with engine.joins_as_written():
        engine.script(statement("store_pairs"), has_ids="id1" in engine.column_types("_pairs_to_store"))
    engine.script(statement("store_case_variants"))
    if "deprel" in engine.column_types("_tokens"):
        engine.script(statement("store_relations"))
    engine.task = "Saving"
    engine.call(lambda: note_new_scores(engine.connection))


def _count_pairs(text: StoredText, after: int) -> None:
    engine = text.engine
    engine.task = "Counting the pairs"
    engine.script(statement("measure_documents"))
    if after and not engine.value(statement("witnesses_stay"), after=after):
        after = 0
    [sizes] = engine.rows("SELECT (SELECT n FROM _pairs LIMIT 1), sum(freq) FROM _words")
    with counted_pairs(text, after) as pairs, engine.streamed("_new_pairs", pairs), engine.joins_as_written():
        engine.script(statement("change_pairs" if after else "first_pairs"), after=after, n=sizes[1])
    engine.rows("DROP TABLE _measured_documents")
    if after and len({int(math.log(size, _SORTING_STEP)) for size in sizes}) > 1:
        engine.script(statement("order_pairs"))
