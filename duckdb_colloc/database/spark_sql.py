"""The definitions of the stored counts, in Spark's dialect."""

from typing import Any

from . import catalog
from .definitions import parse


def word_counts_of(table: str) -> str:
    return _translated("_count_words", table)


def pair_counts_of(table: str) -> str:
    return _translated("_count_pairs", table)


def _translated(definition: str, table: str) -> str:
    from sqlglot import exp

    query = _expanded(definition, [exp.column(table)])
    # DuckDB is faster with a partition for each document, but Spark would give a long one to a single worker.
    for window in query.find_all(exp.Window):
        if window.args.get("partition_by"):
            window.append("partition_by", exp.column("sentence_id"))
    return str(query.sql(dialect="spark", comments=False))


def _expanded(macro: str, arguments: list[Any]) -> Any:
    """Its body with the arguments in place, and likewise the table macros that it reads."""
    from sqlglot import exp, parse_one

    definition = parse(catalog.named(macro))
    given = dict(zip(definition.parameters, arguments, strict=True))
    query = parse_one(definition.body, dialect="duckdb")
    for column in list(query.find_all(exp.Column)):
        if column.name in given:
            column.replace(given[column.name].copy())
    for source in list(query.find_all(exp.Table)):
        if isinstance(call := source.this, exp.Anonymous):
            is_table = call.name.lower() == "query_table"
            source.replace(
                exp.to_table(call.expressions[0].name)
                if is_table
                else _expanded(call.name, call.expressions).subquery()
            )
    return query
