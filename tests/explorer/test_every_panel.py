"""What Reproduce hands over gives the rows of each panel, and a report can hold each view."""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import lxml.html
import pyarrow as pa
import pytest
from exploring import page_of, recipe, words_of
from flask import template_rendered
from helpers import shell
from test_comparing import PAIRS
from test_report import files_in

import duckdb_colloc
from duckdb_colloc.explorer.views import VIEWS

pytestmark = pytest.mark.slow

OF_PARSED = [
    "/",
    "/duplicates?share=1",
    "/duplicates?of=passages",
    "/collocations",
    "/word?w=tea&via=strong&via=tea",
    "/word/frequency?w=tea",
    "/word/sketch?w=tea",
    "/word/compare?w=tea&versus=rose",
    "/word/compare?w=make&versus=makes",
    "/word/similar?w=tea&min_count=5",
    "/search?q=strong+@*",
    "/search/forms?q=t*&only.genre=news",
    "/search/groups?q=tea",
    "/search/collocates?q=strong+@*",
    "/keywords",
    "/keywords/groups",
    "/keywords/terms",
    "/compare?q=tea,vote",
    "/compare/variants?q=make,makes",
    "/compare/dictionary?dictionary=drinks",
    "/compare/collocates?w=of",
    "/texts?q=tea",
    "/texts/tree?words=20",
    "/texts/map?words=20",
    "/texts/pairs?words=20",
    "/trends",
    "/estimators?phrase=coffee&test=1",
    "/coding?coding=teas",
    "/coding/counts?coding=teas",
    "/lines?w=strong&w=tea",
    "/lines/side?search=tea&target.genre=news&in_reference=1",
    "/lines/document?q=tea&document=1",
    "/passage?ref=01.conllu:6",
]
OF_PARALLEL = [
    "/parallel?q=pump",
    "/parallel/lines?q=pump",
    "/parallel/lines",
    "/lines/translation?q=pump&w=Pumpe",
]


@pytest.fixture(scope="module")
def corpora(parsed_path, tmp_path_factory, explore):
    """The path and a client for each address."""
    folder = tmp_path_factory.mktemp("panels")
    paths = [Path(shutil.copy(parsed_path, folder / "parsed.duckdb")), folder / "parallel.duckdb"]
    with duckdb_colloc.connect(paths[1]) as corpus:
        corpus.ingest(pa.table(dict(zip(("en", "de"), zip(*PAIRS, strict=True), strict=True))))
    with ExitStack() as stack:
        clients = [explore(stack.enter_context(duckdb_colloc.connect(path, read_only=True)), path) for path in paths]
        post = clients[0].post
        post("/saved/dictionary", data={"name": "drinks", "typed": "hot: tea\nflowers: ros*"})
        post("/saved/coding?q=tea", data={"view": "/search", "name": "teas", "categories": "hot", "size": 3})
        [ref, *_] = clients[0].get("/coding/codes?coding=teas").json["ref"]
        post("/coding/codes?coding=teas", data={"line": 0, "ref": ref, "was": "", "code": "hot"})
        parsed, parallel = zip(paths, clients, strict=True)
        yield dict.fromkeys(OF_PARSED, parsed) | dict.fromkeys(OF_PARALLEL, parallel)


def comparable(rows):
    def value_of(cell):
        try:
            return pytest.approx(float(str(cell)), rel=1e-6, abs=1e-9)
        except ValueError:
            return cell

    return [{key: value_of(cell) for key, cell in row.items()} for row in rows]


def test_every_view_with_panels_is_tried():
    assert {urlsplit(address).path for address in OF_PARSED + OF_PARALLEL} == VIEWS.keys() - {"/saved"}


@pytest.mark.parametrize("address", OF_PARSED + OF_PARALLEL)
def test_the_command_and_the_sql_give_the_rows(corpora, run, address):
    (path, client), pages = corpora[address], []
    with template_rendered.connected_to(lambda _, template, context: pages.append(context["page"])):
        page = page_of(client, address)
    assert pages[0].panels
    for panel in pages[0].panels:
        answers = [job.answer for job in panel.jobs if job.answer]
        assert len(panel.table)
        assert recipe(page, panel.name, "SQL") == "\n\n".join(answer.sql for answer in answers)
        commands = recipe(page, panel.name, "Command").split("duckdb-colloc ")[1:]
        for command, answer in zip(commands, answers, strict=True):
            (name, _, *rest), expected = words_of(command), comparable(answer.table.to_pylist())
            status, printed, said = run(name, path, "--to", "json", *rest)
            assert status == 0, said
            # With the usual measure, the command leaves out the plain score that is drawn beside it.
            is_plain = name in ("top", "collocates") and not {"--measures", "--reference-where"} & {*rest}
            listed = answer.table.drop_columns(["pmi"] * is_plain)
            assert json.loads(printed) == comparable(listed.to_pylist()), command
            assert shell(path, answer.sql) == expected, answer.sql


@pytest.mark.parametrize("addresses", [OF_PARSED, OF_PARALLEL], ids=["parsed", "parallel"])
def test_every_view_can_be_saved_and_is_in_the_report(corpora, tmp_path, addresses):
    _, client = corpora[addresses[0]]
    for number, address in enumerate(addresses):
        parts = urlsplit(address)
        assert "said" in client.post(f"/saved/view?{parts.query}", data={"view": parts.path, "name": number}).json
    (packed := tmp_path / "report.zip").write_bytes(client.get("/saved/report").data)
    shutil.unpack_archive(packed, tmp_path)
    [report] = tmp_path.glob("*-report")
    page = lxml.html.parse(report / "index.html")
    assert not page.xpath("//*[@class = 'problem']")
    assert len(page.xpath("//section[.//table or .//img]")) == len(addresses)
    assert {name.partition(".")[0] for name in files_in(report / "tables")} == {*map(str, range(len(addresses)))}
