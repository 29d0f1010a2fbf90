"""The languages of a parallel corpus, as a user names them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ...errors import CollocError
from .parameters import names_in_list

if TYPE_CHECKING:
    from .source import Source


def is_parallel(source: "Source") -> bool:
    return bool(source.engine.rows("FROM _segments LIMIT 1"))


def aligned_languages(source: "Source") -> list[str]:
    if not is_parallel(source):
        raise CollocError("This corpus has no aligned text. Run `align`, or ingest TMX, XLIFF or --aligned files.")
    return [language for (language,) in source.engine.rows("SELECT language FROM aligned_languages()")]


def require_aligned(source: "Source", given: str) -> str:
    """The language's code."""
    from ...text.languages import code_of

    if (code := code_of(str(given))) not in (known := aligned_languages(source)):
        raise CollocError(f"No text is aligned in the language {given!r:.40}. Choose from {', '.join(known)}.")
    return code


def all_aligned(source: "Source", given: str | Sequence[str] | None) -> list[str]:
    return list(dict.fromkeys(require_aligned(source, language) for language in names_in_list(given)))


def names_language(*expressions: str) -> bool:
    from ...database.expressions import names_in

    return any(names_in(expression) & {"language", "lang", "documents_in"} for expression in expressions)


def as_reference_for(target: "Source", reference: "Source") -> "Source":
    """Of another corpus that is parallel, the text in the target's language, or else in its own first."""
    if not is_parallel(reference) or names_language(reference.sample.condition):
        return reference
    known = aligned_languages(reference)
    language = next(language for language in [*target.languages()[:1], *known] if language in known)
    return replace(reference, sample=reference.sample.confined(language))
