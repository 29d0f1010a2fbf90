"""The reads that a corpus and any part of it offer. `duckdb-colloc --help` imports this, so it imports little."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, Never, ParamSpec, TypeVar, Unpack, overload

from ..analyses.coding.codes import codes
from ..analyses.core.parameters import CONFIDENCE, plain_signature
from ..analyses.core.part import Part
from ..analyses.evaluation.evaluate import evaluate
from ..analyses.evaluation.replicate import replicate
from ..analyses.frequencies.compare import compare
from ..analyses.frequencies.duplicates import duplicates
from ..analyses.frequencies.frequency import frequency
from ..analyses.lines.concordance import concordance
from ..analyses.lines.evidence import evidence
from ..analyses.lines.search import search
from ..analyses.lines.segments import segments
from ..analyses.lines.show import show
from ..analyses.models.estimate import estimate
from ..analyses.parallel.choosing import in_one_language, one_language
from ..analyses.parallel.translations import translations
from ..analyses.plots.options import PlotOptions
from ..analyses.rankings.collocates import collocates
from ..analyses.rankings.collocations import collocations
from ..analyses.rankings.keywords import keywords
from ..analyses.rankings.phrases import phrases
from ..analyses.rankings.similar import similar
from ..analyses.rankings.sketch import sketch
from ..analyses.rankings.terms import terms
from ..analyses.rankings.trends import trends
from ..analyses.texts.distances import distances
from ..analyses.texts.places import places
from ..analyses.texts.profiles import profiles
from ..choices import MatrixMeasure, MergingMeasure, Model, NameRule, PlotKind
from ..errors import CollocError

if TYPE_CHECKING:
    import pyarrow as pa
    from matplotlib.figure import Figure
    from scipy.sparse import csr_array

    from ..analyses.core.source import Source
    from ..analyses.frequencies.matrix import Matrix
    from .language_model import LanguageModel
    from .phrase_model import PhraseModel

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")
_ForJedi = TypeVar("_ForJedi", bound=Never)
# The arguments of `subset` that change nothing in an analysis. Its command has no such option.
UNAFFECTED_BY = {
    "concordance": ("spread",),
    "search": ("spread",),
    "terms": ("unit",),
    "show": ("unit", "spread", "skip_repeats"),
    "duplicates": ("unit", "spread", "skip_repeats"),
    "segments": ("unit", "spread", "skip_repeats"),
    "estimate": ("spread",),
    "similar": ("spread",),
    "distances": ("spread",),
    "places": ("spread",),
    "profiles": ("spread",),
}


# No function is a Never, so type checkers pass over the first form. Jedi takes it, and cannot read the second.
@overload
def _analysis(function: _ForJedi) -> _ForJedi: ...
@overload
def _analysis(
    function: Callable[Concatenate["Source", Parameters], Result],
) -> Callable[Concatenate["Subset", Parameters], Result]: ...
def _analysis(function: Any) -> Any:
    """The function as a method. Each such method of Subset is a command too."""

    @wraps(function)
    def method(self: "Subset", /, *arguments: Any, **options: Any) -> Any:
        return self._read(lambda source: function(source, *arguments, **options))

    method.__signature__ = plain_signature(function)  # type: ignore[attr-defined]
    return method


class Subset(Part):
    """Part of a corpus, counted by some unit. Get one from `Corpus.subset`. Any number of threads may read at once."""

    collocations = _analysis(in_one_language(collocations))
    collocates = _analysis(in_one_language(collocates))
    keywords = _analysis(in_one_language(keywords))
    phrases = _analysis(in_one_language(phrases))
    terms = _analysis(in_one_language(terms))
    concordance = _analysis(in_one_language(concordance))
    search = _analysis(in_one_language(search))
    show = _analysis(show)
    frequency = _analysis(in_one_language(frequency))
    compare = _analysis(in_one_language(compare))
    sketch = _analysis(in_one_language(sketch))
    trends = _analysis(in_one_language(trends))
    similar = _analysis(in_one_language(similar))
    distances = _analysis(in_one_language(distances))
    places = _analysis(in_one_language(places))
    profiles = _analysis(in_one_language(profiles))
    evidence = _analysis(in_one_language(evidence))
    codes = _analysis(codes)
    estimate = _analysis(in_one_language(estimate))
    evaluate = _analysis(in_one_language(evaluate))
    replicate = _analysis(in_one_language(replicate))
    duplicates = _analysis(duplicates)
    translations = _analysis(translations)
    segments = _analysis(segments)

    def subset(
        self,
        where: str | Sequence[str] | None = None,
        unit: str | None = None,
        spread: str | None = None,
        skip_repeats: bool = False,
    ) -> "Subset":
        """Keep the tokens for which the SQL condition `where` holds, and count them by `unit`.

        `unit` is word, lower, lemma, pos or an SQL expression. Both see the columns of `tokens` and `documents`.
        `where` may also be "saved:NAME", for a subcorpus that the explorer saved, or a list of conditions.
        `spread` says what counts as a document: documents, passages, or each value of a column of `documents`.
        With `skip_repeats`, text that the subset has more than once counts only where it first has it.
        """
        sample = self._read(lambda source: source.narrowed(where, unit, spread, skip_repeats).sample)
        return Subset(self._pool, sample, self._work, self._open_other)

    def phrase_model(
        self,
        *,
        by: MergingMeasure = "robust_mi",
        min_score: float = 6,
        min_count: int | None = None,
        longest: int = 4,
        confidence: float = CONFIDENCE,
        separator: str = "_",
    ) -> "PhraseModel":
        """Learn which phrases to merge into single tokens: those that score `min_score` bits at every cut.

        By default a phrase must occur three times, and once in two million tokens.
        """
        from ..analyses.models.phrases import chosen_phrases, language_of_phrases
        from .phrase_model import PhraseModel

        def learn(source: "Source") -> "tuple[pa.Table, str]":
            source = one_language(source)
            return chosen_phrases(source, by, confidence, min_score, min_count, longest), language_of_phrases(source)

        table, language = self._read(learn)
        return PhraseModel(table, self._sample.unit.name, separator, language)

    def cooccurrence_matrix(
        self,
        window: int = 5,
        measure: MatrixMeasure = "pmi",
        *,
        confidence: float = CONFIDENCE,
        min_count: int = 1,
        symmetric: bool = True,
    ) -> tuple["csr_array[Any]", list[str]]:
        """The positive pmi, conservative_mi or robust_mi of words up to `window` tokens apart, and the vocabulary.

        That names the rows and the columns, commonest word first. Unless `symmetric`, the row's word comes first.
        """
        from ..analyses.models.matrix import cooccurrence_matrix

        return self._read(
            lambda source: cooccurrence_matrix(one_language(source), window, measure, confidence, min_count, symmetric)
        )

    def document_term_matrix(
        self,
        *queries: str | Sequence[str],
        dictionary: Any = None,
        group: str | Sequence[str] | None = None,
        ngram: int = 1,
        limit: int | None = None,
        min_count: int = 1,
        min_docs: int = 1,
        words_only: bool | None = None,
        stop_words: Iterable[str] | os.PathLike[str] = (),
        names: NameRule | None = None,
    ) -> "Matrix":
        """The sparse `counts` of the items of `frequency` in each document or group, its `words`, and its `documents`.

        That table has each row's metadata and `tokens`. Words are in lower case, unless the subset has a unit.
        """
        from ..analyses.frequencies.items import Items
        from ..analyses.frequencies.matrix import document_term_matrix

        def count(source: "Source") -> "Matrix":
            source = one_language(source, {"queries": queries, "group": group})
            items = Items.of(source, queries, dictionary, forms=False, shares=False)
            selection = items.selection(ngram, CONFIDENCE, limit, min_count, min_docs, words_only, stop_words, names)
            return document_term_matrix(source, items, group, ngram, selection)

        return self._read(count)

    def language_model(self, model: Model = "kneser_ney", *, ngram: int = 3) -> "LanguageModel":
        """Train kneser_ney, katz or interpolated. The result scores new texts and writes ARPA."""
        from .language_model import LanguageModel

        return self._read(lambda source: LanguageModel(one_language(source), model, ngram))

    def sql(self, query: str, /, **parameters: Any) -> "pa.Table":
        """Run SQL, binding each $name. One may be a data frame, as in `FROM $name` or `collocations($name)`.

        On a subset, `tokens` and the views of it stand for the subset.
        """
        from ..analyses.saved_queries import only_queries, run_sql

        if only_queries(query):
            return self._read(lambda source: run_sql(source, query, parameters))
        # What it leaves on the connection must be there for later calls, and the pool must know of it.
        self._pool.exposed()
        with self._pool.main():
            return self._read(lambda source: run_sql(source, query, parameters))

    def run(self, query: str | os.PathLike[str], /, **parameters: Any) -> "pa.Table":
        """Run a saved query by name, or a .sql file."""
        from ..analyses.saved_queries import query_text, run_shipped, shipped

        if query in shipped():
            return self._read(lambda source: run_shipped(one_language(source, parameters), str(query), parameters))
        return self.sql(query_text(query), **parameters)

    def plot(
        self, kind: PlotKind = "intervals", path: str | os.PathLike[str] | None = None, **options: Unpack[PlotOptions]
    ) -> "Figure":
        """Draw intervals, frequency, rates, dispersion, tree, map, trends, good_turing or precision, to any `path`."""
        from ..analyses.plots.plot import plot

        return self._read(lambda source: plot(one_language(source, options), kind, path, dict(options)))

    def write_tmx(
        self, path: str | os.PathLike[str], *, languages: str | Sequence[str] = (), min_score: float = 0
    ) -> None:
        """Save the aligned `segments` as a translation memory."""
        from pathlib import Path

        from ..database.failures import plain_errors
        from ..output.saving import writing_text
        from ..output.tmx import write_tmx

        if not os.fspath(path).lower().removesuffix(".gz").endswith(".tmx"):
            raise CollocError(f"{path} is no name for a TMX file. End it in .tmx.")
        table = self.segments(languages=languages, min_score=min_score)
        with plain_errors(), writing_text(Path(path).expanduser()) as file:
            write_tmx(table, file)

    def __repr__(self) -> str:
        from . import notebook

        return notebook.subset_as_text(self)

    def _repr_html_(self) -> str | None:
        from . import notebook

        return notebook.subset_as_html(self, self._read)

    def _script(self, name: str, /, *arguments: Any, **options: Any) -> str | None:
        """The SQL that gives an analysis's rows in the stock shell, if one statement does."""
        from ..analyses.core.script import script_of

        function = getattr(Subset, name).__wrapped__
        return self._read(lambda source: script_of(source, lambda kept: function(kept, *arguments, **options)))

    def _read(self, work: Callable[["Source"], Result]) -> Result:
        from ..analyses.core.source import Source

        return self._pool.read(lambda engine: work(Source(engine, self._sample, self)))
