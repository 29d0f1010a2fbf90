"""Stores counts that came without text, and builds the caches from them."""

from ...database.catalog import statement
from ...database.engine import Engine
from ...errors import CollocError
from ...readers.items import Counts, bad_line
from .caches import store_pairs


def has_imported_counts(engine: Engine) -> bool:
    return bool(engine.value("SELECT EXISTS (FROM _imported) OR EXISTS (FROM _dropped)"))


def write_counts(engine: Engine, counts: Counts) -> None:
    with engine.lent("_new_counts", counts.rows):
        engine.rows(f"INSERT INTO {counts.table_name} BY NAME SELECT * FROM _new_counts")


def recount(engine: Engine) -> None:
    engine.task = "Scoring the pairs"
    if engine.value("SELECT EXISTS (FROM _dropped) AND NOT EXISTS (FROM _imported WHERE len(words) = 1)"):
        raise CollocError("An (r, n_r) table needs the word counts it belongs to. To smooth it alone, use `sql`.")
    for origin, line, w1, w2 in engine.rows(statement("repeated_pair")):
        problem = f"{w1} {w2} is counted twice, and pairs with their own margins or a cut-off do not add up. Keep one."
        raise bad_line(origin, line, problem)
    for origin, line, term, freq, docs in engine.rows(statement("impossible_docs")):
        problem = f"{term} has a count of {freq} and docs = {docs}, which is impossible. Mend it, or drop the column."
        raise bad_line(origin, line, problem)
    engine.script(statement("count_imported"))
    for origin, line, w1, w2, n12, n1, n2, n in engine.rows(statement("impossible_pair")):
        problem = (
            f"{w1} {w2} has n12 = {n12}, n1 = {n1}, n2 = {n2}, n = {n}, which is impossible. "
            "A pair cannot be more frequent than its words. Mend the row, or the word counts."
        )
        raise bad_line(origin, line, problem)
    engine.script(statement("order_pairs"))
    store_pairs(engine)
