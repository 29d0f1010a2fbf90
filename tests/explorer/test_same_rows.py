"""With no options, the command, Python, the explorer and the stock shell rank alike."""

import json

import pytest
from exploring import downloaded
from helpers import data_file, rows, shell

import duckdb_colloc

_OF_GENRE = "FROM lower_ids SEMI JOIN (FROM documents WHERE genre {} 'romance') USING (doc_id)"


def _number(text):
    return float(text.replace("−∞", "-inf"))


def _unguarded(word):
    return word[1:] if word.startswith(("'=", "'-")) else word


@pytest.fixture(scope="module")
def small(parsed_path, parsed, client):
    return parsed_path, parsed, client


@pytest.fixture(scope="module")
def brown(tmp_path_factory, explore):
    from benchmarks import robustness

    robustness.ingest_brown(data_file("brown.tar.gz"), folder := tmp_path_factory.mktemp("brown"))
    with duckdb_colloc.connect(path := folder / "brown.duckdb", read_only=True) as corpus:
        yield path, corpus, explore(corpus, path)


@pytest.fixture(params=["small", pytest.param("brown", marks=pytest.mark.slow)])
def assert_alike(request, run):
    path, corpus, client = request.getfixturevalue(request.param)

    def assert_alike(headings, *, command, python, page, sql):
        """`headings` has the explorer's for each column that is compared, of which the last is a score."""
        expected = [(*row[:-1], pytest.approx(row[-1], abs=1e-6)) for row in rows(python(corpus), *headings)]
        assert len(expected) > 3
        printed = json.loads(run(command[0], path, *command[1:], "--to", "json")[1])
        for found in (printed, shell(path, sql)):
            assert [tuple(row[key] for key in headings) for row in found] == expected
        shown = [[row[heading] for heading in headings.values()] for row in downloaded(client, *page)[:40]]
        # A word that looks like a formula has a guard in a CSV file.
        assert [(*map(_unguarded, words), int(count), _number(score)) for *words, count, score in shown] == expected

    return assert_alike


def test_collocations(assert_alike):
    assert_alike(
        {"w1": "Pair: first", "w2": "Pair: second", "n12": "Count", "robust_mi": "Robust MI"},
        command=["top"],
        python=lambda corpus: corpus.collocations(limit=40),
        page=("/collocations?", "pairs"),
        sql="FROM best_pairs();",
    )


def test_keywords(assert_alike):
    sides = f"WITH romance AS ({_OF_GENRE.format('=')}), rest AS ({_OF_GENRE.format('<>')})"
    assert_alike(
        {"word": "Word", "freq": "Target", "robust_log_ratio": "Robust log ratio"},
        command=["keywords", "--where", "genre = 'romance'"],
        python=lambda corpus: corpus.subset("genre = 'romance'").keywords(limit=40),
        page=("/keywords?target.genre=romance", "keywords"),
        sql=f"{sides} FROM keywords('romance', 'rest', top_n := 40);",
    )


def test_collocates(assert_alike):
    assert_alike(
        {"w2": "Collocate", "n12": "Count", "robust_mi": "Robust MI"},
        command=["collocates", "Strong"],
        python=lambda corpus: corpus.collocates("Strong", limit=40),
        page=("/word?w=Strong", "collocates"),
        sql="FROM collocates('Strong', top_n := 40);",
    )
