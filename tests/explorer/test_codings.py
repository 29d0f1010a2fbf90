"""Drawing, extending and downloading a coding."""

import shutil

import pytest
from exploring import HOSTILE_COLUMN, column, downloaded, page_of

pytestmark = pytest.mark.slow


@pytest.fixture
def client(explore, parsed_path, tmp_path):
    shutil.copy(parsed_path, tmp_path / "c.duckdb")
    return explore(tmp_path)


def begin(client, name, size, search="q=of&in.genre=odd", **form):
    """That search has 16 hits, one in each sentence of two documents."""
    form |= {"view": "/search", "name": name, "categories": "a, b", "size": size}
    return client.post(f"/saved/coding?corpus=c&{search}", data=form).json


def post(client, action, **form):
    return client.post(f"/coding/{action}?corpus=c&coding=one", data=form).json


def sheet(client, name="one"):
    return client.get(f"/coding/codes?corpus=c&coding={name}").json


def code(client, *codes):
    for line, (ref, given) in enumerate(zip(sheet(client)["ref"], codes, strict=False)):
        assert post(client, "codes", line=line, ref=ref, was="", code=given)["is_saved"]


def test_a_second_sample_has_new_lines_unless_it_is_for_a_second_coder(client):
    begin(client, "one", 10), begin(client, "two", 10, "in.genre=odd&q=of&sort=L1,L2,L3")
    first, second = sheet(client)["ref"], sheet(client, "two")["ref"]
    assert (len(first), len(second), len({*first, *second})) == (10, 6, 16)
    assert "Allow lines of earlier codings" in begin(client, "three", 10)["problem"]
    begin(client, "three", 10, repeats="on")
    assert sheet(client, "three")["ref"] == first
    begin(client, "whole", 16)
    assert len(sheet(client, "whole")["ref"]) == 16
    # To leave out the lines of another search would bias the sample.
    begin(client, "all", 199, "q=of")
    assert len(sheet(client, "all")["ref"]) == 25 * 8 - 1
    page = page_of(client, "/search?corpus=c&q=of&sample=5")
    [another] = page.xpath("//a[. = 'Draw another sample']/@href")
    assert downloaded(client, another, "lines") != downloaded(client, "/search?corpus=c&q=of&sample=5", "lines")


def test_a_coding_is_extended_and_keeps_its_codes_and_columns(client, tmp_path):
    begin(client, "one", 4), code(client, "a", "b")
    path, first = tmp_path / "c.duckdb.work/codings/one.csv", sheet(client)["ref"]
    path.write_text("".join(f"{line},note\n" for line in path.read_text("utf-8").splitlines()), "utf-8")
    assert post(client, "extend", size=5) == {}
    assert (sheet(client)["ref"][:4], sheet(client)["code"]) == (first, ["a", "b", *[""] * 7])
    assert "a random 9 of 16 hits" in page_of(client, "/coding?corpus=c&coding=one").text_content()
    post(client, "extend", size=50)
    assert len(set(sheet(client)["ref"])) == len(sheet(client)["ref"]) == 16
    assert "Every line" in post(client, "extend", size=1)["problem"]
    assert path.read_text("utf-8").count(",note") == 5


def test_categories_are_merged_only_when_that_is_asked_for(client):
    begin(client, "one", 3), code(client, "a", "b", "a")
    assert "tick “Merge”" in post(client, "rename", old="a", new=" b ")["problem"]
    assert sheet(client)["code"] == ["a", "b", "a"]
    post(client, "rename", old="a", new="b", merges="on")
    assert column(page_of(client, "/coding/counts?corpus=c&coding=one&group="), "freq") == ["3"]


def test_a_download_has_each_line_with_its_code_and_metadata(client):
    begin(client, "one", 20, "q=of"), code(client, "a", "b")
    found = downloaded(client, "/coding?corpus=c&coding=one", "sheet")
    assert [(row["Reference"], row["Code"]) for row in found] == list(
        zip(*map(sheet(client).get, ("ref", "code")), strict=True)
    )
    for row in found:
        assert (row["Document"], row["year"]) == (row["Reference"].partition(":")[0], f"19{row['Reference'][:2]}")
        assert bool(row[HOSTILE_COLUMN]) == (row["genre"] == "odd")
