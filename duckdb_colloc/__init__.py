"""Collocations and keywords ranked by confidence bounds, and estimators for rare events, as SQL on DuckDB."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import CollocError
from .release import VERSION

if TYPE_CHECKING:
    from .api.corpus import Corpus, connect
    from .api.language_model import LanguageModel
    from .api.phrase_model import PhraseModel
    from .api.spark import count_on_spark
    from .api.subset import Subset
    from .database.versions import register

__version__ = VERSION
__all__ = ["CollocError", "Corpus", "LanguageModel", "PhraseModel", "Subset", "connect", "count_on_spark", "register"]

# Imported on first use, so that `duckdb-colloc --help` does not wait for DuckDB and Arrow.
_HOMES = {
    "Corpus": "api.corpus",
    "connect": "api.corpus",
    "LanguageModel": "api.language_model",
    "PhraseModel": "api.phrase_model",
    "Subset": "api.subset",
    "register": "database.versions",
    "count_on_spark": "api.spark",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
