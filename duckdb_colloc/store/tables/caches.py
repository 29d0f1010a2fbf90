"""Keeps the stored pairs, their scores, their spectrum and the other stored counts equal to their definitions."""

import math

from ...database.catalog import statement
from ...database.engine import Engine
from ...database.versions import note_new_scores

# A small change hardly disturbs the order of the pairs. They are sorted when the corpus passes a power of this.
_SORTING_STEP = 1.05


def add_pairs(engine: Engine, after: int) -> None:
    """Apply the relation _pair_changes, which has the pairs of the tokens past a position."""
    engine.script(statement("list_added_words"), after=after)
    change_pairs(engine)


def change_pairs(engine: Engine) -> None:
    """Apply _pair_changes and _changed_words. Every score depends on n, so every pair is scored again."""
    engine.task = "Counting the pairs"
    [sizes] = engine.rows("SELECT (SELECT n FROM _pairs LIMIT 1), sum(freq) FROM _words")
    with engine.joins_as_written():
        engine.script(statement("change_pairs"), n=sizes[1])
    if len({int(math.log(size or 1, _SORTING_STEP)) for size in sizes}) > 1:
        engine.script(statement("order_pairs"))
    store_pairs(engine)


def store_first_pairs(engine: Engine, tokens: int) -> None:
    """Into an empty corpus. _pair_changes has the margins too."""
    engine.task = "Counting the pairs"
    with engine.joins_as_written():
        engine.script(statement("first_pairs"), n=tokens)
    store_pairs(engine)


def store_pairs(engine: Engine) -> None:
    """Replace the stored pairs with those of the TEMP table _pairs_to_store."""
    engine.script(statement("mark_repeats") + statement("add_witnesses"))
    engine.task = "Scoring the pairs"
    with engine.joins_as_written():
        engine.script(statement("drop_stand_ins") + statement("store_pairs"))
    store_case_variants(engine)
    if "deprel" in engine.column_types("_tokens"):
        engine.script(statement("store_relations"))
    engine.task = "Saving"
    engine.call(lambda: note_new_scores(engine.connection))


def store_case_variants(engine: Engine) -> None:
    engine.script(statement("store_case_variants"))
