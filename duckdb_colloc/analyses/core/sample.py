"""A part of the corpus, with its idea of a word and of a document, as SQL for a source."""

from dataclasses import dataclass, replace

from ...database import catalog
from ...database.definitions import parse
from ...database.engine import Engine, quoted
from ...database.expressions import names_in, one_expression
from ...errors import CollocError, require_known
from .metadata import Metadata
from .units import LOWER, WORD, Unit, unit_named

HOW_TO_ANNOTATE = "Ingest its text with --annotate MODEL, or a version that has them, such as CoNLL-U."
_MISSING = {"lemma": "lemmas", "pos": "part-of-speech tags", "head": "dependencies", "deprel": "dependencies"}
# An expression with one of these may read a token's word.
_SPELLING = {"word", "form", "tokens", "columns"}
# A condition that draws lots is meant for each token.
_LOTS = {"random", "uuid"}


@dataclass(frozen=True)
class Sample:
    """`condition` is a checked SQL expression. `spread` is None until the user chooses one."""

    condition: str = "TRUE"
    unit: Unit = WORD
    spread: str | None = None
    # An expression on the metadata. What counts as one document is never in two of its groups.
    within: str = "TRUE"
    metadata: Metadata = Metadata()
    # Of the copies of a text that the condition chooses, only the first is in the sample.
    skips_repeats: bool = False

    @property
    def has_every_token(self) -> bool:
        return self.condition == "TRUE" and not self.skips_repeats

    @property
    def picks_tokens(self) -> bool:
        """Whether the condition asks for more than metadata."""
        own = {name.lower() for name in self.metadata.of_tokens} - {"doc_id"}
        return self.condition != "TRUE" and bool(names_in(self.condition) & (own | _SPELLING | _LOTS))

    @property
    def picks_documents(self) -> bool:
        """Whether the condition takes each document whole, or not at all."""
        return not self.picks_tokens and not self.metadata.attributes_in(self.condition)

    @property
    def has_own_documents(self) -> bool:
        return self.spread not in (None, "documents") or bool(self.metadata.attributes_in(self.within))

    @property
    def is_whole_corpus(self) -> bool:
        return self.whole_view == "tokens"

    @property
    def has_ids(self) -> bool:
        """Whether it is whole documents of `word_ids` or `lower_ids`, but for any repeats."""
        return self.picks_documents and bool(self.unit.id_view)

    @property
    def folds_case(self) -> bool:
        return self.unit == LOWER

    @property
    def whole_view(self) -> str | None:
        """The corpus's own view that this sample is, if it is one. Their counts are stored."""
        if not self.has_every_token or self.has_own_documents:
            return None
        return "tokens" if self.unit == WORD else self.unit.id_view

    def narrowed(self, engine: Engine, where: str | None, unit: str | None, spread: str | None) -> "Sample":
        if (where, unit, spread) == (None, None, None):
            return self
        sample = replace(self, metadata=Metadata.of(engine))
        if where is not None:
            sample = replace(sample, condition=f"{self.condition} AND {one_expression(where, '--where')}")
        if unit is not None:
            sample = replace(sample, unit=unit_named(unit))
        if spread is not None:
            names = sample.metadata.by_lower_case | {"documents": "documents", "passages": "passages"}
            sample = replace(sample, spread=names[require_known("spread", spread.lower(), names)])
        return sample

    def complement(self) -> "Sample":
        return replace(self, condition=f"({self.condition}) IS NOT TRUE")

    def in_real_documents(self) -> "Sample":
        return replace(self, spread=None, within="TRUE")

    def as_stored(self) -> "Sample":
        """All that the condition chooses, in the corpus's own words and documents."""
        return Sample(self.condition, metadata=self.metadata)

    def query(self) -> str:
        """On ids, where the sample allows it."""
        if not self.unit.id_view or names_in(self.condition) & _SPELLING:
            return self.query_of_words()
        if not self.picks_documents:
            return self._spread(self.sifted(self._chosen("tokens.*", self.unit.id_view)))
        return self._spread(self.sifted(f"FROM {self.unit.id_view}{self._in_documents}"))

    def query_of_words(self) -> str:
        """With `word`, and the word as written in `form`. It names none of the views that it may stand in for."""
        word_ids, tokens = (parse(catalog.named(name)).body for name in ("word_ids", "tokens"))
        return self._spread(self.sifted(self._chosen(self._columns, f"(WITH word_ids AS ({word_ids}) {tokens})")))

    def query_of_tokens(self) -> str:
        """`query_of_words` for people to read, in the real documents and without the gaps."""
        chosen = self._chosen(self._columns, "tokens")
        return self.sifted(chosen if self.unit.id_view else f"{chosen} AND {self.unit.sql} IS NOT NULL")

    def query_of_sentences(self) -> str:
        """The stored tokens of each sentence in which the condition chooses any."""
        if self.picks_documents:
            return f"FROM _tokens{self._in_documents}"
        return f"WITH _picked AS NOT MATERIALIZED ({self.as_stored().query()}) FROM _stored_sentences('_picked')"

    def query_of_repeats(self) -> str:
        return f"WITH _compared AS NOT MATERIALIZED ({self.query_of_sentences()}) FROM _repeats('_compared')"

    def sifted(self, tokens: str) -> str:
        """A query of tokens, without those that the sample skips as repeats."""
        if not self.skips_repeats:
            return tokens
        return (
            f"SELECT _token.* FROM ({tokens}) AS _token\nANTI JOIN ({self.query_of_repeats()}) AS _gap\n"
            "ON _token.position >> 6 = _gap.block AND _has_bit(_gap.bits, _token.position)"
        )

    def query_of_parts(self) -> str:
        """The value of `within`, as `part`, for each doc_id of the sample. It may refer to the sample as $source."""
        if self.spread != "passages":
            return f"SELECT DISTINCT _new_id AS doc_id, part FROM ({self._regrouping()})"
        starts = "_starts" if self._grouping_attributes else "first_position"
        parts = f"SELECT {starts} AS starts, part FROM ({self._regrouping()}) INNER JOIN _extents USING (doc_id)"
        return f"""
            SELECT doc_id, part
            FROM (SELECT doc_id, min(position) AS position FROM query_table($source) GROUP BY doc_id)
            ASOF JOIN ({parts}) ON position >= starts
        """

    def require_annotations(self, engine: Engine) -> None:
        for name in sorted(names_in(f"{self.condition} {self.unit.sql}") & _MISSING.keys()):
            if name not in engine.column_types("_tokens"):
                raise CollocError(f"This corpus has no {_MISSING[name]}. {HOW_TO_ANNOTATE}")

    @property
    def _in_documents(self) -> str:
        chosen = f" WHERE doc_id IN (SELECT doc_id FROM _documents AS documents WHERE {self.condition})"
        return chosen * (self.condition != "TRUE")

    @property
    def _columns(self) -> str:
        return f"tokens.* REPLACE ({self.unit.sql}::VARCHAR AS word), tokens.word AS form"

    @property
    def _spread_column(self) -> str:
        return "doc_id" if self.spread in (None, "documents", "passages") else quoted(str(self.spread))

    @property
    def _grouping_attributes(self) -> list[str]:
        return self.metadata.attributes_in(f"{self._spread_column} {self.within}")

    def _chosen(self, columns: str, tokens: str) -> str:
        """A token's own column comes before an attribute of its name."""
        named = self.metadata.attributes_in(f"{self.condition} {self.unit.sql}")
        if not (attributes := [name for name in named if name not in self.metadata.of_tokens]):
            joined = f"{tokens} AS tokens INNER JOIN _documents AS documents USING (doc_id)"
            return f"SELECT {columns}\nFROM {joined}\nWHERE {self.condition}"
        return (
            f"WITH _described AS MATERIALIZED ({self.metadata.describing(attributes)}),\n"
            f"_placed AS NOT MATERIALIZED (FROM {tokens})\n"
            f"SELECT {columns.replace('tokens.*', 'tokens.* EXCLUDE (_starts)', 1)}\n"
            "FROM _in_stretches('_placed', '_described') AS tokens\n"
            f"INNER JOIN _described AS documents USING (doc_id, _starts)\nWHERE {self.condition}"
        )

    def _regrouping(self) -> str:
        """For each document or stretch, its `part`, and the `_new_id` that it counts under."""
        key = "_starts" if self._grouping_attributes else "doc_id"
        return (
            f"SELECT doc_id{', _starts, _ends' * (key == '_starts')}, {self.within} AS part,\n"
            f"min({key}) OVER (PARTITION BY {self._spread_column}, {self.within}) AS _new_id\n"
            f"FROM ({self.metadata.describing(self._grouping_attributes)}) AS documents"
        )

    def _spread(self, query: str) -> str:
        if self._grouping_attributes:
            query = f"""
                WITH _regrouped AS MATERIALIZED ({self._regrouping()}), _ungrouped AS NOT MATERIALIZED ({query})
                SELECT token.* EXCLUDE (_starts) REPLACE (_new_id AS doc_id)
                FROM _in_stretches('_ungrouped', '_regrouped') AS token INNER JOIN _regrouped USING (_starts)
            """
        elif self._spread_column != "doc_id":
            query = f"""
                SELECT token.* REPLACE (_new_id AS doc_id)
                FROM ({query}) AS token INNER JOIN ({self._regrouping()}) USING (doc_id)
            """
        if self.spread == "passages":
            return f"WITH _uncut AS NOT MATERIALIZED ({query}) FROM passages('_uncut')"
        return query
