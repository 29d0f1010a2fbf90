"""Checks how a user asks for text to be read."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import CollocError, require_known
from ..readers.formats import FORMATS
from ..readers.items import LEMMAS, Options, Tokenizer


def reading_options(
    format: str | None = None,
    encoding: str | Mapping[str, str] | None = None,
    text_column: str | None = None,
    columns: str | Sequence[str] = (),
    tokenizer: Tokenizer | None = None,
    split_on: str | None = None,
    annotate: Any = None,
    language: str | None = None,
    **others: Any,
) -> Options:
    """The `others` are fields of Options that need no check."""
    from ..readers.prose.sections import heading_pattern
    from ..text.languages import require_code
    from ..text.pipelines import as_model

    if tokenizer is not None and not callable(tokenizer):
        raise CollocError(f"The tokenizer {tokenizer!r:.40} is not a function. Give one, such as str.split.")
    if format is not None:
        require_known("format", format, FORMATS)
    is_by_pipeline = annotate and annotate != LEMMAS
    if (others.get("entities") or others.get("skips_parser")) and not is_by_pipeline:
        flag = "--entities" if others.get("entities") else "--no-parser"
        raise CollocError(f"{flag} needs a spaCy pipeline. Name one, such as en_core_web_sm.")
    if tokenizer and is_by_pipeline:
        raise CollocError("A spaCy pipeline cuts the text itself. Give either annotate or a tokenizer.")
    if split_on is not None:
        heading_pattern(split_on)
    if isinstance(encoding, Mapping):
        others["encodings"], encoding = encoding, encoding.get("")
    others["language"] = require_code(language) if language else ""
    return Options(
        format, encoding, text_column, column_names(columns), tokenizer, split_on, as_model(annotate), **others
    )


def column_names(given: str | Sequence[str]) -> tuple[str, ...]:
    return tuple(given.replace(",", " ").split() if isinstance(given, str) else given)
