"""Notes which values a table of metadata gave, and hands those on to a file's new version."""

from collections.abc import Iterable, Sequence

from ...database.engine import Engine, quoted
from .columns import DOCUMENTS, SPANS, Table

_NOTE = """
    INSERT INTO _described
    SELECT doc_id, $view, lower(unnest($names::VARCHAR[])), $keys::VARCHAR[], key_digest
    FROM (SELECT DISTINCT _old.doc_id, {digest} AS key_digest FROM {rows})
    EXCEPT FROM _described
"""
_KEYS = "SELECT DISTINCT keys FROM _earlier_described WHERE view_name = $view AND column_name = lower($name)"
# What the new version says of itself, such as its title, comes first.
_INHERITED = """
    CREATE OR REPLACE TEMP TABLE _inherited AS
    SELECT heir.doc_id, given.key_digest, any_value(given.value) AS value
    FROM (
        SELECT DISTINCT noted.source_file, noted.heir, noted.key_digest, _old.{name} AS value
        FROM _earlier_described AS noted
        JOIN _earlier_{view} AS _old ON _old.doc_id = noted.doc_id AND noted.key_digest = {digest}
        WHERE noted.view_name = $view AND noted.column_name = lower($name) AND noted.keys = $keys::VARCHAR[]
            AND _old.{name} IS NOT NULL
    ) AS given
    JOIN (SELECT doc_id, source_file, unnest([NULL, name]) AS name FROM _documents) AS heir
        ON heir.source_file = given.source_file AND heir.name IS NOT DISTINCT FROM given.heir
    JOIN _{view} AS _old ON _old.doc_id = heir.doc_id AND given.key_digest = {digest}
    GROUP BY ALL
    HAVING count(_old.{name}) = 0;

    UPDATE _{view} AS _old SET {name} = cast_to_type(_inherited.value, _old.{name})
    FROM _inherited WHERE _old.doc_id = _inherited.doc_id AND _inherited.key_digest = {digest};

    INSERT INTO _described SELECT doc_id, $view, lower($name), $keys::VARCHAR[], key_digest FROM _inherited;
    DROP TABLE _inherited;
"""


def note_described(engine: Engine, table: Table, names: Iterable[str], keys: list[str], condition: str) -> None:
    """The rows, as _old, that meet the condition have just taken those columns from the relation _given."""
    keys = keys if table is SPANS else []
    query = _NOTE.format(digest=_digest(keys), rows=f"_{table.view} AS _old JOIN _given ON {condition}")
    engine.rows(query, view=table.view, names=list(names), keys=keys)


def hand_on(engine: Engine) -> None:
    """From the tables of list_replaced.sql. A key comes before the columns that were joined on it."""
    noted = set(engine.rows("SELECT DISTINCT view_name, column_name FROM _earlier_described"))
    for table in (DOCUMENTS, SPANS):
        columns = engine.column_types(f"_earlier_{table.view}")
        for name in (name for name in columns if (table.view, name.lower()) in noted):
            for (keys,) in engine.rows(_KEYS, view=table.view, name=name):
                if columns.keys() >= set(keys):
                    script = _INHERITED.format(view=table.view, name=quoted(name), digest=_digest(keys))
                    engine.script(script, view=table.view, name=name, keys=keys)


def _digest(keys: Sequence[str]) -> str:
    values = [f"sha256(_old.{quoted(key)}::VARCHAR)" for key in keys]
    return " || ".join(values) or "sha256('')"
