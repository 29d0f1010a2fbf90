"""Which documents translate each other. Each `align` leaves a rule in the history, which later changes follow too."""

import hashlib
import json
from collections import Counter
from typing import NamedTuple

from ...database.engine import Engine, quoted
from ...errors import CollocError, unknown_name
from ...readers.aligned.tags import tagged
from ...readers.items import UNIT
from ..tables.columns import DOCUMENTS, SPANS

ALIGNED, TEXT_COLUMN, UNIT_NUMBER = "aligned", "parallel_text", f"{UNIT}_number"
_RULES = f"SELECT options FROM _history WHERE action = '{ALIGNED}' GROUP BY options ORDER BY max(change) DESC"
# A name that two files have, such as a treebank's newdoc id, got its file's in front when it came again.
_NAMES = """
    SELECT doc_id, if(starts_with(own, file || '/'), own[length(file) + 2:], own), language
    FROM (SELECT doc_id, name AS own, source_file FROM _documents) JOIN _languages USING (doc_id)
    LEFT JOIN (SELECT path AS source_file, name AS file FROM _files) USING (source_file)
"""


class Member(NamedTuple):
    """A document as one language of a text. `variety` is that language as it was stated, such as pt-BR."""

    doc_id: int
    language: str
    variety: str


class Rule(NamedTuple):
    """Documents are paired by a column, or else by their names. Their sentences are matched `by` ids, or aligned."""

    pair: str | None = None
    by: tuple[str, ...] = ()
    # The digests of the names of some documents that are one text, whatever those are.
    together: tuple[str, ...] = ()

    @classmethod
    def asked_for(cls, engine: Engine, pair: str | None, by: tuple[str, ...]) -> "Rule":
        of_documents, of_spans = ["name", *DOCUMENTS.added_columns(engine)], list(SPANS.added_columns(engine))
        if pair or by:
            ids = tuple(_column("attribute", name, [*of_spans, *of_documents]) for name in by)
            return cls(_column("metadata column", pair, of_documents) if pair else None, ids)
        given = GIVEN.texts(engine)
        documents = [row for row in engine.rows(_NAMES) if row[0] not in given]
        languages = Counter(language for *_, language in documents)
        if max(languages.values(), default=0) == 1:
            return cls(together=tuple(digest_of(name) for _, name, _ in documents))
        if documents and len(set(cls().texts(engine).values())) == len(documents) + len(given):
            raise CollocError(
                "The documents' names do not tell which translate each other, as news.en and news.de would. Name the "
                "metadata that they share with --pair, or their sentences' ids with --by."
            )
        return cls()

    def texts(self, engine: Engine) -> dict[int, str]:
        """For each document that it covers, the name of the text that this is one language of."""
        of_documents, of_spans = engine.column_types("_documents"), engine.column_types("_spans")
        if any(name not in of_documents and name not in of_spans for name in self.by):
            return {}
        if self is GIVEN:
            stated = f"{TEXT_COLUMN}::VARCHAR" if TEXT_COLUMN in of_documents else "NULL"
            text = f"coalesce({stated}, regexp_extract(name, '(.*#)[^#]', 1))"
        elif self.pair == "name" and not self.by:
            return {doc_id: name for doc_id, name, _ in engine.rows(_NAMES)}
        elif self.pair or self.by:
            text = "''" if not self.pair else f"{quoted(self.pair)}::VARCHAR" if self.pair in of_documents else "NULL"
        elif self.together:
            return {doc_id: "" for doc_id, name, _ in engine.rows(_NAMES) if digest_of(name) in self.together}
        else:
            return {doc_id: tagged(name).rest for doc_id, name, _ in engine.rows(_NAMES)}
        has_ids = "".join(
            f" AND doc_id IN (SELECT doc_id FROM _spans WHERE {quoted(name)} IS NOT NULL)"
            for name in self.by
            if name in of_spans
        )
        return dict(engine.rows(f"SELECT doc_id, {text} FROM _documents WHERE {text} IS NOT NULL{has_ids}"))


# For text that came aligned.
GIVEN = Rule(by=(UNIT_NUMBER,))


def rules_of(engine: Engine) -> list[Rule]:
    """The latest first, after that for text which came aligned."""
    stored = [json.loads(options) for (options,) in engine.rows(_RULES)]
    return [GIVEN, *(Rule(one["pair"], tuple(one["by"]), tuple(one["together"])) for one in stored)]


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _column(kind: str, given: str, columns: list[str]) -> str:
    """The attribute of a span needs its kind only if several kinds have it."""
    exact = [name for name in columns if name.lower() == given.lower()]
    found = exact[:1] or [name for name in columns if name.lower().endswith(f"_{given.lower()}")]
    if len(found) != 1:
        raise unknown_name(kind, given, found or columns)
    return found[0]
