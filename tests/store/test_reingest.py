"""Ingesting files again, after they have changed or moved."""

import gzip
import shutil

import pyarrow as pa
import pytest
from helpers import rows, sentences_of

import duckdb_colloc


def actions(corpus, *paths, **options):
    return corpus.ingest(*paths, **options)["action"].to_pylist()


@pytest.mark.slow
def test_a_mended_file_keeps_its_metadata(corpus, write, caplog):
    folder = write("texts/a.txt", "red fxo").parent
    write("texts/b.csv", "name,text\nrow,old hen\n")
    corpus.ingest(folder, metadata=pa.table({"name": ["a.txt", "row"], "genre": ["news", "verse"]}))
    write("texts/a.txt", "red fox"), write("texts/b.csv", "name,text\nrow,new hen\n")
    assert actions(corpus, folder) == ["replaced", "replaced"]
    assert rows(corpus.sql("SELECT name, genre FROM documents ORDER BY name")) == [("a.txt", "news"), ("row", None)]
    assert "b.csv has no 'genre'" in caplog.text
    assert "a.txt" not in caplog.text


@pytest.mark.slow
def test_a_file_keeps_its_options_until_others_are_given(corpus, write, caplog):
    path = write("a.txt", "café/N".encode("cp1252"))
    corpus.ingest(path, format="tagged", encoding="cp1252")
    assert actions(corpus, path) + actions(corpus, path, format="tagged") == ["unchanged"] * 2
    assert actions(corpus, write("a.txt", "thé/N".encode("cp1252")), replace=True) == ["replaced"]
    assert (rows(corpus.sql("SELECT word, pos FROM tokens")), caplog.text) == ([("thé", "N")], "")
    assert actions(corpus, path, format="tokenized") == ["replaced"]
    assert sentences_of(corpus) == [["thé/N"]]
    assert "had format=tagged" in caplog.text


def test_a_file_cut_by_the_users_tokenizer_is_not_cut_again(load, write):
    path = write("a.txt", "a b|c")
    corpus = load(path, tokenizer=lambda text: text.split("|"))
    assert actions(corpus, path) == ["unchanged"]
    assert sentences_of(corpus) == [["a b", "c"]]


@pytest.mark.slow
def test_a_renamed_folder_and_a_compressed_file_count_once(load, write, tmp_path):
    corpus = load(write("old/a.txt", "red fox").parent)
    folder = shutil.move(tmp_path / "old", tmp_path / "new")
    write("new/deep/a.txt", "red fox")
    assert actions(corpus, folder) == ["moved", "added"]
    write("new/a.txt.gz", gzip.compress(b"red fox"))
    (folder / "a.txt").unlink()
    assert actions(corpus, folder) == ["replaced", "unchanged"]
    assert sentences_of(corpus) == [["red", "fox"]] * 2
    assert len(corpus.remove(folder)) == 2


@pytest.mark.parametrize("transfer", [shutil.move, shutil.copytree])
@pytest.mark.slow
def test_files_that_travel_with_the_corpus_are_removed_by_their_new_paths(write, tmp_path, transfer):
    old = write("old/texts/a.txt", "red fox").parent.parent
    with duckdb_colloc.connect(old / "c.duckdb") as corpus:
        corpus.ingest(old / "texts", write("old/texts2/b.txt", "old hen"))
    new = transfer(old, tmp_path / "new")
    with duckdb_colloc.connect(new / "c.duckdb") as corpus:
        assert rows(corpus.remove([new / "texts"]), "name") == [("a.txt",)]
        assert actions(corpus, new / "texts2") == ["unchanged"]
        assert rows(corpus.sql("SELECT source_file FROM documents")) == [("b.txt",)]


@pytest.mark.parametrize(
    ("name", "form"), [("a.tok", "{}"), ("a.pos", "{}/N"), ("a.conllu", "1\t{}\t_\t_\t_\t_\t0\t_\t_\t_")]
)
@pytest.mark.slow
def test_every_format_without_metadata_of_its_own_keeps_what_it_was_given(load, write, name, form):
    corpus = load(write(name, form.format("fox")), metadata=pa.table({"name": [name], "genre": ["news"]}))
    corpus.ingest(write(name, form.format("Fox")))
    assert rows(corpus.sql("SELECT word, genre FROM tokens JOIN documents USING (doc_id)")) == [("Fox", "news")]
