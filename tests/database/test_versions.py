"""A corpus file among releases. Another release is a copy of the package with an edit."""

import os
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT, rows, shell, value

import duckdb_colloc
from duckdb_colloc import CollocError

SCORE = "SELECT conservative_mi AS score FROM collocations;"
RELEASES = "SELECT sql_release, scores_release FROM _colloc"


@pytest.fixture(scope="module")
def newer(tmp_path_factory):
    """Runs code in release 99, whose conservative MI is in nats, and which has a macro in a new folder."""
    folder = tmp_path_factory.mktemp("newer")
    for name in ("duckdb_colloc", "sql", "queries"):
        shutil.copytree(ROOT / name, folder / name)
    (folder / "duckdb_colloc/release.py").write_text('VERSION = "99.0"\n')
    formula = folder / "sql/private/measures/_mi_from_bounds.sql"
    formula.write_text(formula.read_text().replace("log2(", "ln("))
    (folder / "sql/new").mkdir()
    (folder / "sql/new/a_novelty.sql").write_text(
        "-- Not a REPLACE VIEW: é.\n"
        "create or replace macro a_novelty(x := [1, 2], source := 'tokens') as table select\n"
        "x[2] AS two, /* ) AS TABLE\n */ ';' AS text FROM word_counts(source) LIMIT 1; -- the end"
    )

    def newer(path, code="pass"):
        program = f"import duckdb_colloc\nwith duckdb_colloc.connect({str(path)!r}) as corpus: {code}"
        subprocess.run([sys.executable, "-c", program], cwd=folder, env=os.environ | {"PYTHONPATH": ""}, check=True)

    return newer


@pytest.mark.slow
def test_a_newer_release_rescores_and_an_older_one_never_undoes_that(new_file, newer):
    path = new_file(None, texts="red fox")
    [[bits]] = [row.values() for row in shell(path, SCORE)]
    newer(path)
    nats = [{"score": pytest.approx(bits * 0.693147180560)}]
    assert shell(path, SCORE) == nats
    with pytest.raises(CollocError, match=r"Upgrade duckdb-colloc to 99\.0"):
        duckdb_colloc.connect(path)
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        assert value(corpus, SCORE) == pytest.approx(bits)
    assert shell(path, "FROM a_novelty();") == [{"two": 2, "text": ";"}]
    assert shell(path, SCORE) == nats


@pytest.mark.slow
def test_a_newer_release_with_the_same_scores_keeps_its_sql_through_a_change(new_file):
    path = new_file(None, texts="red fox")
    with duckdb_colloc.connect(path) as corpus:
        corpus.connection.execute("""
            UPDATE _colloc SET sql_digest = 'x', sql_release = '99.0';
            CREATE MACRO a_novelty() AS 2; COMMENT ON MACRO a_novelty IS 'New. [duckdb_colloc]'
        """)
    with duckdb_colloc.connect(path) as corpus:
        corpus.ingest(texts="red/A fox/N", format="tagged")
        assert rows(corpus.sql(RELEASES)) == [("99.0", duckdb_colloc.release.VERSION)]
    assert shell(path, "SELECT a_novelty() AS two, n12 FROM collocations;") == [{"two": 2, "n12": 2}]


@pytest.mark.slow
def test_stale_scores_are_not_served_from_a_file_that_is_read_only(new_file):
    path = new_file(None, texts="red fox")
    with duckdb_colloc.connect(path) as corpus:
        right = value(corpus, SCORE)
        corpus.sql("UPDATE _pairs SET conservative_mi = 7; UPDATE _colloc SET sql_digest = 'x', scores_digest = 'x'")
    for read_only, stored in ((True, 7), (False, right)):
        with duckdb_colloc.connect(path, read_only) as corpus:
            assert value(corpus, SCORE) == corpus.collocations()["conservative_mi"][0].as_py() == right
        assert shell(path, SCORE) == [{"score": stored}]


@pytest.mark.slow
def test_scores_stay_when_only_other_sql_has_changed(new_file, caplog):
    path = new_file(None, texts="red fox")
    with duckdb_colloc.connect(path) as corpus:
        corpus.sql("UPDATE _pairs SET conservative_mi = 7; UPDATE _colloc SET sql_digest = 'x'")
    with duckdb_colloc.connect(path) as corpus:
        assert value(corpus, SCORE) == 7
    assert not caplog.text


@pytest.mark.slow
def test_another_releases_file_of_counts_answers_read_only(new_file, write):
    path = new_file(None, write("a.csv", "w1,w2,n12,n1,n2,n,docs\na,b,10,40,25,10000,4\n"))
    with duckdb_colloc.connect(path) as corpus:
        corpus.sql("UPDATE _colloc SET sql_digest = 'x', scores_digest = 'x'")
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        assert rows(corpus.collocations(), "conservative_mi", "robust_mi") == [pytest.approx((4.822977, 2.809813))]
