"""Compare, Texts and Parallel, on texts short enough to count on paper."""

import io
from urllib.parse import urlencode

import lxml.etree
import pyarrow as pa
import pytest
from exploring import HOSTILE_COLUMN, SCRIPT, column, downloaded, hits_on, page_of

import duckdb_colloc
from duckdb_colloc.analyses.texts import layouts
from duckdb_colloc.explorer.asking.dictionaries import as_typed, from_typed

slow = pytest.mark.slow

TEXTS = {
    "a": "We shall pay tax. We shall go. Tea is hot.",
    "b": "We shall pay taxes. We will go. Tea is hot.",
    "c": "They will sing. They will dance. Will they rest?",
    "d": "They will sing. They will dance. Shall they eat?",
}
PAIRS = [("the pump runs", "die Pumpe läuft"), ("the valve runs", "das Ventil läuft"), ("a pump", "eine Pumpe")]
PAIRS += [("a valve", "ein Ventil"), ("the pump leaks", "die Pumpe leckt"), ("the valve leaks", "das Ventil leckt")]


@pytest.fixture(scope="module")
def short(tmp_path_factory, explore):
    folder = tmp_path_factory.mktemp("short")
    for name, text in TEXTS.items():
        (folder / f"{name}.txt").write_text(text)
    about = {"name": [f"{name}.txt" for name in TEXTS], "year": [1800, 1810, 1900, 1910], "era": [*"oonn"]}
    with duckdb_colloc.connect(folder / "short.duckdb") as corpus:
        corpus.ingest(folder / "*.txt", metadata=pa.table(about))
        yield explore(corpus, folder / "short.duckdb")


@pytest.fixture(scope="module")
def parallel(tmp_path_factory, explore):
    with duckdb_colloc.connect(path := tmp_path_factory.mktemp("parallel") / "job.duckdb") as corpus:
        corpus.ingest(pa.table(dict(zip(("en", "de"), zip(*PAIRS, strict=True), strict=True))))
        yield explore(corpus, path)


def assert_counts_open_their_lines(client, address):
    links = page_of(client, address).xpath("//td[contains(@class, 'count')]/a")
    assert links
    for link in {*links[:2], *links[-2:]}:
        assert hits_on(page_of(client, link.get("href"))) == int(link.text), link.get("href")


def save(client, status=200, **form):
    response = client.post("/saved/dictionary", data=form)
    assert response.status_code == status, response.json
    return response.json


@slow
@pytest.mark.parametrize(
    "address",
    [
        "/compare?q=tea,strong+*&target-to.year=1915&reference.genre=romance",
        "/compare?q=%22Tea%22,vote&of=shares&in.genre=news&target-to.year=1905",
        "/compare?q=make,love&unit=lemma&in.genre=news&spread=passages",
        "/compare/variants?q=make,makes&group=year&step=10",
        "/compare/variants?q=mak*&group=mood",
        "/compare/collocates?w=of&target.genre=news&by=log_ratio&before=1",
        "/compare/collocates?w=Tea&target-to.year=1915&reference.genre=news&by=log_ratio",
        "/texts?q=tea,of+*&in-from.year=1910",
    ],
)
def test_a_count_opens_as_many_lines(client, address):
    assert_counts_open_their_lines(client, address)


def test_two_groups_have_their_counts_and_the_ratio_of_their_rates(short):
    page = page_of(short, "/compare?q=shall,+will&target.era=o")
    assert (column(page, "freq"), column(page, "reference_freq")) == (["3", "1"], ["1", "5"])
    # 3 in 26 tokens, over 1 in 24.
    assert column(page, "ratio")[0] == "2.77"


@slow
def test_variants_are_shares_of_their_group(short):
    page = page_of(short, "/compare/variants?q=shall,+will&group=era")
    shares = zip(column(page, "item"), column(page, "era"), column(page, "share"), strict=True)
    assert sorted(shares) == [
        ("shall", "n", "16.7"),
        ("shall", "o", "75.0"),
        ("will", "n", "83.3"),
        ("will", "o", "25.0"),
    ]
    assert len(page_of(short, "/compare/variants?q=shall,+will&group=year").xpath("//figure//polyline")) == 2


@slow
def test_a_comma_inside_a_query_does_not_part_it(short):
    page = page_of(short, "/compare?" + urlencode({"q": 'we *{0,2} go, "," | "tax"', "target.era": "o"}))
    assert column(page, "item") == ["we *{0,2} go", '"," | "tax"']


@slow
def test_a_typed_dictionary_is_counted_and_can_be_changed(short):
    address = save(short, name="themes", typed="money: tax*, pay\n\nfun: sing")["next"] + "&group="
    assert column(page_of(short, address), "freq")[:2] == ["4", "2"]
    assert page_of(short, "/saved").xpath("//*[@id = 'saved-dictionary']//a[. = 'themes']/@href")[0] in address
    assert "already" in save(short, 400, name="Themes", typed="other: tea")["problem"]
    save(short, name="themes", was="themes", typed="money: tax\nfun: sing, they will dance")
    assert column(page_of(short, address), "freq")[:2] == ["1", "4"]
    for view in ("/compare/dictionary", "/compare", "/compare/variants", "/texts"):
        assert_counts_open_their_lines(short, f"{view}?dictionary=themes&group=era")


@slow
def test_an_entry_opens_the_lines_that_it_matches(short):
    address = save(short, name="odd", typed="a: t?a, sh* pay\nb: tax*, .")["next"]
    links = page_of(short, address).xpath("//a[@data-column = 'matches']")
    assert sorted(int(link.text) for link in links) == [2, 2, 2, 10]
    assert [hits_on(page_of(short, link.get("href"))) for link in links] == [int(link.text) for link in links]


@slow
def test_a_dropped_dictionary_is_read_by_its_ending_and_refused_by_its_name(short):
    answer = save(short, file=(io.BytesIO(b"%\n1\tdrink\n%\ntea\t1\n(i) like\t1\n"), "liwc.dic"))
    assert answer["notice"].startswith("liwc.dic has rules")
    assert column(page_of(short, answer["next"] + "&group="), "freq")[0] == "2"
    assert save(short, 400, file=(io.BytesIO(b"a,b\n1,2\n"), "x.csv"))["problem"].startswith("x.csv")
    for content in ("category,entry\ndrink,thé\n".encode("cp1252"), b"\0\0"):
        assert save(short, 400, file=(io.BytesIO(content), "x.csv"))["problem"].endswith("“CSV UTF-8”.")
    assert "Line 2" in save(short, 400, name="bad", typed="a: b\nc")["problem"]
    assert "cannot be a name" in save(short, 400, name="../up", typed="a: b")["problem"]


def test_the_explorer_reads_no_dictionary_outside_its_work(short, tmp_path):
    (file := tmp_path / "private.csv").write_text("category,entry\nsecret,tea\n")
    for parameters in ({"dictionary": file}, {"q": f"dictionary:{file}"}):
        assert not column(page_of(short, f"/compare?{urlencode(parameters)}", 400), "freq")


def test_a_dictionary_is_typed_as_it_is_read():
    entries = {"signs": ["1,000", 'say "no"', ":)"], "war": ["arm?", "civil war"]}
    assert from_typed(as_typed(entries)) == entries
    assert as_typed({"a: b": ["c"]}) is None


@slow
def test_dispersion_has_every_document_and_a_stroke_for_each_hit(short):
    page = page_of(short, "/texts?q=shall")
    assert list(zip(column(page, "name"), column(page, "freq_0"), strict=True)) == [
        ("a.txt", "2"),
        ("b.txt", "1"),
        ("d.txt", "1"),
        ("c.txt", "0"),
    ]
    assert page.xpath("//figure//path/@d")[0].count("M") == 4


@slow
def test_like_texts_are_neighbours_in_the_tree_and_on_the_map(short):
    rows = {row["Text"][0]: int(row["Row"]) for row in downloaded(short, "/texts/tree?", "tree")}
    assert abs(rows["a"] - rows["b"]) == abs(rows["c"] - rows["d"]) == 1
    x = [float(list(row.values())[3]) for row in downloaded(short, "/texts/map?colour=era", "map")]
    assert [one * x[0] > 0 for one in x] == [True, True, False, False]


@slow
def test_a_tree_of_too_many_texts_says_so_beside_its_controls(short, monkeypatch):
    monkeypatch.setattr(layouts, "MOST_LEAVES", 3)
    assert "at most 3 texts. See the map" in page_of(short, "/texts/tree").get_element_by_id("tree").text_content()


@slow
@pytest.mark.parametrize(
    ("address", "panel"),
    [
        ("/texts/map?" + urlencode({"colour": HOSTILE_COLUMN}), "map"),
        ("/texts?" + urlencode({"q": f'"{SCRIPT[:8]}.*"'}), "dispersion"),
        ("/compare/variants?" + urlencode({"q": f'"{SCRIPT[:8]}.*", tea', "group": "year"}), "items"),
    ],
)
def test_markup_in_a_picture_stays_text(client, address, panel):
    picture = lxml.etree.fromstring(client.get(f"{address}&download={panel}.svg").data)
    assert not [*picture.iter("{*}script", "{*}a")]
    assert not page_of(client, address).xpath("//main//script")


@slow
@pytest.mark.parametrize(("query", "translation"), [("pump", "Pumpe"), ("Ventil", "valve")])
def test_a_word_is_translated_from_its_own_language(parallel, query, translation):
    page = page_of(parallel, f"/parallel?q={query}")
    assert (column(page, "translation")[0], column(page, "freq")[0]) == (translation, "3")
    lines = page_of(parallel, f"/parallel/lines?q={query}")
    assert lines.xpath("//*[@class = 'aligned']//b/text()") == [translation] * 3
    assert_counts_open_their_lines(parallel, f"/parallel?q={query}")


@slow
def test_lines_beside_their_translations_can_be_coded(parallel):
    form = {"view": "/parallel/lines", "name": "pumps", "categories": "a, b"}
    coding = parallel.post("/saved/coding?q=pump", data=form).json["next"]
    assert page_of(parallel, coding).text_content().count("pump") >= 3


@slow
def test_without_a_word_there_are_a_glossary_and_the_whole_text(parallel):
    for address in ("/parallel", "/parallel?from=de&unit=word"):
        assert_counts_open_their_lines(parallel, address)
    page = page_of(parallel, "/parallel/lines")
    assert list(zip(column(page, "en"), column(page, "de"), strict=True)) == PAIRS
    assert len(downloaded(parallel, "/parallel/lines?rows=2", "segments")) == len(PAIRS)
    assert downloaded(parallel, "/parallel/lines?q=pump&into=de", "lines")[0]["Translation"] == "die ⟦Pumpe⟧ läuft"
