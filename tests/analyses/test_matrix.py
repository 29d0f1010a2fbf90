import math
from collections import Counter

import pytest
from helpers import as_text, one_quick, random_documents, rows

from duckdb_colloc import CollocError

DOCUMENTS = random_documents(3, documents=12, vocabulary=40)


def cells(matrix, vocabulary):
    return {(vocabulary[row], vocabulary[column]): score for (row, column), score in matrix.todok().items()}


@pytest.mark.parametrize("symmetric", one_quick(True, False))
def test_positive_pmi_is_that_of_a_count_by_hand(load, symmetric):
    sentences = [sentence for document in DOCUMENTS for sentence in document]
    pairs = [(word, later) for words in sentences for at, word in enumerate(words) for later in words[at + 1 : at + 3]]
    pairs += [pair[::-1] for pair in pairs if symmetric]
    first, second = (Counter(side) for side in zip(*pairs, strict=True))
    freq = Counter(word for sentence in sentences for word in sentence)
    ratios = {(a, b): count * len(pairs) / (first[a] * second[b]) for (a, b), count in Counter(pairs).items()}

    matrix, vocabulary = load(DOCUMENTS).cooccurrence_matrix(2, "pmi", min_count=4, symmetric=symmetric)
    assert vocabulary == sorted((word for word in freq if freq[word] >= 4), key=lambda word: (-freq[word], word))
    assert matrix.shape == (len(vocabulary),) * 2
    assert cells(matrix, vocabulary) == pytest.approx(
        {pair: math.log2(ratio) for pair, ratio in ratios.items() if ratio > 1 and {*pair} <= {*vocabulary}}
    )


@pytest.mark.slow
@pytest.mark.parametrize("measure", ["conservative_mi", "robust_mi"])
def test_a_bound_is_that_of_the_ranking(load, measure):
    texts = [f"{as_text(document)}\nStrong hot TEA w{at}" for at, document in enumerate(DOCUMENTS)]
    corpus = load(texts=texts, format="tokenized")
    part = corpus.subset("doc_id > 1", "lower")
    ranked = rows(part.collocations(window=2, confidence=0.9, by=measure), "w1", "w2", measure)
    found = cells(*part.cooccurrence_matrix(2, measure, confidence=0.9, symmetric=False))
    assert found == pytest.approx({(w1, w2): score for w1, w2, score in ranked if score > 0})
    assert ("strong", "tea") in found


@pytest.mark.slow
def test_no_evidence_gives_an_empty_matrix_and_bad_arguments_an_error(load):
    corpus = load(texts="a b")
    matrix, vocabulary = corpus.cooccurrence_matrix(measure="conservative_mi")
    assert (matrix.shape, matrix.nnz, vocabulary) == ((2, 2), 0, ["a", "b"])
    assert corpus.cooccurrence_matrix()[0].toarray().tolist() == [[0, 1], [1, 0]]
    for options, message in [
        ({"measure": "ppmi"}, "mean pmi"),
        ({"window": 0}, "1 or more"),
        ({"min_count": 2}, "No word"),
    ]:
        with pytest.raises(CollocError, match=message):
            corpus.cooccurrence_matrix(**options)
