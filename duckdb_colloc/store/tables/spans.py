"""Writes the staged spans, and those that blank lines make."""

from ...arrays import to_arrow, to_numpy
from ...database.catalog import statement
from ...database.engine import Engine
from ..staging.spans import StagedSpans
from .columns import SPANS, insert_rows


def write_spans(engine: Engine, spans: StagedSpans, after: int) -> None:
    """The tokens, which follow the position `after`, must be stored already."""
    for places, attributes in spans.read():
        columns = {name: places[name] for name in ("kind", "doc_id")}
        columns |= {name: to_arrow(to_numpy(places[name]) + after) for name in ("first_position", "last_position")}
        insert_rows(engine, SPANS, columns, attributes, is_typed=False)
    engine.script(statement("add_paragraphs"), after=after)
