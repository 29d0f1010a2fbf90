"""Reads from many threads."""

import threading
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from helpers import rows, value

from duckdb_colloc import CollocError

COUNT = "SELECT count(*) FROM tokens"
_entered, _released = threading.Event(), threading.Event()


def hold(number):
    _entered.set()
    assert _released.wait(20), "the other read did not run beside this one"
    return number


@pytest.fixture
def held(corpus):
    """Starts a query of a subset that stays running until the block ends, and gives its count."""
    corpus.ingest(texts=["red fox", "old hen ran"])
    corpus.connection.create_function(
        "hold", hold, [duckdb.sqltype("BIGINT")], duckdb.sqltype("BIGINT"), side_effects=True
    )
    _entered.clear(), _released.clear()
    with ThreadPoolExecutor(2) as pool:

        def start():
            running = pool.submit(value, corpus.subset("doc_id = 1"), "SELECT hold(count(*)) FROM tokens")
            assert _entered.wait(20)
            return running, pool

        yield start
        _released.set()


@pytest.mark.slow
def test_the_whole_corpus_answers_while_a_subset_is_being_read(corpus, held):
    running, _ = held()
    assert value(corpus, COUNT) == 5
    assert value(corpus.subset("doc_id = 2"), COUNT) == 3
    assert rows(corpus.collocations(confidence=0.9, measures=[]), "n") == [(5,)] * 3
    assert not running.done()
    _released.set()
    assert running.result() == 2


@pytest.mark.parametrize(
    ("left", "query"),
    [
        ("SET VARIABLE mine = 7", "SELECT getvariable('mine')"),
        pytest.param("CREATE TEMP VIEW spans AS SELECT 7", "FROM spans", marks=pytest.mark.slow),
        pytest.param("CREATE TEMP MACRO mine() AS 7", "SELECT mine()", marks=pytest.mark.slow),
    ],
)
def test_what_the_user_left_on_the_connection_is_seen_from_every_thread(corpus, held, left, query):
    corpus.sql(left)
    _, pool = held()
    later = pool.submit(value, corpus, query)
    threading.Timer(0.2, _released.set).start()
    assert later.result() == 7


@pytest.mark.slow
def test_many_threads_get_their_own_answers(corpus):
    corpus.ingest(texts=["a " * size for size in range(1, 7)])

    def count(size):
        subset = corpus.subset(f"doc_id = {size}")
        return value(subset, COUNT), value(corpus, "SELECT max(freq) FROM word_counts"), len(subset.concordance("a"))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count, range(1, 7))) == [(size, 21, size) for size in range(1, 7)]


@pytest.mark.slow
def test_a_subset_leaves_nothing_behind(corpus):
    corpus.ingest(texts=["red fox", "old hen"])
    subset = corpus.subset("doc_id = 1", "lower")
    subset.keywords(), subset.sql(COUNT)
    assert value(corpus, "SELECT count(*) FROM duckdb_views() WHERE temporary AND NOT internal") == 0
    corpus.close()
    with pytest.raises(CollocError, match="closed"):
        subset.collocations()
