"""A study is saved views, which run again."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import unquote

import lxml.html
import openpyxl
import pytest
from exploring import SHELL_WORDS, page_of
from helpers import rows

pytestmark = pytest.mark.slow

# As 0.3.0 wrote it.
OLD_SEARCH = {"query": "of", "summary": "of", "view": "/search", "parameters": [["q", "of"], ["in.genre", "news"]]}
ODD_NAME = "-it's $(false) & `co`"


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def run_script(report, corpus):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run(["bash", report / "commands.sh", corpus], env=os.environ | {"PATH": path}, check=True)
    return files_in(report / "rerun")


@pytest.fixture
def study(explore, parsed_path, tmp_path):
    """A corpus with a search of an earlier release, and a client for it."""
    (searches := tmp_path / "mine/c.duckdb.work/searches").mkdir(parents=True)
    (searches / "old.json").write_text(json.dumps(OLD_SEARCH))
    return Path(shutil.copy(parsed_path, tmp_path / "mine/c.duckdb")), explore(tmp_path / "mine")


def save(client, name, view, **parameters):
    sent = {"query_string": {"corpus": "c", **parameters}, "data": {"view": view, "name": name}}
    assert "said" in client.post("/saved/view", **sent).json


def test_the_button_a_co_author_and_the_script_get_the_same_files(study, parsed, run, tmp_path):
    path, client = study
    save(client, ODD_NAME, "/word", w=SHELL_WORDS)
    [button] = page_of(client, "/saved?corpus=c").xpath("//a[@id = 'report']/@href")
    zipfile.ZipFile(io.BytesIO(client.get(button).data)).extractall(tmp_path)
    shutil.copytree(path.parent, tmp_path / "theirs")
    assert run("report", "theirs/c.duckdb", "report")[0] == 0
    files = files_in(tmp_path / "report")
    assert files == files_in(tmp_path / "c-report")
    figures = {f"figures/{ODD_NAME}.{panel}.svg" for panel in ("graph", "collocates")}
    assert (
        files.keys() == {"index.html", "commands.sh", "tables/old.lines.csv", f"tables/{ODD_NAME}.graph.csv"} | figures
    )
    assert len(files["tables/old.lines.csv"].splitlines()) == 1 + 12 * 8
    page = lxml.html.fromstring(files["index.html"].decode())
    assert rows(parsed.info(methods=True)) == [(page.get_element_by_id("methods").text,)]
    assert {unquote(link) for link in page.xpath("//@href | //@src") if link[0] != "#"} == files.keys() - {"index.html"}
    assert not page.xpath("//script")
    assert run_script(tmp_path / "report", path) == files_in(tmp_path / "report/tables")


def test_a_view_that_fails_is_named_and_the_others_are_written(study, run, tmp_path):
    path, _ = study
    gone = OLD_SEARCH | {"parameters": [["q", "of"], ["in.genre", "poetry"]]}
    for name, content in (("gone", json.dumps(gone)), ("cut", "{"), ("odd", '{"view": []}')):
        Path(f"{path}.work/searches/{name}.json").write_text(content)
    status, _, said = run("report", path, "report")
    assert (status, said.count(" failed. "), "No document matches “poetry”" in said) == (1, 3, True)
    assert files_in(tmp_path / "report/tables").keys() == {"old.lines.csv"}
    assert (tmp_path / "report/index.html").read_text().count("This view failed.") == 3


def test_a_report_replaces_an_earlier_one_but_no_change_of_the_users(study, run, tmp_path):
    path, client = study
    assert run("report", path, "report")[0] == 0
    save(client, "teas", "/search", q="tea")
    assert run("report", path, "report")[0] == 0
    (tmp_path / "report/tables/teas.lines.csv").write_text("my notes")
    save(client, "roses", "/search", q="rose")
    before = files_in(tmp_path / "report")
    status, _, said = run("report", path, "report")
    assert (status, "would be lost" in said, files_in(tmp_path / "report")) == (1, True, before)


def test_a_report_needs_a_corpus_and_a_saved_view(run, parsed_path, tmp_path):
    assert "Save this view" in run("report", parsed_path, "report")[2]
    assert "missing.duckdb" in run("report", "missing.duckdb", "report")[2]
    assert not list(tmp_path.iterdir())


def test_a_download_of_lines_records_the_command_for_all_of_them(client):
    book = openpyxl.load_workbook(io.BytesIO(client.get("/search?q=of&page=2&download=lines.xlsx").data))
    command = dict(book["About"].values)["Command"]
    assert (book["Results"].max_row, "--limit" in command, "--offset" in command) == (1 + 25 * 8, False, False)


def test_a_passage_is_saved_by_its_reference(study):
    _, client = study
    save(client, "second", "/passage", position=8 * 8 + 2)
    [address] = page_of(client, "/saved?corpus=c").xpath("//a[bdi = 'second']/@href")
    assert unquote(address).startswith("/passage?corpus=c&ref=01.conllu:")
