"""Keeps the stored pairs, their scores, their spectrum and the sketches' margins equal to their definitions."""

from ...database.catalog import statement
from ...database.engine import Engine
from ...database.versions import note_new_scores


def change_pairs(engine: Engine) -> None:
    """Apply the relation _pair_changes. Every score depends on n, so every pair is scored again."""
    engine.task = "Counting the pairs"
    with engine.joins_as_written():
        engine.script(statement("change_pairs"), n=engine.value("SELECT sum(freq) FROM _words"))
    store_pairs(engine)


def store_first_pairs(engine: Engine, tokens: int) -> None:
    """Into an empty corpus. _pair_changes has the margins too, which spares two joins."""
    engine.task = "Counting the pairs"
    query = (
        "CREATE TEMP TABLE _pairs_to_store AS SELECT id1, id2, n12, n1, n2, $n::BIGINT AS n, docs FROM _pair_changes"
    )
    engine.rows(query, n=tokens)
    store_pairs(engine)


def store_pairs(engine: Engine) -> None:
    """Replace the stored pairs with those of the TEMP table _pairs_to_store."""
    engine.task = "Scoring the pairs"
    engine.script(statement("store_pairs") + statement("store_case_variants"))
    if "deprel" in engine.column_types("_tokens"):
        engine.script(statement("store_relations"))
    engine.task = "Saving"
    engine.call(lambda: note_new_scores(engine.connection))
