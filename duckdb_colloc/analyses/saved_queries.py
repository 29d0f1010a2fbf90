"""Runs SQL text and saved query files with their parameters."""

import os
import re
from collections.abc import Mapping
from contextlib import ExitStack, nullcontext, suppress
from typing import Any

import duckdb
import pyarrow as pa

from ..database import catalog
from ..database.engine import Engine, quoted
from ..errors import CollocError, require_known
from ..output.terminal import hint
from .core.frames import frames_lent
from .core.source import Source
from .models import modelling

_QUERIES = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)
_READS = {*_QUERIES, duckdb.StatementType.SET}


def shipped() -> dict[str, str]:
    return {file.name: file.text for file in catalog.folder("queries")}


def query_text(query: str | os.PathLike[str]) -> str:
    """The text of a saved query that ships with the package, or of a .sql file."""
    name, saved = os.fspath(query), shipped()
    if name not in saved and (name.lower().endswith(".sql") or os.path.exists(name)):
        from ..readers.inputs.decoding import read_small_text

        return read_small_text(name)
    return saved[require_known("saved query", name, saved)]


def only_reads(text: str) -> bool:
    """Whether it leaves the database as it is."""
    return _statement_types(text) <= _READS


def only_queries(text: str) -> bool:
    """Whether it leaves the connection as it is, too."""
    return _statement_types(text) <= {*_QUERIES}


def variable_names(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"(?i)getvariable\(\s*'([^']+)'", text)))


def run_sql(source: Source, text: str, parameters: Mapping[str, Any]) -> pa.Table:
    with frames_lent(source.engine, text, parameters, variable_names(text)) as (text, values):
        if source.sample.is_whole_corpus:
            return _execute(source.engine, text, values)
        if not only_reads(text):
            raise CollocError("A subset only reads. Run SQL that writes on the whole corpus.")
        if "unit" in variable_names(text):
            # The views have the words in that unit, but cannot say what it is called.
            values = {"unit": source.sample.unit.name, **values}
        with source.as_corpus():
            return _execute(source.engine, text, values)


def run_shipped(source: Source, name: str, parameters: Mapping[str, Any]) -> pa.Table:
    source.require_words()
    text, spread = shipped()[name], source.sample.spread
    if name in ("keywords", "concordance") and spread and spread not in source.sample.metadata.of_spans:
        # One picks its sides among the real documents before it applies a spread, and the other's lines end with them.
        parameters = {"spread": spread, **parameters} if name == "keywords" else parameters
        source = source.but(spread=None)
    # `perplexity` joins the text to every order of its model at once, which a large one cannot do within the budget.
    with modelling.budget(source.engine) if name in ("arpa", "next_words") else nullcontext():
        result = run_sql(source, text, parameters)
    if not len(result):
        hint(f"{name} found nothing. Check its words, tags and limits; `queries {name}` shows the defaults.")
    return result


def _statement_types(text: str) -> set[duckdb.StatementType]:
    # DuckDB's parser takes no parameter for a table, as `frames_lent` does.
    text = re.sub(r"(?i)\b(FROM|JOIN)\s+\$", r"\1 ", text)
    try:
        return {statement.type for statement in duckdb.extract_statements(text)}
    except duckdb.Error:
        return set()


def _execute(engine: Engine, text: str, parameters: Mapping[str, Any]) -> pa.Table:
    """A parameter reaches the SQL as $name, and as getvariable('name'). Returns the last statement's rows."""
    statements = engine.statements(text)
    if not statements:
        raise CollocError("The query is empty. Give some SQL, such as 'FROM collocations LIMIT 10'.")
    variables = variable_names(text)
    known = {*variables, *(name for statement in statements for name in statement.named_parameters)}
    for name in parameters:
        require_known("parameter", name, known)
    with ExitStack() as cleanup:
        for name in variables:
            if name in parameters:
                engine.rows(f"SET VARIABLE {quoted(name)} = $value", value=parameters[name])
                cleanup.callback(_forget, engine, name)
        for statement in statements:
            bound = {name: parameters[name] for name in statement.named_parameters if name in parameters}
            run = engine.table if statement.type in _READS else engine.table_of_change
            result = run(statement.query, **bound)
    return result


def _forget(engine: Engine, name: str) -> None:
    with suppress(CollocError):
        engine.rows(f"RESET VARIABLE {quoted(name)}")
