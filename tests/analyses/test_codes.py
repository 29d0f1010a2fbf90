"""Sheets of coded lines, and saved subcorpora, in the commands and in Python."""

import csv
import json

import openpyxl
import pyarrow as pa
import pytest
from helpers import one_quick, rows
from reference import share_bounds

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.analyses.coding.sheets import holds_codes

TEXTS = {
    "a": "The bank lent. The bank paid. The bank shut. The bank won.",
    "b": "A bank of reeds. A bank of mud. A bank of sand. A bank of moss.",
    "c": "We bank on it: the bank's cash. '=Bank -- +1 “bank” ’tis\n\nbank",
}
YEARS = pa.table({"name": ["a", "b", "c"], "year": [1901, 1908, 1915]})
CODES = ["money"] * 4 + ["river"] * 4 + ["Discard", "money", "", None]


@pytest.fixture(scope="module")
def path(new_file):
    return new_file(None, texts=TEXTS, metadata=YEARS)


@pytest.fixture(scope="module")
def banks(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


@pytest.fixture(scope="module")
def sheet(banks):
    lines = banks.search("bank*")
    return lines.append_column("code", pa.array([*CODES, *[""] * (len(lines) - len(CODES))]))


def test_shares_of_two_short_documents_take_their_sentences_as_witnesses(banks, sheet):
    """In the 1900s each code has all four sentences of one document of two, which are the eight witnesses."""
    found = rows(banks.codes(sheet, group="decade(year)"))
    expected = [
        (1900, "money", 4, 1, 8, 0.5, *share_bounds([1] * 4 + [0] * 4, [1] * 8)),
        (1910, "money", 1, 1, 1, 1, 0, 1),
        (1900, "river", 4, 1, 8, 0.5, *share_bounds([0] * 4 + [1] * 4, [1] * 8)),
        (1910, "river", 0, 0, 1, 0, 0, 1),
    ]
    assert found == [pytest.approx(row) for row in expected]


@pytest.mark.parametrize("file", ["lines.csv", pytest.param("lines.xlsx", marks=pytest.mark.slow)])
def test_every_line_that_search_writes_is_a_hit_again(run, path, banks, file):
    run("search", path, "* *", "-o", file)
    assert banks.search(f"sheet:{file}").equals(banks.search("* *"))


@pytest.mark.slow
def test_lines_that_were_coded_in_excel_are_hits_for_each_command(run, path, banks):
    run("search", path, "bank", "-o", "lines.xlsx")
    book = openpyxl.load_workbook("lines.xlsx")
    for row, code in enumerate(["Code", *CODES], 1):
        book.active.cell(row, 8, code)
    book.save("lines.xlsx")

    def column(name, *command):
        return [row[name] for row in json.loads(run(command[0], path, *command[1:], "--to", "json")[1])]

    assert column("ref", "search", "sheet:lines.xlsx#river") == ["b:2", "b:7", "b:12", "b:17"]
    assert column("freq", "frequency", "sheet:lines.xlsx#river", "--group", "year") == [0, 4, 0]
    assert {*column("w2", "collocates", "--search", "sheet:lines.xlsx#river", "--min-count", 4)} == {"A", "of"}
    assert column("freq", "codes", "lines.xlsx", "--where", "year < 1905") == [4]
    assert "c:2" not in column("ref", "search", "sheet:lines.xlsx")
    assert run("search", path, "sheet:lines.xlsx", "-o", "lines.xlsx")[0] == run("codes", path, "no.csv")[0] == 1
    with pytest.raises(CollocError, match="Did you mean river"):
        banks.search("sheet:lines.xlsx#rivr")


def test_a_line_that_has_moved_is_found_and_is_never_taken_for_another(load, sheet):
    """In `a`, each ref now leads to the same word of the line before."""
    moved = load(texts={"z": "New.", "a": "The bank fell. " + TEXTS["a"], "b": TEXTS["b"]})
    assert moved.codes(sheet, lines=True)["position"].to_pylist()[:5] == [8, 12, 16, 20, 24]
    assert rows(moved.codes(sheet), "code", "freq") == [("money", 4), ("river", 4)]


REFRAIN = "So we sat by the wide old river all day, and drank tea, and watched the slow brown barges going down. "
PARTY = "Strong tea was served to every single guest. "
# The text, the hits of `tea` that are coded, the text afterwards, and which of its hits each line then is.
EDITS = {
    "a new title": ("Monday. " + PARTY, [0], "A wet Tuesday. " + PARTY, [0]),
    "a lost title": ("Monday. " + PARTY, [0], PARTY, [0]),
    "a lost preface": (REFRAIN * 2 + PARTY, [2], PARTY, [0]),
    "another sentence": (PARTY, [0], PARTY.replace("Strong", "Weak"), ["changed"]),
    "twins that shift by one": (REFRAIN * 3 + PARTY, [1, 3], REFRAIN * 4 + PARTY, ["ambiguous", 4]),
    "one of two coded twins goes": (
        (PARTY * 3 + REFRAIN) * 2 + PARTY * 3,
        [3, 7],
        PARTY * 3 + REFRAIN + PARTY * 3,
        ["ambiguous"] * 2,
    ),
    "a line goes and its near twin stays": (
        f"{PARTY * 2}Ann came. {REFRAIN}{PARTY * 2}Bob came. {REFRAIN}",
        [2],
        f"{PARTY}Bob came. {REFRAIN}",
        ["changed"],
    ),
    "a near twin takes its ref": (f"Ann came. {REFRAIN}", [0], f"Bob came. {REFRAIN}Ann came. {REFRAIN}", [1]),
    "an edit far out in its context": (f"{PARTY}Ann came. {REFRAIN}", [1], f"{PARTY}Eve came. {REFRAIN}", [1]),
}


@pytest.mark.parametrize("edit", one_quick(*EDITS))
def test_a_line_keeps_to_its_own_text_through_an_edit(load, edit):
    before, coded, after, expected = EDITS[edit]
    sheet, edited = load(texts={"a": before}).search("tea", width=20).take(coded), load(texts={"a": after})
    hits = edited.search("tea")["position"].to_pylist()
    found = rows(edited.codes(sheet, lines=True), "state", "position")
    assert [hits.index(position) if state == "same" else state for state, position in found] == expected


@pytest.mark.slow
def test_lines_follow_a_renamed_file_and_never_go_to_its_copy(corpus, write):
    file = write("texts/a.txt", PARTY)
    corpus.ingest(file.parent)
    sheet = corpus.search("tea")
    for name in ("b.txt", "c.txt"):
        file = file.rename(file.with_name(name))
        corpus.ingest(file.parent)
    corpus.ingest(write("texts/copy.txt", PARTY))
    file.write_text(f"A new start. {PARTY}")
    corpus.ingest(file.parent)
    hits = dict(rows(corpus.search("tea"), "ref", "position"))
    assert corpus.codes(sheet, lines=True)["position"].to_pylist() == [hits["c.txt:6"]]
    corpus.remove(file)
    assert corpus.codes(sheet, lines=True)["state"].to_pylist() == ["gone"]


def test_a_line_is_found_in_text_that_was_cut_otherwise(load):
    sheet = load(texts={"a": "I can't go, as the well-known bank won't lend."}).search("bank")
    recut = load(texts={"a": "I ca n't go , as the well - known bank wo n't lend ."}, format="tokenized")
    assert rows(recut.codes(sheet, lines=True), "state", "position") == [("same", 11)]


def test_a_line_whose_text_has_changed_is_shown_and_left_out(load, sheet, caplog):
    changed = load(texts={"a": TEXTS["a"].replace("paid", "fell"), "b": TEXTS["b"]})
    lines = changed.codes(sheet, lines=True)
    assert rows(lines, "ref", "code")[:8] == rows(sheet, "ref", "code")[:8]
    assert lines["state"].to_pylist() == ["changed"] * 4 + ["same"] * 4 + ["gone"] * (len(sheet) - 8)
    assert lines["now"][0].as_py().startswith("The bank lent. The bank fell.")
    assert rows(changed.codes(sheet), "code", "freq") == [("river", 4)]
    assert "whose text has changed" in caplog.text


@pytest.mark.slow
def test_documents_of_one_name_are_told_apart_by_their_words(load):
    twins = load(pa.table({"name": ["x"] * 3, "text": ["red tea", "hot tea", "hot tea"]}))
    assert twins.codes(twins.search("tea"), lines=True)["state"].to_pylist() == ["same", "ambiguous", "ambiguous"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([["node", "code"], ["bank", "x"]], "no column ref"),
        ([["ref", "node", "code"], ["a:2", "bank", "x"], ["a:2", "bank", "y"]], "coded both 'x' and 'y'"),
    ],
)
def test_a_sheet_that_cannot_be_counted_is_refused(banks, tmp_path, table, message):
    with open(tmp_path / "sheet.csv", "w", newline="") as file:
        csv.writer(file).writerows(table)
    with pytest.raises(CollocError, match=message):
        banks.codes(tmp_path / "sheet.csv")


@pytest.mark.slow
def test_a_saved_subcorpus_stands_for_its_condition_and_is_not_ingested(run, write):
    write("texts/a.txt", "old tea"), write("texts/b.txt", "new tea")
    write("texts/my.duckdb.work/subcorpora/late ones.json", json.dumps({"where": "name = 'b.txt'"}))
    assert "2 documents" in run("ingest", "texts/my.duckdb", "texts")[2]
    found = run("search", "texts/my.duckdb", "tea", "--where", "saved:late ones", "--to", "json")[1]
    assert [row["ref"] for row in json.loads(found)] == ["b.txt:2"]
    assert "Did you mean late ones?" in run("top", "texts/my.duckdb", "--where", "saved:late one")[2]


def test_a_file_that_is_only_checked_for_codes_gets_no_note(write, caplog):
    assert not holds_codes(write("old.csv", "A title\n\nword,freq\na,1\nb,2\n"))
    assert not caplog.text
