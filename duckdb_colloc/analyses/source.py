"""A part of the corpus under an equivalence class, as a source that the SQL macros can name."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from ..database import catalog
from ..database.engine import Engine, quoted
from ..database.expressions import one_expression
from ..errors import CollocError

_UNITS = {"word": "word", "lower": "lower(word)", "lemma": "lemma", "pos": "pos", "tag": "pos"}
_MISSING = {"lemma": "lemmas", "pos": "part-of-speech tags", "head": "dependencies", "deprel": "dependencies"}
_serial_numbers = count(1)


@dataclass(frozen=True)
class Source:
    name: str = "tokens"
    condition: str = "TRUE"
    unit: str = "word"

    @property
    def is_whole_corpus(self) -> bool:
        return self.name == "tokens"

    def narrowed(self, engine: Engine, where: str | None, unit: str | None) -> "Source":
        condition, expression = self.condition, self.unit
        if where is not None:
            condition = f"{condition} AND {one_expression(where, '--where')}"
        if unit is not None:
            expression = _UNITS.get(unit) or one_expression(unit, "--unit")
        if (condition, expression) == ("TRUE", "word"):
            return Source()
        require_text(engine)
        _require_annotations(engine, f"({condition}, {expression})")
        source = _created(engine, condition, expression)
        if source.is_empty(engine):
            if where is None:
                raise CollocError(f"No token has a value for the unit {unit}. Choose another --unit.")
            raise CollocError(f"No text matches {where}. See the metadata with `sql DB 'FROM documents'`.")
        return source

    def complement(self, engine: Engine) -> "Source":
        return _created(engine, f"({self.condition}) IS NOT TRUE", self.unit)

    def is_empty(self, engine: Engine) -> bool:
        return not engine.rows(f"SELECT 1 FROM {quoted(self.name)} WHERE word IS NOT NULL LIMIT 1")

    @contextmanager
    def as_corpus(self, engine: Engine) -> Iterator[None]:
        """For as long as this lasts, `tokens` and every view of it stand for this source."""
        with engine.transaction(ending="ROLLBACK"):
            engine.rows(f"CREATE OR REPLACE TEMP VIEW tokens AS FROM {quoted(self.name)}")
            for file in catalog.folder("sql/subset"):
                engine.script(file.text)
            yield


def require_words(engine: Engine) -> None:
    if not engine.rows("SELECT 1 FROM _words LIMIT 1"):
        raise CollocError("The corpus is empty. Add some text with `ingest`.")


def require_text(engine: Engine) -> None:
    require_words(engine)
    if not engine.rows("SELECT 1 FROM _tokens LIMIT 1"):
        raise CollocError("This corpus holds counts without their text, and that needs text. Ingest the text itself.")


def _created(engine: Engine, condition: str, unit: str) -> Source:
    source = Source(f"_subset_{next(_serial_numbers)}", condition, unit)
    # The view spells out `tokens`, so that it can stand in for it.
    query = f"""
        CREATE TEMP VIEW {source.name} AS
        SELECT tokens.* REPLACE ({unit}::VARCHAR AS word), tokens.word AS form
        FROM ({catalog.sql_file("sql/views/tokens").body}) AS tokens INNER JOIN documents USING (doc_id)
        WHERE {condition}
    """
    try:
        engine.rows(query)
    except CollocError as error:
        columns = ", ".join(engine.column_types("tokens") | engine.column_types("documents"))
        cause = str(error).split(" Candidate bindings")[0]
        raise CollocError(f"{cause} --where and --unit can use {columns}. Put text in 'single quotes'.") from error
    return source


def _require_annotations(engine: Engine, expression: str) -> None:
    stored = engine.column_types("_tokens")
    for name, description in _MISSING.items():
        if name not in stored and name in expression.lower() and name in _column_names(expression):
            raise CollocError(f"This corpus has no {description}. Ingest a version that has, such as CoNLL-U.")


def _column_names(expression: str) -> set[str]:
    import sqlglot

    return {column.name.lower() for column in sqlglot.parse_one(expression, "duckdb").find_all(sqlglot.exp.Column)}
