import pytest
from exploring import column, page_of

import duckdb_colloc
from duckdb_colloc.explorer.views.rates import literal_query

TEXT = "I do n't mind a good - natured man , or a Good-natured one .\nDon't type a* or a_b , as ab is {no} ( word ) ."


@pytest.mark.parametrize(("typed", "hits"), [("good-natured", 2), ("don't", 2), ("MAN", 1)])
@pytest.mark.slow
def test_a_words_frequency_is_that_of_a_search_for_it(explore, new_file, typed, hits):
    with duckdb_colloc.connect(new_file(None, texts=TEXT, format="tokenized")) as corpus:
        assert column(page_of(explore(corpus), f"/word/frequency?w={typed}"), "freq") == [str(hits)]


@pytest.mark.parametrize("typed", ["a*", "A_b", "{no}", "( word )"])
def test_a_word_has_no_wildcards(load, typed):
    assert len(load(texts=TEXT, format="tokenized").search(literal_query(typed))) == 1
