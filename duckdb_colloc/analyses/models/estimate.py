from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, cast

from ...choices import Estimator
from ...errors import CollocError, require_known
from ..core import hints
from ..core.parameters import Argument, Option

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

# What each method takes besides `ngram`.
_ESTIMATORS = {
    "mle": {"bins"},
    "laplace": {"bins"},
    "lidstone": {"bins", "alpha"},
    "tuned_lidstone": {"bins"},
    "good_turing": {"bins", "threshold"},
    "simple_good_turing": {"bins", "z"},
    "held_out": {"bins"},
    "deleted": {"bins"},
    "enhanced_good_turing": set(),
}
_COMPARISONS = {"side_by_side": {"bins"}, "compare": set(), "compare_by_count": set()}
_METHODS = _ESTIMATORS | _COMPARISONS
_NEED_TEXT = ("tuned_lidstone", "held_out", "deleted", "compare", "compare_by_count")
_OF_COUNTS = "FROM estimate($method, $source{})"
_OF_PHRASES = """
    SELECT array_to_string(words, ' ') AS phrase, r, p, in_vocabulary
    FROM phrase_probabilities($phrases, $method, $source{})
"""


def estimate(
    source: "Source",
    method: Annotated[
        Estimator,
        Option(
            f"{', '.join(_ESTIMATORS)} or side_by_side. compare ranks them on held-out text, and compare_by_count "
            "shows that test for each r.",
            "M",
        ),
    ] = "simple_good_turing",
    *,
    ngram: Annotated[int | None, Option("1 for words, 2 for bigrams, up to 8.  [default: 2]", "N")] = None,
    phrases: Annotated[str | Sequence[str] | None, Argument("[PHRASE]...", repeats=True)] = None,
    bins: Annotated[float | None, Option("The number of possible n-grams.  [default: V^ngram]", "B")] = None,
    alpha: Annotated[float | str | None, Option("Lidstone's λ, or `best` to tune it.  [default: 0.5]", "A")] = None,
    threshold: Annotated[int | None, Option("Good-Turing keeps counts from here up.  [default: 10]", "R")] = None,
    z: Annotated[float | None, Option("Simple Good-Turing's switch, in deviations.  [default: 1.96]", "Z")] = None,
) -> "pa.Table":
    """Estimate probabilities for each count r, or for phrases.

    `method="compare"` ranks the estimators by how well they predict held-out text, and `compare_by_count` gives that
    test for each r. `side_by_side` lists the five that need no such text. `alpha="best"` tunes Lidstone's λ on it.
    """
    source.require_words()
    method = cast(Estimator, require_known("estimator", method.replace("-", "_"), _METHODS))
    asked = [phrases] if isinstance(phrases, str) else list(phrases or [])
    if not all(isinstance(phrase, str) for phrase in asked):
        raise CollocError("A phrase is one string, with spaces between its words, such as 'of the'.")
    if asked and method in _COMPARISONS:
        raise CollocError(f"`{method}` does not take phrases. Name one estimator.")
    if (method, alpha) == ("lidstone", "best"):
        method, alpha = "tuned_lidstone", None
    if method in _NEED_TEXT:
        source.require_text()
    given = _options_of(method, bool(asked), ngram=ngram, bins=bins, alpha=alpha, threshold=threshold, z=z)
    named = "".join(f", {name} := ${name}" for name in given)
    # No estimator counts documents.
    source = source.but(spread=None)
    if not asked:
        return source.result(_OF_COUNTS.format(named), method=method, **given)
    table = source.result(_OF_PHRASES.format(named), phrases=asked, method=method, **given)
    if False in (known := table["in_vocabulary"].to_pylist()):
        hints.hint_at_unknown_words(source, table["phrase"][known.index(False)].as_py())
    return table


def _options_of(method: str, has_phrases: bool, **options: Any) -> dict[str, Any]:
    """Those that were given. The macros have the defaults."""
    given = {name: value for name, value in options.items() if value is not None}
    taken = {"ngram", *(_METHODS[method] - {"threshold", "z"} if has_phrases else _METHODS[method])}
    if others := [name for name in given if name not in taken]:
        raise CollocError(f"{method} does not take {others[0]}{' with phrases' * has_phrases}. Leave it out.")
    if isinstance(alpha := given.get("alpha"), str):
        try:
            given["alpha"] = float(alpha)
        except ValueError as error:
            raise CollocError(f"alpha cannot be {alpha!r}. Give a number, or `best`.") from error
    return given
