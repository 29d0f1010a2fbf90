"""Chooses the SQL for an estimator."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import pyarrow as pa

from ..database.engine import Engine
from ..errors import CollocError, require_known
from ..terminal import counted, hint
from .source import require_text

_SPECTRUM = "WITH _counts AS MATERIALIZED (FROM freq_of_freq($ngram, $source, $bins))"
_PARTS = """
    WITH _parts AS MATERIALIZED (FROM split_sentences($source)),
    _odd AS (FROM _parts WHERE part = 1), _even AS (FROM _parts WHERE part = 2)
"""
_QUERIES = {
    "mle": f"{_SPECTRUM} FROM mle('_counts')",
    "laplace": f"{_SPECTRUM} FROM laplace('_counts')",
    "lidstone": f"{_SPECTRUM} SELECT *, $alpha::DOUBLE AS alpha FROM lidstone('_counts', $alpha)",
    "good_turing": f"{_SPECTRUM} FROM good_turing('_counts', $threshold)",
    "simple_good_turing": f"{_SPECTRUM} FROM simple_good_turing('_counts', $z)",
    "held_out": f"{_PARTS} FROM held_out('_odd', '_even', $ngram, $bins)",
    "deleted": f"{_PARTS} FROM deleted('_odd', '_even', $ngram, $bins)",
    "enhanced_good_turing": "FROM enhanced_good_turing($source)",
    "compare": "FROM compare_estimators($source, $ngram)",
}
_TUNED_ALPHA = f"{_PARTS} SELECT alpha FROM tune_lidstone('_odd', '_even', $ngram, $bins)"
_PHRASES = """
    WITH _wanted AS (SELECT _split_phrase(unnest($phrases)) AS words, unnest(range(len($phrases))) AS place)
    SELECT array_to_string(words, ' ') AS phrase, r, p, in_vocabulary
    FROM _wanted INNER JOIN ngram_probabilities($method, $ngram, $source, '_wanted', $bins, $alpha) USING (words)
    ORDER BY place
"""
_DEFAULTS = {"bins": None, "alpha": 0.5, "threshold": 10, "z": 1.96}


def estimate(
    engine: Engine, source: str, method: str, ngram: int | None, phrases: str | Sequence[str] | None, **options: Any
) -> pa.Table:
    method = require_known("estimator", method.replace("-", "_"), _QUERIES)
    asked = [phrases] if isinstance(phrases, str) else list(phrases or [])
    if not all(isinstance(phrase, str) for phrase in asked):
        raise CollocError("A phrase is one string, with spaces between its words, such as 'of the'.")
    if ngram is not None and (misfits := [phrase for phrase in asked if len(phrase.split()) != ngram]):
        raise CollocError(f"The phrase {misfits[0]!r} does not have {counted(ngram, 'word')}. Leave out --ngram.")
    lengths = [len(phrase.split()) for phrase in asked]
    if ngram is None and len(set(lengths)) > 1:
        runs = groupby(asked, key=lambda phrase: len(phrase.split()))
        return pa.concat_tables(estimate(engine, source, method, n, list(run), **options) for n, run in runs)
    if ngram is None:
        ngram = lengths[0] if asked else 2
    if method in ("held_out", "deleted", "compare") or options["alpha"] == "best":
        require_text(engine)
    if method == "enhanced_good_turing" and ngram != 2:
        raise CollocError("Enhanced Good-Turing is for bigrams only. Use simple_good_turing.")
    if method == "compare" and asked:
        raise CollocError("`compare` does not take phrases. Name one estimator.")
    if method in ("laplace", "lidstone") and ngram == 1 and options["bins"] is None:
        hint("Without --bins, the seen words are the only possible ones, and unseen words get no probability.")
    query = _PHRASES if asked else _QUERIES[method]
    given = {name: value for name, value in options.items() if value is not None}
    for name in given:
        if f"${name}" not in _QUERIES[method] or f"${name}" not in query:
            raise CollocError(f"{method} does not take {name}{' with phrases' if asked else ''}. Leave it out.")
    values: dict[str, Any] = _DEFAULTS | given | {"source": source, "ngram": ngram, "method": method, "phrases": asked}
    if values["alpha"] == "best":
        values["alpha"] = engine.value(_TUNED_ALPHA, source=source, ngram=ngram, bins=values["bins"])
    return engine.table(query, **{name: value for name, value in values.items() if f"${name}" in query})
