from typing import TYPE_CHECKING, Annotated

from ...errors import CollocError
from ..core.parameters import Argument, Width, require_whole
from ..core.statement import Values
from .layout import lines

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source


def show(source: "Source", position: Annotated[int, Argument("POSITION")], *, width: Width = 100) -> "pa.Table":
    """Show the text around a hit's position.

    It is one row with the columns of `concordance`, and then the document's metadata.
    """
    source.require_text()
    values = Values()
    hit = (
        "SELECT doc_id, sentence_id, position AS first_position, position AS last_position FROM word_ids "
        f"WHERE position = {values.bind(require_whole('position', position))}"
    )
    metadata = [name for name in source.engine.column_types("_documents") if name != "source_file"]
    if not len(excerpt := lines(source, hit, values, width=width, show=metadata)):
        raise CollocError(f"No token is at position {position}. Take one from the `position` column of `search`.")
    return excerpt
