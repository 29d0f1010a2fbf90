"""Each release's programs and corpus files keep working. Its own code wrote its fixtures."""

import json

import pytest
import surface
from helpers import ROOT, pair_counts, sentences_of, shell

import duckdb_colloc
from duckdb_colloc.cli import commands

FORMATS = {"0.1.0": "format_1", "0.2.0": "format_2"}
# Planning the estimators takes long, and nothing of theirs depends on the file's format.
KINDS = [pytest.param(("view", "read"), id="quick"), pytest.param("", marks=pytest.mark.slow, id="all")]


@pytest.fixture(params=FORMATS)
def version(request):
    return request.param


@pytest.fixture
def released(version):
    return json.loads((ROOT / f"tests/fixtures/release_{version}.json").read_text(encoding="utf-8"))


@pytest.fixture
def its_file(version, request):
    return request.getfixturevalue(FORMATS[version])


def test_python_names_arguments_and_defaults_stay(released):
    now = surface.python_names()
    for name, parameters in released["python"].items():
        # A call that gave a required argument still works if that gains a default.
        required = {one[0] for one in parameters if one[2] is None}
        now[name] = [[*one[:2], None] if one[0] in required else one for one in now[name]]
        positional = [one for one in parameters if one[1].startswith("POSITIONAL")]
        assert now[name][: len(positional)] == positional, name
        assert all(one in now[name] for one in parameters), name
        assert all(default for *_, default in (one for one in now[name] if one not in parameters)), name


def test_flags_and_their_defaults_stay(released):
    now = surface.flags()
    for name, then in released["flags"].items():
        # A default that was only in the code may now be declared.
        assert " " not in name or now[name] == then or (now[name][:3], then[3]) == (then[:3], None), name


def test_commands_keep_their_arguments_and_choices_and_require_no_more(released):
    now = surface.flags()
    for name in (name for name in released["flags"] if " " not in name):
        then_taken = released["flags"][name]
        for then, today in zip(then_taken, now[name][: len(then_taken)], strict=True):
            assert {*then.strip("[]").split("|")} <= {*today.strip("[]").split("|")}, name
        added = [one for one in commands.commands[name].params if one.param_type_name == "argument"][len(then_taken) :]
        assert not any(one.required for one in added), name


def test_macros_and_saved_queries_keep_their_parameters(released, functions):
    macros, saved = surface.macros(functions), surface.saved_parameters()
    assert {name: macros[name][: len(given)] for name, given in released["macros"].items()} == released["macros"]
    assert all({*given} <= {*saved[name]} for name, given in released["saved"].items())


def assert_same_answers(corpus, released, kinds):
    for question in (question for question in released["answers"] if question.startswith(kinds)):
        then, now = released["answers"][question], surface.answer(corpus, question)
        # `_vocabulary` names one state of the corpus.
        width = len(then["columns"]) - ("_vocabulary" in then["columns"])
        assert now["columns"][: len(then["columns"])] == then["columns"], question
        # Where each measure has a row, the new ones have too.
        new = [name for name in ("robust_mi", "robust_log_dice") if f"macro {name}" not in released["macros"]]
        found = [row[:width] for row in now["rows"] if not any(name in row for name in new)]
        expected = [[pytest.approx(x) if isinstance(x, float) else x for x in row[:width]] for row in then["rows"]]
        if question.startswith(("saved", "read")) and "evaluate" not in question:
            assert found == expected or not width, question
        else:
            assert (len(found), [row for row in expected if row not in found]) == (len(expected), []), question


@pytest.mark.parametrize("kinds", KINDS)
def test_its_file_answers_alike_read_only_and_is_not_changed(its_file, released, kinds):
    before = its_file.read_bytes()
    with duckdb_colloc.connect(its_file, read_only=True) as corpus:
        assert_same_answers(corpus, released, kinds)
    assert its_file.read_bytes() == before


@pytest.mark.parametrize("kinds", KINDS)
@pytest.mark.slow
def test_its_file_is_migrated_and_takes_an_append_and_a_removal(its_file, released, kinds):
    with duckdb_colloc.connect(its_file) as corpus:
        assert corpus.info()["format_version"].to_pylist() == [3]
        corpus.ingest(texts={"more": "red fox"})
        assert pair_counts(corpus)["red", "fox"] == (3, 2)
        corpus.remove("more")
        assert_same_answers(corpus, released, kinds)
        corpus.ingest(texts="red fox")
        corpus.remove(where="name <> 'hens.conllu' AND source_file IS NOT NULL")
        assert sentences_of(corpus) in ([["hens", "sleep"], ["red", "fox"]], [["Hens", "sleep", "."], ["red", "fox"]])
    query = "SELECT lower(w1) AS w1, docs, robust_mi < -99 AS is_low FROM collocations WHERE w2 <> '.' ORDER BY 1;"
    assert shell(its_file, query) == [
        {"w1": "hens", "docs": 1, "is_low": True},
        {"w1": "red", "docs": 1, "is_low": True},
    ]
