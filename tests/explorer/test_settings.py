"""What the screen shows is what applies, and it goes along to the next view."""

from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from exploring import column, hits_on, page_of

from duckdb_colloc.explorer.views import VIEWS
from duckdb_colloc.explorer.widgets.form import as_plain_number


def parameters(address):
    return {key: values[-1] for key, values in parse_qs(urlsplit(address).query).items()}


def test_the_menu_and_the_tabs_are_those_of_the_registry(client):
    page = page_of(client, "/word?w=tea&by=n12&before=2&confidence=0.9")
    sections = list(dict.fromkeys(view.section for view in VIEWS.values() if view.section))
    sections.remove("Parallel")
    assert page.xpath("//nav[@aria-label = 'Views']/a/text()") == sections
    settings = {"w": "tea", "by": "n12", "before": "2", "confidence": "0.9"}
    assert parameters(page.get_element_by_id("tab-/word/sketch").get("href")) == settings
    [first, *_] = page.xpath("//a[@data-column = 'w2']")
    assert parameters(first.get("href")) == settings | {"w": first.text}
    assert parameters(page.xpath("//a[. = 'Keywords']/@href")[0]) == {"confidence": "0.9"}
    assert page.find_class("reset")[0].get("href") == "/word?w=tea"


def test_only_in_ends_with_its_query(client):
    narrowed = page_of(client, "/search?q=of&only.genre=odd")
    assert hits_on(narrowed) == 2 * 8
    sent = dict(narrowed.get_element_by_id("view").form_values())
    kept = {key: value for key, value in sent.items() if key.startswith("only")}
    assert hits_on(page_of(client, "/search?" + urlencode(kept | {"q": "of"}))) == 2 * 8
    another = page_of(client, "/search?" + urlencode(kept | {"q": "the"}))
    assert hits_on(another) == 25 * 8
    assert not [key for key, _ in another.get_element_by_id("view").form_values() if key.startswith("only")]


def test_a_misspelt_value_is_not_picked(client):
    page = page_of(client, "/?in.name=07.conlu", 400)
    assert page.get_element_by_id("field-in-error").text_content().endswith("Did you mean “07.conllu”?")
    assert page.get_element_by_id("field-in").text_content().strip() == "All the text"
    assert not page.xpath("//input[@name = 'in.name'][@checked]")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [("1,000", "1000"), (" 1900 ", "1900"), ("1 000 000", "1000000"), ("1,5", "1,5"), ("0,125", "0,125")],
)
def test_a_number_may_have_spaces_and_thousands(typed, plain):
    assert as_plain_number(typed) == plain


def test_such_numbers_are_taken_in_every_box(client):
    assert hits_on(page_of(client, "/search?q=of&sample=1,000&in-from.year=+1920&in-to.year=1,922")) == 3 * 8


def test_trends_are_the_apis_in_per_cent(client, parsed):
    page = page_of(client, "/trends?direction=rising")
    expected = parsed.trends(direction="rising", limit=50)
    assert column(page, "item")[:3] == expected["item"].to_pylist()[:3]
    assert column(page, "slope") == [f"{100 * slope:.1f}" for slope in expected["slope"].to_pylist()]


@pytest.mark.slow
def test_a_measure_that_terms_lack_does_not_follow_to_their_tab(client):
    keywords = page_of(client, "/keywords?by=log_ratio&target.genre=romance")
    terms = page_of(client, keywords.get_element_by_id("tab-/keywords/terms").get("href"))
    assert terms.get_element_by_id("field-by").value == "robust_log_ratio"
    assert terms.get_element_by_id("field-target").text_content().strip() == "genre: romance"
