"""Finds what a name in a query stands for: a token's own column, or one of its word, head, document or span."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from ...database.engine import quoted
from ..core.sample import HOW_TO_ANNOTATE, HOW_TO_LEMMATISE
from ..core.source import Source
from .simple import EITHER_TAG
from .tree import fault
from .vocabulary import spellings

_STAND_INS = {EITHER_TAG: ["pos", "xpos"], "tag": ["tag", "xpos", "pos"], "form": ["form", "word"]}
_OF_SPANS = "(SELECT *, unnest(range(first_position, last_position + 1)) AS position FROM spans WHERE {} IS NOT NULL)"
_PLACE_OF_SPAN = ("kind", "doc_id", "first_position", "last_position")
_MOST_HEADS = 5


class Lookup(NamedTuple):
    """From a value of `key` in `relation`, to its `column`."""

    relation: str
    key: str
    column: str


class Route(NamedTuple):
    """From a column of a token, through lookups, to a value. `label` is None for the token that is being tested."""

    label: str | None
    column: str
    lookups: tuple[Lookup, ...] = ()
    is_text: bool = True

    def through(self, column: str, lookup: Lookup) -> "Route":
        return self._replace(column=column, lookups=(lookup, *self.lookups))

    @property
    def last_column(self) -> str:
        return self.lookups[-1].column if self.lookups else self.column


def searched(source: Source) -> str:
    """The name of the sample's tokens, in their real documents."""
    sample = source.sample
    if sample.has_ids:
        return in_documents(source, "word_ids")
    return source.step("searched", sample.query_of_tokens(), is_costly=sample.seeks_repeats)


def in_documents(source: Source, tokens: str) -> str:
    """The name of those of some named tokens that the sample has."""
    sample = source.sample
    if sample.has_every_token:
        return tokens
    return source.step("searched", sample.in_documents(tokens), is_costly=sample.seeks_repeats)


class Attributes:
    def __init__(self, source: Source, query: str) -> None:
        self._source, self._query = source, query
        self.on_ids = source.sample.has_ids

    def routes(self, name: str, place: int, labels: Collection[str] = ()) -> list[Route]:
        """One, but for a simple query's tag, which may be from either set."""
        *path, last = name.split(".")
        label = path.pop(0) if path and (path[0] in labels or path[0] == "_") else None
        if unknown := next((step for step in path if step.lower() != "head"), None):
            raise fault(self._query, place, f"No earlier token has the label {unknown}. Write {unknown}:[] for one.")
        if len(path) > _MOST_HEADS:
            raise fault(self._query, place, f"A test may go through {_MOST_HEADS} heads.")
        routes = self._of_token(last, place)
        for _ in path:
            if "head" not in self.annotations:
                raise fault(self._query, place, f"This corpus has no dependencies. {HOW_TO_ANNOTATE}")
            everything = self._source.with_every_token().sample
            heads = "word_ids" if self.on_ids else f"({everything.query_of_tokens()})"
            routes = [route.through("head", Lookup(heads, "position", route.column)) for route in routes]
        return [route._replace(label=None if label == "_" else label) for route in routes]

    @cached_property
    def annotations(self) -> dict[str, str]:
        return self._source.annotations()

    @cached_property
    def of_documents(self) -> dict[str, str]:
        return self._source.engine.column_types("_documents")

    @cached_property
    def of_spans(self) -> dict[str, str]:
        kinds = self._source.engine.column_types("_spans")
        return {name: kind for name, kind in kinds.items() if name not in _PLACE_OF_SPAN}

    def _of_token(self, typed: str, place: int) -> list[Route]:
        name = typed.lower()
        if name == "word":
            return [self._spelled(name)]
        own = ["word", *["form"] * (self._source.sample.unit.name != "word"), *self.annotations]
        columns = {column.lower(): column for column in own}
        if found := [columns[column] for column in _STAND_INS.get(name, [name]) if column in columns]:
            return [self._own(column) for column in (found if name == EITHER_TAG else found[:1])]
        for column, kind in self.of_spans.items():
            if column.lower() == name:
                return [
                    Route(
                        None,
                        "position",
                        (Lookup(_OF_SPANS.format(quoted(column)), "position", column),),
                        kind == "VARCHAR",
                    )
                ]
        for column, kind in self.of_documents.items():
            if name in (f"text_{column.lower()}", f"doc_{column.lower()}"):
                return [Route(None, "doc_id", (Lookup("documents", "doc_id", column),), kind == "VARCHAR")]
        metadata = [f"text_{column}" for column in self.of_documents if column not in ("doc_id", "source_file")]
        known = ", ".join([*own, *["tag"] * bool({"pos", "xpos"} & columns.keys()), *self.of_spans, *metadata])
        missing = "tags" if name == EITHER_TAG else f"attribute {typed}"
        advice = f" {HOW_TO_ANNOTATE}" * (name in (EITHER_TAG, "tag", "pos", "deprel"))
        advice += f" {HOW_TO_LEMMATISE}" * (name == "lemma")
        advice += r" For an underscore, write \_." * (name == EITHER_TAG)
        raise fault(self._query, place, f"This corpus has no {missing}. It has {known}.{advice}")

    def _own(self, column: str) -> Route:
        if column in self.annotations:
            return Route(None, column, is_text=self.annotations[column] == "VARCHAR")
        return self._spelled(column)

    def _spelled(self, column: str) -> Route:
        return (
            Route(None, "word_id", (Lookup(spellings(self._source), "word_id", column),))
            if self.on_ids
            else Route(None, column)
        )
