"""What the forms need to know of a corpus. It is read once."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from ...analyses.core.work import Work
from ...analyses.patterns.writing import as_cql
from ...analyses.rankings.trends import time_column
from ...api.corpus import Corpus
from ...database.engine import quoted
from ...errors import CollocError

Borrow = Callable[[], AbstractContextManager[Corpus]]

_MOST_VALUES = 500
_MOST_SUGGESTIONS = 8
_FEW_VALUES = 12
_COMMON_WORDS = r"""
    SELECT word FROM (FROM _words ORDER BY freq DESC, word LIMIT 600)
    WHERE regexp_full_match(word, '[\p{Ll}\p{Lo}\pM]+') ORDER BY freq DESC, word
"""
# Common words that may be more than grammar. Where there are lemmas, each word is one.
_SUGGESTIONS = """
    SELECT word FROM _words
    LEFT JOIN (SELECT word_id, mode(lemma) AS usual_lemma FROM (FROM word_ids LIMIT 200000) GROUP BY 1) USING (word_id)
    WHERE list_contains($words, word) AND length(word) > 1 AND strlen(word) > 4
        AND word = coalesce(usual_lemma, word)
    ORDER BY freq / docs DESC, word
"""
_LEMMAS = """
    SELECT lemma FROM word_ids
    WHERE lemma = $word OR word_id IN (SELECT word_id FROM _words WHERE lower(word) = lower($word))
    GROUP BY lemma HAVING lemma IS NOT NULL ORDER BY lower(lemma) = lower($word) DESC, count(*) DESC, lemma LIMIT 1
"""
_HAS_DOCUMENTS = "SELECT w1 FROM bigram_counts WHERE docs > 0 LIMIT 1"
_TAGGED_WORDS = """
    SELECT pos, max_by(word, uses, 3) AS words
    FROM (SELECT pos, word_id, count(*) AS uses FROM (SELECT pos, word_id FROM word_ids LIMIT 2000000) GROUP BY ALL)
    INNER JOIN _words USING (word_id) GROUP BY pos
"""


@dataclass(frozen=True)
class Metadata:
    """A column of `documents` or `spans`. `values` has the commonest as text, each with its number of documents."""

    name: str
    sql: str
    kind: str
    distinct: int
    values: dict[str | None, int]
    extent: tuple[str, str]
    # The value that is most like a text, which is that text if some document has it.
    nearest: Callable[[str], str | None]
    is_of_spans: bool = False

    @property
    def tells_apart(self) -> bool:
        return self.distinct > 1 - self.is_of_spans

    @property
    def has_few_values(self) -> bool:
        return self.distinct <= _FEW_VALUES

    @property
    def is_whole(self) -> bool:
        return self.kind.endswith(("INT", "INTEGER"))

    @property
    def is_number(self) -> bool:
        return self.is_whole or self.kind.startswith(("DOUBLE", "FLOAT", "DECIMAL"))

    @property
    def is_ordered(self) -> bool:
        return self.is_number or self.kind == "DATE"

    @property
    def is_a_time(self) -> bool:
        """Years that were read as text count too, even with an "unknown" among them."""
        dated = [value for value in self.values if value and re.fullmatch(r"\d{4}(-\d\d.*)?", value)]
        return self.distinct > 2 and (self.is_ordered or 2 * len(dated) > len(self.values))

    @property
    def sort_key(self) -> str | None:
        """Its name among the orders of lines, if it can have one. A comma would split it in a command."""
        if self.name in ("name", "node") or "," in self.name:
            return None
        # Learner corpora have a column L1, which alone would mean the word to the left.
        return "documents." * bool(re.fullmatch(r"(?i)node|[lr]\d+", self.name)) + self.name

    @property
    def label(self) -> str:
        return "document" if self.name == "name" else self.name


@dataclass(frozen=True)
class Facts:
    path: str
    work: Work
    title: str
    is_temporary: bool
    info: dict[str, Any]
    # Those of the documents and the spans, with the documents' name last.
    columns: dict[str, Metadata]
    # The commonest come first in these three.
    tags: list[str]
    relations: list[str]
    words: list[str]
    suggestions: list[str]
    # A typed phrase, with a space between the tokens that the corpus would have for it.
    as_counted: Callable[[str], str]
    # The commonest words of each tag, in the first part of the text.
    tagged_words: dict[str, list[str]]
    # Whether the counts say in how many documents, which the robust measures need.
    has_documents: bool
    # The column that trends are over when none is named.
    only_time: str | None
    # The languages that have aligned text.
    aligned: list[str]
    # The word itself if it is a lemma, or else its commonest lemma. The corpus must have lemmas.
    lemma_of: Callable[[str], str]
    # Whether some text meets a condition.
    has_text_where: Callable[[str], bool]
    # A query in CQL with the same hits as a given one.
    as_cql: Callable[[str], str]
    # The paragraph on how the corpus was made.
    methods: Callable[[], str]

    @cached_property
    def metadata(self) -> dict[str, Metadata]:
        """The columns that tell documents apart."""
        return {name: column for name, column in self.columns.items() if column.tells_apart}

    @property
    def has_text(self) -> bool:
        return bool(self.info["sentences"])

    @property
    def annotations(self) -> list[str]:
        return self.info["annotations"] or []

    @property
    def usual_group(self) -> Metadata | None:
        columns = [column for column in self._telling if column.distinct <= _MOST_VALUES]
        return min(columns, key=lambda column: column.distinct > 40 and not column.is_ordered, default=None)

    @property
    def usual_contrast(self) -> Metadata | None:
        """The first column with a few values, or else one with an order, or else the one with the fewest."""

        def rank(column: Metadata) -> tuple[bool, bool, int]:
            has_many = not column.has_few_values
            return has_many, has_many and not column.is_ordered, has_many * column.distinct

        return min((column for column in self._telling if column.name != "name"), key=rank, default=None)

    @property
    def _telling(self) -> list[Metadata]:
        """Of the spans' attributes, only the speaker is as telling as a document's metadata."""
        return [column for column in self.metadata.values() if not column.is_of_spans or column.name == "speaker"]


def facts_of(corpus: Corpus, path: str, work: Work, made_of: str | None, borrow: Borrow) -> Facts:
    """`borrow` gives the corpus again, for what is looked up later."""
    [info] = corpus._described().to_pylist()
    described = [*corpus.sql("DESCRIBE documents").to_pylist(), *corpus.sql("DESCRIBE spans").to_pylist()[4:]]
    kinds = {row["column_name"]: row["column_type"] for row in described}
    attributes = info["span_attributes"] or ()
    keywords = set(_column(corpus, "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'"))
    written = {name: name if re.fullmatch("[a-z_]+", name) and name not in keywords else quoted(name) for name in kinds}
    columns = [
        _metadata(corpus, name, written[name], kind, name in attributes, borrow)
        for name in dict.fromkeys([*(info["metadata"] or ()), *attributes, "name"])
        if not re.search(r"\[|STRUCT|MAP|UNION|BLOB|JSON", kind := kinds[name])
    ]
    tags, relations = (
        _column(corpus, f"SELECT {name} FROM _tokens WHERE {name} IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1")
        if name in (info["annotations"] or ())
        else []
        for name in ("pos", "deprel")
    )
    by_name = {column.name: column for column in columns}
    title = made_of or Path(path).stem
    words = _column(corpus, _COMMON_WORDS)
    # The commonest of all are grammar in any language.
    suggestions = (_column(corpus, _SUGGESTIONS, words=words[len(words) // 4 :] or [""]) or words)[:_MOST_SUGGESTIONS]

    def cut(phrase: str) -> str:
        with borrow() as lent:
            return " ".join(lent.sql("SELECT words FROM phrase_tokens([$phrase])", phrase=phrase)[0][0].as_py())

    def in_cql(query: str) -> str:
        with borrow() as lent:
            return lent._read(lambda source: as_cql(source, query))

    def methods() -> str:
        with borrow() as lent:
            return str(lent.info(methods=True)[0][0].as_py())

    tagged = {row["pos"]: row["words"] for row in corpus.sql(_TAGGED_WORDS).to_pylist()} if tags else {}
    has_documents = bool(info["sentences"] or _column(corpus, _HAS_DOCUMENTS))
    lists = (tags, relations, words, suggestions)
    lookups = (lru_cache(partial(_lemma_of, borrow)), lru_cache(partial(_has_text_where, borrow)))
    aligned = _column(corpus, "SELECT language FROM aligned_languages()")
    known = (*lists, cut, tagged, has_documents, _time(corpus), aligned, *lookups, in_cql, methods)
    return Facts(path, work, title, made_of is not None, info, by_name, *known)


def _lemma_of(borrow: Borrow, word: str) -> str:
    with borrow() as corpus:
        lemma = next(iter(_column(corpus, _LEMMAS, word=word)), word)
    return word if lemma.lower() == word.lower() else lemma


def _has_text_where(borrow: Borrow, condition: str) -> bool:
    with borrow() as corpus:
        try:
            corpus.subset(condition)
        except CollocError:
            return False
    return True


def _time(corpus: Corpus) -> str | None:
    try:
        return corpus._read(lambda source: time_column(source, None))
    except CollocError:
        return None


def _metadata(corpus: Corpus, name: str, sql: str, kind: str, is_of_spans: bool, borrow: Borrow) -> Metadata:
    rows_of = f"spans WHERE {sql} IS NOT NULL" if is_of_spans else "documents"
    query = f"""
        SELECT value::VARCHAR AS text, documents, count(*) OVER () AS kinds,
            (min(value) OVER ())::VARCHAR AS lowest, (max(value) OVER ())::VARCHAR AS highest
        FROM (SELECT {sql} AS value, count(DISTINCT doc_id) AS documents FROM {rows_of} GROUP BY 1)
        QUALIFY row_number() OVER (ORDER BY documents DESC, value) <= {_MOST_VALUES}
        ORDER BY alphabetical(value), value
    """
    rows = corpus.sql(query).to_pylist()
    first: dict[str, Any] = rows[0] if rows else {"kinds": 0, "lowest": "", "highest": ""}
    values = {row["text"]: row["documents"] for row in rows}
    extent, nearest = (first["lowest"], first["highest"]), partial(_nearest, borrow, sql, rows_of)
    return Metadata(name, sql, kind, first["kinds"], values, extent, nearest, is_of_spans)


def _nearest(borrow: Borrow, sql: str, rows_of: str, typed: str) -> str | None:
    query = f"""
        SELECT value FROM (SELECT DISTINCT {sql}::VARCHAR AS value FROM {rows_of})
        WHERE suffix(value, '/' || $typed) OR jaro_winkler_similarity(lower(value), lower($typed)) > 0.8
        ORDER BY value <> $typed, NOT suffix(value, '/' || $typed),
            jaro_winkler_similarity(lower(value), lower($typed)) DESC, value
        LIMIT 1
    """
    with borrow() as corpus:
        return next(iter(_column(corpus, query, typed=typed)), None)


def _column(corpus: Corpus, query: str, **parameters: Any) -> list[str]:
    return list(corpus.sql(query, **parameters).column(0).to_pylist())
