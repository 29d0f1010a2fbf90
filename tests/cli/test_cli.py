import csv
import io
import json
import os
import pty
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from helpers import COMMAND, as_text, cli, random_documents

import duckdb_colloc

HOSTILE = ["=1+1", "\x1b[31mred", "[bold]a|b", "<b>", '"', "$x$"]


@pytest.fixture(scope="module")
def database(new_file):
    with duckdb_colloc.connect(path := new_file()) as corpus:
        texts = map(as_text, random_documents(1, vocabulary=60, sentences=40))
        corpus.ingest(texts=[*texts, " ".join(HOSTILE), "绿茶 绿茶 node b", "a node"], format="tokenized")
    return path


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ingest new.duckdb missing.txt", "missing.txt does not exist"),
        ("ingest new.duckdb empty.txt", "empty.txt is empty"),
        ("ingest new.duckdb text.txt --format texte", "Did you mean text"),
        ("ingest new.duckdb text.txt --encoding klingon", "no encoding 'klingon'"),
        ("ingest new.duckdb text.txt --memory-limit lots", "such as 4GB"),
        ("ingest text.txt empty.txt", "text.txt is not a corpus file"),
        ("ingest new.duckdb", "Name the corpus file and then the text"),
        ("top new.duckdb", "does not exist"),
        ("top DB --confidence 99", "write 0.99"),
        ("top DB --by conservativ_mi", "Did you mean conservative_mi"),
        ("top DB --limit -1", "limit cannot be -1"),
        ("top DB --limt 1", "--limit"),
        ("top DB -o DB", "would be lost"),
        ("top . -o text.txt", "would be lost"),
        ("top t*.txt -o text.txt", "would be lost"),
        ("top DB --stop-words text.txt -o text.txt", "would be lost"),
        ("score DB . -o text.txt", "would be lost"),
        ("learn-phrases . -o text.txt", "would be lost"),
        ("learn-phrases . -o -", "saved to a file"),
        ("top DB -o out.xyz", "give --to"),
        ("run DB top_colocations", "Did you mean top_collocations"),
        ("run DB top_collocations -p confidence=99", "write 0.99"),
        ("run DB top_collocations -p confidense=0.9", "Did you mean confidence"),
        ("sql new.duckdb FROM(tokens)", "does not exist"),
        ("sql DB SELEC", "SELEC"),
        ("plot DB precision -o out.png", "--gold"),
    ],
)
@pytest.mark.slow
def test_bad_input_gets_one_line_and_leaves_no_file(run, write, database, tmp_path, arguments, message):
    write("text.txt", "a b"), write("empty.txt", " \n")
    status, out, err = run(*(database if word == "DB" else word for word in arguments.split()))
    assert (status > 0, out, err.count("\n")) == (True, "", 1)
    assert message in err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"text.txt": "a b", "empty.txt": " \n"}


@pytest.mark.slow
def test_users_text_stays_text(run, database, tmp_path):
    query = ("sql", database, "SELECT word, -1 AS number FROM tokens WHERE doc_id = 7 ORDER BY position")

    def words(output, separator):
        return [row["word"] for row in csv.DictReader(io.StringIO(output), delimiter=separator)]

    assert [row["word"] for row in json.loads(run(*query, "--to", "json")[1])] == HOSTILE
    assert words(run(*query, "--to", "tsv")[1], "\t") == HOSTILE
    assert words(run(*query, "--to", "csv")[1], ",") == HOSTILE
    run(*query, "-o", "out.csv")
    saved = (tmp_path / "out.csv").read_bytes().decode("utf-8-sig")
    assert words(saved, ",") == ["'=1+1", *HOSTILE[1:]]
    assert "'=1+1,-1\n" in saved
    run(*query, "-o", "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet")["word"].to_pylist() == HOSTILE
    table, markdown = run(*query)[1], run(*query, "--to", "markdown")[1]
    assert "\x1b" not in table + markdown
    assert r"\x1b[31mred" in table
    assert "[bold]a|b" in table
    assert r"\[bold\]a\|b" in markdown


@pytest.mark.slow
def test_json_has_no_bare_infinity(run):
    out = run("sql", ":memory:", "SELECT log_ratio(1, 1, 1, 9) AS x", "--to", "json")[1]
    assert json.loads(out, parse_constant=lambda name: pytest.fail(name)) == [{"x": float("inf")}]


def test_a_pipe_gets_lines_of_text_bare_unless_a_table_is_asked_for(run, database):
    query = "SELECT unnest(['-1.5' || chr(9) || 'a', '']) AS line"
    assert run("sql", database, query)[1] == "-1.5\ta\n\n"
    assert run("sql", database, query, "--to", "table")[1].splitlines()[::2] == ["line", "-1.5\\ta"]


def test_a_concordance_is_aligned_on_the_node(run, database):
    lines = run("concordance", database, "node")[1].splitlines()
    # Each Han character takes two columns.
    assert lines[0].index("node") == lines[2].index("node") + 4 == lines[3].index("node")


@pytest.mark.slow
def test_top_takes_text_from_standard_input():
    done = cli("top", "-", "--min-count", "2", "--measures", "pmi", "--to", "json", input="red fox ran. red fox sat.")
    assert [(row["w1"], row["w2"], row["pmi"]) for row in json.loads(done.stdout)] == [("red", "fox", 2)]


@pytest.mark.slow
def test_ingest_and_remove_say_what_they_did(run, write):
    write("a.txt", "red fox"), write("b.txt", "old hen")
    assert run("ingest", "my.duckdb", "a.txt")[2].startswith("Added a.txt.\nmy.duckdb holds 1 document, 2 tokens")
    assert run("ingest", "my.duckdb", "*.txt")[2].startswith(
        "Skipped a.txt: already in the corpus, unchanged.\nAdded b"
    )
    assert run("remove", "my.duckdb", "a.txt")[2].startswith("Removed 1 document.")
    assert json.loads(run("info", "my.duckdb", "--to", "json")[1])[0]["tokens"] == 2


@pytest.mark.slow
def test_keywords_against_another_corpus_file(run, write, database):
    run("ingest", "mine.duckdb", write("a.txt", "Zebra zebra w0"))
    out = run("keywords", "mine.duckdb", "--reference", database, "--unit", "lower", "--limit", 1, "--to", "json")[1]
    assert [(row["word"], row["freq"], row["reference_freq"]) for row in json.loads(out)] == [("zebra", 2, 0)]


@pytest.mark.parametrize(
    ("arguments", "label"),
    [
        ("intervals --by pmi --no-words-only", '&lt;b&gt; " (1)'),
        ("intervals --by robust_mi", "Robust MI at 0.99"),
        ("frequency", "Robust MI"),
        ("good_turing", "Fitted line"),
        ("precision --gold gold.txt", "Robust MI"),
    ],
)
@pytest.mark.slow
def test_plots(run, write, database, tmp_path, arguments, label):
    write("gold.txt", "w0 w1\n")
    assert run("plot", database, *arguments.split(), "-o", "out.svg")[0] == 0
    assert label in (tmp_path / "out.svg").read_text(encoding="utf-8").replace("&quot;", '"')


@pytest.mark.slow
def test_progress_shows_on_a_terminal_only():
    query = ["sql", ":memory:", "SELECT sleep_ms(900)"]
    reader, terminal = pty.openpty()
    subprocess.run([*COMMAND, *query], stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    os.close(terminal)
    assert b"Working" in os.read(reader, 1000)
    assert cli(*query).stderr == ""


def test_help_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"duckdb", "numpy", "pyarrow", "scipy", "sqlglot", "wcwidth"}


@pytest.mark.slow
def test_a_memory_limit_and_a_spill_folder_reach_duckdb(tmp_path):
    with duckdb_colloc.connect(memory_limit="256MiB", threads=1, spill_folder=tmp_path) as corpus:
        query = (
            "SELECT [current_setting('temp_directory'), current_setting('memory_limit')], current_setting('threads')"
        )
        assert corpus.connection.execute(query).fetchall() == [([str(tmp_path), "256.0 MiB"], 1)]


@pytest.mark.slow
def test_a_query_file_of_ones_own_needs_no_text(write):
    query = write("half.sql", "SELECT 0.9999::DOUBLE AS confidence, pmi(10, 40, 25, 10000) AS pmi")
    assert cli("run", ":memory:", query).stdout.splitlines()[-1].split() == ["0.9999", "6.644"]


@pytest.mark.parametrize("arguments", ["collocates DB node", "keywords DB --where doc_id=9"])
@pytest.mark.slow
def test_a_ranking_with_no_evidence_is_listed_and_says_so(run, caplog, database, arguments):
    _, out, _ = run(*(database if word == "DB" else word for word in arguments.split()), "--to", "json")
    assert {row["supported"] for row in json.loads(out)} == {False}
    assert caplog.messages == ["No row is supported by the evidence. They are listed, but each may be chance."]


@pytest.mark.slow
def test_the_demo_gives_no_advice_against_its_own_rankings(run):
    status, output, errors = run("demo")
    assert (status, "Robust MI" in output, errors) == (0, True, "")
