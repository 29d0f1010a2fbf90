"""A download is what the screen showed, and says how it was made."""

import io
import json

import lxml.etree
import lxml.html
import openpyxl
import pytest
from exploring import HOSTILE_COLUMN, column, downloaded, page_of

from duckdb_colloc.explorer.views import VIEWS

NEWS = "/word?w=tea&in.genre=news&confidence=0.95&by=log_dice"


def test_a_table_has_the_screens_headings_and_its_record(client):
    page, [first, *others] = page_of(client, NEWS), downloaded(client, NEWS, "collocates")
    headings = page.xpath("//*[@id = 'collocates']//th/bdi/text()")
    assert list(first) == [*headings, "Supported", "Corpus", "Subcorpus", "Measure", "Confidence", "Settings"]
    assert [row["Collocate"] for row in (first, *others)] == column(page, "w2")
    assert (first["Subcorpus"], first["Measure"], first["Confidence"]) == ("genre: news", "logDice", "95%")
    response = client.get(f"{NEWS}&download=collocates.csv")
    assert response.data.startswith(b"\xef\xbb\xbf")
    assert response.headers["Content-Disposition"].endswith("-Collocates-tea-genre-news.csv")
    book = openpyxl.load_workbook(io.BytesIO(client.get(f"{NEWS}&download=collocates.xlsx").data))
    assert list(next(book["Results"].values)) == [*headings, "Supported"]
    about = dict(book["About"].values)
    assert (about["Word or phrase"], about["Before"], "--by log_dice" in about["Command"]) == ("tea", "5", True)
    assert (about["Version"].split()[0], len(about["Corpus SHA-256"])) == ("duckdb-colloc", 64)
    picture = lxml.etree.fromstring(client.get(f"{NEWS}&download=collocates.svg").data)
    assert json.loads(picture.findtext(".//{*}metadata"))["Corpus SHA-256"] == about["Corpus SHA-256"]


def test_a_picture_has_its_title_its_query_and_a_key(client):
    for name, key in (("graph", "May be chance"), ("collocates", "Robust logDice, 95%")):
        text = " ".join(
            " ".join(lxml.etree.fromstring(client.get(f"{NEWS}&download={name}.svg").data).itertext()).split()
        )
        assert all(part in text for part in (f"{name.title()}: tea", "Subcorpus: genre: news", key))


@pytest.mark.slow
def test_lines_come_with_every_page_and_all_metadata(client):
    lines = downloaded(client, "/search?q=of&page=2", "lines")
    assert len(lines) == 25 * 8
    assert list(lines[0])[:9] == [
        "Document",
        "genre",
        "year",
        HOSTILE_COLUMN,
        "mood",
        "Reference",
        "Before",
        "Hit",
        "After",
    ]
    assert (lines[0]["year"], lines[0]["Reference"], lines[-1]["genre"]) == ("1900", "00.conllu:6", "odd")


@pytest.mark.slow
@pytest.mark.parametrize("path", VIEWS)
def test_every_download_that_a_view_offers_is_a_file(client, path):
    page = lxml.html.fromstring(client.get(f"{path}?w=tea&q=tea&versus=rose&min_count=2").text)
    links = page.xpath("//*[@class = 'takeaways']/a/@href")
    assert links or not page.xpath("//table | //ol")
    for link in links:
        assert client.get(link).headers["Content-Disposition"].startswith("attachment")
