"""What a chain and a walk both need to know about a pattern: its tests, and where to find the tokens that pass."""

from functools import cached_property

from ...errors import CollocError
from ..core.source import Source
from ..core.statement import Values
from .anchor import Anchor, anchor_of
from .attributes import in_documents, searched
from .conditions import Conditions, Naming, unqualified
from .regions import Structures
from .shapes import all_of, conjuncts, fixed_leaves, leaves_in, shortened, tests_in, tokens_in
from .tree import ALWAYS, DOCUMENT, TARGET, Agreement, Condition, Match, Tag, Token
from .vocabulary import PLACE

MOST_CONDITIONS = 30
HIT = "doc_id, sentence_id, first_position, last_position"
FIRST, LAST = "match", "matchend"
_TOKENS_TO_ESTIMATE_FROM = 20_000


class Plan:
    def __init__(
        self, match: Match, source: Source, values: Values, conditions: Conditions, structures: Structures
    ) -> None:
        self.match, self.structures = match, structures
        self._source, self._values, self._conditions = source, values, conditions
        # A constraint may refuse the shortest match.
        self.pattern = match.pattern if match.constraint != ALWAYS else shortened(match.pattern)
        self.scope = "doc_id" if match.scope == DOCUMENT else "sentence_id"
        self.has_gaps = source.sample.skips_repeats or not conditions.attributes.on_ids
        self.labels = [FIRST, LAST]
        # The columns that are read once tokens have been found, by label. None is for the token being tested.
        self.wanted: dict[str | None, dict[str, None]] = {}
        self._parts: dict[Token, tuple[Condition, Condition]] = {}
        for leaf in leaves_in(match.pattern):
            self._note(leaf)
        self.has_target = TARGET in self.labels
        self.sql(match.constraint, self._wanting)
        if len({own for own, _ in self._parts.values()}) > MOST_CONDITIONS:
            raise CollocError(
                f"A query may test {MOST_CONDITIONS} different tokens. Join words with | inside the quotes."
            )
        self.columns = list(dict.fromkeys([*PLACE, *(column for some in self.wanted.values() for column in some)]))

    def sql(self, condition: Condition, naming: Naming) -> str:
        return self._conditions.sql(condition, naming, self.labels)

    def own_test(self, token: Token) -> str:
        """What a token must meet whatever the others are."""
        return self.sql(self._parts[token][0] if token in self._parts else ALWAYS, unqualified)

    def relative_test(self, token: Token) -> Condition:
        return self._parts[token][1] if token in self._parts else ALWAYS

    def rows(self, token: Token, *narrowing: str) -> str:
        """FROM and WHERE, for the tokens that pass their own test."""
        named = self._named.get(self.words_of(token) or "")
        tests = [test for test in ("TRUE" if named else self.own_test(token), *narrowing) if test != "TRUE"]
        return f"FROM {named or self.searched}" + f" WHERE {' AND '.join(tests)}" * bool(tests)

    def tables(self) -> list[str]:
        """The names under which the pattern reads its tokens."""
        is_read = any(
            isinstance(leaf, Tag) or self.words_of(leaf) not in self._named for leaf in leaves_in(self.pattern)
        )
        return [self.searched] * is_read + list(self._named.values())

    def words_of(self, token: Token) -> str | None:
        """A query for its ids, if its own test is on nothing but the word."""
        own = self._parts[token][0] if token in self._parts else ALWAYS
        return self._conditions.words(own) if self._conditions.is_on_words(own) else None

    def count_of_one_word(self) -> int | None:
        """In the whole corpus. None for any other pattern."""
        match fixed_leaves(self.pattern):
            case [Token() as token] if (words := self.words_of(token)) and self.relative_test(token) == ALWAYS:
                return self._conditions.vocabulary.found(words).tokens
        return None

    @cached_property
    def searched(self) -> str:
        """The name of the sample's tokens. `pieces` narrows it, which must leave a test on heads all of `word_ids`."""
        name = searched(self._source)
        return self._source.step("searched", "FROM word_ids") if name == "word_ids" and not self._is_one else name

    @cached_property
    def anchor(self) -> Anchor | None:
        return anchor_of(self.pattern, self.shares)

    @cached_property
    def size(self) -> tuple[int, int]:
        """At least the corpus's tokens and sentences."""
        [(tokens, sentences)] = self._source.engine.rows("SELECT max(position), max(sentence_id) FROM _tokens")
        return tokens, sentences

    @cached_property
    def shares(self) -> dict[Token, float]:
        """Roughly how much of the text passes each token's own test."""
        shares, tests = dict.fromkeys(tokens_in(self.pattern), 1.0), {}
        for token in shares:
            if words := self.words_of(token):
                shares[token] = self._conditions.vocabulary.found(words).tokens / self.size[0]
            elif (test := self.own_test(token)) != "TRUE":
                tests[token] = test
        if tests:
            sample = self._source.with_every_token().sample
            tokens = "FROM word_ids" if self._conditions.attributes.on_ids else sample.query_of_tokens()
            counts = ", ".join(f"(count(*) FILTER (WHERE {test}) + 1) / (count(*) + 1)" for test in tests.values())
            opening = f"word_ids AS MATERIALIZED (FROM word_ids LIMIT {_TOKENS_TO_ESTIMATE_FROM})"
            query = f"WITH {opening} SELECT {counts} FROM ({tokens} LIMIT {_TOKENS_TO_ESTIMATE_FROM})"
            with self._source.statement(query, self._values).prepared() as (sql, given):
                shares |= zip(tests, self._source.engine.rows(sql, **given)[0], strict=True)
        return shares

    @property
    def _is_one(self) -> bool:
        return fixed_leaves(self.pattern) == tokens_in(self.pattern)[:1]

    @cached_property
    def _named(self) -> dict[str, str]:
        """For each `words_of` a token, the name of the sample's tokens of those words."""
        if self._is_one or self._source.sample.skips_repeats or {*self.columns} - {*PLACE, "word_id"}:
            return {}
        queries = list(dict.fromkeys(query for token in tokens_in(self.pattern) if (query := self.words_of(token))))
        named = self._conditions.vocabulary.occurrences(queries) if queries else {}
        return {query: in_documents(self._source, name) for query, name in named.items()}

    def _note(self, leaf: Token | Tag) -> None:
        """Those that no shortest match reaches must be valid too."""
        if isinstance(leaf, Tag):
            self.structures.sql(leaf.regions)
            return
        self.labels += leaf.labels
        parts = conjuncts(leaf.condition)
        own = [part for part in parts if not self._names_a_label(part)]
        self._parts[leaf] = all_of(own), all_of([part for part in parts if part not in own])
        self.own_test(leaf)
        self.sql(self.relative_test(leaf), self._wanting)

    def _names_a_label(self, condition: Condition) -> bool:
        each = (test.attributes if isinstance(test, Agreement) else [test.attribute] for test in tests_in(condition))
        return any(name.partition(".")[0] in self.labels and "." in name for names in each for name in names)

    def _wanting(self, label: str | None, column: str) -> str:
        self.wanted.setdefault(label, {})[column] = None
        return column
