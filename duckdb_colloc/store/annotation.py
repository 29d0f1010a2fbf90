"""New text gets the annotation that the corpus has, since its lemmas and tags would otherwise count as absent."""

import json
from dataclasses import replace
from importlib.metadata import entry_points
from typing import Any

from ..database.catalog import statement
from ..database.engine import Engine
from ..readers.items import LEMMAS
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
    if model == LEMMAS or (model and model in entry_points(group="spacy_models").names):
        last = json.loads(engine.value(statement("annotating/last_options")))
        how: dict[str, Any] = {name: name in last for name in ("entities", "skips_parser")}
        for step in new:
            step.options = replace(step.options, annotate=model, is_annotation_inherited=True, **how)


def settle_annotation(steps: list[Step], annotated: set[int] | None) -> None:
    """Of the inputs that inherited a pipeline, only those with running text are recorded as read with it.

    `annotated` has their documents, and is None where no pipeline ran.
    """
    for step in (step for step in steps if step.options.is_annotation_inherited):
        if annotated is not None and annotated.isdisjoint(step.doc_ids):
            step.options = replace(step.options, annotate=None, entities=False, skips_parser=False)
        if step.entry:
            step.entry.reading = reading_of(step.content, step.options)
