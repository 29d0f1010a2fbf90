"""The explorer as a person uses it, in Chromium, beside the Python API."""

import csv
import re
import shutil
import socket
from urllib.parse import urlsplit

import pytest
from exploring import SCRIPT, served
from helpers import rows

pytestmark = pytest.mark.slow

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]
RANKING = {"limit": 50}


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def address(parsed_path):
    with served(parsed_path) as address:
        yield address


@pytest.fixture
def page(browser, address):
    """It fails on an alert, an error of a script, or a request to another site."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(90_000)
    page.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: urlsplit(request.url).hostname == "127.0.0.1" or faults.append(request.url))
    page.goto(address)
    settle(page)
    yield page
    page.close()
    assert not faults


def settle(page):
    page.wait_for_selector("[aria-busy=true]", state="detached")


def go(page, action, *arguments):
    with page.expect_navigation():
        action(*arguments)
    settle(page)


def follow(page, name):
    go(page, page.get_by_role("link", name=name, exact=True).first.click)


def enter(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    go(page, field.press, "Enter")


def pick(page, picker, *values):
    page.locator(f"#field-{picker}").click()
    for value in values:
        page.get_by_role("checkbox", name=value, exact=True).click()
    go(page, page.get_by_role("button", name="Apply").click)


def assert_shows(page, panel, table, *keys):
    assert len(table)
    for key in keys:
        texts, expected = page.locator(f"#{panel} [data-column={key}]").all_text_contents(), table[key].to_pylist()
        if isinstance(expected[0], str):
            assert texts == [value.replace("\x1b", "\\x1b").replace("\u202e", "\\u202e") for value in expected]
        else:
            numbers = [float(text.replace(",", "").replace("−", "-").replace("∞", "inf")) for text in texts]
            assert numbers == pytest.approx(expected, abs=0.051 if "million" in key else 0.0051)


def test_the_overview_leads_to_a_search_and_its_passages(page, parsed):
    assert page.locator("[data-size=tokens]").text_content() == f"{25 * 8 * 8 + 2 * 8 * 3:,}"
    assert_shows(page, "words", parsed.frequency(limit=50), "item", "freq", "docs", "per_million")
    page.keyboard.press("/")
    page.keyboard.type("tea")
    go(page, page.keyboard.press, "Enter")
    go(page, page.get_by_label("Sort by").select_option, "L1,L2,L3")
    follow(page, "Next")
    expected = parsed.search("tea", sort="L1,L2,L3", width=12, offset=50, limit=50)
    assert page.locator("#lines h2").text_content() == f"{int(expected.schema.metadata[b'hits'])} hits"
    assert page.locator(".line .before").all_text_contents() == expected["left_context"].to_pylist()
    assert len({round(node.bounding_box()["x"]) for node in page.locator(".line .node").all()[:10]}) == 1
    page.locator(".line").first.press("Enter")
    [(before,)] = rows(parsed.show(expected["position"][0].as_py()), "left_context")
    assert page.locator("li .excerpt .text").text_content().startswith(before)
    follow(page, "By metadata")
    assert_shows(page, "frequency", parsed.frequency("tea", group="genre"), "genre", "freq", "per_million_upper")
    enter(page, "Simple query, or CQL", '[word="tea"')
    assert "See character" in page.locator("#field-q-error").text_content()
    assert page.locator("#field-q").input_value() == '[word="tea"'


def test_collocations_rank_again_and_the_address_holds_the_view(page, parsed):
    follow(page, "Collocations")
    assert_shows(page, "pairs", parsed.collocations(**RANKING), "w1", "w2", "n12", "robust_mi", "pmi")
    page.get_by_role("radio", name="99%", exact=True).focus()
    go(page, page.keyboard.press, "ArrowLeft")
    page.wait_for_selector("[name=confidence][value='0.95']:focus", state="attached")
    pick(page, "in", "news")
    go(page, page.get_by_label("Count by").select_option, "lemma")
    go(page, page.get_by_text("Relation", exact=True).click)
    assert page.url.endswith("/collocations?in.genre=news&unit=lemma&kind=relation&confidence=0.95")
    news = parsed.subset("genre = 'news'", "lemma")
    expected = news.collocations(relation="obj", confidence=0.95, **RANKING)
    follow(page, str(expected["n12"][0]))
    assert page.locator(".line").count() == expected["n12"][0].as_py()
    for move in (page.go_back, page.reload):
        go(page, move)
        assert_shows(page, "pairs", expected, "w1", "w2", "n12", "robust_mi")
    with page.expect_download() as download:
        page.get_by_label("Download CSV").click()
    with open(download.value.path(), encoding="utf-8-sig") as file:
        assert [row["Head › dependent: second"] for row in csv.DictReader(file)] == expected["w2"].to_pylist()
    page.get_by_role("button", name="Reproduce").click()
    assert "--relation obj" in page.locator("[data-language=Command] pre").inner_text()
    follow(page, "Overview")
    assert_shows(page, "words", news.frequency(limit=50), "item", "freq")


def test_a_word_its_graph_its_sketch_and_its_rival(page, parsed):
    follow(page, "Word")
    enter(page, "Word or phrase", "strong")
    assert_shows(page, "collocates", parsed.collocates("strong", **RANKING), "w2", "n12", "robust_mi")
    go(page, page.locator("#graph a[aria-label=tea] text").click)
    assert page.locator("#graph .earlier text").text_content() == "strong"
    assert_shows(page, "collocates", parsed.collocates("tea", **RANKING), "w2", "n12", "robust_mi")
    follow(page, "Frequency")
    assert_shows(page, "frequency", parsed.frequency("tea", group="genre"), "freq", "per_million_lower")
    follow(page, "Sketch")
    assert_shows(page, "sketch", parsed.sketch("tea", limit=6), "collocate", "n12", "robust_log_dice")
    follow(page, "Two words")
    enter(page, "Against", "rose")
    expected = parsed.sketch("tea", versus="rose", limit=6)
    assert_shows(page, "difference", expected, "collocate", "n12", "versus_n12", "robust_log_ratio")
    follow(page, "Collocates")
    enter(page, "Word or phrase", SCRIPT)
    assert SCRIPT in page.title()


def test_keywords_and_estimators(page, parsed):
    follow(page, "Keywords")
    assert "news" in page.locator("#field-target").text_content()
    pick(page, "target", "romance")
    pick(page, "reference", "news")
    romance, news = parsed.subset("genre = 'romance'"), parsed.subset("genre = 'news'")
    expected = romance.keywords(news, limit=50)
    assert_shows(page, "keywords", expected, "word", "freq", "reference_freq", "robust_log_ratio")
    follow(page, "Estimators")
    laplace = parsed.estimate("laplace").slice(0, 10)
    assert_shows(page, "methods", laplace.append_column("laplace", laplace["r_star"]), "r", "n_r", "laplace")
    enter(page, "Probability of a phrase", "strong tea")
    expected = parsed.estimate("mle", phrases="strong tea")
    row = page.locator("#probability tr", has_text="Maximum likelihood")
    assert int(row.locator("[data-column=r]").text_content()) == expected["r"][0].as_py()
    shown = float(row.locator("[data-column=p]").text_content())
    assert shown == pytest.approx(expected["p"][0].as_py(), rel=0.005)


def test_what_is_typed_applies_and_what_is_abandoned_does_not(page, address):
    page.goto(address.partition("?")[0] + "search?q=tea")
    page.get_by_label("Sample").fill("7")
    with page.expect_download() as download:
        page.get_by_label("Download CSV").click()
    with open(download.value.path(), encoding="utf-8-sig") as file:
        assert len(list(csv.DictReader(file))) == page.locator(".line").count() == 7
    page.locator("#field-in").click()
    page.get_by_role("checkbox", name="news", exact=True).click()
    page.keyboard.press("Escape")
    go(page, page.get_by_label("Sort by").select_option, "L1,L2,L3")
    assert "news" not in page.url
    page.get_by_label("Sample").fill("5")
    go(page, page.keyboard.press, "Tab")
    follow(page, "Trends")
    follow(page, "Search")
    assert page.locator(".line").count() == 5


def test_a_query_is_built_and_its_lines_are_read_and_copied(page, address, parsed):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(address.partition("?")[0] + "search?sentence=1&q=strong")
    page.get_by_text("Build a query").click()
    page.get_by_label("Tag", exact=True).select_option("NOUN")
    page.get_by_label("Count the words here").check()
    page.get_by_role("button", name="Add to the query").click()
    page.locator("body.is-edited").wait_for()
    go(page, page.locator("#go").click)
    query = '"strong"%c @[pos="NOUN"]'
    assert page.locator("#field-q").input_value() == query
    [(text, ref)] = rows(parsed.search(query, sentence=True, excerpt=True, limit=1), "excerpt", "ref")
    line = page.locator(".line").first
    assert line.locator(".words").inner_text() == text
    box = line.locator(".words").bounding_box()
    page.mouse.move(box["x"] + 1, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 150, box["y"] + 10, steps=3)
    page.mouse.up()
    page.keyboard.press("Control+c")
    assert re.fullmatch(rf"{re.escape(text)} \(.+, {ref}\)", page.evaluate("navigator.clipboard.readText()"))
    page.route(re.compile("/passage"), lambda route: route.abort())
    page.locator(".line").nth(1).click()
    page.get_by_text("The explorer does not answer").wait_for()


def test_keys_step_through_a_closed_list_and_a_passage_is_copied(page, address):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(address.partition("?")[0] + "search?q=of")
    settle(page)
    page.get_by_label("Sort by").focus()
    for _ in range(2):
        page.keyboard.press("ArrowDown")
    assert page.evaluate("document.body.className") == "is-edited"
    go(page, page.keyboard.press, "Enter")
    assert page.url.endswith("sort=L1%2CL2%2CL3")
    page.locator(".line").first.click()
    page.locator(".excerpt").get_by_role("button", name="Copy").click()
    page.get_by_role("button", name="Copied").wait_for()
    text, cited = (
        page.locator(".excerpt .text").text_content(),
        page.locator(".line").first.get_attribute("data-citation"),
    )
    assert page.evaluate("navigator.clipboard.readText()") == f"{text.strip()} {cited}"


def test_a_narrow_dark_window_and_text_from_right_to_left(page, address):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    for view in ("", "collocations", "word?w=tea", "keywords", "search?q=שותה&width=1"):
        page.goto(address.partition("?")[0] + view)
        settle(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, view
    before, node, after = (
        page.locator(f".line .{part}").first.bounding_box()["x"] for part in ("before", "node", "after")
    )
    assert after < node < before
    assert max(map(int, re.findall(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor")))) < 50


def test_work_that_goes_on_shows_progress_and_can_be_cancelled(page, address):
    """The page is made to look unfinished, and its job to stay so, however fast the machine is."""

    def unfinished(route):
        waiting = '<section class="panel" id="x" aria-busy="true" data-jobs="job"><div class="working"><progress>'
        waiting += '</progress><p><span class="quiet"></span></p><button data-cancels>Cancel</button>'
        waiting += '<a class="again" href="/">Run it again</a></div></section></main>'
        route.fulfill(body=route.fetch().text().replace("</main>", waiting), content_type="text/html")

    state = {"job": {"done": False, "cancelled": False, "label": "Working: 40%"}}
    page.route(re.compile(r"/search$"), unfinished)
    page.route(re.compile(r"/jobs\?"), lambda route: route.fulfill(json=state))
    page.goto(address.partition("?")[0] + "search")
    page.get_by_text("40% of this step").wait_for()
    with page.expect_request("**/jobs/cancel?id=job"):
        page.get_by_role("button", name="Cancel").click()
    page.get_by_role("link", name="Run it again").wait_for()
    page.unroute_all(behavior="ignoreErrors")


def test_text_files_and_the_demo_are_ingested_first(browser, write):
    page = browser.new_page()
    for inputs, title in (([write("tea.txt", "Strong tea. Weak tea.")], "tea.txt"), ([], "The Python reference")):
        with served(*inputs) as address:
            page.goto(address)
            assert page.locator("h1").text_content() == title
            page.locator("#words [data-column=item]").first.wait_for(timeout=90_000)
    page.close()


def test_a_port_that_is_taken_is_named(run, parsed_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, message = run("serve", parsed_path, "--port", taken.getsockname()[1])
    assert (status, "is taken" in message) == (1, True)
