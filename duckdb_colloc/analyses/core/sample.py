"""A part of the corpus, with its idea of a word and of a document, as SQL that names only public objects."""

from dataclasses import dataclass, replace

from ...database.engine import Engine
from ...database.expressions import names_in, one_expression, require_ordered
from ...errors import CollocError, require_known
from .metadata import Metadata
from .statement import identifier, with_clause, with_ctes
from .units import LOWER, WORD, Unit, is_named, unit_named

HOW_TO_ANNOTATE = "Run `duckdb-colloc annotate DB MODEL`, with a spaCy model such as en_core_web_sm."
HOW_TO_LEMMATISE = "Run `duckdb-colloc annotate DB lemmas`, which needs no download."
_MISSING = {"lemma": "lemmas", "pos": "part-of-speech tags", "head": "dependencies", "deprel": "dependencies"}
# An expression with one of these may read a token's word.
_SPELLING = {"word", "form", "tokens", "columns"}
# A condition that draws lots is meant for each token.
_LOTS = {"random", "uuid"}
_IN_LANGUAGE = "doc_id IN (FROM documents_in('{}'))"


@dataclass(frozen=True)
class Sample:
    """`condition` is a checked SQL expression, to which AND can join another. `spread` is None until one is chosen."""

    condition: str = "TRUE"
    unit: Unit = WORD
    spread: str | None = None
    # An expression on the metadata. What counts as one document is never in two of its groups.
    within: str = "TRUE"
    metadata: Metadata = Metadata()
    # Of the copies of a text that the condition chooses, only the first is in the sample.
    skips_repeats: bool = False
    # Whether the user chose the unit.
    has_unit: bool = False
    # The one language of a parallel corpus that the condition was `confined` to.
    language: str = ""

    @property
    def has_every_token(self) -> bool:
        return self.condition == "TRUE" and not self.skips_repeats

    @property
    def is_narrowed(self) -> bool:
        """Whether the condition chooses more than the one language that a parallel corpus is read in."""
        return self.unconfined().condition != "TRUE"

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
    def is_spelled(self) -> bool:
        """Whether its `query` has words, and not their ids."""
        return not self.unit.id_view or bool(names_in(self.condition) & _SPELLING)

    @property
    def folds_case(self) -> bool:
        return self.unit == LOWER

    @property
    def seeks_repeats(self) -> bool:
        """A part of the corpus may lack the first copy, so the marks on the tokens will not do."""
        return self.skips_repeats and self.condition != "TRUE"

    @property
    def can_be_attached(self) -> bool:
        """Whether `query` takes a catalog. The macros for spans, repeats and languages read only the current corpus."""
        named = f"{self.condition} {self.unit.sql} {self._spread_column} {self.within}"
        return not (self.seeks_repeats or self.language or self.metadata.attributes_in(named))

    @property
    def whole_view(self) -> str | None:
        """The corpus's own view that this sample is, if it is one. Their counts are stored."""
        if not self.has_every_token or self.has_own_documents or self.spread:
            return None
        return "tokens" if self.unit == WORD else self.unit.id_view

    @property
    def arguments(self) -> str:
        """Those of the call of `subset` that makes it."""
        where, unit = self.condition != "TRUE" and self.condition, self.has_unit and self.unit.name
        given = {"where": where, "unit": unit, "spread": self.spread, "skip_repeats": self.skips_repeats}
        return ", ".join(f"{name}={value!r}" for name, value in given.items() if value)

    def narrowed(self, engine: Engine, where: str | None, unit: str | None, spread: str | None) -> "Sample":
        if (where, unit, spread) == (None, None, None):
            return self
        sample = replace(self, metadata=Metadata.of(engine))
        if where is not None:
            checked = one_expression(where, "--where")
            require_ordered(engine, checked)
            needs_brackets = "or" in names_in(checked) or "--" in checked or checked == "(TRUE)"
            conditions = [self.condition] * (self.condition != "TRUE") + [checked if needs_brackets else checked[1:-1]]
            sample = replace(sample, condition=" AND ".join(conditions))
        if unit is not None:
            sample = replace(sample, unit=unit_named(unit), has_unit=True)
        if spread is not None:
            names = sample.metadata.by_lower_case | {"documents": "documents", "passages": "passages"}
            sample = replace(sample, spread=names[require_known("spread", spread.lower(), names)])
        return sample

    def confined(self, language: str) -> "Sample":
        rest = f" AND {self.condition}" * (self.condition != "TRUE")
        return replace(self, condition=_IN_LANGUAGE.format(language) + rest, language=language)

    def unconfined(self) -> "Sample":
        rest = self.condition.removeprefix(_IN_LANGUAGE.format(self.language)).removeprefix(" AND ")
        return replace(self, condition=rest or "TRUE", language="")

    def complement(self) -> "Sample":
        """Text for which the condition is NULL is in neither."""
        return replace(self, condition=f"NOT ({self.condition})")

    def in_real_documents(self) -> "Sample":
        return replace(self, spread=None, within="TRUE")

    def as_stored(self) -> "Sample":
        """All that the condition chooses, in the corpus's own words and documents."""
        return Sample(self.condition, metadata=self.metadata)

    def head(self, name: str) -> str:
        """What comes before its query in a WITH clause. An analysis reads its source several times."""
        return f"{name} AS {'' if self.seeks_repeats else 'NOT '}MATERIALIZED"

    def query(self, catalog: str | None = None) -> str:
        """On ids, where the sample allows it. With `catalog`, on the words of the corpus that is attached as that."""
        if catalog and not self.can_be_attached:
            raise CollocError("SQL cannot read the spans or seek the repeats of an attached corpus.")
        if catalog or self.is_spelled:
            return self.query_of_words(f"{identifier(catalog)}." if catalog else "")
        ids = str(self.unit.id_view)
        return self._spread(self.in_documents(ids) if self.picks_documents else self._chosen("tokens.*", ids))

    def query_of_words(self, prefix: str = "") -> str:
        """With `word`, and the word as written in `form`."""
        columns = f"tokens.* REPLACE ({self.unit.sql}::VARCHAR AS word), tokens.word AS form"
        return self._spread(self._chosen(columns, "tokens", prefix), prefix)

    def query_of_tokens(self) -> str:
        """`query_of_words` in the real documents, and without the gaps."""
        words = self.in_real_documents().query_of_words()
        return words if self.unit.id_view else f"FROM ({words}) WHERE word IS NOT NULL"

    def in_documents(self, tokens: str) -> str:
        """A query for the sample's rows of a named relation, if it `picks_documents`."""
        chosen = f" SEMI JOIN (FROM documents WHERE {self.condition}) USING (doc_id)" * (self.condition != "TRUE")
        return self._sifted(f"FROM {tokens}{chosen}")

    def query_of_parts(self) -> str:
        """The value of `within`, as `part`, for each doc_id of the sample. It may refer to the sample as $source."""
        if not self.has_own_documents:
            return f"SELECT doc_id, {self.within} AS part FROM documents"
        if self.spread != "passages":
            return f"SELECT DISTINCT counted_as AS doc_id, part, whole_id FROM (\n{self._regrouping()}\n)"
        # DuckDB takes the passages for few, and would make a nested loop of an ASOF JOIN.
        ends = "first_position AS stretch_start, last_position AS stretch_end"
        of_documents = f"SELECT part, {ends} FROM ({self._regrouping()}) JOIN document_extents() USING (doc_id)"
        ctes = {
            "openings AS": "SELECT doc_id, min(position) AS position FROM query_table($source) GROUP BY doc_id",
            "part_stretches AS MATERIALIZED": self._regrouping() if self._grouping_attributes else of_documents,
        }
        return with_clause(ctes) + (
            "SELECT passage.doc_id, part\n"
            "FROM in_stretches('openings', 'part_stretches') AS passage JOIN part_stretches USING (stretch_start)"
        )

    def query_of_values(self, expression: str) -> str:
        """As `query_of_parts`, but a doc_id has a row for each real document in it, with its value of an expression."""
        return f"SELECT counted_as AS doc_id, part FROM (\n{self._regrouping(part=expression)}\n)"

    def require_annotations(self, engine: Engine) -> None:
        for name in sorted(names_in(f"{self.condition} {self.unit.sql}") & _MISSING.keys()):
            if name not in engine.column_types("_tokens"):
                advice = HOW_TO_LEMMATISE if name == "lemma" else HOW_TO_ANNOTATE
                raise CollocError(f"This corpus has no {_MISSING[name]}. {advice}")

    @property
    def _spread_column(self) -> str:
        return "doc_id" if self.spread in (None, "documents", "passages") else identifier(str(self.spread))

    @property
    def _grouping_attributes(self) -> list[str]:
        return self.metadata.attributes_in(f"{self._spread_column} {self.within}")

    def _chosen(self, columns: str, view: str, prefix: str = "") -> str:
        """A token's own column comes before an attribute of its name."""
        named = self.metadata.attributes_in(f"{self.condition} {self.unit.sql}")
        where = f"\nWHERE {self.condition}" * (self.condition != "TRUE")
        if attributes := [name for name in named if name not in self.metadata.of_tokens]:
            return self._sifted(
                with_clause({"described AS MATERIALIZED": self.metadata.describing(attributes)})
                + f"SELECT {columns.replace('tokens.*', 'tokens.* EXCLUDE (stretch_start)', 1)}\n"
                f"FROM in_stretches('{view}', 'described') AS tokens\n"
                f"JOIN described AS documents USING (doc_id, stretch_start){where}"
            )
        joined = f" JOIN {prefix}documents USING (doc_id)" * bool(where or not is_named(self.unit.name))
        return self._sifted(f"SELECT {columns}\nFROM {prefix}{view}{' AS tokens' * (view != 'tokens')}{joined}{where}")

    def _sifted(self, tokens: str) -> str:
        if self.seeks_repeats:
            return with_clause({"with_repeats AS NOT MATERIALIZED": tokens}) + "FROM without_repeats('with_repeats')"
        return tokens + " WHERE NOT is_repeated" * self.skips_repeats

    def _regrouping(self, prefix: str = "", part: str | None = None) -> str:
        """For each document or stretch, its `part`, the doc_id that it is `counted_as`, and that without the groups."""
        key, described = "doc_id", f"{prefix}documents"
        if attributes := self._grouping_attributes:
            key, described = "stretch_start", f"({self.metadata.describing(attributes)}) AS documents"
        alike = ", ".join([self._spread_column, *[self.within] * (self.within != "TRUE")])
        return (
            f"SELECT doc_id{', stretch_start, stretch_end' * bool(attributes)}, {part or self.within} AS part, "
            f"min({key}) OVER (PARTITION BY {alike}) AS counted_as,\n"
            f"min({key}) OVER (PARTITION BY {self._spread_column}) AS whole_id\nFROM {described}"
        )

    def _spread(self, query: str, prefix: str = "") -> str:
        if self._grouping_attributes:
            ctes = {"regrouped AS MATERIALIZED": self._regrouping(), "ungrouped AS NOT MATERIALIZED": query}
            query = with_clause(ctes) + (
                "SELECT token.* EXCLUDE (stretch_start) REPLACE (counted_as AS doc_id)\n"
                "FROM in_stretches('ungrouped', 'regrouped') AS token JOIN regrouped USING (stretch_start)"
            )
        elif self._spread_column != "doc_id":
            query = (
                "SELECT token.* REPLACE (counted_as AS doc_id)\n"
                f"FROM ({query}) AS token JOIN (\n{self._regrouping(prefix)}\n) USING (doc_id)"
            )
        if self.spread == "passages":
            cut = "SELECT *, TRUE AS doc_is_witness FROM passages('uncut')"
            return with_ctes({"uncut AS NOT MATERIALIZED": query}, cut)
        return f"SELECT *, TRUE AS doc_is_witness FROM ({query})" if self.spread else query
