import hashlib
import json
import re
from datetime import UTC, datetime, timedelta

import duckdb
import pytest
from helpers import rows, shell, value

import duckdb_colloc
from duckdb_colloc import CollocError, release


def methods(corpus):
    return corpus.info(methods=True)["methods"][0].as_py()


@pytest.mark.slow
def test_each_change_is_recorded_and_described(corpus, write):
    one, other = write("texts/one.txt", "The hen sat. It laid."), write("texts/other.txt", "A fox ran.")
    bad, about = write("texts/bad.txt", b"caf\xe9"), write("about.csv", "name,year\none.txt,1900\nother.txt,1800")
    corpus.ingest(one.parent, skip_bad_files=True, metadata=about)
    corpus.ingest(one)
    corpus.remove(where="year < 1850")
    with pytest.raises(CollocError):
        corpus.ingest(bad)
    digests = {path: hashlib.sha256(path.read_bytes()).hexdigest() for path in (one, other, about)}
    history = corpus.sql("FROM history")
    assert rows(history, "change", "action", "input", "digest", "documents", "options") == [
        (1, "left out", "texts/bad.txt", None, 0, None),
        (1, "added", "texts/one.txt", digests[one], 1, '{"format": "text"}'),
        (1, "added", None, digests[other], 1, None),
        (1, "metadata", "about.csv", digests[about], None, None),
        (2, "removed", None, digests[other], 1, None),
    ]
    [first, *_] = history.to_pylist()
    assert first["problem"].startswith("texts/bad.txt is not UTF-8")
    assert json.loads(first["versions"])["duckdb"] == duckdb.__version__
    assert abs(datetime.now(UTC) - first["time"].replace(tzinfo=UTC)) < timedelta(minutes=10)
    assert re.sub(r"(on|between) 2\S+( and 2\S+)? with (\S+ \S+) \(.*?\)", r"with \3", methods(corpus)) == (
        "The corpus has 1 document, 2 sentences and 7 tokens of 6 types, counting any punctuation. "
        f"It was built with duckdb-colloc {release.VERSION}. It comes from 1 text file. "
        "Tokens and sentences are those of duckdb-colloc's rule-based tokenizer. "
        "Its text was taken to be in en (ISO 639). Metadata was added from about.csv. "
        "It leaves out 1 removed document and 1 file that could not be read."
    )


@pytest.mark.slow
def test_an_ingest_says_what_came_back_and_what_has_gone(load, write, caplog):
    one, other, _ = (write(f"texts/{name}.txt", f"The {name} sat.") for name in ("hen", "fox", "cat"))
    corpus = load(one.parent)
    corpus.remove(one)
    other.unlink()
    corpus.ingest(one.parent, one)
    assert re.search(r"brings back .*hen\.txt", caplog.text)
    assert re.search(r"still holds \S+fox\.txt, now gone", caplog.text)
    assert "removed" not in methods(corpus)
    for given, is_told in ((one, False), (one.parent / "[hc]*.txt", False), (one.parent / "*.txt", True)):
        caplog.clear()
        corpus.ingest(given)
        assert ("now gone" in caplog.text, "brings back" in caplog.text) == (is_told, False)


@pytest.mark.slow
def test_a_removed_file_is_known_under_another_name(load, write, caplog):
    one, _ = (write(f"texts/{name}.txt", f"The {name} sat.") for name in ("hen", "fox"))
    corpus = load(one.parent)
    corpus.remove("hen.txt")
    corpus.ingest(one.rename(one.with_name("bird.txt")))
    assert re.search(r"brings back .*bird\.txt", caplog.text)


@pytest.mark.slow
def test_the_command_prints_the_paragraph_and_the_shell_reads_the_view(run, new_file, tmp_path):
    path = new_file(None, texts=["a b", "c"], format="tokenized")
    status, printed, _ = run("info", path, "--methods")
    assert (status, printed.count("\n")) == (0, 1)
    assert "1 tokenized input from no file. Tokens and sentences are those of the source." in printed
    run("info", path, "--methods", "-o", "methods.txt")
    assert (tmp_path / "methods.txt").read_text() == printed
    assert shell(path, "SELECT input, documents FROM history") == [{"input": "list", "documents": 2}]


@pytest.mark.slow
@pytest.mark.parametrize("fixture", ["format_1", "format_2"])
def test_an_older_file_starts_with_its_files(request, fixture):
    path = request.getfixturevalue(fixture)
    with duckdb.connect(path, read_only=True) as file:
        expected = file.execute("SELECT 0, parse_filename(path), digest FROM _files ORDER BY path").fetchall()
    for read_only in (True, False):
        with duckdb_colloc.connect(path, read_only) as corpus:
            assert rows(corpus.sql("SELECT change, input, digest FROM history ORDER BY input")) == expected
            assert "kept no dates" in methods(corpus)
            if not read_only:
                corpus.ingest(texts=["One more."])
                assert value(corpus, "SELECT max(change) FROM history") == 1
