"""The rows of `LanguageModel.score`, from batches of whole sentences."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, strings, to_arrow, to_numpy
from ...readers.items import Batch
from ...text.coded import Coded
from .backoff import END, START, UNKNOWN, Backoff, escaped

_SUMMED = ("log10_p", "predictions", "unknown_words")
_SPACE = strings([" "])[0]


def sentence_rows(model: Backoff, batch: Batch, counted: Coded, before: int, with_words: bool) -> pa.Table:
    """`counted` has the tokens in the model's unit, with the index -1 for a gap. `before` sentences came earlier."""
    sentences = np.cumsum(batch.opens_sentence) - 1
    is_kept = counted.indices >= 0
    opens_run = (batch.opens_sentence | ~np.roll(is_kept, 1))[is_kept]
    spellings = escaped(counted.spellings)
    words, of_word = counted.indices[is_kept], sentences[is_kept]
    ids, starts = model.ids(spellings, model.id_of[UNKNOWN])[words], np.flatnonzero(opens_run)

    padded = np.full(len(ids) + 2 * len(starts), model.id_of[END])
    padded[np.arange(len(ids)) + 2 * np.cumsum(opens_run) - 1] = ids
    padded[starts + 2 * np.arange(len(starts))] = model.id_of[START]
    of_padded = np.repeat(of_word[starts], np.diff(starts, append=len(ids)) + 2)

    def summed(groups: Numbers, weights: Numbers | None = None) -> Numbers:
        return np.bincount(groups, weights, minlength=np.count_nonzero(batch.opens_sentence))

    lengths = summed(of_word)
    columns = {
        "doc_id": np.repeat(batch.doc_ids, batch.doc_lengths)[batch.opens_sentence].astype(np.int64),
        "sentence_id": before + np.arange(1, len(lengths) + 1),
        "log10_p": summed(of_padded, model.log_ps(padded)).astype(np.float64),
        "predictions": lengths + summed(of_word[starts]),
        "unknown_words": summed(of_word[ids == model.id_of[UNKNOWN]]),
    }
    table = _with_perplexity(columns)
    if with_words:
        sentence = _joined(batch.spellings, batch.indices, summed(sentences))
        tokens = sentence if spellings is batch.spellings else _joined(spellings, words, lengths)
        table = table.append_column("sentence", sentence).append_column("tokens", tokens)
    return table if lengths.all() else table.filter(to_arrow(lengths > 0))


def document_rows(sentences: pa.Table, documents: int) -> pa.Table:
    """A document without a word has no perplexity."""
    places = to_numpy(sentences["doc_id"]) - 1
    sums = {name: np.bincount(places, to_numpy(sentences[name]), minlength=documents) for name in _SUMMED}
    sums = {name: total.astype(np.float64 if name == "log10_p" else np.int64) for name, total in sums.items()}
    return _with_perplexity({"doc_id": np.arange(1, documents + 1)} | sums)


def described(scores: pa.Table, documents: pa.Table) -> pa.Table:
    """With each document's name after the figures, and its other columns last."""
    own = documents.take(to_arrow(to_numpy(scores["doc_id"]) - 1))
    scores = scores.add_column(scores.column_names.index("perplexity") + 1, "name", own.column(0).cast(pa.string()))
    for name, column in zip(own.column_names[1:], own.columns[1:], strict=True):
        while name.lower() in map(str.lower, scores.column_names):
            name = f"meta_{name}"
        scores = scores.append_column(name, column)
    return scores


def _with_perplexity(columns: dict[str, Numbers]) -> pa.Table:
    predictions = columns["predictions"]
    with np.errstate(over="ignore"):
        perplexity = to_arrow(10 ** (-columns["log10_p"] / np.maximum(predictions, 1)), is_missing=predictions == 0)
    return pa.Table.from_pydict(
        {name: to_arrow(numbers) for name, numbers in columns.items()} | {"perplexity": perplexity}
    )


def _joined(spellings: pa.Array, indices: Numbers, lengths: Numbers) -> pa.Array:
    words = spellings.cast(pa.large_string()).take(to_arrow(indices))
    lists = pa.LargeListArray.from_arrays(to_arrow(np.append(0, np.cumsum(lengths))), words)
    return pc.binary_join(lists, _SPACE).cast(pa.string())
