"""Keeps the stored pairs, their scores and their spectrum equal to their definitions."""

from ..catalog import statement
from ..engine import Engine


def change_pairs(engine: Engine) -> None:
    """Apply the TEMP table _pair_changes. Every score depends on n, so every pair is scored again."""
    engine.task = "Scoring the pairs"
    if engine.value("SELECT EXISTS (FROM _pairs)"):
        engine.script(statement("merge_pair_changes"))
    engine.script(statement("add_margins"), n=engine.value("SELECT sum(freq) FROM _words"))
    store_pairs(engine)


def store_pairs(engine: Engine) -> None:
    """Replace the stored pairs with those of the TEMP table _pairs_to_store."""
    engine.script(statement("store_pairs"))
    engine.task = "Saving"
