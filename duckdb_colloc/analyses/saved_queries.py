"""Runs SQL text and saved query files with their parameters."""

import os
import re
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import Any

import duckdb
import pyarrow as pa

from ..database import catalog
from ..database.engine import Engine, quoted
from ..errors import CollocError, require_known

_READS = (duckdb.StatementType.SELECT, duckdb.StatementType.SET, duckdb.StatementType.EXPLAIN)


def shipped() -> dict[str, str]:
    return {file.name: file.text for file in catalog.folder("queries")}


def query_text(query: str | os.PathLike[str]) -> str:
    """The text of a saved query that ships with the package, or of a .sql file."""
    name, saved = os.fspath(query), shipped()
    if name not in saved and (name.lower().endswith(".sql") or os.path.exists(name)):
        from ..readers.decoding import read_text
        from ..readers.files import File

        return "".join(read_text(File(name, name), None))
    return saved[require_known("saved query", name, saved)]


def only_reads(text: str) -> bool:
    try:
        return all(statement.type in _READS for statement in duckdb.extract_statements(text))
    except duckdb.Error:
        return True


def variable_names(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"(?i)getvariable\(\s*'([^']+)'", text)))


def execute(engine: Engine, text: str, parameters: Mapping[str, Any]) -> pa.Table:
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
