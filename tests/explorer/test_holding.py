"""The explorer beside other processes that write to its corpus."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import lxml.html
import pytest
from exploring import column, hits_on, page_of, served

import duckdb_colloc

FEED = """
import sys, duckdb_colloc
for day in range(20):
    with duckdb_colloc.connect(sys.argv[1], wait=60) as corpus:
        corpus.ingest(texts={f"day{day}": "tea and tea"})
    input("added\\n")
"""


@pytest.mark.slow
def test_a_file_that_takes_the_corpus_s_place_is_noticed(explore, new_file, tmp_path):
    new_file(None, texts=["tea"]).replace(tmp_path / "c.duckdb")
    client = explore(tmp_path)
    assert hits_on(page_of(client, "/search?q=tea&corpus=c")) == 1
    new_file(None, texts=["tea and tea"]).replace(tmp_path / "c.duckdb")
    assert hits_on(page_of(client, "/search?q=tea&corpus=c")) == 2
    assert "no corpus “../c”" in page_of(client, "/search?q=tea&corpus=../c", 400).text_content()


@pytest.mark.slow
def test_a_page_says_that_a_writer_has_the_corpus_and_comes_back(explore, new_file, tmp_path):
    new_file(None, texts=["tea"]).replace(path := tmp_path / "c.duckdb")
    client, holding = explore(tmp_path), f"import duckdb; held = duckdb.connect({str(path)!r}); input('held\\n')"
    with subprocess.Popen([sys.executable, "-c", holding], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        response = client.get("/search?q=tea&corpus=c")
        writer.communicate(b"\n")
    assert (response.status_code, response.headers["Refresh"], "busy" in response.text) == (503, "1", True)
    assert hits_on(page_of(client, "/search?q=tea&corpus=c")) == 1


@pytest.mark.slow
def test_a_feed_appends_twenty_times_while_the_explorer_is_in_use(new_file):
    """Pages are asked for without a pause. Each must agree with itself, and have every day that was added before it."""
    path, added = new_file(None, texts={"first": "tea and tea"}), []
    with served(path) as address, ThreadPoolExecutor(1) as pool:
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

        def feed():
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            with subprocess.Popen([sys.executable, "-c", FEED, path], bufsize=0, **pipes) as feeder:
                # Five days at a time come straight after each other, and the explorer has the file before each five.
                while feeder.stdout.readline():
                    added.append(1)
                    while len(added) % 5 == 0 and max(seen, default=0) <= len(added) and not seen.count(-1):
                        time.sleep(0.05)
                    feeder.stdin.write(b"\n")
            return feeder.returncode

        seen = []
        feeding = pool.submit(feed)
        try:
            while not feeding.done():
                at_least = 1 + len(added)
                try:
                    page = lxml.html.fromstring(browser.open(address).read())
                except HTTPError as error:
                    if error.code == 503:
                        continue
                    raise
                if not page.xpath("//@data-jobs"):
                    documents = int(page.xpath("//*[@data-size = 'documents']/text()")[0])
                    assert len(column(page, "name")) == documents >= at_least
                    assert column(page, "freq") == [str(2 * documents), str(documents)]
                    seen.append(documents)
        finally:
            seen.append(-1)
        assert (feeding.result(), {6, 11, 16, 21} <= {*seen}) == (0, True)
        # Idle, it lets go.
        duckdb_colloc.connect(path, wait=60).close()
