"""The reads that a corpus and any part of it offer. Each returns a pyarrow.Table."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ..analyses import estimates, hints, saved_queries
from ..analyses.ranking import Relation, Selection, StopWords, pair_relation, rank_keywords, rank_pairs, require_limit
from ..analyses.source import Source, require_text, require_words
from ..database.engine import Engine
from ..errors import CollocError
from ..terminal import hint
from . import references

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Subset:
    """Part of a corpus, counted by some unit. Get one from `Corpus.subset`."""

    def __init__(self, engine: Engine, source: Source) -> None:
        self._engine, self._source = engine, source

    def subset(self, where: str | None = None, unit: str | None = None) -> "Subset":
        """Keep the tokens for which the SQL condition `where` holds, and count them by `unit`.

        `unit` is word, lower, lemma, pos or an SQL expression. Both see the columns of `tokens` and `documents`.
        """
        return Subset(self._engine, self._source.narrowed(self._engine, where, unit))

    def sql(self, query: str, /, **parameters: Any) -> pa.Table:
        """Run SQL, binding each $name. On a subset, `tokens` and the views of it stand for the subset."""
        if self._source.is_whole_corpus:
            return saved_queries.execute(self._engine, query, parameters)
        if not saved_queries.only_reads(query):
            raise CollocError("A subset only reads. Run SQL that writes on the whole corpus.")
        with self._source.as_corpus(self._engine):
            return saved_queries.execute(self._engine, query, parameters)

    def run(self, query: str | os.PathLike[str], /, **parameters: Any) -> pa.Table:
        """Run a saved query by name, or a .sql file."""
        text = saved_queries.query_text(query)
        if query not in saved_queries.shipped():
            return self.sql(text, **parameters)
        require_words(self._engine)
        result = self.sql(text, **parameters)
        if not len(result):
            hint(f"{query} found nothing. Check its words, tags and limits; `queries {query}` shows the defaults.")
        return result

    def collocations(
        self,
        *,
        by: str = "conservative_mi",
        confidence: float = 0.99,
        limit: int | None = None,
        min_count: int = 1,
        min_docs: int = 1,
        words_only: bool = False,
        stop_words: StopWords = (),
        bonferroni: bool = False,
        measures: Sequence[str] | None = None,
        window: int | None = None,
        pattern: str | Sequence[str] | None = None,
        relation: str | None = None,
    ) -> pa.Table:
        """Pairs, best first, with every measure or just `measures`.

        They are adjacent, or up to `window` tokens apart, or in a dependency `relation`. `pattern` is two tags.
        """
        selection = Selection(by, confidence, limit, min_count, min_docs, words_only, stop_words, bonferroni)
        (require_words if (window, pattern, relation) == (None, None, None) else require_text)(self._engine)
        ranked = rank_pairs(
            self._engine, pair_relation(self._source.name, window, pattern, relation), selection, measures
        )
        if not len(ranked) and limit != 0:
            hints.hint_at_no_pairs(self._engine, min_docs, uses_tags=bool(pattern or relation))
        return ranked

    def collocates(
        self,
        node: str,
        *,
        before: int = 5,
        after: int = 5,
        by: str = "conservative_mi",
        confidence: float = 0.99,
        limit: int | None = None,
        min_count: int = 1,
        min_docs: int = 1,
        words_only: bool = False,
        stop_words: StopWords = (),
        bonferroni: bool = False,
        measures: Sequence[str] | None = None,
    ) -> pa.Table:
        """The words near a word or phrase, best first."""
        selection = Selection(by, confidence, limit, min_count, min_docs, words_only, stop_words, bonferroni)
        require_text(self._engine)
        arguments = {"node": node, "before": before, "after": after, "source": self._source.name}
        relation = Relation("collocates($node, $before, $after, $source, $confidence)", arguments)
        ranked = rank_pairs(self._engine, relation, selection, measures, ["w2"])
        if not len(ranked) and limit != 0 and not hints.hint_if_absent(self._engine, self._source, node):
            hints.hint_at_no_pairs(self._engine, min_docs, uses_tags=False)
        return ranked

    def keywords(
        self,
        reference: Any = None,
        *,
        by: str = "conservative_log_ratio",
        confidence: float = 0.99,
        limit: int | None = None,
        min_count: int = 1,
        min_docs: int = 1,
        words_only: bool = False,
        stop_words: StopWords = (),
        bonferroni: bool = False,
    ) -> pa.Table:
        """The words that are more frequent here than in `reference`, best first.

        The reference is the rest of the corpus, or another subset or corpus, or a (word, count) table or file.
        Against one of its own parts, a whole corpus stands for the rest.
        """
        selection = Selection(by, confidence, limit, min_count, min_docs, words_only, stop_words, bonferroni)
        engine, source = self._engine, self._source
        require_words(engine)
        if reference is None:
            if source.condition == "TRUE":
                raise CollocError("Keywords need a contrast. Choose a part with --where, or give a --reference.")
            return rank_keywords(engine, source.name, source.complement(engine).name, selection)
        if isinstance(reference, Subset):
            counts = references.word_counts(reference._engine, reference._source, source.unit)
            if reference._engine is engine and source.condition == "TRUE":
                source = replace(reference._source, unit=source.unit).complement(engine)
        else:
            counts = references.load_word_counts(reference, source.unit)
        with references.as_relation(engine, counts) as name:
            return rank_keywords(engine, source.name, name, selection)

    def concordance(
        self, phrase: str, *, width: int = 8, near: str | None = None, limit: int | None = None
    ) -> pa.Table:
        """Every occurrence of a word or phrase, in order, with `width` tokens on each side.

        With `near`, only those that have that word among these tokens, in the same sentence.
        """
        require_text(self._engine)
        require_limit(limit)
        query = """
            SELECT doc_id, document.name, hit.* EXCLUDE (doc_id)
            FROM concordance($phrase, $source, $width, $near, 'tokens') AS hit
            INNER JOIN (SELECT doc_id, name FROM documents) AS document USING (doc_id)
            ORDER BY hit.position LIMIT $limit
        """
        engine, source = self._engine, self._source
        hits = engine.table(query, phrase=phrase, source=source.name, width=width, near=near, limit=limit)
        if not len(hits) and not hints.hint_if_absent(engine, source, phrase) and near is not None:
            hint(f"{near!r} is never within {width} tokens of {phrase!r}.")
        return hits

    def estimate(
        self,
        method: str = "simple_good_turing",
        *,
        ngram: int | None = None,
        phrases: str | Sequence[str] | None = None,
        bins: float | None = None,
        alpha: float | str | None = None,
        threshold: int | None = None,
        z: float | None = None,
    ) -> pa.Table:
        """An estimator's r* and p for each count r of bigrams, or its probability for each of `phrases`.

        `method="compare"` tests every estimator on held-out text. `alpha="best"` tunes Lidstone's λ on it.
        """
        require_words(self._engine)
        options = {"bins": bins, "alpha": alpha, "threshold": threshold, "z": z}
        table = estimates.estimate(self._engine, self._source.name, method, ngram, phrases, **options)
        if "in_vocabulary" in table.column_names and False in (known := table["in_vocabulary"].to_pylist()):
            hints.hint_at_unknown_words(self._engine, self._source, table["phrase"][known.index(False)].as_py())
        return table

    def evaluate(
        self,
        gold: Any,
        *,
        top_n: int = 100,
        confidences: Sequence[float] = (0.99,),
        min_count: int = 1,
        min_docs: int = 1,
    ) -> pa.Table:
        """Precision at `top_n` and average precision of each measure, against true pairs in a file, table or list."""
        from ..analyses.evaluation import evaluate

        require_words(self._engine)
        options = {"top_n": top_n, "min_count": min_count, "min_docs": min_docs}
        return evaluate(self._engine, self._source.name, gold, confidences, **options)

    def plot(self, kind: str = "intervals", path: str | os.PathLike[str] | None = None, **options: Any) -> "Figure":
        """Draw intervals, frequency, good_turing or precision, and save it if there is a `path`."""
        from .plots import plot

        require_words(self._engine)
        return plot(self, self._engine, kind, path, options)
