"""What can be said of a token: its own columns, its document's, and the attributes of the spans around it."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...database.engine import Engine, quoted
from ...database.expressions import names_in

_PLACE_OF_A_SPAN = 4
_STRETCHES = "FROM _stretches('_marked')"
_AT_PLACES = """
    SELECT doc_id, found.* FROM _places INNER JOIN _attributes_at('_places', '_marked') AS found ON position = _position
"""


@dataclass(frozen=True)
class Metadata:
    """The names of a corpus's columns."""

    of_tokens: tuple[str, ...] = ()
    of_documents: tuple[str, ...] = ()
    of_spans: tuple[str, ...] = ()

    @classmethod
    def of(cls, engine: Engine) -> "Metadata":
        tokens, documents, spans = (tuple(engine.column_types(name)) for name in ("tokens", "_documents", "_spans"))
        return cls(tokens, documents, spans[_PLACE_OF_A_SPAN:])

    @property
    def by_lower_case(self) -> dict[str, str]:
        """The columns of the documents, and the attributes."""
        return {name.lower(): name for name in (*self.of_documents, *self.of_spans)}

    def attributes_in(self, sql: str) -> list[str]:
        named = names_in(sql) if self.of_spans else set()
        return [name for name in self.of_spans if name.lower() in named]

    def describing(self, attributes: Iterable[str]) -> str:
        """A query with a row for each document or, given attributes, for each of the `_stretches` that they make."""
        if not (attributes := list(attributes)):
            return "FROM _documents"
        return f"WITH {_marked(attributes)} {self._with_documents(attributes, _STRETCHES)}"

    def describing_hits(self, attributes: Iterable[str], hits: str) -> str:
        """A query with a row for each first position of the named hits, as `_position`."""
        places = f"SELECT DISTINCT doc_id, first_position AS position FROM {hits}"
        attributes = list(attributes)
        return f"WITH _places AS ({places}), {_marked(attributes)} {self._with_documents(attributes, _AT_PLACES)}"

    def _with_documents(self, attributes: list[str], valued: str) -> str:
        """Where the documents have a column of an attribute's name, it holds outside the spans."""
        own = {name.lower() for name in self.of_documents}
        both = [quoted(name) for name in attributes if name.lower() in own]
        merged = "".join(f", coalesce(valued.{name}::VARCHAR, document.{name}::VARCHAR) AS {name}" for name in both)
        others = f"EXCLUDE ({', '.join(['doc_id', *both])})"
        return (
            f"SELECT doc_id, document.* {others}, valued.* {others}{merged}\n"
            f"FROM ({valued}) AS valued INNER JOIN _documents AS document USING (doc_id)"
        )


def _marked(attributes: list[str]) -> str:
    columns = list(map(quoted, attributes))
    has_one = " OR ".join(f"{name} IS NOT NULL" for name in columns)
    return f"_marked AS (SELECT first_position, last_position, {', '.join(columns)} FROM _spans WHERE {has_one})"
