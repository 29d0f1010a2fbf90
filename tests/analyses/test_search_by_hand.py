import random

import pytest
from helpers import one_quick, rows, shell
from random_queries import as_tagged, hits_by_hand, random_documents, random_query, spans_of

import duckdb_colloc
from duckdb_colloc.analyses.core.statement import Values
from duckdb_colloc.analyses.patterns import matching
from duckdb_colloc.analyses.patterns.compiler import hits_of


def hits_and_script(part, query):
    def work(source):
        hits = hits_of(source, query, values := Values())
        target = "target_position" if hits.slot else "NULL"
        ordered = f"SELECT first_position, last_position, {target} AS target FROM ({hits}) ORDER BY ALL"
        return rows(source.table(ordered, **values.named_in(ordered))), source.statement(ordered, values).printed()

    return part._read(work)


def random_corpus(chance, new_file, write, count=4):
    documents = random_documents(chance, count)
    files = [write(f"{number:03}.txt", as_tagged(document)) for number, document in enumerate(documents)]
    with duckdb_colloc.connect(path := new_file()) as corpus:
        corpus.ingest(files, format="tagged")
        corpus.connection.execute("DELETE FROM _spans")
        corpus.connection.execute(f"INSERT INTO _spans VALUES {', '.join(map(str, spans_of(documents)))}")
    return documents, path


@pytest.mark.parametrize("seed", one_quick(0, 1, 2, 3))
def test_random_queries_find_what_trying_every_span_does(new_file, write, seed):
    chance = random.Random(seed)
    documents, path = random_corpus(chance, new_file, write)
    with_gaps = [document.without("J") for document in documents]
    scripts = []
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        for _ in range(10 if seed == 0 else 40):
            (query, find), has_gaps = random_query(chance), chance.random() < 0.2
            found, script = hits_and_script(corpus.subset("pos <> 'J'" if has_gaps else None), query)
            assert found == hits_by_hand(with_gaps if has_gaps else documents, find), query
            scripts += [(script, found)] * bool(found)
    for script, found in scripts[: 1 if seed == 0 else 6]:
        assert [tuple(row.values()) for row in shell(path, script)] == found


@pytest.mark.parametrize("seed", [4, 5])
@pytest.mark.slow
def test_the_pieces_of_a_text_have_the_hits_of_the_whole(new_file, write, monkeypatch, seed):
    monkeypatch.setattr(matching, "piece_length", lambda *_: 211)
    chance = random.Random(seed)
    documents, path = random_corpus(chance, new_file, write, count=20)
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        for _ in range(2 if seed == 4 else 10):
            query, find = random_query(chance)
            assert hits_and_script(corpus, query)[0] == hits_by_hand(documents, find), query
        assert not len(corpus.sql("FROM duckdb_tables() WHERE temporary"))
