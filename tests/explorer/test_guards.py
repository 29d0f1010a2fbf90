"""Who may read the corpus, and that its words stay text."""

import csv
import io
import re
from urllib.parse import urlencode

import lxml.etree
import openpyxl
import pytest
from exploring import FORMULA, HOSTILE_COLUMN, HOSTILE_VALUE, IMAGE, SCRIPT, TOKEN, column, hits_on, page_of
from helpers import one_quick

from duckdb_colloc.explorer.views import VIEWS

ODD = urlencode({f"in.{HOSTILE_COLUMN}": HOSTILE_VALUE})


def test_nothing_answers_without_the_token(client):
    stranger = client.application.test_client()
    for address in [*VIEWS, "/jobs", "/?download=words.csv", "/?token=wrong", "/?token=", "/?token=é", "/nowhere"]:
        response = stranger.get(address)
        assert (response.status_code, response.headers.get("Set-Cookie")) == (403, None)
        assert "romance" not in response.text
    assert stranger.post("/jobs/cancel").status_code == 403
    stranger.set_cookie("colloc-80", "wrong")
    assert stranger.get("/search").status_code == 403


def test_the_token_becomes_a_cookie_and_leaves_the_address(client):
    newcomer = client.application.test_client()
    response = newcomer.get(f"/search?unit=lower&token={TOKEN}")
    assert response.location == "/search?unit=lower"
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert newcomer.get(response.location).status_code == 200


@pytest.mark.parametrize(
    "host", ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example:80", "", "x@localhost"]
)
def test_another_host_is_refused_even_with_the_token(client, host):
    response = client.get(f"/search?token={TOKEN}", headers={"Host": host})
    assert (response.status_code, response.headers.get("Set-Cookie")) == (403, None)


def test_other_pages_may_only_link_to_it(client):
    def status(site, use, method="GET", address="/search"):
        headers = {"Sec-Fetch-Site": site, "Sec-Fetch-Dest": use}
        return client.open(address, method=method, headers=headers).status_code

    assert status("cross-site", "document") == status("same-origin", "empty") == 200
    assert status("same-site", "script") == status("cross-site", "iframe") == 403
    assert status("same-site", "document", "POST", "/jobs/cancel") == 403
    assert "default-src 'none'" in client.get("/search").headers["Content-Security-Policy"]


@pytest.mark.parametrize("origin", ["", "null", "http://localhost:81", "http://evil.example"])
def test_a_change_from_another_origin_is_refused(client, origin):
    assert client.post("/jobs/cancel").status_code == 200
    assert client.post("/jobs/cancel", environ_overrides={"HTTP_ORIGIN": origin}).status_code == 403


@pytest.mark.parametrize(
    "address",
    ["/?unit=1;SELECT+1", "/?spread=1=1", "/?in.1%3D1=x", "/?in-from.year=0+OR+TRUE", "/search/groups?q=a&group=1%2B1"],
)
def test_no_sql_is_taken_from_the_address(client, address):
    page = page_of(client, address, 400)
    assert page.xpath("//p[@class = 'error']/text()")
    assert not page.xpath("//table")


def test_a_picked_value_is_only_a_value(client):
    assert hits_on(page_of(client, f"/search?q=of&{ODD}")) == 2 * 8
    page = page_of(client, "/search?" + urlencode({"q": "of", "in.genre": "x' OR 'a' = 'a"}), 400)
    assert page.get_element_by_id("field-in-error").text.startswith("No document matches")


@pytest.mark.parametrize(
    "address",
    one_quick(
        f"/word?{urlencode({'w': SCRIPT})}",
        "/?",
        "/collocations?",
        "/search?q=*script*",
        f"/search/groups?{urlencode({'q': 'of', 'group': HOSTILE_COLUMN})}",
        f"/word/sketch?{urlencode({'w': 'of'})}&w=make",
        f"/word/compare?{urlencode({'w': SCRIPT, 'versus': IMAGE})}",
        f"/lines?{urlencode({'w': SCRIPT})}",
        "/passage?position=1480",
        "/keywords?",
    ),
)
def test_markup_stays_text_on_a_page(client, address):
    page = page_of(client, f"{address}&{ODD}")
    assert "<script>alert(" in page.get_element_by_id("results").text_content()
    assert [script.get("src") for script in page.xpath("//script")] == ["/static/explorer.js", "/static/changing.js"]
    assert not page.xpath("//*[@onerror] | //*[@id = 'bold']")
    assert not {"\x1b", "\u202e"} & set(page.text_content())


def test_markup_and_formulas_stay_text_in_downloads(client):
    def download(file):
        response = client.get(f"/word?{urlencode({'w': SCRIPT})}&{ODD}&download={file}")
        assert response.headers["Content-Disposition"].startswith("attachment; filename=")
        assert re.fullmatch(r"[\w-]+\.\w+", response.headers["Content-Disposition"].partition("=")[2])
        return response.data

    assert FORMULA in column(page_of(client, f"/word?{urlencode({'w': SCRIPT})}&{ODD}"), "w2")
    assert f"'{FORMULA}" in [
        row["Collocate"] for row in csv.DictReader(io.StringIO(download("collocates.csv").decode("utf-8-sig")))
    ]
    cells = openpyxl.load_workbook(io.BytesIO(download("collocates.xlsx"))).active["A"]
    assert (FORMULA, "s") in [(cell.value, cell.data_type) for cell in cells]
    for file in ("collocates.svg", "graph.svg"):
        picture = lxml.etree.fromstring(download(file))
        assert IMAGE in "".join(picture.itertext())
        assert not picture.xpath("//*[local-name() = 'script' or local-name() = 'img' or @onerror]")
    assert client.get("/?download=words.csv%0d%0aX:1").status_code == 404
