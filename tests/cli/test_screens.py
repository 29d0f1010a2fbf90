"""What a person sees in a terminal, and what a program gets."""

import json
import sys

import click
import pyarrow as pa
import pytest
from helpers import as_text, one_quick, random_documents

from duckdb_colloc.cli.screens import show_first_screen

LONG = "a_name_that_goes_on_" * 3
HALF = ("--where", "doc_id <= 12")
HEADINGS = {
    ("top", "--by", "log_dice", "--measures", "pmi"): "Pair|Count|Docs|logDice|PMI",
    ("top",): "Pair|Count|Docs|Robust MI",
    ("collocates", "w1", "--group", "doc_id % 2"): "group|Collocate|Count|Docs|Robust MI",
    ("keywords", *HALF): "Word|Count|In reference|Docs|Robust log ratio",
    ("phrases",): "Phrase|Count|Docs|Robust MI",
    ("frequency", "w1"): "Item|Count|Docs|Per million|At least|At most",
    ("search", "w1", "--show", "doc_id"): "Document|Position|Before|Hit|After|Doc id",
    ("estimate", "w0 w1"): "Phrase|Count|Probability",
}


@pytest.fixture(scope="module")
def path(new_file):
    documents = random_documents(2, documents=24, vocabulary=80, sentences=30)
    return new_file(None, texts={f"{LONG}{at}": as_text(one) for at, one in enumerate(documents)}, format="tokenized")


@pytest.fixture
def in_a_terminal(run, monkeypatch):
    def in_a_terminal(*arguments):
        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        return run(*arguments)

    return in_a_terminal


def cells(line):
    return [cell.strip() for cell in line.split("  ") if cell.strip()]


@pytest.mark.parametrize("command", one_quick(*HEADINGS), ids=" ".join)
def test_a_terminal_gets_a_few_columns_that_fit(path, in_a_terminal, command):
    _, shown, said = in_a_terminal(command[0], path, *command[1:])
    assert cells(shown.splitlines()[0]) == HEADINGS[command].split("|")
    assert max(map(len, shown.splitlines())) <= 80
    assert "add --to table" in said


def test_a_pipe_and_a_named_format_get_every_column(path, run, in_a_terminal):
    [best] = json.loads(run("top", path, "--limit", 1, "--to", "json")[1])
    _, piped, said = run("top", path, "--limit", 1)
    assert cells(piped.splitlines()[0]) == list(best)
    assert "--to table" not in said
    assert in_a_terminal("top", path, "--limit", 1, "--to", "table")[1] == piped
    first = cells(in_a_terminal("top", path, "--limit", 1)[1].splitlines()[2])
    assert first[:3] == [f"{best['w1']} {best['w2']}", str(best["n12"]), str(best["docs"])]


def test_rows_without_evidence_are_marked_and_counts_alone_show_the_conservative_twin(capsys):
    columns = {"w1": ["a", "c"], "w2": ["b", "d"], "n12": [9, 1], "docs": [None] * 2, "robust_mi": [None] * 2}
    with click.Context(click.Command("top")):
        show_first_screen(pa.table(columns | {"conservative_mi": [2.5, -1.5], "supported": [True, False]}))
    headings, _, supported, unsupported, legend = capsys.readouterr().out.splitlines()
    assert cells(headings) == ["Pair", "Count", "Conservative MI"]
    assert (cells(supported), cells(unsupported)) == (["a b", "9", "2.500"], ["c d", "1", "-1.500", "?"])
    assert legend.startswith("? marks")
