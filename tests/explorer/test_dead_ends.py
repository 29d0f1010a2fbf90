"""One step leads to the next, with what was chosen so far."""

from urllib.parse import parse_qs, urlencode, urlsplit

import pyarrow as pa
import pytest
from exploring import column, hits_on, page_of
from helpers import rows

import duckdb_colloc

pytestmark = pytest.mark.slow


def follow(client, page, text):
    return page_of(client, page.xpath("//main//a[. = $text]/@href", text=text)[0])


def lead(page):
    return page.xpath("string(//*[@class = 'heading']/p)")


@pytest.fixture(scope="module")
def plain(explore, new_file):
    """Its `kind` has one value, and its `age` is a plain number."""
    texts = [f"The green tea {'rises ' * age}here.\n\nA ¶ sign." for age in range(20)]
    table = pa.table({"text": texts, "age": range(20), "kind": ["essay"] * 20})
    with duckdb_colloc.connect(new_file(None, table)) as corpus:
        yield explore(corpus)


@pytest.mark.parametrize(
    "query",
    ["{make}", "makes *{0,3} tea", "t?a|ro*", "(strong tea|vote) {love}_V*", "*_ADJ @*_NOUN", "Hà Nội", 'x*|*"*'],
)
def test_the_builder_keeps_the_hits_of_a_simple_query(client, parsed, query):
    written = client.get("/cql?" + urlencode({"q": query})).json["query"]
    expected = rows(parsed.search(query), "position", "node")
    assert expected
    assert written.lstrip("(@")[0] in '["'
    assert rows(parsed.search(written), "position", "node") == expected


@pytest.mark.parametrize(
    ("simple", "cql"),
    [("strong @*", '"strong" @[]'), ("@*_ADJ tea", '@[pos="ADJ"] "tea"%c'), ("of @:t*", '"of" @"t.*"%c')],
)
def test_a_simple_query_has_a_slot(client, parsed, simple, cql):
    assert rows(parsed.search(simple), "position", "target") == rows(parsed.search(cql), "position", "target")
    forms = [column(page_of(client, "/search/forms?" + urlencode({"q": one})), "item") for one in (simple, cql)]
    assert forms[0] == forms[1] != []


def test_a_word_may_still_begin_with_an_at_sign(corpus, write):
    corpus.ingest(write("a.tok", "thanks @home and @ noon\n"), format="tokenized")
    found = [rows(corpus.search(query), "node") for query in ("thanks @home", "@*", "@ noon", r"thanks \@*")]
    assert found == [[("thanks @home",)], [("@home",), ("@",)], [("@ noon",)], [("thanks @home",)]]


def test_an_order_by_the_slot_ends_with_it(client):
    assert hits_on(page_of(client, "/search?q=of&sort=target,R1")) == 25 * 8


def test_a_form_is_compared_and_sketched_as_its_lemma(client, parsed):
    page = page_of(client, "/word/compare?w=makes&versus=loves")
    assert column(page, "collocate") == parsed.sketch("make", versus="love", limit=6)["collocate"].to_pylist() != []
    assert "“makes” is taken as its lemma, “make”" in page_of(client, "/word/sketch?w=makes").text_content()
    assert column(page_of(client, "/word/compare?w=makes&versus=make"), "w2")


def test_settings_outlast_the_lines_of_a_word(client):
    lines = follow(client, page_of(client, "/word?w=tea&before=1&by=n12&names=hide"), "Lines")
    for tab, field in (("As a word", "w"), ("Collocates", "q")):
        sent = dict(follow(client, lines, tab).get_element_by_id("view").form_values())
        assert [sent[name] for name in (field, "before", "by", "names")] == ["tea", "1", "n12", "hide"]


@pytest.mark.parametrize("tab", ["Forms", "By metadata", "Collocates"])
def test_only_in_holds_in_every_tab_and_for_its_counts(client, tab):
    page = follow(client, page_of(client, "/search?q=of&only.genre=odd&only.genre=news&only-from.year=1910"), tab)
    link = page.xpath("//td[contains(@class, 'count')]/a")[0]
    assert hits_on(page_of(client, link.get("href"))) == int(link.text) <= 4 * 8 * 2
    assert hits_on(follow(client, page, "Lines")) == 4 * 8


def test_every_group_has_its_own_number_of_rows(client):
    page = follow(client, page_of(client, "/keywords?limit=5000&by=freq"), "Every group")
    assert len(column(page, "word")) == 3 * 8


def test_terms_of_plain_files_are_set_against_their_language(explore, corpus, write):
    pytest.importorskip("wordfreq")
    corpus.ingest(write("a.txt", "Der grüne Tee ist gut."), write("b.txt", "Der grüne Tee ist heiß."), language="de")
    page = page_of(explore(corpus), "/keywords/terms")
    assert lead(page) == "All the text, against German in general."
    assert page.xpath("//option[@value = 'fr']/text()") == ["French"]


def test_keywords_open_on_a_few_groups_or_on_the_later_half(explore, new_file, plain):
    assert lead(page_of(plain, "/keywords")) == "age: from 10, against the rest."
    table = pa.table({"text": ["Tea."] * 15, "year": range(1900, 1915), "party": ["a", "b", "b"] * 5})
    with duckdb_colloc.connect(new_file(None, table)) as corpus:
        assert lead(page_of(explore(corpus), "/keywords")) == "party: b, against the rest."


@pytest.mark.parametrize("target", ["target.genre=news", "target-to.year=1915"])
@pytest.mark.parametrize("reference", ["", "&reference.genre=romance"])
def test_a_target_that_is_the_whole_subcorpus_is_set_against_other_text(client, target, reference):
    address = f"/keywords?in.genre=news{reference}"
    pages = [page_of(client, one) for one in (address, f"{address}&{target}")]
    assert column(pages[0], "reference_freq") == column(pages[1], "reference_freq") != []


def test_a_subcorpus_outlives_one_of_its_values(client, plain):
    page = page_of(client, "/search?q=of&in.genre=odd&in.genre=poetry")
    assert (hits_on(page), page.find_class("remark")[0].text) == (2 * 8, "No document matches “poetry” by its genre.")
    assert hits_on(page_of(plain, "/search?q=tea&in.kind=essay&in.kind=letter")) == 20


@pytest.mark.parametrize(
    ("address", "status", "name", "meant"),
    [
        ("/search?q=strongg", 200, "q", "strong"),
        ("/search?q=strong+@", 200, "q", "strong @*"),
        ("/search?q=%22STRONG%22", 200, "q", '"STRONG"%c'),
        ("/word?w=strongg", 200, "w", "strong"),
        ("/word/frequency?w=strongg", 200, "w", "strong"),
        ("/?in.name=07.conlu", 400, "in.name", "07.conllu"),
        ("/collocations?kind=pattern&first=adj", 400, "first", "ADJ"),
    ],
)
def test_what_may_have_been_meant_is_a_link(client, address, status, name, meant):
    link, *_ = page_of(client, address, status).xpath("//p[contains(., 'Did you mean')]/a/@href")
    assert parse_qs(urlsplit(link).query)[name] == [meant]


@pytest.mark.parametrize("typed", ["03.conllu:6", "({}, 03.conllu:6)"])
def test_a_reference_can_be_typed(client, parsed_path, typed):
    typed = typed.format(parsed_path.stem)
    from_search = follow(client, page_of(client, "/search?" + urlencode({"q": typed})), "03.conllu:6")
    for page in (from_search, page_of(client, "/passage?" + urlencode({"position": 1, "ref": typed}))):
        assert page.xpath("//mark/text()") == ["of"]
        assert page.xpath("//button/@data-citation") == [f"({parsed_path.stem}, 03.conllu:6)"]


def test_only_a_pilcrow_of_the_text_is_in_a_line(plain):
    [line, *_] = page_of(plain, "/search?q=here").find_class("words")
    assert (" ".join(line.text_content().split()), len(line.find_class("break"))) == (
        "The green tea here. A ¶ sign.",
        1,
    )


def test_a_collocates_trend_leads_to_it_near_its_node(client):
    page = page_of(client, "/trends?near=of&before=1&after=2")
    course = page_of(client, page.xpath("//a[@data-column = 'item']/@href")[0])
    assert sum(map(int, column(course, "freq"))) == int(column(page, "freq")[0])


def test_a_trend_over_a_plain_number_names_it(plain):
    assert "Slope, % per step of 1 in age" in page_of(plain, "/trends").xpath("//th/bdi/text()")


def test_the_menu_leads_to_the_list_of_what_is_saved(client):
    assert not page_of(client, "/coding").xpath("//@data-resumption")
