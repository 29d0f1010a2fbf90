from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

from ...errors import CollocError, require_known
from ...output.terminal import counted, hint
from ..core import hints
from ..core.parameters import Argument, Option
from .typed_phrases import as_counted

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_SPECTRUM = "WITH _counts AS MATERIALIZED (FROM freq_of_freq($ngram, $source, $bins))"
_PARTS = """
    WITH _parts AS MATERIALIZED (FROM split_sentences($source)),
    _odd AS (FROM _parts WHERE part = 1), _even AS (FROM _parts WHERE part = 2)
"""
# The estimators that go by the count alone, on one count of the text. Where one does not apply, `note` says why.
_SIDE_BY_SIDE = """
    SELECT estimator, r, n_r, if(objection IS NULL, p, NULL) * (SELECT sum(r * n_r) FROM _counts) AS r_star,
        if(objection IS NULL, p, NULL) AS p, objection AS note
    FROM _count_estimates('_counts', 0.5) INNER JOIN (SELECT r, n_r FROM mle('_counts')) USING (r)
    ORDER BY r, estimator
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
    "side_by_side": f"{_SPECTRUM} {_SIDE_BY_SIDE}",
    "compare": "FROM compare_estimators($source, $ngram)",
}
_TUNED_ALPHA = f"{_PARTS} SELECT alpha FROM tune_lidstone('_odd', '_even', $ngram, $bins)"
# This is `ngram_probabilities` with just the method's own branch. Binding all three takes most of a second.
_PHRASES = """
    WITH _wanted AS (SELECT _split_phrase(unnest($phrases)) AS words, unnest(range(len($phrases))) AS place),
    _asked AS MATERIALIZED (FROM _asked_ngrams('_wanted', $ngram, $source))
    SELECT array_to_string(words, ' ') AS phrase, r, p, in_vocabulary
    FROM _wanted INNER JOIN _asked USING (words) LEFT JOIN {} USING (words)
    ORDER BY place
"""
_BY_COUNT = "_count_probabilities('_asked', $method, $source, $ngram, $bins, $alpha)"
_OTHER_BRANCHES = {
    **dict.fromkeys(["held_out", "deleted"], "_part_probabilities('_asked', $method, $source, $ngram, $bins)"),
    "enhanced_good_turing": "_binned_probabilities('_asked', $source)",
}
# An option is None unless it is given, as an estimator refuses those of the others.
_DEFAULTS: dict[str, Any] = {"ngram": 2, "bins": None, "alpha": 0.5, "threshold": 10, "z": 1.96}


def _option(name: str, help: str, metavar: str) -> Option:
    return Option(f"{help}  [default: {_DEFAULTS[name] or 'V^ngram'}]", metavar)


def estimate(
    source: "Source",
    method: Annotated[
        str, Option(f"{', '.join(list(_QUERIES)[:-1])}, or compare to test them all on held-out text.", "M")
    ] = "simple_good_turing",
    *,
    ngram: Annotated[int | None, _option("ngram", "1 for words, 2 for bigrams, up to 8.", "N")] = None,
    phrases: Annotated[str | Sequence[str] | None, Argument("[PHRASE]...", repeats=True)] = None,
    bins: Annotated[float | None, _option("bins", "The number of possible n-grams.", "B")] = None,
    alpha: Annotated[float | str | None, _option("alpha", "Lidstone's λ, or `best` to tune it.", "A")] = None,
    threshold: Annotated[int | None, _option("threshold", "Good-Turing keeps counts from here up.", "R")] = None,
    z: Annotated[float | None, _option("z", "Simple Good-Turing's switch, in deviations.", "Z")] = None,
) -> "pa.Table":
    """Estimate probabilities for each count r, or for phrases.

    `method="compare"` tests every estimator on held-out text, and `side_by_side` lists the five that need none.
    `alpha="best"` tunes Lidstone's λ on it.
    """
    source.require_words()
    # No estimator counts documents.
    source = source.but(spread=None)
    if isinstance(alpha, str) and alpha != "best":
        try:
            alpha = float(alpha)
        except ValueError as error:
            raise CollocError(f"alpha cannot be {alpha!r}. Give a number, or `best`.") from error
    asked = [phrases] if isinstance(phrases, str) else list(phrases or [])
    if not all(isinstance(phrase, str) for phrase in asked):
        raise CollocError("A phrase is one string, with spaces between its words, such as 'of the'.")
    asked = as_counted(source, asked)
    table = _estimated(source, method, ngram, asked, bins=bins, alpha=alpha, threshold=threshold, z=z)
    if "in_vocabulary" in table.column_names and False in (known := table["in_vocabulary"].to_pylist()):
        hints.hint_at_unknown_words(source, table["phrase"][known.index(False)].as_py())
    return table


def _estimated(source: "Source", method: str, ngram: int | None, asked: list[str], **options: Any) -> "pa.Table":
    import pyarrow as pa

    method = require_known("estimator", method.replace("-", "_"), _QUERIES)
    if ngram is not None and (misfits := [phrase for phrase in asked if len(phrase.split()) != ngram]):
        raise CollocError(f"The phrase {misfits[0]!r} does not have {counted(ngram, 'word')}. Leave out --ngram.")
    lengths = [len(phrase.split()) for phrase in asked]
    if ngram is None and len(set(lengths)) > 1:
        runs = groupby(asked, key=lambda phrase: len(phrase.split()))
        return pa.concat_tables(_estimated(source, method, n, list(run), **options) for n, run in runs)
    if ngram is None:
        ngram = lengths[0] if asked else _DEFAULTS["ngram"]
    if method in ("held_out", "deleted", "compare") or options["alpha"] == "best":
        source.require_text()
    if method == "enhanced_good_turing" and ngram != 2:
        raise CollocError("Enhanced Good-Turing is for bigrams only. Use simple_good_turing.")
    if method in ("compare", "side_by_side") and asked:
        raise CollocError(f"`{method}` does not take phrases. Name one estimator.")
    if method in ("laplace", "lidstone") and ngram == 1 and options["bins"] is None:
        hint("Without --bins, the seen words are the only possible ones, and unseen words get no probability.")
    query = _PHRASES.format(_OTHER_BRANCHES.get(method, _BY_COUNT)) if asked else _QUERIES[method]
    given = {name: value for name, value in options.items() if value is not None}
    for name in given:
        if f"${name}" not in _QUERIES[method] or f"${name}" not in query:
            raise CollocError(f"{method} does not take {name}{' with phrases' if asked else ''}. Leave it out.")
    values: dict[str, Any] = _DEFAULTS | given | {"ngram": ngram, "method": method, "phrases": asked}
    if values["alpha"] == "best":
        [values["alpha"]] = source.column(_TUNED_ALPHA, ngram=ngram, bins=values["bins"])
    return source.table(query, **{name: value for name, value in values.items() if f"${name}" in query})
