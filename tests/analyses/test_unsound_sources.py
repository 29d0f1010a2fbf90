"""A source or an argument that would give a wrong number, or none, is refused with the reason."""

import pytest
from helpers import rows

import duckdb_colloc
from duckdb_colloc import CollocError

TAGS = "tags AS (FROM (VALUES (1, 'x'), (1, 'y'), (2, 'x')) AS t (doc_id, tag))"


@pytest.fixture(scope="module")
def tagged(new_file):
    path = new_file(None, texts=["red/jj fox/nn ran/vb", "red/jj hen/nn"], format="tagged")
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


@pytest.mark.parametrize(
    ("source", "call", "message"),
    [
        ("FROM tokens UNION ALL FROM tokens", "collocations('mine')", "Positions repeat.*SEMI JOIN"),
        (f"WITH {TAGS} FROM word_ids JOIN tags USING (doc_id) WHERE pos = 'nn'", "word_counts('mine')", "repeat"),
        ("FROM tokens UNION ALL FROM tokens WHERE position = 5", "keywords('tokens', 'mine')", "repeat"),
        ("SELECT *, upper(word) AS word FROM tokens", "word_counts('mine')", "two columns named word.*REPLACE"),
        ("SELECT *, 1 AS doc_id FROM tokens", "word_counts('mine')", "two columns named doc_id.*REPLACE"),
        ("SELECT * REPLACE (lemma AS word) FROM tokens", "collocations('mine')", "annotate DB MODEL"),
        ("FROM tokens", "pattern_collocations('ADJ', 'nn')", "pos ADJ.*case-sensitive"),
        ("FROM tokens", "dependency_collocations('obj')", "no dependencies"),
        ("FROM tokens", "collocations(0.999)", "`source` is the quoted name"),
        ("FROM tokens", "collocates('red', 'tokens')", "`before` is a number, and not 'tokens'"),
        ("FROM tokens", "ngram_counts('tokens')", "`ngram` is a number"),
        ("FROM tokens", "window_collocations('tokens')", "`span` is a number"),
        ("FROM tokens", "dispersion('tokens', 'many')", "`min_count` is a number"),
    ],
)
def test_the_reason_is_given(tagged, source, call, message):
    with pytest.raises(CollocError, match=message):
        tagged.sql(f"WITH mine AS ({source}) FROM {call}")


@pytest.mark.parametrize("name", ["tokens", "_twice"])
def test_a_source_is_checked_whatever_its_name(tagged, name):
    with pytest.raises(CollocError, match="Positions repeat"):
        tagged.sql(f"WITH {name} AS (FROM main.tokens UNION ALL FROM main.tokens) FROM word_counts('{name}')")


@pytest.mark.parametrize(
    "source",
    [
        "FROM tokens JOIN documents ON tokens.doc_id = documents.doc_id JOIN word_counts AS w ON tokens.word = w.word",
        "SELECT 1 AS doc_id, sentence_id, row_number() OVER (PARTITION BY sentence_id) AS position, word FROM tokens",
    ],
)
def test_what_only_looks_so_is_counted(tagged, source):
    assert rows(tagged.sql(f"WITH mine AS ({source}) SELECT freq FROM word_counts('mine') WHERE word = 'red'")) == [
        (2,)
    ]


def test_a_tag_that_only_a_part_lacks_and_a_number_as_text_are_no_errors(tagged):
    assert not len(tagged.sql("WITH s AS (FROM tokens WHERE doc_id = 2) FROM pattern_collocations('nn', 'vb', 's')"))
    assert len(tagged.sql("FROM best_pairs(top_n := '2', confidence := '0.99')")) == 2
