"""Dictionaries, and the brackets of simple queries."""

import random
from collections import Counter
from fnmatch import fnmatchcase

import pyarrow as pa
import pytest
from helpers import as_text, random_documents, rows

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.analyses.coding.dictionaries import Categories

TEXTS = {
    "a": "Taxes slow economic growth. Economic growth pays tax. No growth, no taxi :*",
    "b": "Women don't want 50% more. A woman is economic. Growth (slow) is well-being.",
}
CATEGORIES = {
    "economy": ["tax*", "taxes", "growth", "economic growth", "gdp"],
    "people": ["wom?n", "no", "growth pays"],
}
FILES = {
    "words.csv": "Category,Entry\n" + "".join(f"{name},{one}\n" for name, some in CATEGORIES.items() for one in some),
    "words.dic": "\ufeff%\r\n01\teconomy\r\n\t2\tpeople\r\n3\tnone\r\n%\r\n"
    "wom?n\t2\r\ntax*\t1\r\ntaxes 1\r\n\r\ngrowth\t1\t\r\n"
    "economic growth\t1\r\ngdp\t01\r\nno\t2\r\ngrowth pays\t2",
    "words.yml": "economy: [tax*, taxes, growth, economic  growth, gdp]\npeople:\n  - wom?n\n  - no\n  - growth pays\n",
}


@pytest.fixture(scope="module")
def small(new_file):
    with duckdb_colloc.connect(new_file(None, texts=TEXTS), read_only=True) as corpus:
        yield corpus


def read(corpus, given):
    return {name: [*some] for name, some in corpus._read(lambda source: Categories(source, given)).entries.items()}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_categories(small, write, name):
    assert list(read(small, write(name, FILES[name])).items()) == list(CATEGORIES.items())


def test_a_category_inside_another_is_named_by_both(small, write):
    expected = {"a.b": ["x"], "a.c": ["y", "null"]}
    assert read(small, write("nested.yaml", "a:\n  b: x\n  c: [y, null]\n  d:\n")) == expected
    assert read(small, {"a": {"b": "x", "c": ("y", "null")}}) == expected
    assert read(small, pa.table({"entry": ["x", "y", "null"], "category": ["a.b", "a.c", "a.c"]})) == expected


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.csv", "category,entry\nx,tax\ny,\n", "line 3: there is no entry"),
        ("a.csv", "category,word\nx,tax\n", "line 1: there is no column entry"),
        ("a.dic", "tax\t1\n", "line 1: a .dic file starts"),
        ("a.dic", "%\n1\tx\n1\ty\n%\n", "line 3: two categories"),
        ("a.dic", "%\n1\tx\n%\ntax\t1\nlevy\t2\n", "line 5: no category has the number 2"),
        ("a.dic", "%\n1\tx\n%\ntax\n", "line 4: an entry is followed"),
        ("a.dic", "%\n1\tx\n%\nkind\t<of>1/1\tone\n", "line 4: an entry is followed"),
        ("a.dic", "%\n1\tx\n%\n", "has no entries"),
        ("a.yml", "x:\n  - tax\n  - *ing\n", "line 3: .* quotes"),
        ("a.yml", "- tax\n", "line 1: there is no category"),
        ("a.yml", "x: &x [a, *x]\n", "line 1: an alias"),
    ],
)
def test_a_broken_dictionary_is_refused_with_its_line(small, write, name, content, problem):
    with pytest.raises(CollocError, match=f"{name}.*{problem}"):
        read(small, write(name, content))


def test_liwcs_rules_are_left_out_and_the_rest_of_the_file_is_read(small, write, caplog):
    entries = ["(:\t1", "kind\t<of>1/2\t<of>2", "like\t(01 2)1/2\t2\t(01 2)1", "(i) like*\t1", "(2) like\t1", ":)\t1"]
    path = write("a.dic", "\n".join(["%", "1\tx", "2\ty", "%", *entries]))
    assert read(small, path) == {"x": ["(:", ":)"], "y": ["like"]}
    assert "in 4 lines, from line 6 on" in caplog.text


@pytest.mark.slow
def test_a_search_takes_the_categories_inside_one_together(small, write):
    path = write("a.yml", "a:\n  b: [taxes]\n  c: [taxi, taxes]\nab: [tax]\n")
    assert small.search(f"dictionary:{path}#a")["node"].to_pylist() == ["Taxes", "taxi"]


def test_a_token_counts_once_in_each_category(small, caplog):
    assert rows(small.frequency(dictionary=CATEGORIES), "item", "freq", "docs") == [("economy", 7, 2), ("people", 5, 2)]
    assert "never occur: gdp." in caplog.text


@pytest.mark.slow
def test_a_category_shows_its_entries_and_its_lines(small, write):
    assert rows(small.frequency(dictionary=CATEGORIES, entries=True))[:5] == [
        ("economy", "growth", 2, 4, "growth"),
        ("economy", "tax*", 2, 3, "tax, taxes, taxi"),
        ("economy", "economic growth", 2, 2, "economic growth"),
        ("economy", "taxes", 1, 1, "taxes"),
        ("economy", "gdp", 0, 0, None),
    ]
    path = write("words.yml", FILES["words.yml"])
    nodes = ["Taxes", "economic growth", "Economic growth", "tax", "growth", "taxi", "Growth"]
    assert small.search(f"dictionary:{path}#economy")["node"].to_pylist() == nodes
    with pytest.raises(CollocError, match="Did you mean economy"):
        small.search(f"dictionary:{path}#econom")
    compared = small.subset("name = 'a'").compare(dictionary=path)
    assert rows(compared, "item", "freq", "reference_freq") == [("economy", 6, 1), ("people", 3, 2)]


@pytest.mark.slow
def test_an_entry_is_cut_as_the_text_was_and_its_other_signs_are_literal(small):
    entries = ["DON’T", "50%", "5%", "wom_n", "*ing", "*row*", "no * ,", ":*", "well-b*", "economic . growth"]
    table = small.frequency(dictionary={entry: [entry] for entry in entries})
    assert table["freq"].to_pylist() == [1, 1, 0, 0, 1, 4, 1, 1, 1, 0]


@pytest.mark.slow
def test_an_entry_without_spaces_is_found_where_the_text_has_cut_it(load):
    corpus = load(texts="经济 增长 率 经济学 经济 经济", format="tokenized")
    entries = ["经济增长", "经济增长率", "经济*", "增"]
    assert corpus.frequency(dictionary={entry: [entry] for entry in entries})["freq"].to_pylist() == [1, 1, 4, 0]


@pytest.mark.slow
def test_random_dictionaries_count_as_a_scan_from_the_left_does(load):
    chance, documents = random.Random(2), random_documents(2, vocabulary=14, sentences=40)
    words = ["w0", "w1", "w2", "w3", "w1*", "*2", "w?", "w1?", "*"]
    categories = {
        f"c{number}": [" ".join(chance.choices(words[: 8 + (size > 1)], k=size)) + " w0" * (size > 1) for size in sizes]
        for number, sizes in enumerate(chance.choices([1, 2, 3], k=3) for _ in range(30))
    }
    expected = Counter()
    for name, entries in categories.items():
        patterns = sorted(map(str.split, entries), key=len, reverse=True)
        for rest in (sentence for document in documents for sentence in document):
            while rest:
                fits = (one for one in patterns if len(one) <= len(rest) and all(map(fnmatchcase, rest, one)))
                length = len(next(fits, []))
                expected[name] += bool(length)
                rest = rest[length or 1 :]
    corpus = load(texts=list(map(as_text, documents)), format="tokenized")
    assert dict(rows(corpus.frequency(dictionary=categories), "item", "freq")) == dict(expected)
    by_entry = corpus.frequency(dictionary=categories, entries=True).group_by("category").aggregate([("freq", "sum")])
    assert dict(rows(by_entry)) == dict(expected)


def test_the_explorer_reads_no_file_that_a_query_names(small, write, monkeypatch):
    monkeypatch.setattr(small, "_work", type(small._work).beside(write("c.duckdb", ""), is_confined=True))
    with pytest.raises(CollocError, match="no saved dictionary"):
        small.search(f"dictionary:{write('words.yml', FILES['words.yml'])}")


@pytest.mark.parametrize(
    ("query", "nodes"),
    [
        ("(tax*|economic growth)", ["Taxes", "economic growth", "Economic growth", "tax", "taxi"]),
        pytest.param(
            "( slow (x|economic) | no ) growth", ["slow economic growth", "No growth"], marks=pytest.mark.slow
        ),
        pytest.param("(slow)", ["(slow)"], marks=pytest.mark.slow),
        pytest.param('(("No") | "no") []', ["No growth", "no taxi"], marks=pytest.mark.slow),
    ],
)
def test_brackets_hold_alternatives_of_any_length(small, query, nodes):
    assert small.search(query)["node"].to_pylist() == nodes
