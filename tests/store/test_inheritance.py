"""What the new version of a file keeps of the old one's metadata."""

import duckdb
import pyarrow as pa
import pytest
from helpers import rows

import duckdb_colloc

pytestmark = pytest.mark.slow

TEXT = "We went home and the cat sat on the old mat all day."


def page(title):
    return f"<html><head>{f'<title>{title}</title>' * bool(title)}</head><body><p>{TEXT}</p></body></html>"


def test_what_the_markup_stated_goes_with_it(write, tmp_path):
    path = tmp_path / "c.duckdb"
    with duckdb_colloc.connect(path) as corpus:
        corpus.ingest(write("a.html", page("Zelda")), metadata=pa.table({"name": ["a.html"], "Year": [1901]}))
        for ending in ("", "\n"):
            corpus.ingest(write("a.html", page("") + ending))
            assert rows(corpus.sql("SELECT * EXCLUDE (doc_id, source_file) FROM documents")) == [("a.html", 1901, "en")]
    assert b"Zelda" not in path.read_bytes()


def test_a_value_that_the_file_has_restated_is_no_longer_the_tables(corpus, write):
    corpus.ingest(write("a.html", page("")), write("b.html", page("Other")))
    corpus.ingest(metadata=pa.table({"name": ["a.html"], "title": ["Given"]}))
    for title in ("Zelda", None):
        corpus.ingest(write("a.html", page(title)))
        assert rows(corpus.sql("SELECT title FROM documents WHERE name = 'a.html'")) == [(title,)]


def test_only_a_related_text_inherits(corpus, write):
    people = pa.table({"name": ["a.txt", "b.txt"], "who": ["Zelda", "Bo"]})
    corpus.ingest(write("a.txt", TEXT), write("b.txt", TEXT), metadata=people)
    corpus.ingest(write("a.txt", "Another person talks of boats."), write("b.txt", TEXT + " Yes."), replace=True)
    assert rows(corpus.sql("SELECT name, who FROM documents ORDER BY name")) == [("a.txt", None), ("b.txt", "Bo")]


def test_speakers_keep_what_tables_gave_them(corpus, write):
    talk = f"INT: {TEXT}\nANN: Yes.\nINT: And you?\nBO: No.\nANN: Well.\n"
    ages = write("ages.csv", "speaker,age\nANN,71\nBO,30\n")
    corpus.ingest(write("a.txt", talk), format="transcript", metadata=ages)
    for version in (talk.replace("Yes", "Oh yes"), "BO: First.\n" + talk.replace("ANN", "CY")):
        corpus.ingest(write("a.txt", version))
        found = dict(rows(corpus.sql("SELECT DISTINCT speaker, speaker_age FROM spans WHERE speaker IS NOT NULL")))
        assert found == {"INT": None, "BO": 30} | ({"ANN": 71} if "ANN" in version else {"CY": None})


def test_of_an_older_format_only_plain_text_hands_its_metadata_on(format_3, write):
    plain, marked_up = write("a.txt", TEXT), write("b.html", page(""))
    with duckdb.connect(format_3) as old:
        for doc_id, path, kind in ((101, plain, "text"), (102, marked_up, "html")):
            values = {"doc_id": doc_id, "path": str(path)}
            old.execute("ALTER TABLE _documents ADD COLUMN IF NOT EXISTS path VARCHAR")
            old.execute(
                "INSERT INTO _documents (doc_id, name, source_file, path) "
                "VALUES ($doc_id, parse_filename($path), $path, 'north')",
                values,
            )
            old.execute(
                "INSERT INTO _files (path, relative_path, digest, reading, first_doc_id, documents) "
                "VALUES ($path, parse_filename($path), 'old', json_object('format', $kind), $doc_id, 1)",
                values | {"kind": kind},
            )
    with duckdb_colloc.connect(format_3) as corpus:
        assert corpus.ingest(plain, marked_up)["action"].to_pylist() == ["replaced"] * 2
        assert rows(corpus.sql("SELECT name, path FROM documents WHERE path IS NOT NULL")) == [("a.txt", "north")]


def test_a_column_may_have_any_name(corpus, write, tmp_path):
    names = "path number first_position digest place reading heir keys value view_name former documents old_path"
    given = {name: ["x", "y"] for name in names.split()}
    folder = write("texts/a.txt", TEXT).parent
    write("texts/b.txt", "Another person talks of boats.")
    corpus.ingest(folder, metadata=pa.table({"file": ["a.txt", "b.txt"]} | given))
    write("texts/a.txt", TEXT + " Yes."), (folder / "b.txt").rename(folder / "c.txt")
    corpus.ingest(folder)
    corpus.remove("c.txt")
    assert rows(corpus.sql(f"SELECT {', '.join(given)} FROM documents")) == [("x",) * len(given)]
