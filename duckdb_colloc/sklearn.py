"""A phrase model as a step of a scikit-learn pipeline. It needs the extra `sklearn`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from .analyses.core.parameters import CONFIDENCE
from .api.corpus import connect
from .choices import MergingMeasure
from .errors import CollocError

try:
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.utils.validation import check_is_fitted
except ModuleNotFoundError as error:
    raise ImportError('PhraseMerger needs scikit-learn. Run `pip install "duckdb-colloc[sklearn]"`.') from error

__all__ = ["PhraseMerger"]


class PhraseMerger(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[misc,call-arg]
    """Learns phrases as `Corpus.phrase_model` does, and merges them. The fitted `model_` is that PhraseModel.

    A document is a string or a list of tokens. Either becomes one string of tokens, as a vectorizer takes it.
    """

    def __init__(
        self,
        *,
        lowercase: bool = False,
        by: MergingMeasure = "robust_mi",
        min_score: float = 6,
        min_count: int | None = None,
        longest: int = 4,
        confidence: float = CONFIDENCE,
        separator: str = "_",
    ) -> None:
        self.lowercase, self.by, self.min_score, self.min_count = lowercase, by, min_score, min_count
        self.longest, self.confidence, self.separator = longest, confidence, separator

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        options = self.get_params()
        unit = "lower" if options.pop("lowercase") else "word"
        with connect() as corpus:
            corpus._is_for_one_question = True
            corpus.ingest(texts=_documents(X))
            self.model_ = corpus.subset(unit=unit).phrase_model(**options)
        return self

    def transform(self, X: Iterable[Any]) -> list[str]:
        check_is_fitted(self)
        model = self.model_
        merged = (model(one) if isinstance(one, str) else model[one] for one in _documents(X))
        return [" ".join(map(self._as_one_word, tokens)) for tokens in merged]

    def fit_transform(self, X: Iterable[Any], y: Any = None) -> list[str]:
        # A generator can be read only once.
        documents = _documents(X)
        return self.fit(documents).transform(documents)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """A pipeline asks each of its steps. This one gives one column, of text."""
        check_is_fitted(self)
        return np.array(["text"] if input_features is None else input_features, dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _as_one_word(self, token: str) -> str:
        """A vectorizer would cut long-term_debt at its hyphen."""
        is_phrase = self.separator and self.separator in token
        return re.sub(r"[-'’./\s]", lambda _: self.separator, token) if is_phrase else token


def _documents(given: Any) -> list[Any]:
    is_table = hasattr(given, "columns") or getattr(given, "ndim", 1) > 1 and given.shape[1] == 1
    if is_table or isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise CollocError(f"A {type(given).__name__} is not a series of documents. Give a list, or one column.")
    documents = given.to_pylist() if isinstance(given, pa.Array | pa.ChunkedArray) else list(given)
    for place, document in enumerate(documents):
        if isinstance(document, bytes) or not isinstance(document, Iterable):
            raise CollocError(f"Document {place} is {document!r:.40}. Give a string or a list of tokens for each.")
    return [str(document) if isinstance(document, str) else list(document) for document in documents]
