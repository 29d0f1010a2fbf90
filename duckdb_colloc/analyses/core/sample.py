"""A part of the corpus, with its idea of a word and of a document, as SQL for a source."""

from dataclasses import dataclass, replace

from ...database import catalog
from ...database.definitions import parse
from ...database.engine import Engine, quoted
from ...database.expressions import names_in, one_expression
from ...errors import CollocError, require_known

_UNITS = {"word": "word", "lower": "_folded(word)", "lemma": "lemma", "pos": "pos", "tag": "pos"}
_ID_VIEWS = {"word": "word_ids", "_folded(word)": "lower_ids"}
HOW_TO_ANNOTATE = "Ingest its text with --annotate MODEL, or a version that has them, such as CoNLL-U."
_MISSING = {"lemma": "lemmas", "pos": "part-of-speech tags", "head": "dependencies", "deprel": "dependencies"}


@dataclass(frozen=True)
class Sample:
    """`condition` and `unit` are checked SQL expressions. `spread` is None until the user chooses one."""

    condition: str = "TRUE"
    unit: str = "word"
    spread: str | None = None
    # Whether the condition needs nothing but the documents' columns.
    picks_documents: bool = True
    # An expression on the metadata. What counts as one document is never in two of its groups.
    within: str = "TRUE"

    @property
    def has_own_documents(self) -> bool:
        return self.spread not in (None, "documents")

    @property
    def is_whole_corpus(self) -> bool:
        return self.whole_view == "tokens"

    @property
    def has_ids(self) -> bool:
        return self.picks_documents and self.unit in _ID_VIEWS

    @property
    def folds_case(self) -> bool:
        return self.unit == _UNITS["lower"]

    @property
    def whole_view(self) -> str | None:
        """The corpus's own view that this sample is, if it is one. Their counts are stored."""
        if self.condition != "TRUE" or self.has_own_documents:
            return None
        return {"word": "tokens", "_folded(word)": "lower_ids"}.get(self.unit)

    @property
    def unit_as_typed(self) -> str:
        return self.unit[1:-2] if self.unit.endswith("\n)") else self.unit

    @property
    def is_lower_case(self) -> bool:
        return self.unit_as_typed.lower().startswith(("lower(", "_folded("))

    @property
    def unit_name(self) -> str:
        """As `--unit` takes it."""
        return "lower" if self.unit == _UNITS["lower"] else self.unit_as_typed

    def narrowed(self, engine: Engine, where: str | None, unit: str | None, spread: str | None) -> "Sample":
        sample = self
        if where is not None:
            condition = f"{self.condition} AND {one_expression(where, '--where')}"
            sample = replace(sample, condition=condition, picks_documents=_fits_documents(engine, condition))
        if unit is not None:
            sample = replace(sample, unit=_UNITS.get(unit) or one_expression(unit, "--unit"))
        if spread is not None:
            sample = replace(sample, spread=_known_spread(engine, spread))
        return sample

    def complement(self) -> "Sample":
        return replace(self, condition=f"({self.condition}) IS NOT TRUE")

    def query(self) -> str:
        """On ids, where the sample allows it."""
        if not self.has_ids:
            return self.query_of_words()
        chosen = f" WHERE doc_id IN (SELECT doc_id FROM _documents AS documents WHERE {self.condition})"
        return self._spread(f"FROM {_ID_VIEWS[self.unit]}{chosen * (self.condition != 'TRUE')}")

    def query_of_words(self) -> str:
        """With `word`, and the word as written in `form`. It names none of the views that it may stand in for."""
        word_ids, tokens = (parse(catalog.named(name)).body for name in ("word_ids", "tokens"))
        return self._spread(
            self._chosen(f"(WITH word_ids AS ({word_ids}) {tokens}) AS tokens", "_documents AS documents")
        )

    def query_of_tokens(self) -> str:
        """`query_of_words` for people to read, in the real documents and without the gaps."""
        chosen = self._chosen("tokens", "documents")
        return chosen if self.unit in _ID_VIEWS else f"{chosen} AND {self.unit} IS NOT NULL"

    def require_annotations(self, engine: Engine) -> None:
        for name in sorted(names_in(f"{self.condition} {self.unit}") & _MISSING.keys()):
            if name not in engine.column_types("_tokens"):
                raise CollocError(f"This corpus has no {_MISSING[name]}. {HOW_TO_ANNOTATE}")

    def _chosen(self, tokens: str, documents: str) -> str:
        columns = f"tokens.* REPLACE ({self.unit}::VARCHAR AS word), tokens.word AS form"
        return f"SELECT {columns}\nFROM {tokens} INNER JOIN {documents} USING (doc_id)\nWHERE {self.condition}"

    def _spread(self, query: str) -> str:
        if self.spread == "passages":
            return f"WITH _uncut AS NOT MATERIALIZED ({query}) FROM passages('_uncut')"
        if not self.has_own_documents:
            return query
        alike = f"PARTITION BY {quoted(str(self.spread))}, {self.within}"
        groups = f"SELECT doc_id, min(doc_id) OVER ({alike}) AS id FROM _documents AS documents"
        return f"""
            SELECT token.* REPLACE (grouped.id AS doc_id)
            FROM ({query}) AS token INNER JOIN ({groups}) AS grouped USING (doc_id)
        """


def _fits_documents(engine: Engine, condition: str) -> bool:
    # A token's columns never share a name with metadata. A condition that draws lots is meant for each token.
    others = {*engine.column_types("tokens"), "tokens", "form", "columns", "random", "uuid"} - {"doc_id"}
    return not names_in(condition) & {name.lower() for name in others}


def _known_spread(engine: Engine, spread: str) -> str:
    columns = {name.lower(): name for name in engine.column_types("_documents")}
    names = columns | {"documents": "documents", "passages": "passages"}
    return names[require_known("spread", spread.lower(), names)]
