"""Runs SQL text and saved query files with their parameters."""

import os
import re
from collections.abc import Mapping
from contextlib import ExitStack, nullcontext, suppress
from typing import Any

import duckdb
import pyarrow as pa

from ..arrays import strings
from ..database import catalog
from ..database.engine import Engine, quoted
from ..errors import CollocError, require_known
from ..output.terminal import hint
from .core.frames import frames_lent
from .core.parameters import counts_documents
from .core.source import FEWEST_DOCUMENTS, Source, hint_at_passages
from .core.units import LOWER, WORD
from .models import modelling
from .models.typed_phrases import as_counted
from .rankings import keywords, phrases
from .rankings.cautions import hint_at_single_documents

_QUERIES = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)
_READS = {*_QUERIES, duckdb.StatementType.SET}
_MEASURES = {"keywords": keywords.MEASURES, "phrases": phrases.MEASURES}
_MEASURES["merged_text"] = ("conservative_mi", "robust_mi")
_PHRASE_PARAMETERS = {"probability": "phrase", "next_words": "context"}
_KEYWORD_SIDES = """
    SELECT count(*) FROM (SELECT doc_id, to_json(documents) AS fields FROM documents)
    SEMI JOIN query_table($ids) USING (doc_id)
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
        with source.as_corpus():
            return _execute(source.engine, text, values)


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
    if (phrase := _PHRASE_PARAMETERS.get(name, "")) in parameters:
        parameters = _with_phrase_as_counted(source, phrase, parameters)
    with modelling.budget(source.engine) if "language_model(" in text else nullcontext():
        result = run_sql(source, text, parameters)
    if name == "arpa":
        from .models.arpa import comments_for

        unit = source.sample.unit if parameters.get("source") in (None, "tokens") else WORD
        comments = strings(comments_for(LOWER if parameters.get("source") == "lower_ids" else unit))
        result = pa.concat_tables([pa.Table.from_arrays([comments], schema=result.schema), result])
    if not len(result):
        hint(f"{name} found nothing. Check its words, tags and limits; `queries {name}` shows the defaults.")
    elif "by" in variable_names(text):
        hint_at_single_documents(result, by)
    elif name == "arpa" and (model := parameters.get("model") or "katz") != "kneser_ney":
        hint(
            f"This is the model {model}, which takes an unknown word for a likely one. "
            "To filter text, give -p model=kneser_ney."
        )
    return result


def _with_phrase_as_counted(source: Source, name: str, parameters: Mapping[str, Any]) -> Mapping[str, Any]:
    """A source of the user's own has its own idea of a word, so there the phrase stays as it is."""
    view = parameters.get("source") or "tokens"
    if parameters[name] is None or view not in ("tokens", "word_ids", "lower_ids"):
        return parameters
    counted = source.narrowed(None, "lower") if view == "lower_ids" else source
    return {**parameters, name: as_counted(counted, [str(parameters[name])])[0]}


def _with_keyword_spread(source: Source, by: str, parameters: Mapping[str, Any]) -> tuple[Source, Mapping[str, Any]]:
    """That query picks its sides among the real documents, and only then applies a spread."""
    if "spread" in parameters:
        source = source.narrowed(None, None, str(parameters["spread"]))
    spread = source.sample.spread
    if spread is None and counts_documents(by):
        sizes = source.column(_KEYWORD_SIDES, field=parameters.get("field", "name"), value=parameters.get("value"))
        if len(sizes) == 2 and min(sizes) < FEWEST_DOCUMENTS:
            hint_at_passages("One side", min(sizes))
            spread = "passages"
    return source.but(spread=None), {**parameters, "spread": spread or "documents"}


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
