"""Requests and inputs that could be misread without an error."""

import pyarrow as pa
import pytest
from helpers import one_quick, random_documents, rows, sentences_of

from duckdb_colloc import CollocError


@pytest.mark.parametrize("seed", one_quick(0, 1, 2))
def test_the_evidence_for_a_pair_at_a_distance(load, seed):
    documents = random_documents(seed)
    sentences = [sentence for document in documents for sentence in document]
    marks = [w == "w0" and "w1" in s[max(i - 3, 0) : i + 4] for s in sentences for i, w in enumerate(s)]
    expected = [position for position, mark in enumerate(marks, 1) if mark]
    assert expected
    assert load(documents).concordance("w0", width=3, near="w1")["position"].to_pylist() == expected


@pytest.mark.slow
def test_a_concordance_of_some_tokens_shows_no_text_that_never_was(load):
    adjectives = load(texts="own/A is/V good/A ,/P fine/A idea/N", format="tagged").subset("pos = 'A'")
    sides = ("left_context", "right_context")
    assert rows(adjectives.concordance("good"), *sides) == [("own is", ", fine idea")]
    assert rows(adjectives.run("concordance", phrase="good"), *sides) == [("own […]", "[…] fine")]


@pytest.mark.slow
def test_a_phrase_is_found_however_its_apostrophe_or_ligature_is_typed(load):
    assert len(load(texts="it isn’t fine", format="tokenized").concordance("isn't")) == 1
    assert len(load(texts="it isn't fine").concordance("isn’t ﬁne")) == 1


@pytest.mark.slow
def test_a_run_without_spaces_is_found_as_the_corpus_cuts_it(load):
    corpus = load(texts="我们 喜欢 绿茶", format="tokenized")
    assert rows(corpus.concordance("我们喜欢绿茶"), "node") == [("我们 喜欢 绿茶",)]


@pytest.mark.slow
def test_both_sides_of_keywords_share_a_unit_and_no_token(load, caplog):
    corpus = load(texts=["I saw it", "I ran"])
    columns = ("word", "freq", "reference_freq")
    folded = corpus.subset("doc_id = 1", "lower").keywords(corpus.subset("doc_id = 2"))
    assert sorted(rows(folded, *columns)) == [("i", 1, 1), ("it", 1, 0), ("saw", 1, 0)]
    assert sorted(rows(corpus.keywords(corpus.subset("doc_id = 1")), *columns)) == [("i", 1, 1), ("ran", 1, 0)]
    assert ["each may be chance" in message for message in caplog.messages] == [True, True]
    corpus.subset(unit="upper(word)").keywords(pa.table({"word": ["saw"], "count": [3]}))
    assert "is taken to be a list by upper(word)" in caplog.text


@pytest.mark.parametrize(
    ("read", "advice"),
    [
        (lambda corpus: corpus.concordance("Hong Konng"), "Did you mean 'Hong Kong'?"),
        (lambda corpus: corpus.subset(unit="word[:2]").collocates("Kong"), "Did you mean 'Ko'?"),
        (lambda corpus: corpus.concordance("Kong Hong"), "never side by side"),
        (lambda corpus: corpus.concordance("zzz"), "as the corpus has it"),
        (lambda corpus: corpus.concordance("Hong", near="it", width=1), "never within 1"),
        (lambda corpus: corpus.estimate("mle", phrases="kong, it"), "Did you mean 'Kong , it'?"),
        (lambda corpus: corpus.collocates("Hong", min_docs=2), "one document"),
        (lambda corpus: corpus.run("collocates", node="zzz"), "found nothing"),
    ],
)
@pytest.mark.slow
def test_an_empty_or_misleading_answer_comes_with_advice(load, caplog, read, advice):
    read(load(texts="Hong Kong, it is"))
    assert advice in caplog.text


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda corpus: corpus.ingest([[("a", "DT"), ("b", "NN")]]), "a word and its tag"),
        (lambda corpus: corpus.ingest({"text": ["a b", "c d"]}), "columns of a table"),
        (lambda corpus: corpus.ingest(texts="a", tokenizer="spacy"), "not a function"),
        (lambda corpus: corpus.remove(1), "not a name"),
        (lambda corpus: corpus.estimate(phrases=[("a", "b")]), "one string"),
        (lambda corpus: corpus.evaluate(["a b c"]), "each as 'strong tea'"),
        (lambda corpus: corpus.collocations(min_count=None), "whole number"),
        (lambda corpus: corpus.run("keywords", field="gnere", value="news"), "No document has that value"),
    ],
)
@pytest.mark.slow
def test_a_mistake_in_python_is_named(load, call, message):
    with pytest.raises(CollocError, match=message):
        call(load(texts="a b"))


def test_spans_of_a_vertical_file_without_sentences_split_no_document(corpus, write, caplog):
    lines = [
        '<text id="a">',
        '<head n="1">',
        "Title",
        "</head>",
        "I",
        '<ne type="L">',
        "Rome",
        "</ne>",
        "<unk>",
        "</text>",
    ]
    corpus.ingest(write("a.vrt", "\n".join(lines)))
    assert sentences_of(corpus) == [["Title"], ["I", "Rome"]]
    assert rows(corpus.sql("SELECT name FROM documents")) == [("a",)]
    assert "<unk> is never closed" in caplog.text


@pytest.mark.slow
def test_what_a_table_leaves_open_is_reported(corpus, write, caplog):
    corpus.ingest(write("a.csv", "text;year;land;day\na;NA;NA;14/03/2020\n;1851;ZA;15/03/2020\n"))
    assert rows(corpus.sql("SELECT year, land FROM documents ORDER BY doc_id")) == [(None, "NA"), (1851, "ZA")]
    corpus.ingest(write("b.csv", "the first row\nthe second row\n"))
    for report in ("'14/03/2020' is read as 2020-03-14", "no text in 1 row", "column 'the first row'"):
        assert report in caplog.text


def test_metadata_finds_a_file_by_the_path_that_was_typed(corpus, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("texts/1.txt", "a b")
    corpus.ingest("texts", metadata=write("about.csv", "name,path\nAnn,texts/1.txt\n"))
    assert rows(corpus.sql("SELECT name, meta_name FROM documents")) == [("1.txt", "Ann")]
