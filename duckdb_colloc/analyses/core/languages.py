"""The languages of a parallel corpus, as a user names them."""

from collections.abc import Sequence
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
