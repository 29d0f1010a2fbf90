"""The views, through the framework's test client."""

import csv
import io
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import lxml.html
import pyarrow as pa
import pytest
from exploring import (
    HOSTILE,
    HOSTILE_COLUMN,
    HOSTILE_VALUE,
    SHELL_WORDS,
    TOKEN,
    column,
    downloaded,
    hits_on,
    page_of,
    recipe,
    words_of,
)
from flask import template_rendered
from helpers import one_quick, rows, shell

import duckdb_colloc
from duckdb_colloc.database.engine import Engine
from duckdb_colloc.database.provenance import shell_word
from duckdb_colloc.explorer.views import VIEWS

slow = pytest.mark.slow


@pytest.mark.parametrize(
    "address",
    one_quick(
        "/collocations?kind=window&window=3&by=n12",
        "/collocations?unit=lower&in.genre=news&spread=by.year",
        "/collocations?kind=pattern&by=n12&spread=passages",
        "/collocations?kind=relation&unit=lemma&relation=nmod",
        "/?ngram=2&in.genre=news&unit=lower",
        "/word?w=tea&before=2&after=3&by=n12",
        "/search/collocates?q=strong+*&unit=lemma&by=n12&spread=passages",
        "/word/frequency?w=tea&group=year&step=10",
        "/search/groups?" + urlencode({"q": "of", "group": HOSTILE_COLUMN}),
        "/word/sketch?w=tea",
        "/word/compare?w=tea&versus=rose&unit=lower",
        "/keywords?by=freq&ngram=2",
        "/keywords?by=freq&in.genre=romance",
        "/keywords?by=freq&in.genre=romance&reference.genre=odd",
        "/keywords?by=freq&in-to.year=1915&target.genre=news",
        "/keywords?by=freq&target.genre=odd&reference-from.year=1905",
        "/keywords?by=freq&repeats=once",
        "/keywords?rest=1",
        "/keywords?by=freq&unit=word",
        "/keywords?by=freq&target.genre=news&reference-from.year=1905",
        "/keywords?by=freq&target-to.year=1915&reference.genre=news",
        "/keywords?by=freq&ngram=2&spread=passages&in-to.year=1915&reference.genre=romance",
        "/keywords/groups?by=freq&group=mood",
        "/",
        "/trends",
        "/word?w=TEA",
        "/word/sketch?w=TEA&pos=*",
        "/word/compare?w=tea&versus=rose",
        "/keywords/groups?by=freq&ngram=2&in-to.year=1920",
        "/keywords/groups?by=freq&group=year&each=1",
        "/keywords/terms?target.genre=news&names=show",
        "/keywords/terms?in-to.year=1920&target.genre=romance&names=show",
        "/duplicates?of=passages&repeats=once",
        "/trends?ngram=2&unit=lower",
        "/trends?near=of&before=1&after=2",
        "/search/forms?q=*+tea&unit=lower&spread=passages",
        "/search/forms?" + urlencode({"q": '"of" @[]', "unit": "lemma"}),
        "/word/similar?w=tea&min_count=5&in.genre=news",
        "/estimators?phrase=strong+tea",
    ),
)
def test_a_count_opens_as_many_lines(client, address):
    links = page_of(client, address).xpath("//td[contains(@class, 'count')]/a")
    assert links
    # One word has a space in it, and one is written in two ways.
    tricky = [[link for link in links if word in link.get("href").title()][:2] for word in ("H%C3%A0", "W=Tea&")]
    chosen = {*links[:2], links[-1], *tricky[0][:1], *tricky[1]}
    for link in chosen:
        assert hits_on(page_of(client, link.get("href"))) == int(link.text), link.get("href")


@pytest.mark.parametrize(
    ("address", "panel"),
    [
        pytest.param(*case, marks=slow)
        for case in [
            ("/?in.genre=news&ngram=2", "words"),
            ("/?in-from.year=1910", "documents"),
            ("/collocations?by=pmi&kind=pattern&unit=lower&confidence=0.9&min_docs=2&limit=40", "pairs"),
            (
                "/word?" + urlencode({"w": SHELL_WORDS, "by": "n12", f"in.{HOSTILE_COLUMN}": HOSTILE_VALUE}),
                "collocates",
            ),
            ("/word/frequency?w=tea&group=year&step=10", "frequency"),
            ("/word/sketch?w=tea&pos=NOUN", "sketch"),
            ("/search?q=strong+*&sort=R1,R2,R3&sample=30&seed=2", "lines"),
            ("/lines?" + urlencode({"w": HOSTILE[-1], "node": "of", "by": "robust_mi"}), "lines"),
            ("/keywords?target.genre=romance&reference.genre=news&spread=by.year", "keywords"),
            ("/trends?near=of&names=show&direction=rising", "trends"),
            ("/search/forms?q=t*&repeats=once", "forms"),
            ("/keywords/groups?by=freq", "groups"),
            ("/lines?w=tea&term=1&in_reference=1&target.genre=news&reference.genre=romance", "lines"),
            ("/lines?w=tea&keyword=1&in_reference=1&by=log_ratio&target.genre=news&reference-from.year=1905", "lines"),
            ("/?words_only=0", "words"),
            ("/collocations?by=log_dice&words_only=0", "pairs"),
            ("/keywords?rest=1", "keywords"),
            ("/lines?w=tea&search=t*&forms=1", "lines"),
            ("/word/similar?w=tea&min_count=5", "similar"),
            ("/passage?position=20", "excerpt"),
        ]
    ],
)
def test_the_command_the_sql_and_the_python_give_the_rows(client, run, parsed_path, address, panel):
    def comparable(rows):
        return [[_number_or_text(value) for value in row] for row in rows]

    pages = []
    with template_rendered.connected_to(lambda _, template, context: pages.append(context["page"])):
        page = page_of(client, address)
    [table] = [one.table for one in pages[0].panels if one.name == panel]
    header, expected = table.column_names, [row.values() for row in table.to_pylist()]
    assert expected
    command = recipe(page, panel, "Command").replace(str(parsed_path), f"{parsed_path} --to csv", 1)
    printed = run(*words_of(command)[1:])[1]
    assert comparable(csv.reader(io.StringIO(printed))) == comparable([header, *expected])
    in_shell = shell(parsed_path, recipe(page, panel, "SQL"))
    assert list(in_shell[0]) == header
    assert comparable(row.values() for row in in_shell) == comparable(expected)
    tables = []
    exec(recipe(page, panel, "Python"), {"print": tables.append})
    assert comparable(row.values() for row in tables[0].to_pylist()) == comparable(expected)


def _number_or_text(value):
    try:
        return pytest.approx(float(str(value)), rel=1e-6, abs=1e-9)
    except ValueError:
        return ("" if value is None else str(value)).removeprefix("'")


def test_a_shell_reads_each_word_back():
    words = [*HOSTILE, "it's", "a!b'c", "two\nlines", "", "*"]
    assert words_of(" ".join(map(shell_word, words))) == words


@pytest.mark.parametrize(
    ("address", "field", "typed", "message"),
    [
        ("/search", "q", '[word="a"', "See character"),
        ("/collocations", "limit", "many", "whole number"),
        ("/collocations", "confidence", "99", "write 0.99"),
        ("/collocations", "by", "luck", "not a choice"),
        ("/passage", "position", "99999", "No token is at"),
    ],
)
def test_a_fault_is_beside_its_field_and_the_input_is_kept(client, address, field, typed, message):
    page = page_of(client, f"{address}?{urlencode({field: typed})}", 400)
    assert message in page.get_element_by_id(f"field-{field}-error").text
    assert (field, typed) in page.get_element_by_id("view").form_values()


def test_an_empty_result_says_why(client):
    assert "Did you mean strong (76 hits)?" in page_of(client, "/search?q=strongg").text_content()


def test_the_subcorpus_the_unit_and_the_spread_stay_in_every_link(client):
    page = page_of(client, "/word?in.genre=news&unit=lower&spread=passages")
    links = [link for link in page.xpath("//a/@href") if not link.startswith("#")]
    assert len(links) > 7
    assert all("in.genre=news&unit=lower&spread=passages" in link for link in links)


@slow
def test_a_view_says_what_the_corpus_lacks(explore, corpus, write):
    def says(client, address):
        return page_of(client, address).get_element_by_id("results").text_content()

    def all_answer(client):
        return {client.get(f"{path}?w=tea&q=tea&versus=beer&phrase=a+tea").status_code for path in VIEWS} <= {200, 400}

    assert "is empty" in says(explore(corpus), "/")
    assert all_answer(explore(corpus))
    corpus.ingest(texts=["Strong tea. Weak tea."])
    plain = explore(corpus)
    assert all_answer(plain)
    assert "annotate my.duckdb" in says(plain, "/word/sketch?w=tea")
    assert "no dates" in says(plain, "/trends")
    assert "no part-of-speech tags" in says(plain, "/collocations?kind=pattern")
    assert "--split-on" in says(plain, "/keywords")
    with duckdb_colloc.connect() as counts:
        counts.ingest(write("counts.tsv", "w1\tw2\tcount\nstrong\ttea\t3\nweak\tbeer\t2\n"), format="counts")
        assert all_answer(listed := explore(counts))
        assert "without their text" in says(listed, "/search?q=tea")
        assert column(page_of(listed, "/collocations?by=n12"), "n12") == ["3", "2"]


def test_paging_and_going_back_count_nothing_again(client, parsed, monkeypatch):
    first = page_of(client, '/search?q="of" []')
    statements, rows = [], Engine.rows
    monkeypatch.setattr(Engine, "rows", lambda *given, **more: statements.append(given[1]) or rows(*given, **more))
    page_of(client, '/search?q="of" []')
    assert not statements
    second = page_of(client, first.xpath("//a[. = 'Next']/@href")[0].partition("#")[0])
    [reading] = [statement for statement in statements if "_colloc_result AS" in statement]
    assert "hits AS MATERIALIZED (FROM kept_" in reading
    assert "word_id" not in reading
    expected = parsed.search('"of" []', width=12, offset=50, limit=50)["left_context"].to_pylist()
    assert [cell.text_content() for cell in second.find_class("before")] == expected


@slow
def test_twenty_requests_at_once_get_their_own_answers(explore, parsed):
    app, together = explore(parsed).application, threading.Barrier(20)

    def hits(last_year):
        client = app.test_client()
        client.get(f"/?token={TOKEN}")
        together.wait()
        return hits_on(page_of(client, f"/search?q=of&in-to.year={last_year}"))

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(hits, range(1900, 1920))) == [8 * documents for documents in range(1, 21)]


@slow
def test_slow_work_is_cancelled_and_holds_up_nothing_else(explore, parsed, monkeypatch):
    def endless(source, **_):
        return source.table("SELECT sum(hash(number)) FROM range(1000000000000000) AS numbers (number)")

    def finished(job):
        while not (state := client.get(f"/jobs?id={job}").json[job])["done"]:
            pass
        return state

    def job_of(address):
        return lxml.html.fromstring(client.get(address).text).xpath("//@data-jobs")

    monkeypatch.setattr(duckdb_colloc.Subset.collocations, "__wrapped__", endless)
    monkeypatch.setattr("duckdb_colloc.explorer.views.ranking.default_of", lambda *_: 1)
    monkeypatch.setattr("duckdb_colloc.explorer.views.ranking.help_of", lambda *_: "")
    client = explore(parsed, patience=0)
    [job] = job_of("/collocations")
    for other in job_of("/search?q=of"):
        finished(other)
    assert hits_on(page_of(client, "/search?q=of")) == 25 * 8
    assert not client.get(f"/jobs?id={job}").json[job]["done"]
    client.post(f"/jobs/cancel?id={job}")
    assert finished(job)["cancelled"]
    [again] = job_of("/collocations")
    assert again != job
    client.post(f"/jobs/cancel?id={again}")
    finished(again)


@slow
def test_a_comparison_and_a_sketchs_lines_keep_to_the_lemma_and_its_tag(client, parsed):
    [(made,)] = rows(parsed.sql("SELECT count(*) FROM tokens WHERE lemma = 'make'"))
    assert column(page_of(client, "/word/compare?w=make&versus=tea&pos=VERB"), "freq") == [str(made), "0"]
    [lines] = page_of(client, "/word/sketch?w=make").xpath("//a[text() = 'Lines']/@href")
    assert hits_on(page_of(client, lines)) == made


def test_the_default_target_is_named_and_not_ticked(client):
    page = page_of(client, "/keywords")
    assert page.get_element_by_id("field-target").text_content().strip() == "genre: news"
    assert not page.xpath("//input[starts-with(@name, 'target')][@checked]")


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("/keywords?target.genre=news&reference.genre=news", 400, "That is the target itself"),
        ("/word/frequency?w=coffee", 200, "“coffee” does not occur here"),
        pytest.param("/word/frequency?w=kiss&in.genre=news", 200, "but this subcorpus has none", marks=slow),
        pytest.param("/word?w=kiss&in.genre=news", 200, "The whole corpus has it, but this subcorpus", marks=slow),
        pytest.param("/word?w=makes&unit=lemma", 200, "“Count by” is set to lemma", marks=slow),
        ("/collocations?kind=pattern&first=adj", 400, "no tag adj. Did you mean ADJ?"),
        ("/?in.year=abc", 400, "“abc” is not a number"),
        ("/lines", 200, "names no words"),
    ],
)
def test_a_fault_is_told_in_the_pages_own_terms(client, address, status, message):
    assert message in page_of(client, address, status).text_content()


@slow
def test_metadata_named_like_a_place_in_the_line_sorts_as_metadata(explore, new_file):
    learners = pa.table({"text": ["a tea", "b tea"], "L1": ["Thai", "Dutch"]})
    with duckdb_colloc.connect(new_file(None, learners)) as corpus:
        client = explore(corpus)
        [key] = page_of(client, "/search?q=tea").xpath("//select[@name = 'sort']/option[text() = 'L1']/@value")
        lines = page_of(client, f"/search?q=tea&sort={key}").xpath("//span[@class = 'before']")
    assert [line.text_content().strip() for line in lines] == ["b", "a"]


@slow
def test_a_phrase_has_each_methods_probability_and_its_recipe(client, parsed):
    methods = ["simple_good_turing", "good_turing", "lidstone", "laplace", "mle"]
    methods += ["enhanced_good_turing", "held_out", "deleted"]
    for phrase in ("strong tea", "tea strong"):
        address = "/estimators?" + urlencode({"phrase": phrase, "test": 1})
        for method, row in zip(methods, downloaded(client, address, "probability"), strict=True):
            try:
                [(p,)] = rows(parsed.estimate(method, phrases=phrase), "p")
            except duckdb_colloc.CollocError:
                assert (row["Probability"], "does not apply here" in row["Note"]) == ("", True)
            else:
                assert float(row["Probability"]) == pytest.approx(p, rel=1e-9)
    page = page_of(client, address)
    assert "was not seen, though each of its words was" in page.text_content()
    tables = []
    exec(recipe(page, "probability", "Python"), {"print": tables.append})
    assert rows(tables[0], "phrase", "r") == [("tea strong", 0)]
    unknown = {row["Method"]: row for row in downloaded(client, "/estimators?phrase=coffee", "probability")}
    [(tokens, words)] = rows(parsed.info(), "tokens", "word_types")
    assert float(unknown["Laplace"]["Probability"]) == pytest.approx(1 / (tokens + words + 1))


@slow
def test_a_sketch_folds_what_one_document_alone_has(client, parsed):
    page = page_of(client, "/word/sketch?w=tea&each=50&in-to.year=1902&spread=documents")
    weak = rows(parsed.subset("year <= 1902", spread="documents").sketch("tea"), "docs").count((1,))
    assert weak
    assert len(page.xpath("//tr[contains(@class, 'weak')]//*[@data-column = 'n12']")) == weak
    assert page.find_class("folded")[0].text_content().startswith(f"{weak} more row")


@slow
def test_a_sketch_without_lemmas_blames_the_subcorpus(explore, new_file, write):
    files = write("a.txt", "strong/JJ tea/NN\n"), write("b.txt", "weak/JJ beer/NN\n")
    with duckdb_colloc.connect(new_file(None, *files, format="tagged")) as corpus:
        [name] = corpus.sql("SELECT name FROM documents WHERE suffix(name, 'b.txt')")["name"].to_pylist()
        page = page_of(explore(corpus), "/word/sketch?" + urlencode({"w": "tea", "in.name": name}))
    assert "The corpus has the lemma 'tea', but not in this subcorpus" in page.text_content()


@slow
def test_side_by_side_is_each_method_by_itself(parsed):
    together = parsed.estimate("side_by_side", ngram=3).to_pylist()
    for method in ("mle", "laplace", "lidstone", "good_turing", "simple_good_turing"):
        own = [row for row in together if row["estimator"] == method]
        try:
            alone = parsed.estimate(method, ngram=3)
        except duckdb_colloc.CollocError:
            assert {(row["p"], bool(row["note"])) for row in own} == {(None, True)}
        else:
            for key in ("r", "n_r", "r_star", "p"):
                assert [row[key] for row in own] == pytest.approx(alone[key].to_pylist())
