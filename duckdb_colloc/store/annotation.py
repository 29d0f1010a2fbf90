"""New text gets the annotation that the corpus has, since its lemmas and tags would otherwise count as absent."""

from dataclasses import replace
from importlib.metadata import entry_points

from ..database.catalog import statement
from ..database.engine import Engine
from .ledger.entries import reading_of
from .ledger.plan import Step
from .tables.documents import MODEL_COLUMN


def last_model(engine: Engine) -> str:
    if MODEL_COLUMN not in engine.column_types("_documents"):
        return ""
    query = f"SELECT split_part(arg_max({MODEL_COLUMN}, doc_id)::VARCHAR, ' ', 1) FROM _documents"
    return str(engine.value(query) or "")


def inherit_annotation(engine: Engine, steps: list[Step]) -> None:
    """For the new inputs that were given neither a pipeline nor a tokenizer. A known file keeps its own options."""
    new = [step for step in steps if not step.earlier and step.options.annotate is None and not step.options.tokenizer]
    model = last_model(engine) if new else ""
    # The name comes from the file, which may be a stranger's, so only an installed model is loaded.
    if model and model in entry_points(group="spacy_models").names:
        entities = bool(engine.value(statement("had_entities")))
        for step in new:
            step.options = replace(step.options, annotate=model, entities=entities, is_annotation_inherited=True)


def settle_annotation(steps: list[Step], annotated: set[int]) -> None:
    """Of the inputs that inherited a pipeline, only those with running text are recorded as read with it."""
    for step in (step for step in steps if step.options.is_annotation_inherited):
        if annotated.isdisjoint(step.doc_ids):
            step.options = replace(step.options, annotate=None, entities=False)
        if step.entry:
            step.entry.reading = reading_of(step.content, step.options)
