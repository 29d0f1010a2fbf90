import re

import pytest

from duckdb_colloc.cli import commands
from duckdb_colloc.cli.group import TASKS


def sections(text):
    parts = re.split(r"(?m)^(\S.*):\n", text)[1:]
    return {
        head: re.findall(r"(?m)^  (?:-\w, )?(\S+)", body) for head, body in zip(parts[::2], parts[1::2], strict=True)
    }


def test_each_command_is_listed_under_its_task(run):
    listed = sections(run("--help")[1])
    assert listed == {**{task: list(names) for task, names in TASKS.items()}, "Options": ["--version", "--help"]}


@pytest.mark.parametrize("name", commands.commands)
def test_each_option_is_listed_once_and_the_rare_ones_last(run, name):
    listed = [flag for flags in sections(run(name, "--help")[1]).values() for flag in flags]
    options = [one for one in commands.commands[name].params if one.param_type_name == "option"]
    expected = [one.opts[-1] for one in options]
    assert sorted(listed) == sorted([*expected, "--help"])
    if "--threads" in listed:
        assert listed[-5:] == ["--memory-limit", "--threads", "--spill-folder", "--wait", "--help"]


@pytest.mark.parametrize(
    "command",
    ["search fox --spread passages", "terms --unit lower", "duplicates --skip-repeats", "score a.txt --entities"],
)
def test_a_command_has_no_option_that_it_would_ignore(run, command):
    name, *arguments = command.split()
    status, _, said = run(name, "my.duckdb", *arguments)
    assert status == 2
    assert "No such option" in said
