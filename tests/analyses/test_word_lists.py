"""Reference lists, stop lists and gold lists meet the corpus's words however either spells them."""

import pytest
from helpers import rows

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.analyses.core.stop_list import stop_list


@pytest.fixture(scope="module")
def spelled(new_file):
    """The first two documents are raw text. The third is tokenized, and so keeps its spellings."""
    with duckdb_colloc.connect(new_file(None, texts=["we’ll go ﬁrst", "ΤΗΣ πόλης\n\nτης χώρας"])) as corpus:
        corpus.ingest([[["they’d", "Stay", "it’s", "it's"]]])
        yield corpus


@pytest.mark.slow
def test_a_reference_list_is_read_as_the_corpus_spells_its_words(spelled, write):
    listed = {"we’ll": 50, "we'll": 7, "ﬁrst": 2, "they'd": 3, "it’s": 4, "it's": 5, "he’d": 6}
    expected = {"we'll": 57, "first": 2, "they’d": 3, "it’s": 4, "it's": 5, "he’d": 6}
    path = write("list.tsv", "".join(f"{word}\t{freq}\n" for word, freq in listed.items()))
    found = rows(spelled.keywords(path, min_count=0), "word", "reference_freq")
    assert {word: freq for word, freq in found if freq} == expected


@pytest.mark.slow
def test_the_keywords_macro_does_that_too_and_finds_the_lists_documents(spelled):
    query = """
        WITH listed (word, freq, docs) AS (VALUES ('we’ll', 50, 9), ('it’s', 4, 3), ('it''s', 5, 2))
        SELECT word, reference_freq, reference_docs FROM keywords('tokens', 'listed') WHERE reference_freq > 0
    """
    assert set(rows(spelled.sql(query))) == {("we'll", 50, 9), ("it’s", 4, 3), ("it's", 5, 2)}


def test_a_greek_word_in_capitals_is_the_same_in_lower_case(spelled):
    pairs = spelled.subset("doc_id = 2", "lower").collocations(measures=[])
    assert set(rows(pairs, "w1", "w2", "n1")) == {("της", "πόλης", 2), ("της", "χώρας", 2)}


def test_stop_words_hide_each_spelling(spelled):
    pairs = spelled.collocations(stop_words=["της", "We’ll", "they'd", "IT'S"], measures=[])
    assert rows(pairs, "w1", "w2") == [("go", "first")]
    with pytest.raises(CollocError, match="stop word None is not text"):
        spelled.collocations(stop_words=["the", None])


@pytest.mark.parametrize(
    ("content", "hidden"),
    [
        (" | An English list\n\nthe    | an article\nand|\n", {"the", "and"}),
        ("# an article\nthe # an article\n#tag\n", {"the", "#tag"}),
        ("the, and", {"the", "and"}),
        ("the;and,of\n", {"the", "and", "of"}),
        ('["the",\n "and"]', {"the", "and"}),
        ("['the', 'and']\n's", {"the", "and", "'s"}),
        ("the\n. , | # 1,000\n", {"the", ".", ",", "|", "#", "1,000"}),
    ],
)
def test_a_stop_list_as_people_write_it(write, content, hidden):
    tokens = {"the", "and", "of", "an", "An", "article", "list", "#tag", "'s", "s", ".", ",", "|", "#", "1,000", "1"}
    assert tokens.intersection(stop_list(write("stop.txt", content))) == hidden


@pytest.mark.slow
@pytest.mark.parametrize(("unit", "true_pairs"), [("word", 3), ("lower", 4)])
def test_a_gold_list_is_read_as_the_corpus_spells_its_words(spelled, unit, true_pairs):
    judged = spelled.subset(unit=unit).evaluate(["we’ll go", "go ﬁrst", "they'd Stay", "ΤΗΣ ΧΏΡΑΣ"], top_n=0)
    assert judged["precision_at_n"].to_pylist() == pytest.approx([true_pairs / 7] * len(judged))
