"""Release 0.1.0's programs and corpus files keep working. Its own code wrote both fixtures."""

import json

import pytest
import surface
from helpers import ROOT, pair_counts, sentences_of, shell

import duckdb_colloc
from duckdb_colloc.cli import commands

RELEASED = json.loads((ROOT / "tests/fixtures/release_0.1.0.json").read_text(encoding="utf-8"))
# Planning the estimators takes long, and nothing of theirs depends on the file's format.
QUICK = [question for question in RELEASED["answers"] if question.startswith(("view", "read"))]


def test_python_names_arguments_and_defaults_stay():
    now = surface.python_names()
    for name, parameters in RELEASED["python"].items():
        # A call that gave a required argument still works if that gains a default.
        required = {one[0] for one in parameters if one[2] is None}
        now[name] = [[*one[:2], None] if one[0] in required else one for one in now[name]]
        positional = [one for one in parameters if one[1].startswith("POSITIONAL")]
        assert now[name][: len(positional)] == positional, name
        assert all(one in now[name] for one in parameters), name
        assert all(default for *_, default in (one for one in now[name] if one not in parameters)), name


def test_flags_and_their_defaults_stay():
    now = surface.flags()
    for name, released in RELEASED["flags"].items():
        # A default that was only in the code may now be declared.
        assert " " not in name or now[name] == released or (now[name][:3], released[3]) == (released[:3], None), name


def test_commands_keep_their_arguments_and_choices_and_require_no_more():
    now = surface.flags()
    for name in (name for name in RELEASED["flags"] if " " not in name):
        released = RELEASED["flags"][name]
        for then, today in zip(released, now[name][: len(released)], strict=True):
            assert {*then.strip("[]").split("|")} <= {*today.strip("[]").split("|")}, name
        added = [one for one in commands.commands[name].params if one.param_type_name == "argument"][len(released) :]
        assert not any(one.required for one in added), name


def test_macros_and_saved_queries_keep_their_parameters(functions):
    macros, saved = surface.macros(functions), surface.saved_parameters()
    assert {name: macros[name][: len(given)] for name, given in RELEASED["macros"].items()} == RELEASED["macros"]
    assert all({*given} <= {*saved[name]} for name, given in RELEASED["saved"].items())


def assert_same_answers(corpus, questions):
    for question in questions:
        then, now = RELEASED["answers"][question], surface.answer(corpus, question)
        width = len(then["columns"])
        assert now["columns"][:width] == then["columns"], question
        # Where each measure has a row, the new ones have too.
        found = [row[:width] for row in now["rows"] if "robust_mi" not in row and "robust_log_dice" not in row]
        expected = [[pytest.approx(x) if isinstance(x, float) else x for x in row] for row in then["rows"]]
        if question.startswith(("saved", "read")) and "evaluate" not in question:
            assert found == expected or not width, question
        else:
            assert (len(found), [row for row in expected if row not in found]) == (len(expected), []), question


@pytest.mark.parametrize("questions", [QUICK, pytest.param(RELEASED["answers"], marks=pytest.mark.slow)], ids=len)
def test_its_file_answers_alike_read_only_and_is_not_changed(format_1, questions):
    before = format_1.read_bytes()
    with duckdb_colloc.connect(format_1, read_only=True) as corpus:
        assert_same_answers(corpus, questions)
    assert format_1.read_bytes() == before


@pytest.mark.parametrize("questions", [QUICK, pytest.param(RELEASED["answers"], marks=pytest.mark.slow)], ids=len)
def test_its_file_is_migrated_and_takes_an_append_and_a_removal(format_1, questions):
    with duckdb_colloc.connect(format_1) as corpus:
        assert corpus.info()["format_version"].to_pylist() == [2]
        corpus.ingest(texts={"more": "red fox"})
        assert pair_counts(corpus)["red", "fox"] == (3, 2)
        corpus.remove("more")
        assert_same_answers(corpus, questions)
        corpus.ingest(texts="red fox")
        corpus.remove("tale")
        assert sentences_of(corpus) == [["hens", "sleep"], ["red", "fox"]]
    assert shell(format_1, "SELECT w1, docs, robust_mi < -99 AS is_low FROM collocations ORDER BY w1;") == [
        {"w1": "hens", "docs": 1, "is_low": True},
        {"w1": "red", "docs": 1, "is_low": True},
    ]
