"""Drops the columns that only removed documents had values in."""

import re
from collections.abc import Collection

from ...database.engine import Engine, quoted
from ...database.schema import refresh_views, texts_of_others

TOKEN_VIEWS = ("word_ids", "lower_ids", "tokens", "odd_sentences", "even_sentences")
_OF_EVERY_TOKEN = ("doc_id", "sentence_id", "position", "word_id", "is_repeated")


def empty_columns(engine: Engine, table: str, names: Collection[str]) -> list[str]:
    [counts] = engine.rows(f"SELECT count(*), {''.join(f'count({quoted(name)}), ' for name in names)} FROM {table}")
    return [name for name, count in zip(names, counts[1:], strict=True) if not count]


def unneeded(engine: Engine, names: list[str]) -> list[str]:
    """Those that none of the user's own views, macros or indexes may name."""
    theirs = [*texts_of_others(engine.connection), *(sql for _, sql, _ in engine.indexes_aside)] if names else []
    return [name for name in names if not re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", " ".join(theirs))]


def empty_annotations(engine: Engine) -> list[str]:
    return empty_columns(engine, "_tokens", _annotations(engine))


def drop_emptied_annotations(engine: Engine, empty_before: list[str]) -> None:
    """A format may bring columns that it leaves empty. Those go with the last of the others."""
    emptied = empty_annotations(engine)
    if emptied != _annotations(engine):
        emptied = [name for name in emptied if name not in empty_before]
    if emptied := unneeded(engine, emptied):
        for name in emptied:
            engine.rows(f"ALTER TABLE _tokens DROP COLUMN {quoted(name)}")
        refresh_views(engine.connection, *TOKEN_VIEWS)


def _annotations(engine: Engine) -> list[str]:
    return [name for name in engine.column_types("_tokens") if name[0] != "_" and name not in _OF_EVERY_TOKEN]
