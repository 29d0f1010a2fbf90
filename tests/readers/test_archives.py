import gzip
import tarfile

import pytest
from bare_reading import Read, tarred, zipped
from helpers import data_file, rows, value

from duckdb_colloc import CollocError
from duckdb_colloc.readers import limits

FILES = {
    "./in/a.txt": "one",
    "__MACOSX/in/._a.txt": b"\0",
    "in/.DS_Store": b"\0",
    "in/b.txt.gz": gzip.compress(b"two"),
    "in\\c.zip": zipped({"../é.txt": "three"}),
}


@pytest.mark.parametrize("name", ["a.zip", "a.tar", "a.TGZ", "a.tar.bz2", "a.tar.xz"])
def test_members_are_named_by_their_paths_and_nothing_is_unpacked(write, tmp_path, name):
    compression = {"a.tar": "", "a.TGZ": "gz"}.get(name, name.rpartition(".")[2])
    found = Read(write(name, zipped(FILES) if name == "a.zip" else tarred(FILES, compression)))
    assert [document["name"] for document in found.documents] == ["in/a.txt", "in/b.txt.gz", "in/c.zip/é.txt"]
    assert (found.sentences, list(tmp_path.iterdir())) == (["one", "two", "three"], [tmp_path / name])


@pytest.mark.parametrize(("name", "encoding"), [("thé", "utf-8"), ("théé", "cp437")])
def test_a_zips_names_need_no_flag(write, name, encoding):
    [document] = Read(write("a.zip", zipped({"xxxx.txt": "tea"}).replace(b"xxxx", name.encode(encoding)))).documents
    assert document["name"] == f"{name}.txt"


def test_links_are_not_followed(write, tmp_path, caplog):
    (tmp_path / "link.txt").symlink_to(write("other.txt", "elsewhere"))
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.add(tmp_path / "link.txt", "link.txt")
    assert Read(tmp_path / "a.tar").sentences == []
    assert "passed over 1 link" in caplog.text


def encrypted():
    content = bytearray(zipped({"a.txt": "one"}))
    content[content.index(b"PK\1\2") + 8] |= 1
    return bytes(content)


TAR = tarred({"a.txt": "one", "b.txt": "two"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.zip", zipped(FILES)[:-30], " cannot be read"),
        ("a.zip", zipped({"a.txt": "one"}, 0).replace(b"one", b"two"), "/a.txt cannot be read.*CRC"),
        ("a.zip", encrypted(), " is encrypted"),
        ("a.zip", zipped({"a.txt": b"caf\xe9 noir"}), "/a.txt is not UTF-8.*unpack it and ingest this one file"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({})})})}), ".*limit of 3 nested"),
        ("a.tar", TAR[:1024], " cannot be read"),
        ("a.tar", TAR[:1100], " cannot be read"),
        ("a.tar", TAR.replace(b"b.txt", b"c.txt"), " cannot be read"),
        ("a.tar", TAR[:1024] + bytes(512) + TAR[1536:], " cannot be read"),
        ("a.tar.gz", gzip.compress(TAR)[:-8] + bytes(8), " cannot be read"),
    ],
    ids=range(10),
)
def test_damage_is_never_taken_for_the_end(write, name, content, message):
    with pytest.raises(CollocError, match=name + message):
        Read(write(name, content))


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tgz", lambda files: tarred(files, "gz"))])
def test_an_archive_that_expands_too_far_is_refused(write, monkeypatch, name, pack):
    monkeypatch.setattr(limits, "SMALL_ARCHIVE_BYTES", 1)
    with pytest.raises(CollocError, match=f"{name} unpacks to over its limit"):
        Read(write(name, pack({"inner.zip": zipped({"a.txt": "a " * 10**6})})))
    monkeypatch.setattr(limits, "MOST_MEMBERS", 1)
    with pytest.raises(CollocError, match="or 1 files"):
        Read(write(name, pack({"a.txt": "one", "b.txt": "two"})))


def test_a_heading_is_metadata_and_no_other_text_is_lost(write):
    text = "Title\nPART 1\n\nCHAPTER 1\none\n  CHAPTER 2 \ntwo\nCHAPTER 3 and more\nthree"
    found = Read(write("a.txt", text), split_on=r"^(PART|CHAPTER) (?P<number>\d)")
    assert found.sentences == ["Title", "one", "two", "CHAPTER 3 and more three"]
    assert [document["name"] for document in found.documents] == ["a.txt#0", "a.txt#1", "a.txt#2", "a.txt#3"]
    second = {"name": "a.txt#2", "file": "a.txt", "section": "2", "heading": "CHAPTER 2", "number": "2"}
    assert found.documents[2] == second
    page = Read(write("a.html", "<title>T</title><h2>Part <b>I</b></h2>one<h2>Part II</h2>two"), split_on="^Part .*")
    assert [(one["title"], one["heading"]) for one in page.documents] == [("T", "Part I"), ("T", "Part II")]


def test_an_error_in_a_section_has_the_line_of_the_file(write):
    with pytest.raises(CollocError, match="line 5: 'c' is not word/TAG"):
        Read(write("a.pos", "a/X\n--\n\nb/X\nc"), split_on="--")
    with pytest.raises(CollocError, match="not a regular expression"):
        Read(write("a.txt", "a"), split_on="(")


@pytest.mark.slow
def test_novels_are_cut_into_chapters_and_stay_so(corpus, write, caplog):
    novels, years = data_file("austen_novels.tar.gz"), write("years.csv", "file,year\nemma,1816\nsense.txt,1811\n")
    corpus.ingest(novels, split_on=r"(?i)^chapter \w+$", metadata=years)
    chapters = "SELECT year, count(*) FROM documents WHERE section > 0 GROUP BY year ORDER BY year"
    assert rows(corpus.sql(chapters)) == [(1811, 50), (1816, 55), (None, 24)]
    assert rows(corpus.ingest(novels), "action") == [("unchanged",)]
    corpus.ingest(novels, split_on="")
    assert value(corpus, "SELECT count(*) FROM documents") == 3
    corpus.ingest(novels, split_on="^Kapitel")
    assert "`split_on` matched no line" in caplog.text
    assert len(corpus.remove(novels)) == 3
