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
from .core.source import FEWEST_DOCUMENTS, Source, hint_at_passages
from .models import modelling
from .rankings import keywords

_QUERIES = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)
_MEASURES = {"keywords": keywords.MEASURES, "phrases": ("conservative_mi", "robust_mi", "robust_log_dice")}
_MEASURES["merged_text"] = ("conservative_mi", "robust_mi")
_KEYWORD_SIDES = """
    SELECT count(*) FROM (SELECT doc_id, to_json(documents) AS fields FROM documents)
    SEMI JOIN _places($source) USING (doc_id)
    GROUP BY json_extract_string(fields, '/' || $field) IS NOT DISTINCT FROM $value::VARCHAR
"""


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
    return _statement_types(text) <= {*_QUERIES, duckdb.StatementType.SET}


def only_queries(text: str) -> bool:
    """Whether it leaves the connection as it is, too."""
    return _statement_types(text) <= {*_QUERIES}


def variable_names(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"(?i)getvariable\(\s*'([^']+)'", text)))


def run_sql(source: Source, text: str, parameters: Mapping[str, Any]) -> pa.Table:
    if source.sample.is_whole_corpus:
        return _execute(source.engine, text, parameters)
    if not only_reads(text):
        raise CollocError("A subset only reads. Run SQL that writes on the whole corpus.")
    with source.as_corpus():
        return _execute(source.engine, text, parameters)


def run_shipped(source: Source, name: str, parameters: Mapping[str, Any]) -> pa.Table:
    source.require_words()
    text = shipped()[name]
    by = str(parameters["by"]) if "by" in parameters and "by" in variable_names(text) else ""
    if by:
        require_known("measure", by, _MEASURES.get(name) or [*catalog.measure_names(), "expected", "n12", "docs"])
    if name == "keywords":
        source, parameters = _with_keyword_spread(source, by, parameters)
    elif name == "concordance":
        # Its lines must stop where the real documents do.
        source = source.but(spread=None)
    elif "source" not in parameters:
        source = source.for_measure(by)
        if name == "dispersion" and source.count_documents() == 1:
            hint("Dispersion over a single document means nothing. Give --spread passages.")
    with modelling.budget(source.engine) if "language_model(" in text else nullcontext():
        result = run_sql(source, text, parameters)
    if not len(result):
        hint(f"{name} found nothing. Check its words, tags and limits; `queries {name}` shows the defaults.")
    return result


def _with_keyword_spread(source: Source, by: str, parameters: Mapping[str, Any]) -> tuple[Source, Mapping[str, Any]]:
    """That query picks its sides among the real documents, and only then applies a spread."""
    if "spread" in parameters:
        source = source.narrowed(None, None, str(parameters["spread"]))
    spread = source.sample.spread
    if spread is None and by.startswith("robust"):
        sizes = source.column(_KEYWORD_SIDES, field=parameters.get("field", "name"), value=parameters.get("value"))
        if len(sizes) == 2 and min(sizes) < FEWEST_DOCUMENTS:
            hint_at_passages("One side", min(sizes))
            spread = "passages"
    return source.but(spread=None), {**parameters, "spread": spread or "documents"}


def _statement_types(text: str) -> set[duckdb.StatementType]:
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
            result = engine.table(statement.query, **bound)
    return result


def _forget(engine: Engine, name: str) -> None:
    with suppress(CollocError):
        engine.rows(f"RESET VARIABLE {quoted(name)}")
