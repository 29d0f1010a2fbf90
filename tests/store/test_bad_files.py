import shutil

import pytest
from helpers import cli, pair_counts, rows, sentences_of

from duckdb_colloc import CollocError


@pytest.mark.slow
def test_the_advice_for_mixed_encodings_garbles_nothing(load, write):
    folder, old = write("in/a.txt", "café").parent, write("in/b.txt", "thé vert".encode("cp1252"))
    with pytest.raises(CollocError, match="b.txt is not UTF-8.*this one file on its own.*`encoding='windows-1252'`"):
        load(folder)
    corpus = load(old, encoding="windows-1252")
    corpus.ingest(folder)
    assert sentences_of(corpus) == [["thé", "vert"], ["café"]]


@pytest.mark.parametrize("encoding", ["big5", "gb18030", "cp932", "cp949", "windows-1252"])
def test_the_encoding_that_is_advised_reads_english_from_any_system(corpus, write, encoding):
    text = "It is the story of a new world, and of America’s “friends” in it. " * 20
    with pytest.raises(CollocError, match="encoding=") as refusal:
        corpus.ingest(path := write("a.txt", text.encode(encoding)))
    assert path.read_bytes().decode(str(refusal.value).split("encoding='")[1].split("'")[0]) == text


def test_a_sound_file_under_a_wrong_encoding_is_not_called_damaged(corpus, write):
    with pytest.raises(CollocError, match="such as utf-8"):
        corpus.ingest(write("a.txt", "“Чай”"), encoding="windows-1252")


def test_an_encoding_for_a_file_that_is_not_there_is_refused(corpus, write):
    folder = write("in/old/a.txt", "man’s".encode("big5")).parent.parent
    with pytest.raises(CollocError, match=r"'a\.txt', which is none of the files"):
        corpus.ingest(folder, encoding={"": "windows-1252", "a.txt": "big5"})


def test_a_bad_file_leaves_no_trace(corpus, write, monkeypatch, caplog):
    monkeypatch.setattr("duckdb_colloc.readers.tables.rows.CHUNK_ROWS", 1)
    folder = write("in/a.txt", "strong tea").parent
    write("in/b.csv", "text,only_here\nweak tea,1\ncold tea,2\nbroken\n")
    write("in/c.pos", "weak/JJ tea")
    write("in/d.zip", "PK")
    write("in/e.csv", "text,year\nstrong tea,1999\n")
    (folder / "f.txt").symlink_to(folder / "gone")
    report = corpus.ingest(folder, skip_bad_files=True, texts="strong tea")
    assert report["action"].to_pylist() == ["added", "left out", "left out", "left out", "added", "left out", "added"]
    assert "Left out: " + str(folder / "b.csv") + ", line 4" in caplog.text
    assert pair_counts(corpus) == {("strong", "tea"): (3, 3)}
    documents = corpus.sql("SELECT * EXCLUDE source_file FROM documents ORDER BY doc_id")
    assert rows(documents) == [(1, "a.txt", None), (2, "e.csv#1", 1999), (3, "text3", None)]


@pytest.mark.slow
def test_a_file_that_went_bad_keeps_its_earlier_version(load, write):
    corpus = load(write("in/a.txt", "one"), write("in/b.txt", "two"))
    write("in/a.txt", b"\xe9 ")
    corpus.ingest(write("in/b.txt", "three").parent, skip_bad_files=True, replace=True)
    assert sentences_of(corpus) == [["one"], ["three"]]
    with pytest.raises(CollocError, match="No file can be read.*a.txt is not UTF-8"):
        corpus.ingest(write("in/a.txt", b"\xe9 "), skip_bad_files=True)


@pytest.mark.slow
def test_the_command_lists_what_it_left_out_of_an_archive(write, tmp_path):
    write("in/a.txt", "one"), write("in/b.pdf", "%PDF"), write("in/c.txt", "two")
    archive = shutil.make_archive(tmp_path / "all", "gztar", tmp_path / "in")
    for _ in range(2):
        done = cli("ingest", tmp_path / "my.duckdb", archive, "--skip-bad-files")
        assert done.returncode == 0
        assert "all.tar.gz/b.pdf cannot be read" in done.stderr
        assert "holds 2 documents" in done.stderr


@pytest.mark.slow
def test_a_changed_page_has_its_new_title_and_its_old_metadata(corpus, write):
    text, about = "The clocks of the town were all wrong that spring", write("about.csv", "file,year\na,1949\n")
    corpus.ingest(write("a.html", f"<title>1984</title>{text}"), metadata=about)
    corpus.ingest(write("a.html", f"<title>New</title>{text}, again"))
    assert rows(corpus.sql("SELECT title, year FROM documents")) == [("New", 1949)]
