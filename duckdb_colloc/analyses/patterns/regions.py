"""Writes the SQL for sentences, documents and spans, which a query names as structures."""

from functools import cached_property, partial

from ...database.engine import quoted
from ..core.source import Source
from ..core.statement import Values
from .attributes import Route
from .conditions import Conditions
from .tree import ALWAYS, DOCUMENT, SENTENCE, Comparison, Regions, fault

_ENDS = "doc_id, first_position, last_position"


class Structures:
    def __init__(self, source: Source, query: str, values: Values, conditions: Conditions) -> None:
        self._source, self._query, self._values, self._conditions = source, query, values, conditions

    def sql(self, regions: Regions) -> str:
        """A query for doc_id, first_position and last_position."""
        if regions == Regions(SENTENCE):
            return f"SELECT {_ENDS} FROM sentence_extents()"
        kind, attribute = self._named(regions)
        test = self._conditions.on_columns(regions.condition, partial(self._route, regions))
        if attribute and regions.condition == ALWAYS:
            test = f"{quoted(self._route(regions, Comparison('', '', '', regions.place)).column)} IS NOT NULL"
        if kind == DOCUMENT:
            return f"SELECT {_ENDS} FROM document_extents() INNER JOIN documents USING (doc_id) WHERE {test}"
        return f"SELECT {_ENDS} FROM spans WHERE lower(kind) = {self._values.bind(kind)} AND {test}"

    def kind_of(self, regions: Regions) -> str:
        return self._named(regions)[0]

    @cached_property
    def _kinds(self) -> list[str]:
        return [kind for (kind,) in self._source.engine.rows("SELECT DISTINCT lower(kind) FROM _spans ORDER BY 1")]

    def _named(self, regions: Regions) -> tuple[str, str]:
        """CQP has a structure for each attribute, such as u_who."""
        name = regions.kind
        if name in (SENTENCE, DOCUMENT):
            return name, ""
        kinds = [SENTENCE, DOCUMENT, *self._kinds]
        for kind in sorted([*kinds, "doc"], key=len, reverse=True):
            if name == kind or name.startswith(f"{kind}_"):
                return kind if kind in kinds else DOCUMENT, name[len(kind) + 1 :]
        known = ", ".join(dict.fromkeys(kinds))
        raise fault(self._query, regions.place, f"This corpus has no structure {name}. It has {known}.")

    def _route(self, regions: Regions, comparison: Comparison) -> Route:
        kind, in_name = self._named(regions)
        name, attributes = comparison.attribute.lower() or in_name, self._conditions.attributes
        if kind == DOCUMENT:
            types = attributes.of_documents
            columns = {column.lower(): column for column in types}
        else:
            types = attributes.of_spans
            own = [column for column in types if column.lower().startswith((f"{kind}_", "speaker"))]
            columns = {column.lower().removeprefix(f"{kind}_"): column for column in own}
        stand_in = {"who": "speaker", "id": "sent_id" if kind == SENTENCE else "name"}.get(name, "")
        if not (column := columns.get(name) or columns.get(stand_in)):
            lack = f"has no attribute {name}" if name else "needs an attribute before its value"
            known = f"It has {', '.join(columns)}." if columns else "It has none."
            raise fault(self._query, comparison.place, f"<{kind}> {lack}. {known}")
        return Route(None, column, is_text=types[column] == "VARCHAR")
