"""How a corpus or a subset shows itself at a prompt and in a notebook."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

from ..analyses.core.part import Part
from ..analyses.core.source import Source
from ..database import catalog
from ..database.engine import Engine, quoted
from ..database.pool import Pool
from ..errors import CollocError
from ..output.terminal import counted, escaped

_SIZES = {
    "documents": "Documents",
    "sentences": "Sentences",
    "tokens": "Tokens",
    "word_types": "Distinct words",
    "pair_types": "Distinct pairs",
}
_MOST_COLUMNS, _MOST_VALUES, _LONGEST_VALUE = 20, 5, 40


def as_text(pool: Pool, path: Path | None) -> str:
    query = "SELECT (SELECT count(*) FROM _documents), coalesce(sum(freq), 0) FROM _words"
    try:
        [(documents, tokens)] = pool.read(lambda engine: engine.rows(query))
    except CollocError:
        return f"<Corpus {_name(path)}, not readable>"
    return f"<Corpus {_name(path)}: {counted(documents, 'document')}, {counted(tokens, 'token')}>"


def as_html(pool: Pool, path: Path | None) -> str | None:
    """None, which makes a notebook fall back on the text, if the corpus is closed."""
    try:
        return pool.read(lambda engine: _page(engine, path))
    except CollocError:
        return None


def subset_as_text(subset: Part) -> str:
    """It counts nothing, as a debugger or a traceback may ask for it at any time."""
    return f"<Subset({escaped(subset._sample.arguments)}) of the corpus {_name(subset._work.corpus)}>"


def subset_as_html(subset: Part, read: Callable[[Callable[[Source], Any]], Any]) -> str | None:
    try:
        sizes = read(_sizes_of)
    except CollocError:
        return None
    chosen = [("Chosen by", arguments)] if (arguments := subset._sample.arguments) else []
    return _block([_table(f"Subset of the corpus {_name(subset._work.corpus)}", chosen + sizes)])


def _sizes_of(source: Source) -> list[tuple[str, str]]:
    query = """
        SELECT count(DISTINCT doc_id) AS documents, count(DISTINCT sentence_id) AS sentences, count(*) AS tokens
        FROM query_table($source)
    """
    [sizes] = source.but(spread=None).table(query).to_pylist()
    return [(_SIZES[name], f"{size:,}") for name, size in sizes.items()]


def _page(engine: Engine, path: Path | None) -> str:
    [info] = engine.table(catalog.statement("info")).to_pylist()
    sizes = [(label, f"{info[name]:,}") for name, label in _SIZES.items()]
    if info["annotations"]:
        sizes.append(("Annotations", ", ".join(info["annotations"])))
    tables = [_table(f"Corpus {_name(path)}", sizes)]
    if columns := info["metadata"]:
        described = [(column, _commonest_values(engine, column)) for column in columns[:_MOST_COLUMNS]]
        if more := len(columns[_MOST_COLUMNS:]):
            described.append(("…", counted(more, "more column")))
        tables.append(_table("Metadata, with the documents for each value", described))
    return _block(tables)


def _block(tables: list[str]) -> str:
    # Notebooks would otherwise typeset what stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(tables)}</div>'


def _commonest_values(engine: Engine, column: str) -> str:
    query = f"""
        SELECT value::VARCHAR, count(*), count(*) OVER () FROM (SELECT {quoted(column)} AS value FROM _documents)
        WHERE value IS NOT NULL GROUP BY value ORDER BY count(*) DESC, value LIMIT $most
    """
    rows: list[Any] = engine.rows(query, most=_MOST_VALUES)
    shown = [f"{_shortened(value)} ({documents:,})" for value, documents, _ in rows]
    if rows and (others := rows[0][2] - len(rows)):
        shown.append(f"and {others:,} more")
    return ", ".join(shown)


def _table(caption: str, rows: list[tuple[str, str]]) -> str:
    left = 'style="text-align: left"'
    body = "".join(f"<tr><th {left}>{_safe(label)}</th><td {left}>{_safe(value)}</td></tr>" for label, value in rows)
    return f"<table><caption {left}>{_safe(caption)}</caption>{body}</table>"


def _safe(text: str) -> str:
    return escape(escaped(text))


def _shortened(value: str) -> str:
    return value if len(value) <= _LONGEST_VALUE else f"{value[: _LONGEST_VALUE - 1]}…"


def _name(path: Path | None) -> str:
    return escaped(str(path)) if path else "in memory"
