import re
from numbers import Integral
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from ...errors import CollocError
from ..core.parameters import Argument, Width, require_whole
from ..core.statement import Values
from .layout import lines

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_REFERENCE = re.compile(r"(?s)(.*):([0-9]{1,18})")
_NAMED = """
    SELECT first_position, last_position - first_position + 1 AS size, source_file
    FROM (SELECT doc_id, source_file FROM documents WHERE nfc_normalize(name) = nfc_normalize($name))
    INNER JOIN document_extents() USING (doc_id)
    {} ORDER BY doc_id
"""


class Excerpt(NamedTuple):
    """The row of `show`. `before` and `after` have the white space that parts them from the node."""

    before: str
    node: str
    after: str
    facts: dict[str, Any]

    @classmethod
    def of(cls, row: dict[str, Any]) -> "Excerpt":
        # By place, as a metadata column may have the name of one of the line's own.
        doc_id, name, position, left, node, _, *values, text, ref = row.values()
        facts = {"doc_id": doc_id, "name": name, "position": position, "ref": ref}
        facts |= {key: value for key, value in zip(list(row)[6:], values, strict=False) if value is not None}
        start = max(text.find(node, len(left)), text.find(node))
        return cls(text[:start], node, text[start + len(node) :], facts)


def show(
    source: "Source", position: Annotated[int | str, Argument("POSITION|REF")], *, width: Width = 100
) -> "pa.Table":
    """Show the text around a hit's position, or around its reference, such as emma.txt#12:345.

    It is one row with the columns of `concordance`, the metadata there, and the three parts joined as `excerpt`.
    """
    from ..core.metadata import Metadata

    source.require_text()
    values, number = Values(), _position(source, position)
    hit = (
        "SELECT doc_id, sentence_id, position AS first_position, position AS last_position FROM word_ids "
        f"WHERE position = {values.bind(number)}"
    )
    metadata = [name for name in Metadata.of(source.engine).by_lower_case.values() if name != "source_file"]
    if not len(excerpt := lines(source, hit, values, width=width, show=metadata, as_excerpt=True)):
        raise CollocError(f"No token is at position {number}. Take one from the `position` column of `search`.")
    return excerpt


def _position(source: "Source", given: int | str) -> int:
    if isinstance(given, Integral) or not isinstance(given, str):
        return require_whole("position", given)
    if re.fullmatch("[0-9]{1,18}", given.strip()):
        return int(given)
    if not (reference := _REFERENCE.fullmatch(given.strip())):
        raise CollocError(f"{given!r} is neither a position nor a reference such as emma.txt#12:345.")
    name, number, sample = reference[1], int(reference[2]), source.as_stored()
    chosen = "" if sample.sample.condition == "TRUE" else "SEMI JOIN query_table($source) USING (doc_id)"
    documents = sample.table(_NAMED.format(chosen), name=name).to_pylist()
    if not documents:
        raise CollocError(f"No document with text is named {name!r}. See the names with `sql DB 'FROM documents'`.")
    if len(documents) > 1:
        files = ", ".join(dict.fromkeys(str(document["source_file"]) for document in documents[:3]))
        raise CollocError(f"{len(documents):,} documents are named {name!r}, from {files}. Choose one with --where.")
    if not 1 <= number <= documents[0]["size"]:
        raise CollocError(f"{name} has {documents[0]['size']:,} tokens, and none with the number {number}.")
    return int(documents[0]["first_position"] + number - 1)
