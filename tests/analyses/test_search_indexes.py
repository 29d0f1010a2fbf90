import re

import pytest

import duckdb_colloc
from duckdb_colloc.analyses.core.statement import Values
from duckdb_colloc.analyses.patterns.compiler import hits_of


def count(corpus, query):
    return int(corpus.search(query, limit=1).schema.metadata[b"hits"])


def test_a_word_is_found_by_its_beginning_in_any_case(load):
    corpus = load([["a", "A", "ab", "Abc", "ſun", "Sun", "ΟΔΟΣ", "οδος", "中", "中國", "a.b", "b"]])
    expected = {"a": 2, "a*": 5, "ab*": 2, "sun": 2, "οδος": 2, "中*": 2, '"a?b"': 2, r'"a\.b|b"': 2, '"a(?i)B"': 1}
    assert {query: count(corpus, query) for query in expected} == expected


@pytest.mark.slow
def test_a_new_word_is_found_under_the_id_of_a_removed_one(corpus, write):
    corpus.ingest(write("one.txt", "tea and cake"))
    corpus.ingest(write("two.txt", "tea and scones"))
    corpus.remove("two.txt")
    corpus.ingest(write("three.txt", "tea and jam"))
    assert [count(corpus, query) for query in ("and scones", "and jam", "tea and")] == [0, 1, 2]


@pytest.mark.slow
def test_a_word_that_becomes_common_is_found_in_old_and_new_text(corpus, write):
    def add(name, times):
        corpus.ingest(write(name, "of tea\n" * times + "of Of cake\n"), format="tokenized")
        common = len(corpus.sql("FROM _common_words"))
        return common, count(corpus, '"of" "tea"'), count(corpus, "of cake"), count(corpus, '"of" []? "cake"')

    assert add("one.txt", 30_000) == (0, 30_000, 1, 1)
    assert add("two.txt", 30_000) == (2, 60_000, 2, 2)
    assert add("three.txt", 5) == (2, 60_005, 3, 3)
    assert count(corpus.subset("name = 'three.txt'"), "of tea") == 5
    corpus.remove("one.txt")
    assert count(corpus, "of tea") == 30_005


@pytest.mark.slow
def test_a_file_of_an_older_format_gains_the_indexes(format_2):
    with duckdb_colloc.connect(format_2, read_only=True) as corpus:
        first, second = corpus.sql("SELECT word FROM tokens ORDER BY position LIMIT 2")["word"].to_pylist()
        assert corpus.search(f'<text> "{first}"%l "{second}"%l')["position"][0].as_py() == 1


@pytest.mark.slow
def test_wide_gaps_stay_within_the_memory_limit(new_file, write):
    path = new_file(None, write("long.txt", ("x " * 39 + "the\n") * 25_000), format="tokenized")
    with duckdb_colloc.connect(path, read_only=True, memory_limit="200MB", threads=2) as corpus:
        assert count(corpus, '[]* "the"') == 25_000
        assert count(corpus, "[] []{0,50} []") == 39 * 25_000


def test_a_constraint_on_two_tokens_does_not_pair_them_all(load):
    corpus = load([["x", "and", "y"], ["y", "and", "y"], ["x"] * 2000])
    query = 'a:[] "and" b:[] :: a.word != b.word'

    def plan(source):
        hits = hits_of(source, query, values := Values())
        with source.statement(hits, values).prepared() as (sql, given):
            return source.engine.rows(f"EXPLAIN (FORMAT json) {sql}", **given)[0][1]

    assert count(corpus, query) == 1
    assert set(re.findall(r'"name": "(\w*(?:JOIN|CROSS)\w*)"', corpus._read(plan))) == {"HASH_JOIN"}
