"""From a folder of files to a table of codes, in Chromium, with no terminal after the start."""

import csv
import shutil
import tarfile
from urllib.parse import urlsplit

import pytest
from exploring import served, server_of
from helpers import data_file, rows
from test_browser import assert_shows, browser, enter, follow, go, settle  # noqa: F401
from test_building import ENGLISH, GERMAN

import duckdb_colloc

pytestmark = pytest.mark.slow


@pytest.fixture
def window(browser):  # noqa: F811
    """Its tabs share their cookies. It fails on an error of a script."""
    window, faults = browser.new_context(), []
    window.set_default_timeout(90_000)
    window.on("weberror", lambda error: faults.append(error.error))
    yield window
    window.close()
    assert not faults


def opened(window, address):
    page = window.new_page()
    page.goto(address)
    settle(page)
    return page


def drop(page, *paths):
    """As from a file manager, so that a folder is one."""
    box, session = page.locator(".drop").bounding_box(), page.context.new_cdp_session(page)
    event = {"x": box["x"] + 20, "y": box["y"] + 20}
    event["data"] = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, **event})


def begin_coding(page, query, name, categories, size):
    page.keyboard.press("/")
    page.keyboard.type(query)
    go(page, page.keyboard.press, "Enter")
    page.get_by_text("Code these lines").click()
    page.get_by_label("Name of the coding").fill(name)
    page.get_by_label("Categories").fill(categories)
    enter(page, "Lines to draw at random", str(size))
    saved(page, 0)


def saved(page, lines):
    page.locator("#tally", has_text=f"{lines} of").wait_for()


def verdicts(page):
    return page.locator(".verdict").all_text_contents()


def test_from_the_inaugural_addresses_to_codes_by_decade(window, tmp_path):
    with tarfile.open(data_file("inaugural.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    texts, years, folder = tmp_path / "inaugural", tmp_path / "years.csv", tmp_path / "corpora"
    years.write_text("file,year\n" + "".join(f"{path.name},{path.name[:4]}\n" for path in texts.glob("[12]*.txt")))
    folder.mkdir()
    with duckdb_colloc.connect() as expected:
        expected.ingest(texts, metadata=years, skip_bad_files=True)
        rising = expected.trends(direction="rising", limit=50)
        sample = expected.subset("year >= 1900").search("free", sample=20)
    keys, names = "12112x21112212211x12", {"1": "political", "2": "other", "x": "discard"}

    with served("--corpora", folder) as address:
        page = opened(window, address)
        go(page, drop, page, texts, years)
        assert page.get_by_label("Metadata table").input_value() == "years.csv"
        page.get_by_role("button", name="Make the corpus").click()
        follow(page, "Explore it")
        follow(page, "Trends")
        go(page, page.get_by_text("Rising", exact=True).click)
        assert_shows(page, "trends", rising, "item", "freq", "docs")
        page.locator("#field-in").click()
        enter(page, "from", "1900")
        page.get_by_text("Save this subcorpus").click()
        enter(page, "Name of the subcorpus", "since 1900")
        page.get_by_text("Saved as since 1900").wait_for()
        begin_coding(page, "free", "freedom", "political, other", 20)
        page.keyboard.type(keys)
        saved(page, 20)
        refs = page.locator("ol.coded .ref").all_text_contents()
        given = {ref: names[key] for ref, key in zip(refs, keys, strict=True)}
        page.close()

    with served("--corpora", folder) as address:
        page = opened(window, address)
        for link in ("inaugural", "Saved", "freedom"):
            follow(page, link)
        assert verdicts(page) == [names[key] for key in keys]
        follow(page, "Count the codes")
        go(page, page.get_by_label("In steps of").select_option, "10")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download CSV").click()
        with open(download.value.path(), encoding="utf-8-sig") as file:
            _, *found = csv.reader(file)

    with duckdb_colloc.connect(folder / "inaugural.duckdb", read_only=True) as corpus:
        assert rows(corpus.subset("saved:since 1900").search("free", sample=20), "ref") == rows(sample, "ref")
        table = corpus.codes(
            sample.append_column("code", [[given[ref] for (ref,) in rows(sample, "ref")]]), group="year // 10 * 10"
        )
    assert [(int(row[0]), row[1], *map(float, row[2:8])) for row in found] == [
        pytest.approx((*row[:5], *(100 * share for share in row[5:]))) for row in rows(table)
    ]
    # The documents' names begin with their years.
    on_paper = [(int(ref[:3] + "0"), code) for ref, code in given.items()]
    assert [int(row[2]) for row in found] == [on_paper.count((int(row[0]), row[1])) for row in found]
    assert sum(int(row[2]) for row in found) == 18


def test_from_a_text_and_its_translation_to_the_translations_of_a_word(window, tmp_path, write):
    texts = write("pump.en.txt", ENGLISH), write("pump.de.txt", GERMAN.encode("cp1252"))
    with served("--corpora", tmp_path) as address:
        page = opened(window, address)
        go(page, drop, page, *(path.resolve() for path in texts))
        for encoding, word in (("windows-1251", "fцrdert"), ("windows-1252", "fördert")):
            page.get_by_label("Encoding of pump.de.txt").select_option(encoding)
            page.locator("#encodings .opening", has_text=word).wait_for()
            assert not page.get_by_label("These lines read rightly").is_checked()
            page.get_by_label("These lines read rightly").check()
        page.get_by_role("button", name="Make the corpus").click()
        page.get_by_text("8 of its 8 sentences").wait_for()
        page.go_back()
        follow(page, "Read its translations")
        go(page, page.locator("#field-from").select_option, "en")
        page.locator("#field-q").fill("filter")
        go(page, page.locator("#field-q").press, "Enter")
        assert page.locator("[data-column=translation]").all_text_contents() == ["Filter"]


def test_two_tabs_undo_nothing_and_a_kill_loses_only_the_last_key(window, parsed_path, tmp_path):
    path = shutil.copy(parsed_path, tmp_path)
    with server_of(path) as (server, address):
        first = opened(window, address)
        begin_coding(first, "tea", "teas", "hot, cold", 12)
        second = opened(window, first.url)
        saved(second, 0)
        first.keyboard.type("11")
        saved(first, 2)
        # The second tab still shows its first line without a code.
        second.keyboard.type("2")
        second.get_by_text("changed in another tab").wait_for()
        second.keyboard.type("jjjj22")
        saved(second, 4)
        first.keyboard.type("x1")
        saved(first, 6)
        coded = ["hot", "hot", "discard", "hot", "cold", "cold"]
        assert verdicts(first) == coded + [""] * 6
        first.keyboard.type("jj")
        for number in (7, 8):
            first.keyboard.press("1")
            saved(first, number)
        first.keyboard.press("2")
        server.kill()
        server.wait()
        first.keyboard.press("2")
        first.get_by_text("that was not saved").wait_for()
        shown = verdicts(first)
    with served(path) as address:
        kept = verdicts(opened(window, f"{address.replace('/?', '/coding?')}&{urlsplit(first.url).query}"))
    assert kept[:8] == shown[:8] == [*coded, "hot", "hot"]
    assert (kept[8] in {"cold", shown[8]}, kept[9:]) == (True, [""] * 3)
