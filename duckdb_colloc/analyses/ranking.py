"""Orders and filters scored relations. Every score comes from sql/."""

import os
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import pyarrow as pa

from ..database import catalog
from ..database.engine import Engine
from ..errors import CollocError, require_known

_COUNTS = "w1, w2, n12, n1, n2, n, docs"
_KEYWORD_ORDERS = ("conservative_log_ratio", "log_ratio", "signed_log_likelihood", "freq")

StopWords = Iterable[str] | os.PathLike[str]


@dataclass(frozen=True)
class Relation:
    """A call of a table macro, with its arguments apart from $confidence."""

    call: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Selection:
    """Which rows to return, in which order. Only `confidence` and `bonferroni` change a score."""

    by: str
    confidence: float
    limit: int | None
    min_count: int
    min_docs: int
    words_only: bool
    stop_words: StopWords
    bonferroni: bool

    def __post_init__(self) -> None:
        if not isinstance(self.confidence, Real) or not 0.5 <= self.confidence < 1:
            raise CollocError(f"A confidence of {self.confidence!r} is not in [0.5, 1). For 99%, write 0.99.")
        require_limit(self.limit)
        _require_whole("min-count", self.min_count)
        _require_whole("min-docs", self.min_docs)


def require_limit(limit: Any) -> None:
    if limit is not None:
        _require_whole("limit", limit)


def _require_whole(name: str, value: Any) -> None:
    if not (isinstance(value, Integral) and 0 <= int(value) < 2**62):
        raise CollocError(f"{name} cannot be {value!r}. Give a whole number from 0 up.")


def pair_relation(
    source: str, window: int | None, pattern: str | Sequence[str] | None, relation: str | None
) -> Relation:
    tags = list(pattern.replace(",", " ").split() if isinstance(pattern, str) else pattern or ["*", "*"])
    if len(tags) != 2:
        raise CollocError(f"A pattern is two tags, such as 'ADJ NOUN' or 'jj* nn*', not {pattern!r}.")
    if window is not None:
        if pattern or relation or window == 0:
            raise CollocError("A window is 1 or more tokens wide, and does not go with a pattern or a relation.")
        return Relation("window_collocations($span, $source, $confidence)", {"span": window, "source": source})
    tagged = {"source": source, "first": tags[0], "second": tags[1]}
    if relation is not None:
        call = "dependency_collocations($relation, $source, $confidence, $first, $second)"
        return Relation(call, tagged | {"relation": relation})
    if pattern is not None:
        return Relation("pattern_collocations($first, $second, $source, $confidence)", tagged)
    return Relation("collocations($source, $confidence)", {"source": source})


def rank_pairs(
    engine: Engine,
    relation: Relation,
    selection: Selection,
    measures: Sequence[str] | None,
    filtered_words: Sequence[str] = ("w1", "w2"),
) -> pa.Table:
    known = ["expected", "conservative_mi", *(name for name in catalog.measure_names() if name != "conservative_mi")]
    by = require_known("measure", selection.by, [*known, "n12", "docs"])
    asked = [measures] if isinstance(measures, str) else measures
    shown = known if asked is None else [require_known("measure", name, known) for name in asked]
    scores = list(dict.fromkeys(shown if by in (*shown, "n12", "docs") else [by, *shown]))
    condition, parameters = _filters(engine, relation, selection, "n12", filtered_words)
    order = f"ORDER BY {by} DESC NULLS LAST, w1, w2"
    if selection.limit is None or set(scores) <= {by, "conservative_mi"}:
        query = f"SELECT {', '.join([_COUNTS, *scores])} FROM {relation.call} WHERE {condition} {order} LIMIT $limit"
    else:
        # The other measures are computed for the winners alone.
        query = f"""
            WITH _winners AS MATERIALIZED (
                SELECT {_COUNTS}, conservative_mi FROM {relation.call} WHERE {condition} {order} LIMIT $limit
            )
            SELECT {_COUNTS}, {", ".join(scores)} FROM _with_measures('_winners', $confidence) {order}
        """
    return engine.table(query, **parameters)


def rank_keywords(engine: Engine, target: str, reference: str, selection: Selection) -> pa.Table:
    by = require_known("keyness measure", selection.by, _KEYWORD_ORDERS)
    relation = Relation("keywords($target, $reference, $confidence)", {"target": target, "reference": reference})
    condition, parameters = _filters(engine, relation, selection, "freq", ["word"])
    # Many words tie at a conservative 0, and G² orders those.
    order = f"{by} DESC NULLS LAST, round(signed_log_likelihood, 9) DESC, word"
    return engine.table(f"FROM {relation.call} WHERE {condition} ORDER BY {order} LIMIT $limit", **parameters)


def _filters(
    engine: Engine, relation: Relation, selection: Selection, count_column: str, word_columns: Sequence[str]
) -> tuple[str, dict[str, Any]]:
    parameters = relation.arguments | {"confidence": float(selection.confidence)}
    if selection.bonferroni:
        query = f"SELECT bonferroni($confidence, count(*)) FROM {relation.call}"
        parameters["confidence"] = engine.value(query, **parameters)
    conditions = ["TRUE"]
    # Every pair has a count of 1 or more, and a filter that does nothing still costs time.
    if selection.min_count > (count_column == "n12"):
        conditions.append(f"{count_column} >= $min_count")
        parameters["min_count"] = int(selection.min_count)
    if selection.min_docs > 1:
        if not engine.rows("SELECT 1 FROM _words WHERE docs > 0 UNION ALL SELECT 1 FROM _pairs WHERE docs > 0 LIMIT 1"):
            raise CollocError("These counts came without document counts. Leave out --min-docs.")
        conditions.append("docs >= $min_docs")
        parameters["min_docs"] = int(selection.min_docs)
    if selection.words_only:
        conditions += [f"is_word({column})" for column in word_columns]
    if stop_words := _listed(selection.stop_words):
        stopped = "(SELECT lower(unnest($stop_words::VARCHAR[])))"
        conditions += [f"lower({column}) NOT IN {stopped}" for column in word_columns]
        parameters["stop_words"] = stop_words
    limit = None if selection.limit is None else int(selection.limit)
    return " AND ".join(conditions), parameters | {"limit": limit}


def _listed(stop_words: StopWords) -> list[str]:
    if isinstance(stop_words, str | os.PathLike):
        from ..readers.decoding import read_text
        from ..readers.files import File

        stop_words = "".join(read_text(File(os.fspath(stop_words), ""), None)).split()
    words = {unicodedata.normalize("NFC", word) for word in stop_words}
    return sorted(words | {word.replace("’", "'") for word in words})
