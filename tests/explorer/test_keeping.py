"""Saved subcorpora, views and codings."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from exploring import SCRIPT, TOKEN, column, hits_on, page_of
from helpers import rows

import duckdb_colloc


@pytest.fixture(scope="module")
def path(parsed_path, tmp_path_factory):
    path = Path(shutil.copy(parsed_path, tmp_path_factory.mktemp("kept") / "c.duckdb"))
    path.chmod(0o444)
    return path


@pytest.fixture(scope="module")
def shared(explore, path):
    return explore(path.parent)


@pytest.fixture
def client(shared, path):
    shutil.rmtree(f"{path}.work", ignore_errors=True)
    return shared


def save(client, kind, parameters, **form):
    return client.post(f"/saved/{kind}?corpus=c&{parameters}", data={"view": "/search", **form}).json


def begin(client, name="teas"):
    """Gives a function that codes a line as a tab would."""
    assert "next" in save(client, "coding", "q=tea", name=name, categories=f"hot, {SCRIPT}", size="6")
    address = f"/coding/codes?corpus=c&coding={name}"
    refs = client.get(address).json["ref"]

    def code(line, code, was="", tab=client):
        return tab.post(address, data={"line": line, "ref": refs[line], "was": was, "code": code}).json

    return code


@pytest.mark.slow
def test_a_saved_subcorpus_and_search_come_back_and_python_knows_the_name(client, path):
    assert save(client, "subcorpus", "in-from.year=1920", name="late") == {}
    assert "said" in save(client, "view", "q=of&in.genre=odd&page=2", name="odd ofs")
    assert "already" in save(client, "subcorpus", "in.genre=odd", name="Late")["problem"]
    [late] = page_of(client, "/search?corpus=c&q=of&in.genre=news").xpath("//a[bdi = 'late']/@href")
    [search] = page_of(client, "/saved?corpus=c").xpath("//a[bdi = 'odd ofs']/@href")
    assert (hits_on(page_of(client, late)), hits_on(page_of(client, search))) == (5 * 8, 2 * 8)
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        assert len(corpus.subset("saved:late").search("of")) == 5 * 8
    client.post("/saved/delete?corpus=c", data={"kind": "subcorpus", "name": "late"})
    assert not page_of(client, "/saved?corpus=c").xpath("//a[bdi = 'late']")


@pytest.mark.parametrize("name", ["", "../out", "..", "a/b", "a\\b", ".hidden", "nul", "a\0", "a#b", "x" * 61])
def test_no_name_leads_outside_the_folder(client, path, name):
    assert "cannot be a name" in save(client, "view", "q=tea", name=name)["problem"]
    assert "problem" in client.post("/saved/delete?corpus=c", data={"kind": "view", "name": name}).json
    assert [file.name for file in path.parent.iterdir()] == ["c.duckdb"]


def test_the_browser_cannot_name_a_file_as_a_sheet(client, write):
    sheet = write("elsewhere.csv", "ref,node\n00.conllu:1,The\n")
    assert "no saved coding" in page_of(client, f"/search?corpus=c&q=sheet:{sheet}", 400).text_content()


def test_a_change_needs_post_the_token_and_the_origin(client):
    stranger = client.application.test_client()
    rules = [rule for rule in client.application.url_map.iter_rules() if "POST" in rule.methods]
    assert len(rules) > 10
    for rule in rules:
        address = rule.rule.replace("<key>", "x") + "?corpus=c"
        assert "GET" not in rule.methods
        assert stranger.post(address, headers={"Origin": "http://localhost"}).status_code == 403
        assert client.post(address, environ_overrides={"HTTP_ORIGIN": "http://localhost:81"}).status_code == 403


@pytest.mark.slow
def test_codes_are_counted_afresh_and_lead_to_their_lines(client):
    code = begin(client)
    code(0, "hot"), code(1, "hot"), code(2, "discard")
    counts = "/coding/counts?corpus=c&coding=teas&group="
    assert column(page_of(client, counts), "share") == ["100.0"]
    code(3, SCRIPT)
    page = page_of(client, counts)
    assert (column(page, "code"), column(page, "share")) == (["hot", SCRIPT], ["66.7", "33.3"])
    assert [hits_on(page_of(client, link)) for link in page.xpath("//a[@data-column = 'freq']/@href")] == [2, 1]
    assert not page_of(client, "/coding?corpus=c&coding=teas").xpath("//script[not(@src)]")
    assert "no category" in code(4, "cold")["problem"]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_download_of_lines_is_a_sheet(client, path, tmp_path, kind, request):
    request.addfinalizer((corpus := duckdb_colloc.connect(path, read_only=True)).close)
    begin(client)(0, "hot")
    for name, address in (("sheet", "/coding?coding=teas"), ("lines", "/search?q=tea&sample=6")):
        (tmp_path / f"{name}.{kind}").write_bytes(client.get(f"{address}&corpus=c&download={name}.{kind}").data)
        assert corpus.search(f"sheet:{tmp_path / name}.{kind}").equals(corpus.search("tea", sample=6))
    assert rows(corpus.codes(tmp_path / f"sheet.{kind}"), "code", "freq") == [("hot", 1)]
    assert b"hot: 19" in client.get("/coding/counts?corpus=c&coding=teas&group=year&download=codes.svg").data


def test_tabs_that_code_at_once_undo_nothing(client):
    code = begin(client)

    def in_a_tab(line):
        tab = client.application.test_client()
        tab.environ_base |= client.environ_base
        tab.get(f"/?token={TOKEN}")
        return code(line, "hot", tab=tab)["is_saved"]

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(in_a_tab, range(6)))
    stale = code(0, "discard", was="")
    assert (stale["is_saved"], stale["code"]) == (False, ["hot"] * 6)


@pytest.mark.slow
def test_a_sheet_that_was_edited_elsewhere_keeps_its_columns_codes_and_changed_lines(client, path):
    code, sheet = begin(client), Path(f"{path}.work/codings/teas.csv")
    header, first, *others = sheet.read_text(encoding="utf-8-sig").splitlines()
    assert header.startswith("ref,")
    edited = [f"{header},note", f"{first.partition(',')[0]},,coffee,,iced,sure?", *(f"{line}," for line in others)]
    sheet.write_text("\n".join(edited), encoding="utf-8")
    code(1, "iced")
    client.post("/coding/rename?corpus=c&coding=teas", data={"old": "iced", "new": "cold"})
    assert sheet.read_text(encoding="utf-8-sig").splitlines()[1].endswith(",coffee,,cold,sure?")
    assert json.loads(sheet.with_suffix(".json").read_text())["categories"] == ["hot", SCRIPT, "cold"]
    lines = page_of(client, "/coding?corpus=c&coding=teas").xpath("//ol/li")
    assert ["has changed" in line.text_content() for line in lines] == [True] + [False] * 5
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        assert rows(corpus.codes("teas"), "code", "freq") == [("cold", 1)]


def test_a_broken_file_takes_no_page_down(client, path):
    for name, content in (("cut", "{"), ("odd", '{"picks": 3}')):
        (file := Path(f"{path}.work/subcorpora/{name}.json")).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content)
    assert page_of(client, "/saved?corpus=c").text_content().count("Mend it, or delete it.") == 2
    assert page_of(client, "/search?corpus=c") is not None
