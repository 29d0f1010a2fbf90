"""The controls of `annotate` and `align`, for a corpus that is being made or for one that is there."""

from importlib.metadata import entry_points
from typing import Any

from ...readers.items import LEMMAS
from ..widgets.form import Form

LABELS = {"annotate": "Annotation", "entities": "Find names", "pair": "Pair texts by", "by": "Pair sentences by"}
_ALIGNING = {
    "pair": "The metadata that a text and its translations share, if their names do not pair them.",
    "by": "Ids that sentences share with their translations, such as parallel_id. Without any, the pairs are found.",
}


def annotation(form: Form, without: str = "", place: str = "main") -> dict[str, Any]:
    """`without` words the choice of no model, where there is one. `place` is that of the flag."""
    models = {name: f"spaCy: {name}" for name in sorted(entry_points(group="spacy_models").names)}
    choices = ({"": without} if without else {}) | {LEMMAS: "Lemmas"} | models
    meaning = "Lemmas are quick, and cover about fifty languages. A spaCy model adds tags and dependencies, slowly."
    model = form.choice("annotate", LABELS["annotate"], choices, next(iter(choices)), help=meaning)
    meaning = "Keep the named entities that a spaCy model finds."
    return {
        "annotate": model,
        "entities": bool(models) and form.flag("entities", LABELS["entities"], help=meaning, place=place),
    }


def alignment(form: Form, place: str = "main") -> dict[str, Any]:
    typed = {name: form.text(name, LABELS[name], help=meaning, place=place) for name, meaning in _ALIGNING.items()}
    return {name: value for name, value in typed.items() if value}
