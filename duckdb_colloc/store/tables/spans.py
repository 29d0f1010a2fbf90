"""Writes the staged spans, and those that blank lines make."""

import pyarrow as pa

from ...arrays import to_arrow, to_numpy
from ...database.catalog import statement
from ...database.engine import Engine
from ..staging.spans import StagedSpans
from .columns import SPANS, fitted_columns


def write_spans(engine: Engine, spans: StagedSpans, after: int) -> None:
    """The tokens, which follow the position `after`, must be stored already."""
    for places, attributes in spans.read():
        columns = {name: places[name] for name in ("kind", "doc_id")}
        columns |= {name: to_arrow(to_numpy(places[name]) + after) for name in ("first_position", "last_position")}
        columns |= fitted_columns(engine, attributes, is_typed=False, table=SPANS)
        with engine.streamed("_new_spans", pa.Table.from_pydict(columns).to_batches()):
            engine.rows("INSERT INTO _spans BY NAME SELECT * FROM _new_spans")
    engine.script(statement("add_paragraphs"), after=after)
