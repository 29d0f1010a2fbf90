import json

import click
import pytest

from duckdb_colloc.cli import commands


@pytest.fixture(scope="module")
def database(new_file, tmp_path_factory):
    about = tmp_path_factory.mktemp("about") / "about.csv"
    about.write_text("name,party,year\na,left,1990\nb,left,2000\nc,right,1990\nd,left,1990\n")
    texts = {"a": "tea", "b": "tea and tea", "c": "tea or tea or tea", "d": "no more tea"}
    return new_file(None, texts=texts, metadata=about)


def printed(run, *arguments):
    status, out, said = run(*arguments, "--to", "json")
    assert status == 0, said
    return json.loads(out)


def test_every_condition_holds(run, database):
    conditions = ["--where", "party = 'left' -- of them", "--where", "year = 1990 OR party = 'right'"]
    assert [line["name"] for line in printed(run, "search", database, "tea", *conditions)] == ["a", "d"]


@pytest.mark.slow
def test_every_group_divides(run, database):
    found = printed(run, "frequency", database, "tea", "--group", "party", "--group", "year")
    expected = [("left", 1990, 2), ("left", 2000, 2), ("right", 1990, 3)]
    assert [(row["party"], row["year"], row["freq"]) for row in found] == expected


@pytest.mark.parametrize("name", commands.commands)
def test_any_other_option_is_refused_a_second_time(run, name):
    options = [one for one in commands.commands[name].params if isinstance(one, click.Option)]
    for flag in (one.opts[-1] for one in options if not (one.is_flag or one.multiple)):
        status, _, said = run(name, "my.duckdb", flag, "1", flag, "2")
        assert (status, said.partition(".")[0]) == (2, f"{flag} takes one value")
