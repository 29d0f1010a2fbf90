"""Files that a format before 3 stored are read again for their spacing, and a file without text is named."""

import shutil
import zipfile

import duckdb
import pytest
from helpers import ROOT, pair_counts, rows

import duckdb_colloc

TEXTS = ROOT / "tests/fixtures/format_2_texts"


def forget_spacing(corpus):
    corpus.connection.execute("UPDATE _tokens SET _space_before = NULL; UPDATE _extents SET is_as_written = FALSE")


def actions(corpus, *paths, **options):
    return corpus.ingest(*paths, **options)["action"].to_pylist()


@pytest.mark.slow
def test_an_old_file_gets_its_text_and_keeps_its_ids_and_metadata(format_2, tmp_path, write):
    folder = shutil.copytree(TEXTS, tmp_path / "texts")
    with duckdb.connect(format_2) as old:
        for table, column in (("_files", "path"), ("_documents", "source_file")):
            old.execute(f"UPDATE {table} SET {column} = $folder || parse_filename({column})", {"folder": f"{folder}/"})
    with duckdb_colloc.connect(format_2) as corpus:
        documents, pairs = rows(corpus.sql("FROM documents ORDER BY doc_id")), pair_counts(corpus)
        assert actions(corpus, write("new.txt", "Yes"), folder / "walk.vrt", folder / "tales.csv") == [
            *("added", "read again", "read again")
        ]
        assert actions(corpus, folder) == ["read again", "unchanged", "unchanged"]
        assert rows(corpus.sql("FROM documents ORDER BY doc_id"))[:-1] == documents
        assert pair_counts(corpus) == pairs
        texts = dict(rows(corpus.sql("SELECT name, text FROM document_texts JOIN documents USING (doc_id)")))
        assert texts["tale"] == "The red fox ran, didn’t it?\n\n“The red fox sat.”"
        named = "SELECT word FROM spans JOIN tokens USING (doc_id) WHERE kind = 'ne' AND position = last_position"
        assert rows(corpus.sql(named)) == [("Ann",)]


@pytest.mark.slow
def test_what_cannot_be_read_as_before_stays(load, write, caplog):
    corpus = load(own := write("own.txt", "a b|c"), tokenizer=lambda text: text.split("|"))
    corpus.ingest(lost := write("lost.txt", "red fox"))
    forget_spacing(corpus)
    corpus.connection.execute("""UPDATE _files SET reading = '{"format": "conllu"}' WHERE path LIKE '%lost.txt'""")
    assert actions(corpus, own, lost) == ["unchanged"] * 2
    assert "lost.txt stays without its spacing" in caplog.text
    assert set(pair_counts(corpus)) == {("a b", "c"), ("red", "fox")}


@pytest.mark.slow
def test_a_file_that_now_has_other_documents_is_replaced(load, write, caplog):
    corpus = load(path := write("a.txt", "red fox\nX\nold hen"))
    corpus.connection.execute("""UPDATE _files SET reading = '{"format": "text", "split_on": "X"}'""")
    forget_spacing(corpus)
    assert rows(corpus.ingest(path), "action", "documents") == [("replaced", 2)]
    assert "they have new ids" in caplog.text


@pytest.mark.parametrize("skips", [False, True])
def test_a_file_that_gives_no_text_is_named(load, write, caplog, skips):
    files = {"a.txt": "tea", "b.txt": " \u200b\n", "c.csv": "", "d.html": "<script>a</script>", "e.conllu": "# a\n"}
    folder = [write(f"in/{name}", text) for name, text in files.items()][0].parent
    with zipfile.ZipFile(folder / "f.zip", "w") as archive:
        archive.writestr("full.txt", "milk"), archive.writestr("void.txt", "")
    load(folder, skip_bad_files=skips)
    [message] = [line for line in caplog.messages if line.startswith("No text was found in 5 files")]
    assert all(name in message for name in ("b.txt", "c.csv", "d.html", "e.conllu", "void.txt"))
