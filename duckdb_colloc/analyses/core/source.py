"""What an analysis is given: a sample of a corpus, and a connection that is its own while it runs."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import pyarrow as pa

from ...database import schema
from ...database.engine import Engine, quoted
from ...errors import CollocError
from ...output.terminal import counted, hint
from .parameters import counts_documents
from .part import Part
from .repeats import kept_repeats
from .sample import HOW_TO_ANNOTATE, Sample
from .shortcuts import Shortcuts, scratch_table

FEWEST_DOCUMENTS = 10
_OWN_COLUMNS = ("doc_id", "sentence_id", "position", "word_id", "_space_before", "_as_written", "is_repeated")
_SHAPES = {
    "ids": "NOT MATERIALIZED (FROM _ids($source))",
    "lexicon": "MATERIALIZED (FROM _lexicon($source))",
    # With a lexicon of its own, which a filter on the words reaches.
    "spelled": """NOT MATERIALIZED (
        WITH _own_ids AS (FROM _ids($source)), _own_lexicon AS (FROM _lexicon($source))
        FROM _spelled('_own_ids', '_own_lexicon')
    )""",
}


@dataclass(frozen=True)
class Source:
    """The sample reaches a query as a CTE, so it leaves nothing behind in the database."""

    engine: Engine
    sample: Sample
    part: Part
    cte_name: str = "_sample"
    # If it is a list, it gets each table with its query and parameters.
    answers: list[tuple[pa.Table, str, dict[str, Any]]] | None = None
    shortcuts: Shortcuts = field(default_factory=Shortcuts, compare=False)

    def __post_init__(self) -> None:
        if self.sample.skips_repeats and (repeats := self.sample.query_of_repeats()) not in self.shortcuts:
            self.shortcuts.offer(repeats, {}, kept_repeats(self.engine, self.sample, self.part))

    @property
    def name(self) -> str:
        return self.sample.whole_view or self.cte_name

    def table(self, query: str, /, *others: "Source", **parameters: Any) -> pa.Table:
        """In the query, $source names this source, and $ids, $lexicon and $spelled name it as the private macros take
        it. `others` are defined too, each under its `name`."""
        query, parameters = self._complete(query, others, parameters)
        with self.shortcuts.taken(query, parameters) as (quicker, needed):
            table = self.engine.table_planned_once(quicker, **needed)
        if self.answers is not None:
            self.answers.append((table, query, parameters))
        return table

    @contextmanager
    def stored(self, query: str, /, **parameters: Any) -> Iterator[str]:
        """The name of a TEMP table with a query's rows, for as long as this lasts."""
        query, parameters = self._complete(query, (), parameters)
        with scratch_table(self.engine) as name:
            self.engine.rows(f"CREATE TEMP TABLE {name} AS {query}", **parameters)
            yield name

    def answered(self, table: pa.Table, query: str, parameters: dict[str, Any]) -> pa.Table:
        """Vouch that this query gives a table that was got in another way."""
        if self.answers is not None:
            self.answers.append((table, *self._complete(query, (), parameters)))
        return table

    @contextmanager
    def keeping(self, hits: str, parameters: dict[str, Any]) -> Iterator[str]:
        """A query for these hits, or other rows. The explorer's sources remember them from one page to the next."""
        yield hits

    def in_its_case(self, phrase: str) -> str:
        """What a user typed, in NFC, and in lower case if the source is."""
        phrase = unicodedata.normalize("NFC", str(phrase))
        return self.engine.value("SELECT fold_case($phrase)", phrase=phrase) if self.sample.folds_case else phrase

    def column(self, query: str, /, **parameters: Any) -> list[Any]:
        return list(self.table(query, **parameters).column(0).to_pylist())

    def but(self, **changes: Any) -> "Source":
        return replace(self, sample=replace(self.sample, **changes))

    def in_real_documents(self) -> "Source":
        return replace(self, sample=self.sample.in_real_documents())

    def as_stored(self) -> "Source":
        return replace(self, sample=self.sample.as_stored())

    def with_every_token(self) -> "Source":
        return self.but(condition="TRUE", skips_repeats=False)

    def narrowed(
        self, where: str | None, unit: str | None, spread: str | None = None, skip_repeats: bool = False
    ) -> "Source":
        where = where and self.part._work.condition(where)
        sample = self.sample.narrowed(self.engine, where, unit, spread)
        source = replace(self, sample=replace(sample, skips_repeats=sample.skips_repeats or bool(skip_repeats)))
        if source.sample.is_whole_corpus:
            return source
        self.require_text()
        source.sample.require_annotations(self.engine)
        try:
            is_empty = not source.but(spread=None, skips_repeats=False).column(
                "SELECT 1 FROM query_table($ids) LIMIT 1"
            )
        except CollocError as error:
            if "Binder Error" not in str(error) and "Catalog Error" not in str(error):
                raise
            known = source.sample.metadata
            columns = ", ".join(dict.fromkeys([*known.of_tokens, *known.of_documents, *known.of_spans]))
            cause = str(error).split(" Candidate bindings")[0]
            raise CollocError(f"{cause} --where and --unit can use {columns}. Put text in 'single quotes'.") from error
        if is_empty and where is None:
            raise CollocError(f"No token has a value for the unit {unit}. Choose another --unit.")
        if is_empty:
            raise CollocError(f"No text matches {where}. See the metadata with `sql DB 'FROM documents'`.")
        if spread is not None and source.sample.has_own_documents and source.sample.spread != "passages":
            source._hint_at_missing_values()
        return source

    def count_documents(self) -> int:
        """Up to FEWEST_DOCUMENTS. 0 for counts without text."""
        query = "SELECT count(*) FROM (SELECT DISTINCT doc_id FROM query_table($ids) LIMIT $most)"
        return int(self.column(query, most=FEWEST_DOCUMENTS)[0])

    def for_measure(self, measure: str) -> "Source":
        """A robust measure needs many documents. Where there are few, and no spread was chosen, it gets passages."""
        may_choose = counts_documents(measure) and self.sample.spread is None
        if may_choose and 0 < (documents := self.count_documents()) < FEWEST_DOCUMENTS:
            hint_at_passages("The text", documents)
            return self.but(spread="passages")
        return self

    @contextmanager
    def as_corpus(self) -> Iterator[None]:
        """For as long as this lasts, on this connection, `tokens` and every view of it stand for the sample."""
        with (
            self.shortcuts.taken(self.sample.query_of_words(), {}) as (tokens, _),
            self.engine.transaction(ending="ROLLBACK"),
        ):
            self.engine.rows(schema.calling_bodies("tokens", tokens))
            for statement in schema.variant_definitions("subset", *["spread"] * self.sample.has_own_documents):
                self.engine.rows(statement)
            yield

    def require_words(self) -> None:
        if not self.engine.rows("SELECT 1 FROM _words LIMIT 1"):
            raise CollocError("The corpus is empty. Add some text with `ingest`.")

    def has_text(self) -> bool:
        return bool(self.engine.rows("SELECT 1 FROM _tokens LIMIT 1"))

    def require_text(self) -> None:
        self.require_words()
        if not self.has_text():
            raise CollocError("This corpus holds counts without their text, and that needs text. Ingest the text.")

    def annotations(self) -> dict[str, str]:
        """The type of each annotation that some token has."""
        kinds = {name: kind for name, kind in self.engine.column_types("_tokens").items() if name not in _OWN_COLUMNS}
        tests = ", ".join(f"(SELECT TRUE FROM _tokens WHERE {quoted(name)} IS NOT NULL LIMIT 1)" for name in kinds)
        [filled] = self.engine.rows(f"SELECT {tests}") if kinds else [()]
        return {name: kind for (name, kind), is_filled in zip(kinds.items(), filled, strict=True) if is_filled}

    def require_dependencies(self) -> None:
        self.require_text()
        if "deprel" not in self.annotations():
            raise CollocError(f"This corpus has no dependencies. {HOW_TO_ANNOTATE}")

    def _complete(self, query: str, others: Sequence["Source"], given: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        named = {name: cte for name, cte in _SHAPES.items() if re.search(rf"\${name}\b", query)}
        is_read = named or "$source" in query or others or any(value is self.cte_name for value in given.values())
        sources = [source for source in (self, *others) if is_read and not source.sample.whole_view]
        ctes = [f"{source.name} AS NOT MATERIALIZED ({source.sample.query()})" for source in sources]
        ctes += [f"_source_{name} AS {cte}" for name, cte in named.items()]
        query = f"WITH {', '.join(ctes)} FROM ({query})" if ctes else query
        names = {name: f"_source_{name}" for name in named} | ({"source": self.name} if "$source" in query else {})
        return query, given | names

    def _hint_at_missing_values(self) -> None:
        column = str(self.sample.spread)
        if column in self.sample.metadata.of_spans:
            described = self.sample.metadata.describing([column])
            query = f"SELECT sum(_ends - _starts + 1) FROM ({described}) WHERE {quoted(column)} IS NULL"
            if missing := self.engine.value(query):
                hint(f"There is no {column} for {counted(missing, 'token')}. They count as one document.")
        elif missing := self.engine.value(f"SELECT count(*) FROM _documents WHERE {quoted(column)} IS NULL"):
            hint(f"There is no {column} for {counted(missing, 'document')}. They count as one.")


def hint_at_passages(text: str, documents: int) -> None:
    hint(
        f"{text} has only {counted(documents, 'document')}, so passages of about 2,000 tokens count as documents. "
        "Choose with --spread."
    )
