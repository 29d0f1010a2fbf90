"""Each format's file opens whole. Its own release wrote it, and what its views held. Neither is ever made again."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import datetime
from functools import partial

import duckdb
import pytest
from helpers import ROOT, one_quick, pair_counts, rows, sentences_of, shell, value

import duckdb_colloc
from duckdb_colloc import CollocError, LanguageModel, PhraseModel
from duckdb_colloc.database.opening import connect_to
from duckdb_colloc.explorer.asking.holding import HeldCorpus
from duckdb_colloc.store import upgrading

FIXTURES = ROOT / "tests/fixtures"
REMEDY = "duckdb-colloc upgrade"
FORMAT = "SELECT format_version FROM _colloc;"


@pytest.fixture(params=one_quick("format_3", "format_2", "format_1"))
def old_file(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The folder for temporary files."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def copies(monkeypatch):
    """The files that have been copied."""
    copied, copy = [], upgrading.copy_database
    monkeypatch.setattr(upgrading, "copy_database", lambda path, target: (copied.append(path), copy(path, target)))
    return copied


def assert_whole(corpus, path, but=()):
    """The robust measures now rest on witnesses, no path is above what was named, and all else is as it was."""
    for view, then in json.loads((FIXTURES / f"{path.stem}_views.json").read_text()).items():
        if view not in but:
            names = [name for name in then["columns"] if not name.startswith("robust_")]
            if view == "history":
                names = ["change", "time", "action", "digest", "documents", "problem", "versions"]
            expected = [[row[then["columns"].index(name)] for name in names] for row in then["rows"]]
            for row in expected if view == "documents" else ():
                row[2] = row[2] and os.path.basename(row[2])
            found = rows(corpus.sql(f"FROM {view}"), *names)
            found = [[str(cell) if isinstance(cell, datetime) else cell for cell in row] for row in found]
            close = [[pytest.approx(cell) if isinstance(cell, float) else cell for cell in row] for row in expected]
            assert (len(found), [row for row in close if row not in found]) == (len(expected), []), view


def test_read_only_it_is_whole_and_unchanged_and_its_copy_goes(old_file, scratch, caplog):
    before = old_file.read_bytes()
    with duckdb_colloc.connect(old_file, read_only=True) as corpus:
        assert_whole(corpus, old_file)
        assert len(corpus.search("red fox")) == pair_counts(corpus)["red", "fox"][0]
        with pytest.raises(CollocError, match="read.only"):
            corpus.sql("CREATE TABLE mine AS SELECT 1")
        assert os.listdir(scratch)
    assert (old_file.read_bytes() == before, os.listdir(scratch), caplog.text.count(REMEDY)) == (True, [], 1)


@pytest.mark.slow
def test_writable_it_is_whole_and_takes_an_append_and_a_removal(old_file, copies):
    with duckdb_colloc.connect(old_file) as corpus:
        assert_whole(corpus, old_file)
        n12, docs = pair_counts(corpus)["red", "fox"]
        corpus.ingest(texts={"more": "red fox"})
        assert pair_counts(corpus)["red", "fox"] == (n12 + 1, docs + 1)
        corpus.remove("more")
        assert_whole(corpus, old_file, but=["history"])
        corpus.ingest(texts="red fox")
        corpus.remove(where="name <> 'hens.conllu' AND source_file IS NOT NULL")
        assert sentences_of(corpus) in ([["hens", "sleep"], ["red", "fox"]], [["Hens", "sleep", "."], ["red", "fox"]])
    query = "SELECT lower(w1) AS w1, docs, witnesses FROM collocations WHERE w2 <> '.' ORDER BY 1;"
    assert shell(old_file, query) == [{"w1": word, "docs": 1, "witnesses": 1} for word in ("hens", "red")]
    assert not copies


@pytest.mark.parametrize("read_only", [True, False])
@pytest.mark.slow
def test_the_users_objects_and_saved_work_stay_and_repeats_are_found(format_3, read_only):
    with duckdb_colloc.connect(format_3, read_only) as corpus:
        assert rows(corpus.sql("FROM animals ORDER BY word")) == [("fox", 4), ("hen", 2)]
        assert value(corpus, "SELECT comment FROM duckdb_tables() WHERE table_name = 'animals'") == "My own list"
        assert rows(corpus.sql("FROM format_3.animal_pairs WHERE w2 = 'fox'")) == [("red", "fox", 4, 4)]
        assert value(corpus, "SELECT seen('fox')") == 4
        assert rows(corpus.subset("saved:late").search("fox"), "name") == [("second",)]
        assert rows(corpus.codes("foxes"), "code", "freq") == [("still", 2), ("moving", 1)]
        assert len(corpus.subset("speaker = 'Bob'").search("saw")) == 1
        # Three letters end in the same twelve tokens.
        assert corpus.info()["repeated_tokens"].to_pylist() == [24]
        assert rows(corpus.sql("SELECT n12, docs, witnesses FROM collocations WHERE w1 = 'old'")) == [(3, 3, 1)]


@pytest.mark.slow
def test_the_explorer_opens_a_saved_search_of_an_older_file(format_3):
    from duckdb_colloc.explorer.asking.library import Library
    from duckdb_colloc.explorer.web.app import make_app
    from duckdb_colloc.explorer.web.corpora import Workshop

    with closing(Workshop(Library({}, format_3.parent))) as workshop:
        client = make_app(workshop, "token", 100).test_client()
        client.get("/?token=token")
        assert "q=red+fox" in client.get("/saved?corpus=format_3").text
        assert "4 hits" in client.get("/search?corpus=format_3&q=red+fox").text


def test_saved_models_load():
    assert PhraseModel.load(FIXTURES / "format_3_phrases.csv")[["a", "red", "fox"]] == ["a", "red_fox"]
    with LanguageModel.load(FIXTURES / "format_3.arpa") as model:
        assert model.score(["The red fox sat ."])["log10_p"].to_pylist() == [pytest.approx(-1.916454, abs=1e-4)]


@pytest.mark.slow
def test_a_users_view_of_every_column_and_a_column_with_a_new_name_stay(format_3):
    with duckdb.connect(format_3) as old:
        old.execute("""
            CREATE VIEW every_pair AS FROM collocations;
            ALTER TABLE _documents ADD COLUMN Is_Repeated VARCHAR DEFAULT 'mine';
            ALTER TABLE _tokens ADD COLUMN is_repeated VARCHAR DEFAULT 'also mine';
            CREATE INDEX mine ON _tokens (word_id);
        """)
    with duckdb_colloc.connect(format_3) as corpus:
        assert len(corpus.sql("FROM every_pair")) == 42
        assert value(corpus, "SELECT DISTINCT meta_is_repeated FROM documents") == "mine"
        found = corpus.sql("SELECT meta_is_repeated, count_if(is_repeated)::INTEGER FROM tokens GROUP BY 1")
        assert rows(found) == [("also mine", 24)]
        assert value(corpus, "SELECT index_name FROM duckdb_indexes()") == "mine"


@pytest.mark.slow
def test_an_upgrade_takes_out_paths_and_removed_text_and_keeps_the_file_out(format_3):
    secrets = (b"/tmp/corpus3", b"gone.txt")
    assert all(secret in format_3.read_bytes() for secret in secrets)
    with duckdb_colloc.connect(format_3) as corpus:
        assert corpus.ingest(FIXTURES / "format_3_texts")["action"].to_pylist() == ["kept out", *["moved"] * 3]
    assert not any(secret in format_3.read_bytes() for secret in secrets)


@pytest.mark.parametrize("command", [("remove", "nobody"), ("ingest", "missing.txt"), ("sql", "DROP TABLE nothing")])
@pytest.mark.slow
def test_a_failed_command_does_not_even_upgrade(format_3, run, command):
    before = format_3.read_bytes()
    assert run(command[0], format_3, command[1])[0] == 1
    assert format_3.read_bytes() == before


@pytest.mark.slow
def test_the_command_upgrades_for_good(format_3, run, copies, caplog):
    with duckdb.connect(format_3) as old:
        old.execute("CREATE INDEX mine ON _tokens (word_id)")
    assert run("upgrade", format_3) == (0, "", f"Upgraded {format_3}.\n")
    assert shell(format_3, FORMAT) == [{"format_version": 4}]
    assert shell(format_3, "SELECT index_name FROM duckdb_indexes();") == [{"index_name": "mine"}]
    assert run("upgrade", format_3)[2].endswith("needs no upgrade.\n")
    assert run("info", format_3)[0] == 0
    assert (copies, caplog.text) == ([], "")
    assert run("upgrade", "missing.duckdb")[0] == 1


@pytest.mark.slow
def test_a_failed_upgrade_leaves_the_file_as_it_was_and_no_copy(format_3, scratch, monkeypatch):
    def fail(*_):
        raise CollocError("The disk is full.")

    monkeypatch.setattr(upgrading, "refresh", fail)
    for read_only in (True, False):
        with pytest.raises(CollocError, match="disk is full"):
            duckdb_colloc.connect(format_3, read_only)
    assert (shell(format_3, FORMAT), os.listdir(scratch)) == ([{"format_version": 3}], [])


@pytest.mark.slow
def test_the_explorer_converts_once_until_the_file_changes(format_3, scratch, copies, caplog):
    held = HeldCorpus(str(format_3), partial(duckdb_colloc.connect, format_3, True))
    for _ in range(2):
        with held.reading():
            pass
        held._let_go()
    assert len(copies) == 1
    with duckdb.connect(format_3) as old:
        old.execute("INSERT INTO animals VALUES ('ant', 6)")
    with held.reading():
        assert (len(copies), len(os.listdir(scratch))) == (2, 1)
    held.close()
    assert (os.listdir(scratch), caplog.text.count(REMEDY)) == ([], 1)


@pytest.mark.slow
def test_a_reference_corpus_is_converted_once(format_2, new_file, scratch, copies):
    with duckdb_colloc.connect(new_file(None, texts=["A fox, a fox."]), read_only=True) as corpus:
        assert corpus.keywords(format_2).equals(corpus.keywords(format_2))
    assert (copies, os.listdir(scratch)) == ([format_2], [])


@pytest.mark.slow
def test_the_copy_has_what_is_only_in_the_log_and_leaves_the_lock(format_3):
    script = "import duckdb, os, sys; held = duckdb.connect(sys.argv[1]); held.execute(sys.argv[2]); os._exit(0)"
    write = [sys.executable, "-c", script, format_3, "INSERT INTO animals VALUES ('ant', 6)"]
    subprocess.run(write, check=True)
    assert os.path.getsize(f"{format_3}.wal")
    with connect_to(format_3, read_only=True), duckdb_colloc.connect(format_3, read_only=True) as corpus:
        assert value(corpus, "SELECT legs FROM animals WHERE word = 'ant'") == 6
        assert b"lock" in subprocess.run(write, capture_output=True).stderr


@pytest.mark.slow
def test_the_copy_of_a_killed_process_goes_with_the_next(format_1, scratch):
    script = "import duckdb_colloc, os, sys; held = duckdb_colloc.connect(sys.argv[1], True); os.kill(os.getpid(), 9)"
    killed = subprocess.run([sys.executable, "-c", script, format_1], env=os.environ | {"TMPDIR": str(scratch)})
    assert (killed.returncode, len(os.listdir(scratch))) == (-signal.SIGKILL, 1)
    duckdb_colloc.connect(format_1, read_only=True).close()
    assert not os.listdir(scratch)


def test_register_names_the_remedy(format_3):
    with duckdb.connect(format_3) as connection, pytest.raises(CollocError, match=REMEDY):
        duckdb_colloc.register(connection)
