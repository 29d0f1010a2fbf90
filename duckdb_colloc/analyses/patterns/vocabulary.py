"""Looks up the words that a query names, once, through the indexes `_initials` and `_common_tokens`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...arrays import Numbers, to_arrow, to_numpy
from ..core.source import Source
from ..core.statement import Values, with_literals
from ..core.steps import lent, scratch_table
from .regexes import Opening

PLACE = ["doc_id", "sentence_id", "position"]
_TOKENS = f"SELECT {', '.join(PLACE)}, word_id FROM"
# An opening of fewer than three characters stands for a range of initials, unless it is the whole word.
_CANDIDATES = """
    SEMI JOIN (
        SELECT word_id FROM _initials
        WHERE initials IN (
            SELECT _initials_of(opening) - unnest(range(1 << 8 * unknown))
            FROM (SELECT unnest($openings) AS opening, unnest($unknown) AS unknown)
        )
    ) USING (word_id)
"""
_INITIALS = 3
_SPACED = f"""
    SELECT list(lower(word)) FILTER (WHERE contains(word, ' ') AND contains($text, lower(word)))
    FROM _words {_CANDIDATES}
"""
# A few ids are a filter that DuckDB applies as it scans. More would each cost a comparison, and are joined.
_MOST_LISTED = 8
_MOST_GATHERED = 2_000_000


class Words(NamedTuple):
    ids: Numbers
    frequencies: Numbers

    @property
    def tokens(self) -> int:
        return int(self.frequencies.sum())


class Vocabulary:
    def __init__(self, source: Source, values: Values) -> None:
        self._source, self._relation, self._values = source, spellings(source), values
        self._asked: dict[str, tuple[str, list[Opening] | None]] = {}
        self._found: dict[str, Words] = {}

    def ids_where(self, test: str, openings: list[Opening] | None) -> str:
        """A query for the ids of the words that pass a test."""
        shown = with_literals(f"SELECT word_id FROM {self._relation} WHERE {test}", self._values)
        query = "FROM " + self._source.step("words", shown, lambda: self._listed(self.found(query).ids))
        self._asked[query] = test, openings
        return query

    def occurrences(self, queries: list[str]) -> dict[str, str]:
        """For each of these from `ids_where`, the name of the PLACE and word_id of the tokens that it chooses."""
        any_word = " OR ".join(f"word_id IN ({query})" for query in queries)
        rare = self._source.step("rare", f"{_TOKENS} word_ids WHERE {any_word}", partial(self._gathered, queries))
        return {
            query: self._source.step(
                "named", f"{_TOKENS} word_ids WHERE word_id IN ({query})", partial(self._of_words, query, rare)
            )
            for query in queries
        }

    def found(self, query: str) -> Words:
        """For a query from `ids_where`. All that have been asked for are sought together."""
        if query not in self._found:
            self._seek({one: asked for one, asked in self._asked.items() if one not in self._found})
        return self._found[query]

    def _seek(self, asked: dict[str, tuple[str, list[Opening] | None]]) -> None:
        tests, each = zip(*asked.values(), strict=True)
        # In a WHERE, the tests would run on every word, before the candidates are picked.
        lists = ", ".join(f"list((word_id, freq)) FILTER (WHERE {test})" for test in tests)
        query = f"SELECT {lists} FROM {self._relation}"
        given = self._values.named_in(query)
        if None not in each:
            query, given = query + _CANDIDATES, given | _as_parameters([one for some in each for one in some])
        for one, column in zip(asked, self._source.engine.table(query, **given).columns, strict=True):
            ids, frequencies = column.combine_chunks().flatten().flatten()
            self._found[one] = Words(to_numpy(ids), to_numpy(frequencies))

    @contextmanager
    def _listed(self, ids: Numbers, most: int = _MOST_LISTED) -> Iterator[str]:
        if len(ids) <= most:
            yield f"FROM (VALUES {', '.join(f'({one})' for one in ids.tolist() or [-1])}) AS listed (word_id)"
            return
        with lent(self._source.engine, pa.table({"word_id": to_arrow(ids)})) as query:
            yield query

    @cached_property
    def _common_ids(self) -> list[int]:
        return [word_id for (word_id,) in self._source.engine.rows("FROM _common_words")]

    @contextmanager
    def _gathered(self, queries: list[str]) -> Iterator[str]:
        """One pass over the text finds all the rarer words. In a table, they show DuckDB how few they are."""
        engine = self._source.engine
        ids, frequencies = (np.concatenate(each) for each in zip(*map(self.found, queries), strict=True))
        is_rare = ~np.isin(ids, self._common_ids)
        with self._listed(np.unique(ids[is_rare]), most=1) as listed, scratch_table(engine) as table:
            rare = f"{_TOKENS} _tokens WHERE word_id IN ({listed})"
            if frequencies[is_rare].sum() <= _MOST_GATHERED:
                engine.rows(f"CREATE TEMP TABLE {table} AS {rare}")
                rare = f"FROM {table}"
            yield rare

    @contextmanager
    def _of_words(self, query: str, rare: str) -> Iterator[str]:
        ids = self.found(query).ids
        common = np.intersect1d(ids, self._common_ids).tolist()
        parts = [f"FROM {rare} WHERE word_id IN ({query})"] * (len(common) < len(ids))
        parts += [f"FROM _common_tokens WHERE word_id IN ({', '.join(map(str, common))})"] * bool(common)
        yield " UNION ALL ".join(parts) or "FROM _common_tokens LIMIT 0"


def spellings(source: Source) -> str:
    """The relation of word_id, freq, and the word as the sample has it."""
    folded = "(SELECT word_id, fold_case(word) AS word, word AS form, freq FROM vocabulary())"
    return folded if source.sample.folds_case else "vocabulary()"


def spaced_words(source: Source, text: str) -> set[str]:
    """The tokens with a space inside that a text in lower case might have."""
    words = text.split(" ")
    openings = [Opening(" ".join(words[start:]), False) for start in range(len(words) - 1)]
    return set(source.engine.value(_SPACED, text=text, **_as_parameters(openings)) or ())


def _as_parameters(openings: list[Opening]) -> dict[str, list[str] | list[int]]:
    distinct = {(text[:_INITIALS], 0 if is_whole else max(_INITIALS - len(text), 0)) for text, is_whole in openings}
    return {"openings": [text for text, _ in distinct], "unknown": [unknown for _, unknown in distinct]}
