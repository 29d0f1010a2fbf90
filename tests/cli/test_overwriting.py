"""What -o may replace, and what becomes of its files in a folder of texts."""

import json
from pathlib import Path

import openpyxl
import pytest
from helpers import one_quick

TEXT = "Strong tea is good. Weak tea is bad."


@pytest.fixture
def path(new_file, write, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    write("texts/a.txt", TEXT), write("years.csv", "name,year\na.txt,1901\n")
    return new_file("c.duckdb", "texts", metadata="years.csv")


def is_refused(run, file, *command):
    before = Path(file).read_bytes()
    status, _, said = run(*command, "-o", file)
    return status == 1 and "would be lost" in said and Path(file).read_bytes() == before


def test_an_input_of_the_corpus_is_kept_though_it_was_renamed_or_edited(run, write, path):
    write("renamed.txt", TEXT), write("texts/a.txt", TEXT + " More."), write("other.txt", "Not in the corpus.")
    for file in ("renamed.txt", "texts/a.txt", "years.csv"):
        assert is_refused(run, file, "search", path, "tea")
    assert run("search", path, "tea", "-o", "other.txt")[0] == 0


@pytest.mark.slow
@pytest.mark.parametrize(("command", "file"), [("plot", "a.svg"), ("learn-phrases", "a.tsv"), ("info", "a.md")])
def test_every_command_spares_the_inputs(run, write, path, command, file):
    write(file, TEXT)
    assert is_refused(run, file, command, path)


SHEETS = {
    "codes": b"ref,node,code\na.txt:2,tea,drink\n",
    "a download, saved by a European Excel": b"Reference;Hit;Code\r\na.txt:2;tea;th\xe9\r\na.txt:7;tea;\r\n",
}


@pytest.mark.parametrize("kind", one_quick(*SHEETS))
def test_a_sheet_with_codes_is_kept(run, path, kind):
    Path("lines.csv").write_bytes(SHEETS[kind])
    assert is_refused(run, "lines.csv", "top", path)


@pytest.mark.slow
def test_lines_are_written_again_until_someone_adds_to_them(run, write, path):
    assert [run("search", path, "tea", "-o", "lines.xlsx")[0] for _ in range(2)] == [0, 0]
    book = openpyxl.load_workbook("lines.xlsx")
    book.active.cell(1, 8, "sense"), book.active.cell(2, 8, "drink")
    book.save("lines.xlsx")
    assert is_refused(run, "lines.xlsx", "search", path, "tea")
    write("c.duckdb.work/searches/mine.json", "{}")
    assert is_refused(run, "c.duckdb.work/searches/mine.json", "search", path, "tea")


@pytest.mark.parametrize("command", one_quick("top", "search tea"))
@pytest.mark.parametrize(("file", "separator"), [("a.csv", ","), pytest.param("a.tsv", "\t", marks=pytest.mark.slow)])
def test_a_result_with_a_column_of_the_users_is_kept_wherever_it_is(run, write, path, command, file, separator):
    name, *words = command.split()
    assert run(name, path, *words, "-o", file)[0] == 0
    heading, *lines = Path(file).read_text().splitlines()
    write(f"plain/{file}", Path(file).read_text())
    assert run(name, path, *words, "-o", f"plain/{file}")[0] == 0
    for place in (file, f"moved/{file}"):
        write(place, "\n".join([f"{heading}{separator}theme", *(f"{line}{separator}drink" for line in lines)]))
        assert is_refused(run, place, name, path, *words)


@pytest.mark.slow
def test_results_and_saved_work_among_texts_are_no_text(run, write, path):
    def names(corpus, *inputs):
        assert run("ingest", corpus, *inputs)[0] == 0
        return [row["name"] for row in json.loads(run("sql", corpus, "FROM documents", "--to", "json")[1])]

    for file in ("top.csv", "top.txt", "top.json", "top.md.gz", "top.parquet", "notes.txt"):
        assert run("top", "texts", "-o", f"texts/{file}")[0] == 0
    assert run("top", "texts", "-o", "texts/top.csv")[0] == run("plot", path, "-o", "texts/plot.svg")[0] == 0
    write("texts/notes.txt", "My own words now."), write("texts/top.csv", Path("texts/top.csv").read_text() + "\n")
    assert run("search", path, "tea", "-o", "texts/lines.txt")[0] == 0
    Path("texts/lines.txt").rename("texts/renamed.txt")
    write("texts/other.duckdb.work/searches/mine.json", "{}")
    assert names(path, "texts") == ["a.txt", "notes.txt"]
    assert names("listed.duckdb", *sorted(Path("texts").glob("*.txt"))) == ["a.txt", "notes.txt"]
    assert names("alone.duckdb", "texts/top.txt") == ["top.txt"]
