"""Writes the SQL for the hits of a query."""

from ..coding.hits import names_a_file, stretches_of
from ..core.languages import require_aligned
from ..core.source import Source
from ..core.statement import Values, with_clause
from .attributes import searched
from .conditions import Conditions
from .matching import matching, nesting
from .plan import HIT, Plan
from .reading import parsed
from .regions import Structures
from .shapes import tokens_in
from .tree import DOCUMENT, SENTENCE, TARGET, Aligned, Expansion, Match, Meet, Nesting, Query, Regions, Union


class Hits(str):
    """A query for doc_id, sentence_id, first_position and last_position. The sentence is that of the first token."""

    # If the query has an @, the hits have a target_position, and this is a query for all the tokens that could be it.
    slot: str | None = None
    # Their number, where the vocabulary tells it.
    total: int | None = None
    # If they may leave their sentences, the name of the source that has those.
    crossing: str | None = None

    def as_nodes(self) -> str:
        """For windows, which keep to a sentence."""
        if not self.crossing:
            return self
        return with_clause({"uncut AS": self}) + f"FROM hits_by_sentence('uncut', '{self.crossing}')"


def hits_of(source: Source, query: str, values: Values) -> Hits:
    """With the source's idea of a document."""
    compiler = Compiler(source, query, values, gives_hints=True)
    tree = None if names_a_file(query) else parsed(source, query)
    found = compiler.sql(tree) if tree else compiler.placed(stretches_of(source, query, values))
    if source.sample.has_own_documents:
        found = with_clause({"found AS": found}) + (
            "SELECT token.doc_id, found.* EXCLUDE (doc_id)\n"
            f"FROM found JOIN {source.name} AS token ON found.first_position = token.position"
        )
    hits = Hits(found)
    hits.slot, hits.total = (compiler.slot(tree), compiler.total(tree)) if tree else (None, None)
    hits.crossing = source.name if not tree or _may_leave_sentences(tree) else None
    return hits


def _may_leave_sentences(query: Query) -> bool:
    match query:
        case Match():
            return query.scope == DOCUMENT
        case Regions():
            return query.kind != SENTENCE
        case Union(choices):
            return any(map(_may_leave_sentences, choices))
    return _may_leave_sentences(query.hits) or (isinstance(query, Expansion) and _may_leave_sentences(query.regions))


class Compiler:
    def __init__(self, source: Source, query: str, values: Values, gives_hints: bool = False) -> None:
        self._source, self._text, self._values = source.in_real_documents(), query, values
        self.conditions = Conditions(self._source, query, values, gives_hints)
        self.structures = Structures(self._source, query, values, self.conditions)
        self.searched = searched(self._source)
        self._plans: dict[Match, Plan] = {}

    def sql(self, query: Query) -> str:
        match query:
            case Match():
                bounds = [self._bounds(others) for others in query.within]
                return matching(self._plan(query), self._source, self._values, bounds)
            case Regions():
                return self.placed(self.structures.sql(query))
            case Nesting(hits, relation, others, is_negated):
                ctes = {"candidates AS": self.sql(hits), "others AS": self._bounds(others)}
                return with_clause(ctes) + nesting("candidates", relation, "others", is_negated)
            case Meet():
                return self._meet(query)
            case Aligned():
                return self._aligned(query)
            case Union(choices):
                ctes = {f"choice_{number} AS": self.sql(choice) for number, choice in enumerate(choices, 1)}
                each = (f"SELECT {HIT} FROM choice_{number}" for number in range(1, len(choices) + 1))
                return with_clause(ctes) + "\nUNION ".join(each)
        return self._expansion(query)

    def slot(self, query: Query) -> str | None:
        if isinstance(query, Nesting | Meet | Expansion | Aligned):
            return self.slot(query.hits)
        if not (isinstance(query, Match) and self._plan(query).has_target):
            return None
        targets = [token for token in tokens_in(query.pattern) if TARGET in token.labels]
        return f"SELECT position FROM {self.searched} WHERE {' OR '.join(map(self._plan(query).own_test, targets))}"

    def total(self, query: Query) -> int | None:
        if not (isinstance(query, Match) and query == Match(query.pattern) and self._source.sample.has_every_token):
            return None
        return self._plan(query).count_of_one_word()

    def _plan(self, match: Match) -> Plan:
        if match not in self._plans:
            self._plans[match] = Plan(match, self._source, self._values, self.conditions, self.structures)
        return self._plans[match]

    def _bounds(self, query: Query) -> str:
        return self.structures.sql(query) if isinstance(query, Regions) else self.sql(query)

    def placed(self, stretches: str) -> str:
        """As hits, if the sample has their first token."""
        firsts = f"SELECT sentence_id, position AS first_position FROM {self.searched}"
        return f"SELECT {HIT} FROM (\n{stretches}\n) INNER JOIN ({firsts}) USING (first_position)"

    def _aligned(self, query: Aligned) -> str:
        """The other side is searched whole, as a subset chooses only among the hits."""
        language = self._values.bind(require_aligned(self._source, query.language))
        other_side = Compiler(self._source.with_every_token(), self._text, self._values)
        ctes = {"candidates AS MATERIALIZED": self.sql(query.hits), "others AS": other_side.sql(query.others)}
        found = f"aligned_hits('candidates', 'others', {language})"
        return (
            with_clause(ctes)
            + "FROM "
            + (f"candidates ANTI JOIN {found} USING (first_position)" if query.is_negated else found)
        )

    def _meet(self, meet: Meet) -> str:
        ctes = {"candidates AS": self.sql(meet.hits), "others AS": self.sql(meet.others)}
        join = f"FROM candidates {'ANTI' if meet.is_negated else 'SEMI'} JOIN"
        if meet.window == Regions(SENTENCE):
            return with_clause(ctes) + f"{join} others USING (sentence_id)"
        if isinstance(meet.window, Regions):
            ctes["regions AS"] = self.structures.sql(meet.window)
            ctes["shared AS"] = nesting("regions", "containing", "others")
            return with_clause(ctes) + nesting("candidates", "within", "shared", meet.is_negated)
        left, right = meet.window
        # As in CQP, a window reaches into the next document.
        ctes["windows AS"] = (
            f"SELECT 0 AS doc_id, first_position + {left} AS first_position,\n"
            f"    first_position + {right} AS last_position FROM candidates"
        )
        ctes["starts AS"] = "SELECT 0 AS doc_id, first_position, first_position AS last_position FROM others"
        return with_clause(ctes) + f"{join} nested_hits('starts', 'windows') ON first_position + {left} = outer_first"

    def _expansion(self, expansion: Expansion) -> str:
        has_target = self.slot(expansion.hits) is not None
        found = self.sql(expansion.hits)
        ctes = {
            "unexpanded AS": found if has_target else f"SELECT *, NULL::BIGINT AS target_position FROM (\n{found}\n)",
            "regions AS": self.structures.sql(expansion.regions),
        }
        sides = ", ".join(str(side in expansion.sides).upper() for side in ("left", "right"))
        return with_clause(ctes) + (
            f"SELECT {HIT}{', target_position' * has_target}\nFROM expanded_hits('unexpanded', 'regions', {sides})\n"
            "INNER JOIN (SELECT sentence_id, position AS first_position FROM word_ids) USING (first_position)"
        )
