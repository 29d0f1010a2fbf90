"""Gives a type to each column of metadata, and each attribute of spans, that came as text.

A change starts by turning those columns back into what was written, and ends by reading each one whole. So no type
depends on the order in which the values came.
"""

from collections import defaultdict
from dataclasses import astuple, dataclass, replace
from typing import NamedTuple

from ...database.catalog import statement
from ...database.engine import Engine, literal, quoted
from ...output.terminal import hint
from .columns import DOCUMENTS, SPANS, Table, composed, rewrite
from .documents import LANGUAGE_COLUMN
from .emptied import empty_columns, unneeded

DATE_ORDERS = ("dmy", "mdy", "ymd")
# A missing number or date. Among words, it may be one of them.
# It is a pattern, as DuckDB takes seconds over a list of them for each of some hundred columns.
_MISSING = "'|NA|N/A|n/a|#N/A|NaN|nan|NULL'"
# No number or date is as long.
_LONGEST_CELL = 80
_CELLS = f"""
    CREATE TEMP TABLE _cells AS
    SELECT place, cell, ($may_be_numbers::BOOLEAN[])[place + 1] AS may_be_number
    FROM (SELECT DISTINCT unnest(range({{number}})) AS place, unnest([{{cells}}]) AS cell FROM _{{view}})
    WHERE NOT regexp_full_match(cell, {_MISSING})
"""
_UNREAD = """
    SELECT min(cell) FROM _cells ANTI JOIN (FROM _readings WHERE reading = $reading) USING (place, cell)
    WHERE place = $place
"""
_EXAMPLE = """
    SELECT if(kind = 'DATE', left(value, 10), value) FROM _readings
    WHERE place = $place AND reading = $reading AND cell = $cell
"""


@dataclass
class _Column:
    """A row of _text_columns, without its view."""

    name: str
    may_be_number: bool = False
    date_order: str | None = None
    problem: str | None = None
    is_local: bool = False


class _Cells(NamedTuple):
    place: int
    number: int
    alike: int
    stray: str | None
    local: str | None
    ambiguous: str | None


class _Reading(NamedTuple):
    name: str
    cells: int
    kind: str
    digest: int
    merged: list[str] | None


def restore_text(engine: Engine) -> None:
    for table in (DOCUMENTS, SPANS):
        if known := _text_columns(engine, table):
            typed = [name for name, kind in table.added_columns(engine).items() if name in known and kind != "VARCHAR"]
            spellings = f"(FROM _spellings WHERE view_name = '{table.view}')"
            rewrite(engine, table, _translated(engine, typed, spellings, "spelled", "written"))


def infer_types(engine: Engine, date_order: str | None = None) -> None:
    """After `restore_text`. Columns that have lost their last value go."""
    engine.rows("DELETE FROM _spellings")
    for table in (DOCUMENTS, SPANS):
        if not (kinds := table.added_columns(engine)):
            continue
        empty = empty_columns(engine, f"_{table.view}", kinds)
        known = _text_columns(engine, table)
        columns = [known.get(name, _Column(name)) for name in kinds if kinds[name] == "VARCHAR" and name not in empty]
        # Typing takes a tenth of a second, and most corpora have no other column than this.
        columns = [column for column in columns if column.name != LANGUAGE_COLUMN or column.may_be_number]
        dropped = dict.fromkeys(unneeded(engine, empty))
        rewrite(engine, table, dropped | (_casts(engine, table, columns, date_order) if columns else {}))
        engine.rows("DROP TABLE IF EXISTS _respelled")
        engine.rows("DELETE FROM _text_columns WHERE view_name = $view", view=table.view)
        if columns:
            fields = {
                f"field{place}": list(values) for place, values in enumerate(zip(*map(astuple, columns), strict=True))
            }
            unnested = ", ".join(f"unnest(${field})" for field in fields)
            engine.rows(f"INSERT INTO _text_columns SELECT $view, {unnested}", view=table.view, **fields)


def compose_text(engine: Engine) -> None:
    """Put the documents' names and the values of an earlier release in NFC."""
    for table in (DOCUMENTS, SPANS):
        kinds = table.added_columns(engine) | ({"name": "VARCHAR"} if table is DOCUMENTS else {})
        rewrite(engine, table, {name: composed(quoted(name), kind) for name, kind in kinds.items()})


def _text_columns(engine: Engine, table: Table) -> dict[str, _Column]:
    rows = engine.rows("SELECT * EXCLUDE (view_name) FROM _text_columns WHERE view_name = $view", view=table.view)
    return {row[0]: _Column(*row) for row in rows}


def _translated(engine: Engine, names: list[str], spellings: str, given: str, wanted: str) -> dict[str, str]:
    """The SQL for each column as text, looked up in a relation of spellings."""
    listed = {name for (name,) in engine.rows(f"SELECT DISTINCT column_name FROM {spellings}")} if names else set()
    texts = {name: f"_old.{quoted(name)}::VARCHAR" for name in names}
    for name in listed & texts.keys():
        found = f"SELECT {wanted} FROM {spellings} WHERE column_name = {literal(name)} AND {given} = {texts[name]}"
        texts[name] = f"coalesce(({found}), {texts[name]})"
    return texts


def _casts(engine: Engine, table: Table, columns: list[_Column], date_order: str | None) -> dict[str, str]:
    """The SQL for the columns that get a type. Each column is told its order of dates, or its problem."""
    texts = ", ".join(f"left({quoted(column.name)}, {_LONGEST_CELL})" for column in columns)
    listing = _CELLS.format(number=len(columns), cells=texts, view=table.view)
    engine.rows(listing, may_be_numbers=[column.may_be_number for column in columns])
    engine.script(statement("types/read_numbers") + statement("types/read_dates"))
    readings: dict[int, list[_Reading]] = defaultdict(list)
    for place, *reading in engine.rows(statement("types/list_readings")):
        readings[place].append(_Reading(*reading))
    listed = {row[0]: _Cells(*row) for row in engine.rows(statement("types/list_cells"))}
    chosen = {}
    for place, column in enumerate(columns):
        cells = listed.get(place, _Cells(place, 0, 0, None, None, None))
        if found := _settle(engine, column, cells, readings[place], date_order):
            chosen[place] = found
    names, kinds = [columns[place].name for place in chosen], [found.kind for found in chosen.values()]
    ways = [found.name for found in chosen.values()]
    engine.script(
        statement("types/keep_spellings"), view=table.view, places=list(chosen), names=names, readings=ways, kinds=kinds
    )
    values = _translated(engine, names, "_respelled", "written", "spelled")
    return {
        name: f"if(regexp_full_match(_old.{quoted(name)}, {_MISSING}), NULL, {values[name]})::{kind}"
        for name, kind in zip(names, kinds, strict=True)
    }


def _settle(
    engine: Engine, column: _Column, cells: _Cells, readings: list[_Reading], date_order: str | None
) -> _Reading | None:
    """The reading of a column, if it has one. Says what the user has not heard yet."""
    earlier = replace(column)
    column.problem, column.is_local = None, False
    # An order that is known is never given up for another that happens to fit.
    preferred = [one for name in (date_order, column.date_order) for one in readings if one.name == name]
    preferred += [one for one in readings if one.name == "plain" and one.cells == cells.number]
    whole = [one for one in readings if one.cells == cells.number]
    fitting = [one for one in preferred if one in whole][:1] if preferred else whole
    if len({one.digest for one in fitting}) == 1 and not fitting[0].merged:
        found = fitting[0]
        if found.name in DATE_ORDERS and (cells.ambiguous or len(whole) == 1):
            column.date_order = found.name
        if column.date_order != earlier.date_order or (found.name == "decimal comma" and not earlier.is_local):
            example = cells.ambiguous or cells.local
            [(value,)] = engine.rows(_EXAMPLE, place=cells.place, reading=found.name, cell=example)
            hint(f"In {column.name!r}, {example!r} is read as {value}.")
        column.is_local = bool(cells.local)
        return found
    is_nearly_typed = 2 * cells.alike > cells.number and (column.may_be_number or readings)
    if fitting or (is_nearly_typed and (cells.stray or cells.local)):
        column.is_local = bool(cells.local)
        column.problem = f"{column.name!r} is text, because {_cause(engine, cells, fitting, preferred or readings)}"
        if column.problem != earlier.problem:
            hint(column.problem)
    return None


def _cause(engine: Engine, cells: _Cells, fitting: list[_Reading], tried: list[_Reading]) -> str:
    if fitting and (merged := fitting[0].merged):
        return f"{merged[0]!r} and {merged[1]!r} would become one value. If they are one, write them alike."
    if fitting and fitting[0].name in DATE_ORDERS:
        others = " or ".join(sorted(one.name for one in fitting)[1:])
        return (
            f"the order of day, month and year in {cells.ambiguous!r} cannot be told. "
            f"Give it with `ingest DB --date-order {min(one.name for one in fitting)}`, or {others}."
        )
    advice = "Correct it or leave it blank. Write a date as 2020-03-14 or 2020-03, and a number as 1234.5."
    if fitting:
        return f"{cells.ambiguous!r} can be read in two ways. {advice}"
    if cells.stray or not tried:
        return f"of {cells.stray or cells.local!r}. {advice}"
    best = max(tried, key=lambda one: (one.cells, one.name))
    unread = engine.value(_UNREAD, place=cells.place, reading=best.name)
    if any(one.name in DATE_ORDERS for one in tried):
        advice += " If the order of day and month was mistaken, give --date-order."
    return f"{unread!r} does not read as the others do. {advice}"
