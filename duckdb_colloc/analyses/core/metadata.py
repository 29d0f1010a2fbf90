"""What can be said of a token: its own columns, its document's, and the attributes of the spans around it."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...database.engine import Engine, quoted
from ...database.expressions import names_in
from .statement import with_literals

_PLACE_OF_A_SPAN = 4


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
        """A query with a row for each document or, given attributes, for each of the `stretches` that they make."""
        return self._with_documents("stretches($names)", names) if (names := list(attributes)) else "FROM documents"

    def describing_hits(self, attributes: Iterable[str], hits: str) -> str:
        """A query with a row for each first position of the named hits, as `hit_start`."""
        return self._with_documents(f"hit_attributes('{hits}', $names)", list(attributes))

    def join_for(self, sql: str, hits: str, position: str) -> str:
        """The join that gives hits the `documents` that some SQL reads, with the attributes of their first tokens."""
        if not (attributes := self.attributes_in(sql)):
            return "JOIN documents USING (doc_id)"
        described = f"SELECT * RENAME (doc_id AS described_id) FROM ({self.describing_hits(attributes, hits)})"
        return f"JOIN ({described}) AS documents ON {position} = documents.hit_start"

    def _with_documents(self, call: str, attributes: list[str]) -> str:
        """Where the documents have a column of an attribute's name, it holds outside the spans."""
        own = {name.lower() for name in self.of_documents}
        valued = with_literals(call, {"names": attributes})
        if not (both := [quoted(name) for name in attributes if name.lower() in own]):
            return f"FROM {valued} JOIN documents USING (doc_id)"
        merged = "".join(f", coalesce(valued.{name}::VARCHAR, documents.{name}::VARCHAR) AS {name}" for name in both)
        others = f"EXCLUDE ({', '.join(['doc_id', *both])})"
        return (
            f"SELECT doc_id, documents.* {others}, valued.* {others}{merged}\n"
            f"FROM {valued} AS valued JOIN documents USING (doc_id)"
        )
