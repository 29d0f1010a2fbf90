import re

import pytest

from duckdb_colloc.cli import commands
from duckdb_colloc.cli.group import IGNORED, TASKS


def sections(text):
    parts = re.split(r"(?m)^(\S.*):\n", text)[1:]
    return {
        head: re.findall(r"(?m)^  (?:-\w, )?(\S+)", body) for head, body in zip(parts[::2], parts[1::2], strict=True)
    }


def test_each_command_is_listed_under_its_task(run):
    listed = sections(run("--help")[1])
    assert listed == {**{task: list(names) for task, names in TASKS.items()}, "Options": ["--version", "--help"]}


@pytest.mark.parametrize("name", commands.commands)
def test_each_option_that_matters_is_listed_once_and_the_rare_ones_last(run, name):
    listed = [flag for flags in sections(run(name, "--help")[1]).values() for flag in flags]
    options = [one for one in commands.commands[name].params if one.param_type_name == "option"]
    expected = [one.opts[-1] for one in options if one.name not in IGNORED.get(name, ())]
    assert sorted(listed) == sorted([*expected, "--help"])
    if "--threads" in listed:
        assert listed[-5:] == ["--memory-limit", "--threads", "--spill-folder", "--wait", "--help"]


@pytest.fixture(scope="module")
def database(new_file):
    return new_file(None, texts={"a": "The red fox ran. The old hen sat. " * 600, "b": "A red hen ran. The Fox sat."})


@pytest.mark.parametrize(
    "command",
    ["concordance Fox", "search fox", "show 2000", "estimate --method mle", "score a.txt --model katz", "duplicates"],
)
@pytest.mark.slow
def test_an_option_that_help_leaves_out_is_taken_and_changes_nothing(run, write, database, command):
    write("a.txt", "The red hen sat.")
    name, *arguments = command.split()
    typed = {"spread": ["--spread", "passages"], "unit": ["--unit", "lower"], "skip_repeats": ["--skip-repeats"]}
    typed["metadata"] = ["--metadata", write("about.csv", "a.txt,news")]
    typed["metadata_columns"] = ["--metadata-columns", "name,genre"]
    # --entities goes only with --annotate, which needs spaCy.
    hidden = [option for option in IGNORED[name] if option != "entities"]
    plain = run(name, database, *arguments)
    assert plain[0] == 0
    assert run(name, database, *arguments, *(word for option in hidden for word in typed[option])) == plain
