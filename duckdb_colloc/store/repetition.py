"""Says when a notable share of the text is repeated."""

from ..database.catalog import statement
from ..database.engine import Engine
from ..output.terminal import hint

_NOTABLE_SHARE, _FEWEST_RUNS = 0.025, 100
_RUNS_TO_COUNT = 200_000
# Looking costs a pass over the text, and a small addition to a large corpus must stay cheap.
_SMALL_CORPUS, _SMALL_ADDITION = 2_000_000, 0.05


def hint_at_repeats(engine: Engine, added: int | None = None) -> None:
    """`added` is the number of tokens that an ingest has just brought."""
    tokens = engine.value("SELECT count(*) FROM _tokens")
    if tokens < _FEWEST_RUNS or (added is not None and tokens > max(_SMALL_CORPUS, added / _SMALL_ADDITION)):
        return
    [(runs, repeated)] = engine.rows(statement("repeated_share"), one_in=tokens // _RUNS_TO_COUNT + 1)
    if repeated >= max(_FEWEST_RUNS, _NOTABLE_SHARE * runs):
        hint(
            f"Some {repeated / runs:.0%} of the text, or more, is repeated. That inflates counts and fools the robust "
            "measures. `duplicates` lists it, and --skip-repeats counts it once."
        )
