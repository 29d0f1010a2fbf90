"""Annotates the text that a corpus holds, with no need for its files."""

import json
from collections.abc import Iterator
from contextlib import closing
from importlib.metadata import version
from typing import Any

import numpy as np
import pyarrow as pa

from ..arrays import strings, to_arrow
from ..database.catalog import statement
from ..database.engine import Engine
from ..database.opening import setting
from ..errors import CollocError
from ..output.terminal import counted, hint, progress
from ..readers.items import LEMMAS, Batch, Chunk, Options
from ..readers.prose.annotating import annotated, annotations_of
from ..text import pipelines
from ..text.languages import code_of
from ..text.lemmas import has_lemmas, lacking, lemmas_of
from .aligning.settling import settle_alignments
from .ledger.entries import reading_of
from .ledger.history import record_annotation
from .recutting import ROUND_TOKENS, recut, recut_stale
from .staging.spool import Spool
from .tables.caches import refresh
from .tables.columns import SPANS, insert_rows
from .tables.documents import MODEL_COLUMN, add_model_column
from .tables.languages import settle_languages
from .tables.tokens import add_annotation_columns
from .tables.types import infer_types, restore_text

_WORDS_PER_BATCH = 100_000
_SENTENCES_PER_TASK = 300
_ASK_FOR_LEMMAS = f"""
    UPDATE _documents SET {MODEL_COLUMN} = $model
    WHERE doc_id >= $start AND doc_id < $stop AND doc_id IN (SELECT doc_id FROM _languages)
        AND ({MODEL_COLUMN} LIKE 'lemmas %' OR doc_id NOT IN (SELECT doc_id FROM word_ids WHERE lemma IS NOT NULL))
"""
_WITH_LEMMAS = """
    LEFT JOIN _to_lemmatise AS chosen ON chosen.doc_id = token.doc_id
    LEFT JOIN _lemmas AS given ON given.language = chosen.language AND given.word_id = token.word_id
"""
_TOKENS = "SELECT sum(last_position - first_position + 1)::BIGINT FROM _extents SEMI JOIN _to_annotate USING (doc_id)"
_SENTENCES = """
    SELECT doc_id, min(position), list(word ORDER BY position)
    FROM _tokens SEMI JOIN (FROM _to_annotate WHERE NOT is_text) USING (doc_id) INNER JOIN _words USING (word_id)
    WHERE sentence_id >= $start AND sentence_id < $stop GROUP BY doc_id, sentence_id ORDER BY sentence_id
"""


def annotate(engine: Engine, options: Options, folder: str | None) -> pa.Table:
    """Returns the model, with its version, and the number of documents that it annotated."""
    if not engine.rows("FROM _tokens LIMIT 1"):
        raise CollocError("This corpus has no text to annotate. Add some with `ingest`.")
    pipeline = options.pipeline and pipelines.load(options.pipeline, options.entities, options.skips_parser)
    with engine.change():
        [(_, last_position)] = engine.rows(statement("last_token"))
        if pipeline:
            _list_documents(engine, pipeline, only_the_rest=False)
            model, documents = _with_pipeline(engine, pipeline, options.entities, folder)
        else:
            model, documents = ask_for_lemmas(engine, range(2**62))
        if not documents:
            raise CollocError(f"{model} finds no document in its language that lacks annotations of its own.")
        recut_stale(engine, folder, last_position)
        fill_in_lemmas(engine, anew=not pipeline, are_asked_for=not pipeline)
        _record(engine, options, model, documents)
        settle_alignments(engine)
        refresh(engine, folder, last_position)
        if others := engine.value("SELECT count(*) FROM _languages") - documents:
            hint(f"Left as they were: {counted(others, 'document')} with other annotations, or in another language.")
    return pa.table({"model": strings([model]), "documents": to_arrow(np.array([documents]))})


def annotate_the_rest(engine: Engine, pipeline: Any, options: Options, folder: str | None) -> None:
    """A pipeline cuts text in its own way. Once it has cut some of a language, it must cut all."""
    if not (documents := _list_documents(engine, pipeline, only_the_rest=True)):
        engine.rows("DROP TABLE _to_annotate")
        return
    hint(f"Annotating {counted(documents, 'other document')} too, so that all the text of a language is cut alike.")
    how = Options(annotate=options.annotate, entities=options.entities, skips_parser=options.skips_parser)
    _record(engine, how, *_with_pipeline(engine, pipeline, how.entities, folder))


def _list_documents(engine: Engine, pipeline: Any, only_the_rest: bool) -> int:
    add_model_column(engine)
    listing, language = statement("annotating/list_documents"), code_of(pipeline.meta["lang"])
    return int(engine.value(listing, language=language, only_the_rest=only_the_rest))


def _record(engine: Engine, options: Options, model: str, documents: int) -> None:
    reading = {"entities": None, "skips_parser": None} | json.loads(reading_of(None, options))
    noting = statement("annotating/note_files")
    engine.rows(noting, options=json.dumps(reading), model=model, takes_tokens=not options.pipeline)
    record_annotation(engine, options, model, documents)


def ask_for_lemmas(engine: Engine, doc_ids: range) -> tuple[str, int]:
    """Mark those of the documents that have no others for `fill_in_lemmas`. Returns the model and their number."""
    model = f"{LEMMAS} {version('simplemma')}"
    add_model_column(engine)
    add_annotation_columns(engine, ["lemma"])
    return model, engine.value(_ASK_FOR_LEMMAS, model=model, start=doc_ids.start, stop=doc_ids.stop)


def fill_in_lemmas(engine: Engine, anew: bool, are_asked_for: bool) -> None:
    """For the marked documents that lack them, such as those that were just cut again. Or, `anew`, for all."""
    if MODEL_COLUMN not in engine.column_types("_documents") or "lemma" not in engine.column_types("_tokens"):
        return
    engine.task = "Finding the lemmas"
    engine.script(statement("annotating/list_words"), anew=anew)
    languages = [language for (language,) in engine.rows("SELECT DISTINCT language FROM _to_lemmatise ORDER BY 1")]
    if unknown := [language for language in languages if not has_lemmas(language)]:
        if are_asked_for and unknown == languages:
            raise lacking(unknown)
        hint(f"{lacking(unknown)} Until then, each word there is its own lemma.")
    engine.rows("CREATE OR REPLACE TEMP TABLE _lemmas (language VARCHAR, word_id INTEGER, lemma VARCHAR)")
    for language in languages:
        words = engine.table("SELECT word_id, word FROM _their_words WHERE language = $code", code=language)
        found = (_lemma_rows(some, language) for some in words.to_batches(_WORDS_PER_BATCH))
        with engine.streamed("_found", found):
            engine.rows("INSERT INTO _lemmas SELECT $code, word_id, lemma FROM _found", code=language)
    engine.task = "Storing the lemmas"
    _rewrite_tokens(engine, "_to_lemmatise", {"lemma": "coalesce(given.lemma, token.lemma)"}, _WITH_LEMMAS)
    engine.script("DROP TABLE _lemmas; DROP TABLE _to_lemmatise; DROP TABLE _their_words")


def _lemma_rows(words: pa.RecordBatch, language: str) -> pa.RecordBatch:
    lemmas = strings(lemmas_of(words["word"].to_pylist(), language))
    return pa.RecordBatch.from_pydict({"word_id": words["word_id"], "lemma": lemmas})


def _with_pipeline(engine: Engine, pipeline: Any, has_entities: bool, folder: str | None) -> tuple[str, int]:
    """Annotate the listed documents. It cuts running text itself, as in an ingest. Tokens that were given stay."""
    [(documents, texts)] = engine.rows("SELECT count(*), count(*) FILTER (is_text) FROM _to_annotate")
    model = f"{pipelines.name_of(pipeline)} {pipeline.meta['version']}"
    total, done = engine.value(_TOKENS), 0

    def count(tokens: int) -> None:
        nonlocal done
        done += tokens
        progress.show(f"Annotated {done:,} of about {total:,} tokens")

    def cut(chunks: Iterator[Chunk], cores: int) -> Iterator[Batch]:
        with closing(annotated(chunks, pipeline, cores, has_entities)) as batches:
            for batch in batches:
                count(len(batch.indices))
                yield batch

    restore_text(engine)
    if documents > texts:
        with closing(Spool[pa.RecordBatch](folder)) as spool:
            for rows in _annotated_tokens(engine, pipeline, has_entities):
                count(len(rows))
                spool.append(rows)
            _store_annotations(engine, spool.read())
    if texts:
        engine.rows("CREATE TEMP TABLE _removed AS SELECT doc_id FROM _to_annotate WHERE is_text")
        recut(engine, folder, cut, were_counted=True, has_entities=has_entities, is_for_one_question=False)
    noting = f"UPDATE _documents SET {MODEL_COLUMN} = $model WHERE doc_id IN (SELECT doc_id FROM _to_annotate)"
    engine.script(f"{noting}; DROP TABLE _to_annotate; {statement('forget_pairs')}", model=model)
    infer_types(engine)
    settle_languages(engine)
    return model, documents


def _annotated_tokens(engine: Engine, pipeline: Any, has_entities: bool) -> Iterator[pa.RecordBatch]:
    """The annotations of given tokens, by position. Their entities are stored meanwhile."""
    if has_entities:
        engine.rows("DELETE FROM _spans WHERE kind = 'ne' AND doc_id IN (SELECT doc_id FROM _to_annotate)")
    tasks = ((some, [words for *_, words in some]) for some in _sentences(engine))
    with closing(pipelines.parse_all(pipeline, tasks, setting(engine.connection, "threads"))) as parses:
        for sentences, parse in parses:
            places = [(doc_id, first + step) for doc_id, first, words in sentences for step in range(len(words))]
            doc_ids, positions = np.array(places, dtype=np.int64).T
            if has_entities and parse.entities:
                starts, stops, labels = map(list, zip(*parse.entities, strict=True))
                numbers = doc_ids[starts], positions[starts], positions[np.array(stops) - 1]
                own = dict(zip(("doc_id", "first_position", "last_position"), map(to_arrow, numbers), strict=True))
                own["kind"] = strings(["ne"] * len(labels))
                insert_rows(engine, SPANS, own, pa.Table.from_pydict({"ne_type": strings(labels)}), is_typed=False)
            yield pa.RecordBatch.from_pydict({"position": to_arrow(positions)} | annotations_of(parse))


def _sentences(engine: Engine) -> Iterator[list[tuple[Any, ...]]]:
    [(last_sentence, _)], step = engine.rows(statement("last_token")), ROUND_TOKENS // 20
    for start in range(0, last_sentence + 1, step):
        rows = engine.rows(_SENTENCES, start=start, stop=start + step)
        yield from (rows[at : at + _SENTENCES_PER_TASK] for at in range(0, len(rows), _SENTENCES_PER_TASK))


def _store_annotations(engine: Engine, rows: Iterator[pa.RecordBatch]) -> None:
    add_annotation_columns(engine, [*pipelines.ANNOTATIONS, "head"])
    given = {name: f"given.{name}" for name in pipelines.ANNOTATIONS} | {"head": "given.position + given.head"}
    values = {name: f"if(given.position IS NULL, token.{name}, {sql})" for name, sql in given.items()}
    with engine.streamed("_found", rows):
        engine.rows("CREATE TEMP TABLE _annotations AS FROM _found")
    _rewrite_tokens(
        engine, "_to_annotate", values, "LEFT JOIN _annotations AS given ON given.position = token.position"
    )
    engine.rows("DROP TABLE _annotations")


def _rewrite_tokens(engine: Engine, documents: str, values: dict[str, str], joins: str) -> None:
    """Write the tokens anew from the first of some documents on. An UPDATE would log gigabytes for a million rows."""
    start = engine.value(f"SELECT min(first_position) FROM _extents SEMI JOIN {documents} USING (doc_id)")
    if start is None:
        return
    last_row = engine.value("SELECT max(rowid) FROM _tokens WHERE position >= $start", start=start)
    changed = ", ".join(f"{sql} AS {name}" for name, sql in values.items())
    rewriting = f"""
        INSERT INTO _tokens SELECT token.* REPLACE ({changed}) FROM _tokens AS token {joins}
        WHERE token.position >= $start ORDER BY token.position;
        DELETE FROM _tokens WHERE position >= $start AND rowid <= $last_row
    """
    with engine.joins_as_written():
        engine.script(rewriting, start=start, last_row=last_row)
