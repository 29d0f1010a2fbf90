"""Puts the target and the reference of keywords and terms where one statement can read both."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ...database.engine import Engine
from ...errors import CollocError
from ...output.scratch import scratch_folder
from ..core.languages import as_reference_for
from ..core.part import Part
from ..core.sample import Sample
from ..core.source import Source
from ..core.statement import with_literals
from ..core.steps import Step
from . import sides
from .languages import language_shares

TARGET, REFERENCE = "target", "reference"
_COUNTS = "SELECT {} AS word, freq, docs FROM ngram_counts({:d})"
_PHRASE = "array_to_string(words, ' ')"


class Comparison(NamedTuple):
    """The statement is the target's to run, with `others` beside it. `names` are the two sides' relations in it."""

    target: Source
    names: tuple[str, str]
    others: tuple[Source, ...] = ()


@contextmanager
def compared(source: Source, given: Any, language: str | None, lengths: Sequence[int]) -> Iterator[Comparison]:
    """`lengths` are those of the phrases that will be looked up."""
    target = replace(source, cte_name=TARGET)
    if language is not None:
        if given is not None:
            raise CollocError("Give a reference or a --reference-language, not both.")
        if list(lengths) != [1] and len(lengths) == 1:
            raise CollocError("A language's list has single words. For phrases use `terms`, or give a --reference.")
        target = sides.like_a_language(target.ignoring_case())
        with target.given("shares", language_shares(language, target)):
            name = _own_name(target, lengths)
            listed = target.step("language", f"FROM language_list('shares', '{name}')", is_costly=True)
            yield Comparison(target, (name, listed))
    elif given is None or (isinstance(given, Part) and given._pool is target.part._pool and target.has_text()):
        target, reference = sides.within_the_corpus(target, None if given is None else given._sample)
        reference = replace(reference, cte_name=REFERENCE)
        yield Comparison(target, (target.name, reference.name), (reference,))
    else:
        with ExitStack() as stack:
            other = given if isinstance(given, Part) else stack.enter_context(target.part._open_other(given))
            yield stack.enter_context(_against_another(target, other, given, lengths))


@contextmanager
def _against_another(target: Source, other: Part, given: Any, lengths: Sequence[int]) -> Iterator[Comparison]:
    def source_on(engine: Engine) -> Source:
        return Source(engine, other._sample, other)

    if other._pool.read(lambda engine: source_on(engine).has_text()):
        target, sample = other._pool.read(
            lambda engine: sides.across_corpora(target, as_reference_for(target, source_on(engine)))
        )
        target.steps[REFERENCE] = _text_of(other, sample, given, is_printed=not target.wants_rows)
        yield Comparison(target, (_own_name(target, lengths), REFERENCE))
        return
    listed = other._pool.read(lambda engine: engine.table(_as_a_list({1, *lengths}, _PHRASE)))
    if not any(word.count(" ") + 1 == min(lengths) or lengths[0] == 1 for word in listed["word"].to_pylist()):
        what = "single words" if min(lengths) == 1 else f"{min(lengths)}-grams"
        raise CollocError(f"The reference has no counts of {what}. Give a list of them with their counts, or a corpus.")
    target = sides.like_a_list(target.ignoring_case())
    with target.given(REFERENCE, listed):
        yield Comparison(target, (_own_name(target, lengths), REFERENCE))


def _own_name(target: Source, lengths: Sequence[int]) -> str:
    """Counts without text have no source in lower case, and become a list."""
    if target.has_text() or target.sample.has_unit:
        return target.name
    return target.step("listed", _as_a_list(set(lengths), f"fold_case({_PHRASE})"))


def _as_a_list(lengths: set[int], spelling: str) -> str:
    return "\nUNION ALL ".join(_COUNTS.format(spelling, length) for length in sorted(lengths))


def _text_of(other: Part, sample: Sample, given: Any, is_printed: bool) -> Step:
    """The shell attaches the other corpus. Here it may be in memory or open already, so it goes through a file."""
    from ...database.recognition import is_database

    columns = "doc_id, sentence_id, position, word, lemma, pos, is_repeated" + ", doc_is_witness" * bool(sample.spread)
    shown = preamble = ""
    if isinstance(given, str | os.PathLike) and is_database(given) and sample.can_be_attached:
        shown = f"SELECT {columns} FROM (\n{sample.query('other')}\n)"
        preamble = with_literals("ATTACH IF NOT EXISTS $path AS other (READ_ONLY)", {"path": os.fspath(given)})
    elif is_printed:
        raise CollocError("--sql needs the reference as a corpus file, for its query to read. Make one with `ingest`.")
    fetch = partial(_exported, other, f"SELECT {columns} FROM (\n{sample.query_of_words()}\n)")
    return Step(f"{REFERENCE} AS NOT MATERIALIZED", shown, fetch, preamble)


@contextmanager
def _exported(other: Part, query: str) -> Iterator[str]:
    with scratch_folder(None) as folder:
        path = os.path.join(folder, "reference.parquet")
        other._pool.read(lambda engine: engine.rows(f"COPY ({query}) TO $path", path=path))
        yield with_literals("FROM read_parquet($path, hive_partitioning = FALSE)", {"path": path})
