"""The explorer has no defaults of its own, and passes off no row as a finding."""

import shlex

import lxml.html
import pytest
from exploring import column, downloaded, page_of, recipe
from helpers import rows

import duckdb_colloc
from duckdb_colloc.database.engine import Engine

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("address", "panel", "command"),
    [
        ("/", "words", "frequency --limit 100"),
        ("/collocations", "pairs", "top --limit 100"),
        ("/collocations?words_only=0", "pairs", "top --no-words-only --limit 100"),
        ("/word?w=tea", "collocates", "collocates tea --limit 100"),
        ("/word/sketch?w=tea", "sketch", "sketch tea --limit 6"),
        ("/word/similar?w=tea", "similar", "similar tea --limit 50"),
        ("/search/forms?q=tea", "forms", "frequency tea --forms --limit 100"),
        ("/search/forms?q=tea&words_only=1", "forms", "frequency tea --forms --words-only --limit 100"),
        ("/keywords", "keywords", "keywords --where \"genre = 'news'\" --limit 100"),
        ("/keywords/groups", "groups", "keywords --group genre --limit 8"),
        ("/keywords/terms", "terms", "terms --where \"genre = 'news'\" --limit 50"),
        ("/trends", "trends", "trends --limit 100"),
    ],
)
def test_a_command_has_only_the_flags_that_were_set(client, address, panel, command):
    _, name, _, *arguments = shlex.split(recipe(page_of(client, address), panel, "Command"))
    assert [name, *arguments] == shlex.split(command)


def marked(page, key):
    return page.xpath("//tr[.//*[@class = 'doubt']]//*[@data-column = $key]/text()", key=key)


def test_a_list_ends_with_its_evidence_and_leads_to_the_rest(client, parsed):
    every = rows(parsed.collocates("warm"), "w2", "supported")
    found, doubtful = ([word for word, supported in every if supported == kind] for kind in (True, False))
    assert min(len(found), len(doubtful)) > 0
    page = page_of(client, "/word?w=warm")
    assert (column(page, "w2"), marked(page, "w2")) == (found, [])
    assert "--limit 0" not in page.text_content()
    [address] = page.xpath("//p[@class = 'ending']/a/@href")
    rest = page_of(client, address)
    assert (column(rest, "w2"), marked(rest, "w2")) == (found + doubtful, doubtful)
    assert not rest.find_class("ending")
    assert "rest" not in dict(rest.get_element_by_id("view").form_values())
    assert [row["Supported"].lower() for row in downloaded(client, address, "collocates")] == [
        str(supported).lower() for _, supported in every
    ]
    picture = lxml.html.fromstring(client.get(f"{address}&download=collocates.svg").text)
    assert [text[:-2] for text in picture.xpath("//text/text()") if text.endswith(" ?")] == doubtful
    # The key has a dashed line too.
    assert len(rest.xpath("//figure//line[@stroke-dasharray]")) == len(doubtful) + 1


def test_a_group_leads_to_its_own_keywords(client):
    [address] = page_of(client, "/keywords/groups?").xpath("//h3//a[. = 'romance']/@href")
    assert {"heart", "kiss", "rose"} <= {*column(page_of(client, address), "word")}


def test_a_text_too_small_for_evidence_gets_a_marked_list(explore, corpus):
    corpus.ingest(texts=["Strong tea is good."])
    page = page_of(explore(corpus), "/collocations")
    assert sorted(marked(page, "w1")) == ["Strong", "is", "tea"]
    assert page.xpath("//p[@class = 'hint']/text()") == [
        "The evidence supports none of these rows. Each may be chance."
    ]


@pytest.mark.parametrize(("more", "docs", "measure"), [("", "", "conservative_mi"), (",docs", ",2", "robust_mi")])
def test_counts_without_text_are_ranked_as_the_command_ranks_them(explore, corpus, write, more, docs, measure):
    counts = f"w1,w2,count{more}\nstrong,tea,30{docs}\nweak,beer,20{docs}\n"
    corpus.ingest(write("counts.csv", counts), format="counts")
    page = page_of(explore(corpus), "/collocations")
    expected = corpus.collocations(limit=100)[measure].to_pylist()
    assert page.get_element_by_id("field-by").value == measure
    assert column(page, measure) == [f"{score:.2f}".replace("-", "−") for score in expected]


def test_a_languages_word_list_is_not_printed(client, monkeypatch):
    pytest.importorskip("wordfreq")
    monkeypatch.setattr("duckdb_colloc.analyses.core.steps.as_query", lambda _: pytest.fail("It was printed."))
    page = page_of(client, "/keywords/terms?against=en")
    assert "tea" in column(page, "term")
    assert page.xpath("//@data-language") == ["Command", "Python"]


def test_the_margins_of_a_sketch_from_tags_are_counted_once(explore, new_file, write, monkeypatch):
    file = write("a.txt", "strong/JJ tea/NN\nweak/JJ beer/NN\nstrong/JJ beer/NN\n")
    with duckdb_colloc.connect(new_file(None, file, format="tagged")) as corpus:
        client = explore(corpus)
        assert column(page_of(client, "/word/sketch?w=tea"), "collocate") == ["strong"]
        statements, run = [], Engine.rows
        monkeypatch.setattr(Engine, "rows", lambda *given, **more: statements.append(given[1]) or run(*given, **more))
        scores = column(page_of(client, "/word/sketch?w=beer"), "n12")
        assert scores == ["1", "1"]
    assert [one for one in statements if "word_sketch(" in one and "FROM kept_" in one]
    assert not [one for one in statements if "sketch_margins(" in one]
