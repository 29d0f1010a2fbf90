"""Keeps the stored pairs, their scores and their spectrum equal to their definitions."""

from ..catalog import statement
from ..engine import Engine


def change_pairs(engine: Engine) -> None:
    """Apply the relation _pair_changes. Every score depends on n, so every pair is scored again."""
    engine.task = "Scoring the pairs"
    is_first = not engine.rows("SELECT 1 FROM _pairs LIMIT 1")
    with engine.joins_as_written():
        engine.script(statement("change_pairs"), n=engine.value("SELECT sum(freq) FROM _words"), is_first=is_first)
    store_pairs(engine)


def store_pairs(engine: Engine) -> None:
    """Replace the stored pairs with those of the TEMP table _pairs_to_store."""
    engine.script(statement("store_pairs"))
    engine.task = "Saving"
