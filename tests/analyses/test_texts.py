"""Whole texts: the document-term matrix, distances, and their pictures."""

import csv
import io
from collections import Counter
from datetime import date

import numpy as np
import pyarrow as pa
import pytest
from helpers import as_text, random_documents, rows, shell
from scipy.spatial.distance import pdist, squareform
from scipy.stats import zscore

import duckdb_colloc
from duckdb_colloc import CollocError

DOCUMENTS = [[[*words, "."] for words in one] for one in random_documents(4, documents=12, sentences=60)]
DOCUMENTS[0] += [["W0", "year"]]
DOCUMENTS[11] = [["der", "die", "das", "w0"], ["das", "die"]]
COUNTS = [Counter(word.lower() for words in document for word in words) for document in DOCUMENTS]
NAMES = [f"{number:02}" for number in range(12)]


@pytest.fixture(scope="module")
def path(new_file):
    about = pa.table({"name": NAMES, "genre": list("abc" * 4), "year": range(1900, 1912)})
    return new_file(
        None, texts=dict(zip(NAMES, map(as_text, DOCUMENTS), strict=True)), format="tokenized", metadata=about
    )


@pytest.fixture(scope="module")
def texts(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


def z_scores(counts, size):
    total = sum(counts, Counter())
    words = sorted(total.keys() - {"."}, key=lambda word: (-total[word], word))[:size]
    return zscore([[one[word] / one.total() for word in words] for one in counts]), words


def test_distances_are_scipys_and_name_the_words_that_make_them(texts):
    z, words = z_scores(COUNTS, 20)
    expected = squareform(pdist(z, "cosine"))
    table = texts.distances(words=20)
    pairs = sorted((expected[a, b], NAMES[a], NAMES[b]) for a in range(12) for b in range(a + 1, 12))
    assert rows(table, "distance", "a", "b") == [pytest.approx(pair) for pair in pairs]
    first = table.to_pylist()[0]
    a, b = (z[int(first[side])] / np.linalg.norm(z[int(first[side])]) for side in "ab")
    for column, scores in {"a_words": a - b, "b_words": b - a, "shared_words": a * b * (a > 0)}.items():
        assert first[column].split(", ") == [words[place] for place in np.argsort(-scores)[:5] if scores[place] > 0]


@pytest.mark.slow
def test_copies_have_no_distance_even_without_another_text(load):
    corpus = load(texts=dict.fromkeys("abc", "one word and another word"))
    assert corpus.distances()["distance"].to_pylist() == [0, 0, 0]


@pytest.mark.slow
def test_a_group_is_one_text(texts):
    expected = pdist(z_scores([sum(COUNTS[start::3], Counter()) for start in range(3)], 2000)[0], "cosine")
    found = sorted(rows(texts.distances(group="genre"), "a", "b", "distance"))
    assert found == [pytest.approx((*pair, one)) for pair, one in zip(["ab", "ac", "bc"], expected, strict=True)]
    with pytest.raises(CollocError, match="three texts"):
        texts.distances(group="year > 1905")


@pytest.mark.slow
def test_past_200_texts_each_has_its_five_nearest_by_either_body(new_file):
    documents = random_documents(5, documents=200, sentences=20)
    documents += [documents[0]] * 7
    path = new_file(None, texts=list(map(as_text, documents)), format="tokenized")
    apart = squareform(pdist(z_scores([Counter(sum(one, [])) for one in documents], 2000)[0], "cosine"))
    np.fill_diagonal(apart, 9)
    expected = {(a + 1, b + 1) for a, row in enumerate(apart.round(9)) for b in np.argsort(row, kind="stable")[:5]}
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        assert {*rows(corpus.distances(), "a_doc_id", "b_doc_id")} == expected
    assert {(row["a"], row["b"]) for row in shell(path, "SELECT a, b FROM distances()")} == expected


def test_the_matrix_has_each_documents_words_in_lower_case(texts):
    counts, words, documents = texts.document_term_matrix()
    assert words == z_scores(COUNTS, None)[1]
    assert counts.toarray().tolist() == [[one[word] for word in words] for one in COUNTS]
    assert rows(documents, "name", "tokens") == [(name, one.total()) for name, one in zip(NAMES, COUNTS, strict=True)]


@pytest.mark.slow
def test_the_matrix_takes_groups_queries_and_categories(texts):
    counts, words, groups = texts.document_term_matrix("never", "die|das", group="genre")
    assert (counts.toarray().tolist(), words) == ([[0, 0], [0, 0], [0, 4]], ["never", "die|das"])
    assert groups.column_names == ["genre", "tokens"]
    assert texts.document_term_matrix(dictionary={"german": ["d*"]}).counts.toarray().ravel().tolist() == [0] * 11 + [5]
    pairs = texts.subset("year = 1911").document_term_matrix(ngram=2, limit=2)
    assert (pairs.words, pairs.counts.toarray().tolist()) == (["das die", "das w0"], [[1, 1]])


@pytest.mark.slow
def test_a_wide_table_keeps_a_word_apart_from_metadata_of_its_name(run, path):
    status, out, _ = run("frequency", path, "--wide", "--limit", "0", "--to", "csv")
    first = next(csv.DictReader(io.StringIO(out)))
    assert (status, first["year"], first["count_of_year"], first["w0"]) == (0, "1900", "1", str(COUNTS[0]["w0"]))


@pytest.mark.slow
def test_a_stroke_stands_where_its_hit_does(texts):
    [axes] = texts.plot("dispersion", queries="das").axes
    strokes = sorted((x, round(y)) for (x, y), _ in axes.collections[0].get_segments())
    assert strokes == [(41.7, 11), (75, 11)]
    assert axes.get_yticklabels()[11].get_text() == "11 (2)"


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["tree", "map"])
def test_a_picture_is_coloured_by_metadata_and_rings_a_foreign_text(texts, kind):
    figure = texts.plot(kind)
    assert [one.get_text() for one in figure.legends[0].get_texts()] == ["a", "b", "c", "Outlier"]
    *_, of_c, ringed = (points.get_offsets().tolist() for points in figure.axes[0].collections)
    assert of_c[-1] in ringed
    assert len(ringed) <= 2
    assert len(texts.plot(kind, group="year // 2", colour="year > 1905").axes[0].collections[0].get_offsets()) == 3


@pytest.mark.slow
def test_a_map_shades_dates_and_says_once_that_its_font_lacks_a_name(load, tmp_path, caplog, recwarn):
    documents = random_documents(3, documents=21, vocabulary=30)
    about = pa.table({"name": [f"日{n:02}" for n in range(21)], "day": [date(1900 + n, 1, 1) for n in range(21)]})
    texts = dict(zip(about["name"].to_pylist(), map(as_text, documents), strict=True))
    figure = load(texts=texts, format="tokenized", metadata=about).plot("map", tmp_path / "map.png")
    assert figure.axes[0].collections[0].get_array().tolist() == list(range(1900, 1921))
    assert caplog.text.count("The font lacks") == 1
    assert not [one for one in recwarn if "Glyph" in str(one.message)]
