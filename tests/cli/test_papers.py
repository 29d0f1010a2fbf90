"""Tables and plots for a paper, and what they record of their making."""

import hashlib
import io
import json
import shlex
from xml.etree import ElementTree

import docx
import openpyxl
import pyarrow.csv
import pyarrow.parquet
import pytest

import duckdb_colloc

WORDS = ["[a]", "R&D", "50%", "a_b", "back\\slash", "*", "$5", "#1", "{x}", "~^", "<|>", "a--b", "café"]
LISTING = "SELECT word AS the_word, position FROM tokens ORDER BY position"


@pytest.fixture(scope="module")
def path(new_file):
    return new_file(None, [[WORDS]])


def test_a_latex_table_escapes_its_text(run, path):
    lines = run("sql", path, LISTING, "--to", "latex")[1].splitlines()
    assert lines[:4] == [r"\begin{tabular}{lr}", r"\hline", r"the\_word & position \\", r"\hline"]
    cells = [line.split(" & ")[0] for line in lines[4:9]]
    assert cells == ["{[}a]", r"R\&D", r"50\%", r"a\_b", r"back\textbackslash{}slash"]


def test_a_word_table_has_the_columns_of_the_first_screen_and_marks_rows_without_evidence(run, path, tmp_path):
    assert run("top", path, "--limit", 0, "-o", "top.docx")[0] == 0
    document = docx.Document(tmp_path / "top.docx")
    headings, *rows = ([cell.text for cell in row.cells] for row in document.tables[0].rows)
    assert headings == ["Pair", "Count", "Docs", "Robust MI", ""]
    assert ["a_b back\\slash", "1", "?"] in [[row[0], row[1], row[-1]] for row in rows]
    assert "no evidence" in document.paragraphs[-1].text


def test_a_workbook_and_a_parquet_file_record_a_command_that_gives_their_rows(run, path, tmp_path):
    asked = ["search", path, "*a*", "--where", "name <> 'x y'", "--sample", 2]
    assert run(*asked, "-o", "a.parquet")[0] == run(*asked, "-o", "a.xlsx")[0] == 0
    table = pyarrow.parquet.read_table(tmp_path / "a.parquet")
    about = json.loads(table.schema.metadata[b"duckdb_colloc"])
    assert about["Version"] == f"duckdb-colloc {duckdb_colloc.__version__}"
    assert about["Corpus SHA-256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    in_workbook = dict(list(openpyxl.load_workbook(tmp_path / "a.xlsx")["About"].values)[1:])
    assert in_workbook == about | {"Command": about["Command"].replace("a.parquet", "a.xlsx")}
    (tmp_path / "a.parquet").unlink()
    assert run(*shlex.split(about["Command"])[1:])[0] == 0
    assert len(table) == 2
    assert pyarrow.parquet.read_table(tmp_path / "a.parquet") == table


@pytest.mark.slow
def test_a_plot_takes_a_title_and_labels_and_records_its_making(run, path, tmp_path):
    asked = ["plot", str(path), "--title", "From $5 to $6", "--xlabel", "Strength", "--ylabel", "Paar", "-o", "a.svg"]
    assert run(*asked)[0] == 0
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        corpus.subset(unit="lower").plot("intervals", tmp_path / "b.svg", limit=2)
    pictures = [ElementTree.parse(tmp_path / name) for name in ("a.svg", "b.svg")]
    texts = {text.text for text in pictures[0].iterfind(".//{*}text")}
    assert {"From $5 to $6", "Strength", "Paar"} <= texts
    assert "Bits" not in texts
    by_command, by_python = (json.loads(picture.findtext(".//{*}description")) for picture in pictures)
    assert shlex.split(by_command["Command"]) == ["duckdb-colloc", *asked]
    assert by_python["Command"] == "corpus.subset(unit='lower').plot('intervals', limit=2)"
    assert by_command["Corpus SHA-256"] == by_python["Corpus SHA-256"] == hashlib.sha256(path.read_bytes()).hexdigest()


def test_csv_is_exact_in_a_pipe_and_safe_for_excel_in_a_file(run, path, tmp_path):
    query = "SELECT '=1+1' AS word, 'café' AS other, '-inf'::DOUBLE AS score"
    assert run("sql", path, query, "--to", "csv")[1] == "word,other,score\n=1+1,café,-inf\n"
    run("sql", path, query, "-o", "a.csv")
    saved = (tmp_path / "a.csv").read_bytes()
    assert saved == b"\xef\xbb\xbfword,other,score\n'=1+1,caf\xc3\xa9,-1e999\n"
    assert pyarrow.csv.read_csv(io.BytesIO(saved))["score"].to_pylist() == [float("-inf")]


def test_a_plot_names_the_flags_that_it_takes(run, new_file):
    _, _, error = run("plot", new_file(None, texts="red fox"), "dispersion", "--min-count", "2", "-o", "a.png")
    assert error == "The dispersion plot does not take --min-count. It takes queries, --dictionary.\n"
