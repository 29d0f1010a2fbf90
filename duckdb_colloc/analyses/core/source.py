"""What an analysis is given: a sample of a corpus, and a connection that is its own while it runs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any

import pyarrow as pa

from ...database import catalog, schema
from ...database.definitions import parse
from ...database.engine import Engine, quoted
from ...database.expressions import one_expression
from ...errors import CollocError
from ...output.terminal import counted, hint
from .part import Part
from .sample import HOW_TO_ANNOTATE, Sample
from .statement import with_clause
from .steps import Fetch, Statement, Step, lent
from .units import LOWER

_OWN_COLUMNS = (
    "doc_id",
    "sentence_id",
    "position",
    "word_id",
    "is_repeated",
    "_space_before",
    "_as_written",
    "_next_id",
)


class Unanswered(Exception):
    """Stops an analysis whose SQL is all that is wanted."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement


@dataclass(frozen=True)
class Source:
    """The sample reaches a query as a CTE, so it leaves nothing behind in the database."""

    engine: Engine
    sample: Sample
    part: Part
    cte_name: str = "sample"
    # If it is a list, it gets each table with its statement.
    answers: list[tuple[pa.Table, Statement]] | None = None
    wants_rows: bool = True
    # Shared with every source that is made from this one.
    steps: dict[str, Step] = field(default_factory=dict, compare=False)

    @property
    def name(self) -> str:
        return self.sample.whole_view or self.cte_name

    def table(self, query: str, /, *others: "Source", **parameters: Any) -> pa.Table:
        """In the query, $source names this source. `others` are defined too, each under its `name`."""
        statement = self.statement(query, parameters, others)
        built = [source.name for source in (self, *others)]
        with statement.prepared() as (sql, named), self.engine.variable("_colloc_sound", built):
            table = self.engine.table_planned_once(sql, **named)
        if self.answers is not None:
            self.answers.append((table, statement))
        return table

    def result(self, query: str, /, *others: "Source", **parameters: Any) -> pa.Table:
        """`table` for the query whose rows the analysis returns. It is not run if only its SQL is wanted."""
        if not self.wants_rows:
            raise Unanswered(self.statement(query, parameters, others))
        return self.table(query, *others, **parameters)

    def result_by(self, find: Callable[[], pa.Table], query: str, parameters: dict[str, Any]) -> pa.Table:
        """`result` for a query whose rows Python gets in several statements."""
        return self.answered(find(), query, parameters) if self.wants_rows else self.result(query, **parameters)

    def answered(self, table: pa.Table, query: str, parameters: dict[str, Any]) -> pa.Table:
        """Vouch that this query gives a table that was got in another way."""
        if self.answers is not None:
            self.answers.append((table, self.statement(query, parameters)))
        return table

    def as_step(self) -> Step:
        return Step(self.sample.head(self.name), self.sample.query())

    def statement(self, query: str, parameters: dict[str, Any], others: Sequence["Source"] = ()) -> Statement:
        parts = [source for source in (self, *others) if not source.sample.whole_view]
        steps = {one.name: one.as_step() for one in parts}
        return Statement(steps | self.steps, query, parameters | {"source": self.name})

    @contextmanager
    def given(self, name: str, table: pa.Table, shown: str | None = None, preamble: str = "") -> Iterator[None]:
        """For as long as this lasts, the source's queries may read a table under this name.

        Printed SQL has its values, or else the query `shown`, after any statement that it needs as a `preamble`.
        """
        fetch = partial(lent, self.engine, table)
        self.steps[name] = Step(f"{name} AS NOT MATERIALIZED", shown or table, fetch, preamble)
        try:
            yield
        finally:
            self.steps.pop(name, None)

    def step(self, stem: str, query: str, fetch: Fetch | None = None, is_costly: bool = False) -> str:
        """A name under which the source's queries may read the rows of one that has no parameters."""
        for number in count(1):
            name = f"{stem}_{number}"
            new = Step(f"{name} AS {'' if is_costly else 'NOT '}MATERIALIZED", query, fetch)
            if self.steps.setdefault(name, new).shown == query:
                break
        return name

    @contextmanager
    def keeping(self, hits: str, parameters: dict[str, Any]) -> Iterator[str]:
        """A query for these hits, or other rows. The explorer's sources remember them from one page to the next."""
        yield hits

    def column(self, query: str, /, **parameters: Any) -> list[Any]:
        return list(self.table(query, **parameters).column(0).to_pylist())

    def but(self, **changes: Any) -> "Source":
        return replace(self, sample=replace(self.sample, **changes))

    def ignoring_case(self) -> "Source":
        """In lower case, unless the user chose a unit."""
        return self if self.sample.has_unit or not self.has_text() else self.but(unit=LOWER)

    def in_real_documents(self) -> "Source":
        return replace(self, sample=self.sample.in_real_documents())

    def name_in_real_documents(self) -> str:
        """That of a relation which the source's queries may read."""
        real = self.sample.in_real_documents()
        return self.name if real == self.sample else self.step("in_real_documents", real.query())

    def as_stored(self) -> "Source":
        return replace(self, sample=self.sample.as_stored())

    def with_every_token(self) -> "Source":
        return self.but(condition="TRUE", skips_repeats=False)

    def narrowed(
        self, where: str | Sequence[str] | None, unit: str | None, spread: str | None = None, skip_repeats: bool = False
    ) -> "Source":
        if where is not None and not isinstance(where, str):
            each = where if isinstance(where, Sequence) else [where]
            where = " AND ".join(one_expression(self.part._work.condition(one), "--where") for one in each) or None
        where = where and self.part._work.condition(where)
        # Counts without text have no other kind of document.
        spread = None if spread == "documents" and not self.has_text() else spread
        sample = self.sample.narrowed(self.engine, where, unit, spread)
        source = replace(self, sample=replace(sample, skips_repeats=sample.skips_repeats or bool(skip_repeats)))
        if source.sample.is_whole_corpus:
            return source
        self.require_text()
        source.sample.require_annotations(self.engine)
        try:
            words = "query_table($source)" + " WHERE word IS NOT NULL" * source.sample.is_spelled
            is_empty = not source.but(spread=None, skips_repeats=False).column(f"SELECT 1 FROM {words} LIMIT 1")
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

    @contextmanager
    def as_corpus(self) -> Iterator[None]:
        """For as long as this lasts, on this connection, `tokens` and every view of it stand for the sample."""
        # The sample must not read the views that will stand for it.
        views = {name: parse(catalog.named(name)).body for name in ("word_ids", "tokens", "documents")}
        tokens = with_clause({f"{name} AS NOT MATERIALIZED": body for name, body in views.items()})
        tokens += f"FROM (\n{self.sample.query_of_words()}\n)"
        with self.engine.transaction(ending="ROLLBACK"):
            if self.sample.seeks_repeats:
                self.engine.rows(f"CREATE TEMP TABLE _colloc_sample AS {tokens}")
                tokens = "FROM _colloc_sample"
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
        if not self.has_text():
            self.require_words()
            raise CollocError("This corpus holds counts without their text, and that needs text. Ingest the text.")

    def languages(self) -> list[str]:
        """The one that the sample is confined to, or else those of the whole corpus, the largest first."""
        if self.sample.language:
            return [self.sample.language]
        return [language for (language,) in self.engine.rows("SELECT language FROM corpus_languages()")]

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

    def _hint_at_missing_values(self) -> None:
        column = str(self.sample.spread)
        if column in self.sample.metadata.of_spans:
            described = self.sample.metadata.describing([column])
            query = f"SELECT sum(stretch_end - stretch_start + 1) FROM ({described}) WHERE {quoted(column)} IS NULL"
            if missing := self.engine.value(query):
                hint(f"There is no {column} for {counted(missing, 'token')}. They count as one document.")
        elif missing := self.engine.value(f"SELECT count(*) FROM _documents WHERE {quoted(column)} IS NULL"):
            hint(f"There is no {column} for {counted(missing, 'document')}. They count as one.")
