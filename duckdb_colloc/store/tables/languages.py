"""Gives each document its language: the one that was stated for it, or else the one that its text shows."""

import numpy as np
import pyarrow as pa

from ...arrays import strings, to_arrow
from ...database.catalog import statement
from ...database.engine import Engine, quoted
from ...database.schema import store_case_rule
from ...readers.items import MOST_DOCUMENTS_PER_BATCH, Languages
from ...text.identification import identify
from ...text.joints import WITH_RULES
from ...text.languages import WITH_DOTLESS_I, stated_code
from ..staging.batches import Staging
from .columns import DOCUMENTS, make_room
from .documents import DISPLACED_COLUMN, LANGUAGE_COLUMN

# Where both say something, the first counts.
_STATING_COLUMNS = (LANGUAGE_COLUMN, "lang")
_MAIN = "(SELECT language FROM corpus_languages() LIMIT 1)"


def write_languages(engine: Engine, staging: Staging, after: int) -> None:
    """Those that the text past a position was read as."""
    found = (some for batch in staging.languages.read() for some in batch)
    rows = (_rows(some) for each in ([Languages([], [], False)], found) for some in each)
    with engine.streamed("_staged_languages", rows):
        engine.rows(statement("languages/add"), after=after)


def state_language(engine: Engine, doc_ids: range, language: str) -> None:
    """Another that a document states moves to a column of its own. A value that is none, such as Python, stays."""
    if not (column := _writable_column(engine)):
        return
    stated = [value for value, code in _codes_in(engine, column).items() if code != language]
    own, differs = "doc_id >= $start AND doc_id < $stop", f"list_contains($stated, {column})"
    given = {"start": doc_ids.start, "stop": doc_ids.stop, "stated": stated}
    if stated and engine.rows(f"FROM _documents WHERE {own} AND {differs} LIMIT 1", **given):
        make_room(engine, DOCUMENTS, {DISPLACED_COLUMN: strings([""])}, is_typed=True)
        engine.rows(f"UPDATE _documents SET {DISPLACED_COLUMN} = {column} WHERE {own} AND {differs}", **given)
    query = f"UPDATE _documents SET {column} = $language WHERE {own} AND ({column} IS NULL OR {differs})"
    engine.rows(query, language=language, **given)


def settle_languages(engine: Engine) -> bool:
    """Returns whether the metadata gave a document another language than it had."""
    has_changed = _follow_metadata(engine)
    if engine.rows("FROM _languages WHERE language IS NULL LIMIT 1"):
        _identify_stored(engine)
    if engine.rows("FROM _languages WHERE language <> '' LIMIT 1") and (column := _writable_column(engine)):
        engine.rows(f"""
            UPDATE _documents SET {column} = found.language FROM _languages AS found
            WHERE _documents.doc_id = found.doc_id AND _documents.{column} IS NULL AND found.language <> ''
        """)
    return has_changed


def settle_case(engine: Engine) -> bool:
    """Let `fold_case` follow the main language. Returns whether it has changed."""
    [(main, had_dotless_i)] = engine.rows(f"SELECT {_MAIN}, _has_dotless_i()")
    if has_changed := (main in WITH_DOTLESS_I) != had_dotless_i:
        engine.call(lambda: store_case_rule(engine.connection, not had_dotless_i))
    return bool(has_changed)


def _rows(languages: Languages) -> pa.RecordBatch:
    places = {code: place for place, code in enumerate(dict.fromkeys(languages.codes))}
    indices = np.fromiter(map(places.__getitem__, languages.codes), np.int32)
    unless_applied = to_arrow(indices, is_missing=np.full(len(indices), not languages.were_applied))
    columns = {
        "doc_id": to_arrow(np.array(languages.doc_ids, dtype=np.int64)),
        "language": strings(places).take(to_arrow(indices)),
        "cut_as": strings(code if code in WITH_RULES else "" for code in places).take(unless_applied),
    }
    return pa.RecordBatch.from_pydict(columns)


def _text_columns(engine: Engine) -> dict[str, str]:
    """The SQL for those that may state a language, by their names in lower case."""
    kinds = DOCUMENTS.added_columns(engine).items()
    return {
        name.lower(): quoted(name) * (kind == "VARCHAR") for name, kind in kinds if name.lower() in _STATING_COLUMNS
    }


def _writable_column(engine: Engine) -> str:
    """Empty if the user's column of that name has numbers."""
    if (column := _text_columns(engine).get(LANGUAGE_COLUMN)) is None:
        make_room(engine, DOCUMENTS, {LANGUAGE_COLUMN: strings([""])}, is_typed=True)
    return LANGUAGE_COLUMN if column is None else column


def _codes_in(engine: Engine, column: str) -> dict[str, str]:
    values = engine.rows(f"SELECT DISTINCT {column} FROM _documents WHERE length({column}) < 36")
    return {value: code for (value,) in values if (code := stated_code(value))}


def _follow_metadata(engine: Engine) -> bool:
    found = _text_columns(engine)
    columns = [found[name] for name in _STATING_COLUMNS if found.get(name)]
    if not (codes := {value: code for column in columns for value, code in _codes_in(engine, column).items()}):
        return False
    stated = ", ".join(f"($codes::VARCHAR[])[list_position($spellings, {column})]" for column in columns)
    query = f"""
        UPDATE _languages SET language = code FROM (SELECT doc_id, coalesce({stated}) AS code FROM _documents) AS stated
        WHERE _languages.doc_id = stated.doc_id AND code IS NOT NULL AND code IS DISTINCT FROM language
    """
    return bool(engine.value(query, spellings=list(codes), codes=list(codes.values())))


def _identify_stored(engine: Engine) -> None:
    """For the documents that came as tokens. Those that do not tell take the corpus's language, if it has one."""
    for samples in engine.table(statement("languages/sample")).to_batches(MOST_DOCUMENTS_PER_BATCH):
        codes = identify(samples["sample"].cast(pa.binary()).to_pylist())
        query = f"""
            UPDATE _languages SET language = coalesce(nullif(found.language, ''), {_MAIN}, '')
            FROM _identified AS found WHERE _languages.doc_id = found.doc_id
        """
        with engine.streamed("_identified", [_rows(Languages(samples["doc_id"].to_pylist(), codes, False))]):
            engine.rows(query)
