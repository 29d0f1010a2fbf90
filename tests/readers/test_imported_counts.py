import pyarrow as pa
import pytest
from helpers import data_file, pair_counts, random_documents, rows

from duckdb_colloc import CollocError

MARGINS = ("w1", "w2", "n12", "n1", "n2", "n")


@pytest.mark.slow
def test_counts_rank_and_smooth_as_their_text_does(load):
    corpus = load(random_documents(1, vocabulary=400, sentences=40))
    reads = [
        lambda: corpus.collocations(confidence=0.9),
        lambda: corpus.estimate(),
        lambda: corpus.estimate(ngram=1),
        lambda: corpus.estimate(ngram=3),
        lambda: corpus.estimate("enhanced_good_turing"),
    ]
    expected = [[pytest.approx(row) for row in read().to_pylist()] for read in reads]
    trigrams = "SELECT words[1] AS w1, words[2] AS w2, words[3] AS w3, freq FROM ngram_counts(3)"
    load(*map(corpus.sql, ["FROM word_counts", "FROM bigram_counts", trigrams]))
    assert [read().to_pylist() for read in reads] == expected


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.csv", "W1;W2;Count\nred;fox;2\nred;hen;1\nred;fox;1\n", {}),
        ("a.tsv", "bigram\tfreq\nred fox\t3\nred hen\t1\n", {}),
        ("a.txt", "red fox 3\nred hen 1\n", {"format": "counts"}),
        ("a.txt", "      3 red fox\n      1 red hen\n", {"format": "counts"}),
        ("a.txt", "red fox\t3\nred hen\t1\n", {"format": "counts"}),
        ("a.txt", "red,fox,3\nred,hen,1\n", {"format": "counts"}),
        ("googlebooks-2gram", "red fox\t1990\t1\t1\nred fox\t1991\t2\t1\nred hen\t1990\t1\t1\n", {}),
        ("v3", "red fox\t1990,1,1\t1991,2,1\nred hen\t1990,1,1\n", {"format": "google-books"}),
    ],
)
@pytest.mark.slow
def test_pairs_alone_get_summed_margins(load, write, name, content, options):
    table = load(write(name, content), **options).collocations(by="n12", measures=[])
    assert rows(table, *MARGINS) == [("red", "fox", 3, 4, 3, 4), ("red", "hen", 1, 4, 1, 4)]


def test_google_books_years_add_up(load):
    fields = [line.split("\t") for line in data_file("google_books_v2.tsv").read_text().splitlines()]
    corpus = load(data_file("google_books_v2.tsv"), format="google-books")
    assert rows(corpus.sql("FROM word_counts")) == [("finches_NOUN", *(sum(int(f[i]) for f in fields) for i in (2, 3)))]


def test_pairs_keep_their_own_margins(load, write):
    corpus = load(write("a.csv", "w1,w2,n12,n1,n2,n\na,b,10,40,25,10000\n"))
    assert corpus.collocations()["conservative_mi"].to_pylist() == pytest.approx([4.822977])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("w1,w2,n12,n1,n2,n\na,b,1,2,2,9\nc,d,5,4,9,99\n", "line 3: c d has n12 = 5, n1 = 4"),
        ("w1,w2,n12,n1,n2,n\na,b,1,2,2,9\na,b,1,2,2,9\n", "line 3: a b is counted twice"),
        ("word,count\na,1\nb,-2\n", "line 3: '-2' is not a count"),
        ("word;count\na;1.000\n", "line 2: '1.000' is not a count"),
        ("w1,w2,count\na,,1\n", "line 2: a word is missing"),
    ],
)
def test_impossible_counts_name_their_row(load, write, content, message):
    with pytest.raises(CollocError, match=rf"a\.csv, {message}"):
        load(write("a.csv", content))


@pytest.mark.slow
def test_counts_come_and_go_and_do_not_mix_with_text(corpus, write):
    corpus.ingest(write("a.csv", "w1,w2,count\na,b,2\n"), write("b.csv", "w1,w2,count\na,b,3\n"))
    corpus.ingest(write("b.csv", "w1,w2,count\na,b,4\n"))
    assert pair_counts(corpus) == {("a", "b"): (6, None)}
    corpus.remove("a.csv")
    assert pair_counts(corpus) == {("a", "b"): (4, None)}
    with pytest.raises(CollocError, match="either text or counts"):
        corpus.ingest(texts="a b")
    with pytest.raises(CollocError, match="needs text"):
        corpus.concordance("a")
    with pytest.raises(CollocError, match="a b has n12 = 4, n1 = 1"):
        corpus.ingest(pa.table({"word": ["a", "b"], "freq": [1, 9]}))
