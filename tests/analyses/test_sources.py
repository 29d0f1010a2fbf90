"""An analysis answers from the source that it was given, whatever its name, its making and its numbering."""

import shutil

import pytest
from helpers import rows, shell

import duckdb_colloc
from duckdb_colloc import CollocError

TEXTS = ["red fox ran. red fox sat", "red hen sat. old red hen ran", "old fox"]
CALLS = [
    "collocates('red', source := {})",
    "collocations({})",
    "word_counts({})",
    "ngram_counts(2, {})",
    "dispersion({})",
    "freq_of_freq(2, {})",
]


def answers(corpus, prefix, source):
    return [corpus.sql(f"{prefix} FROM {call.format(source)} ORDER BY ALL") for call in CALLS]


@pytest.fixture(scope="module")
def of_the_first_text(new_file):
    with duckdb_colloc.connect(new_file(None, texts=TEXTS[:1])) as corpus:
        return answers(corpus, "", "'tokens'")


@pytest.mark.slow
def test_a_users_own_tokens_are_not_taken_for_the_stored_ones(corpus, of_the_first_text):
    corpus.ingest(texts=TEXTS)
    assert answers(corpus, "WITH tokens AS (FROM main.tokens WHERE doc_id = 1)", "'tokens'") == of_the_first_text
    own_ids = "WITH lower_ids AS (FROM main.lower_ids WHERE doc_id = 1)"
    assert answers(corpus, own_ids, "'lower_ids'") == of_the_first_text
    corpus.sql("CREATE TEMP TABLE tokens AS FROM tokens WHERE doc_id = 1")
    assert answers(corpus, "", "'tokens'") == of_the_first_text


@pytest.mark.slow
def test_a_view_built_on_any_analysis_serves_as_a_source(corpus, of_the_first_text):
    corpus.ingest(texts=TEXTS)
    corpus.sql("""
        CREATE VIEW found AS FROM tokens
        WHERE doc_id IN (SELECT doc_id FROM concordance('fox ran')) AND word IN (SELECT word FROM word_counts)
    """)
    assert answers(corpus, "", "'found'") == of_the_first_text
    # Only a macro's own views are beyond DuckDB.
    with pytest.raises(CollocError, match="through a CTE"):
        corpus.sql("FROM concordance('sat', 'found')")
    assert len(corpus.sql("WITH mine AS (FROM found) FROM concordance('sat', 'mine')")) == 1


@pytest.mark.parametrize("restarts_in", ["doc_id", "doc_id, sentence_id"])
@pytest.mark.slow
def test_positions_may_start_again(load, restarts_in):
    corpus = load(texts=TEXTS)
    given = f"""
        WITH chosen AS (SELECT unnest([['red', 'fox'], ['old', 'red', 'hen']]) AS words),
        mine AS (
            SELECT * REPLACE (row_number() OVER (PARTITION BY {restarts_in} ORDER BY position) AS position) FROM tokens
        ),
        merged AS (FROM merge_phrases('chosen', 'mine'))
    """
    lines = ["red_fox ran .", "red_fox sat", "red hen sat .", "old_red_hen ran", "old fox"]
    assert corpus.sql(f"{given} FROM sentence_lines('merged')")["line"].to_pylist() == lines
    assert rows(corpus.sql(f"{given} SELECT sum(n12)::INTEGER FROM bigram_counts('merged')")) == [(2 + 1 + 3 + 1 + 1,)]
    assert rows(corpus.sql(f"{given} SELECT DISTINCT min(position) FROM merged GROUP BY {restarts_in}")) == [(1,)]
    dealt = corpus.sql(f"{given} SELECT DISTINCT sentence_id, part FROM split_sentences('mine') ORDER BY 1")
    assert dealt["part"].to_pylist() == [1, 2, 1, 2, 1]


def test_a_merged_sentence_starts_where_it_did_and_keeps_its_gaps(functions):
    query = """
        WITH chosen AS (SELECT unnest([['a', 'b'], ['b', 'c'], ['a', NULL, 'c']]) AS words),
        mine (doc_id, sentence_id, position, word) AS (SELECT 1, unnest($sentences), unnest($places), unnest($words))
        SELECT position, word FROM merge_phrases('chosen', 'mine') ORDER BY position
    """
    given = {"sentences": [1, 1, 1, 1, 1, 2, 2], "places": [1, 2, 3, 5, 6, 7, 8], "words": list("abcbcac")}
    assert rows(functions.sql(query, **given)) == [(1, "a b"), (2, "c"), (4, "b c"), (7, "a"), (8, "c")]


def test_phrases_merge_in_a_source_without_document_ids(functions):
    query = """
        WITH chosen AS (SELECT ['red', 'fox'] AS words),
        mine AS (SELECT NULL::INT AS doc_id, 1 AS sentence_id, unnest([1, 2, 3]) AS position, unnest($words) AS word)
        SELECT position, word FROM merge_phrases('chosen', 'mine') ORDER BY position
    """
    assert rows(functions.sql(query, words=["red", "fox", "ran"])) == [(1, "red fox"), (2, "ran")]


@pytest.mark.slow
def test_an_attached_corpus_gives_its_own_answer_or_says_to_use_it(new_file, tmp_path):
    """The second begins as a copy of the first, so they share all that a copy can."""
    first = new_file(None, texts="red fox")
    second = shutil.copy(first, tmp_path / "second.duckdb")
    with duckdb_colloc.connect(second) as corpus:
        corpus.ingest(texts="red fox")
    attach = f"ATTACH '{second}' AS b (READ_ONLY);"
    with pytest.raises(AssertionError, match="Run USE b first"):
        shell(first, attach, "FROM b.collocations(confidence := 0.999);")
    with duckdb_colloc.connect(first) as corpus:
        corpus.sql(attach)
        for call in (
            "b.collocations(confidence := 0.999)",
            "b.concordance('zzz')",
            "b.best_pairs()",
            "b.mle('word_freq_of_freq')",
        ):
            with pytest.raises(CollocError, match="Run USE b first"):
                corpus.sql(f"FROM {call}")
        with pytest.raises(CollocError, match="another corpus"):
            corpus.sql("FROM word_counts('b.lower_ids')")
        counts = ["b.collocations", "bigram_counts('b.tokens')", "b.bigram_counts('b.tokens')", "bigram_counts()"]
        assert [corpus.sql(f"SELECT n12 FROM {relation}")[0][0].as_py() for relation in counts] == [2, 2, 2, 1]
        assert rows(corpus.sql("USE b; SELECT n12 FROM bigram_counts()")) == [(2,)]


@pytest.mark.slow
def test_arguments_may_be_the_callers_columns(load):
    corpus = load(texts=TEXTS)
    for name in ("word", "lemma"):
        query = f"SELECT node, count(*) FROM (VALUES ('fox'), ('hen')) AS v({name}), concordance({name}) GROUP BY 1"
        assert sorted(rows(corpus.sql(query))) == [("fox", 3), ("hen", 2)]
    # The five sentences have 4, 3, 4, 4 and 2 tokens.
    query = "SELECT n, sum(freq)::INTEGER FROM range(1, 4) AS v(n), ngram_counts(n) GROUP BY n ORDER BY n"
    assert rows(corpus.sql(query)) == [(1, 17), (2, 12), (3, 7)]


@pytest.mark.slow
def test_a_source_need_not_number_its_documents_and_sentences(load):
    mine = "WITH mine AS (SELECT NULL::INTEGER AS doc_id, NULL::INTEGER AS sentence_id, position, word FROM tokens)"
    corpus = load(texts="a b c a b c")
    for query in ("FROM ngram_counts(3, 'mine')", "FROM phrases('mine')", "FROM best_phrases('mine', min_docs := 0)"):
        assert rows(corpus.sql(f"{mine} SELECT max(freq) {query}")) == [(2,)]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("WITH s AS (SELECT 1 doc_id, 1 sentence_id, 1 AS position, 1 word_id) FROM word_counts('s')", "_vocabulary"),
        ("FROM best_pairs(confidence := 0.5)", "another confidence"),
    ],
)
def test_what_would_be_misread_is_refused(load, query, message):
    with pytest.raises(CollocError, match=message):
        load(texts=TEXTS).sql(query)


@pytest.mark.slow
def test_a_users_transaction_outlives_a_call_that_needs_its_own(corpus):
    corpus.ingest(texts=TEXTS)
    corpus.connection.execute("BEGIN; CREATE TABLE mine AS SELECT 7 AS position, 'red' AS word, 30 AS freq")
    for call in (lambda: corpus.subset("doc_id = 1").sql("FROM tokens"), lambda: corpus.ingest(texts="a")):
        with pytest.raises(CollocError, match="transaction is open"):
            call()
    corpus.connection.execute("COMMIT")
    assert rows(corpus.sql("SELECT reference_freq FROM keywords('tokens', 'mine') WHERE word = 'red'")) == [(30,)]
