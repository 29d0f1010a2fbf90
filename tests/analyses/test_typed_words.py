"""A typed word or phrase means the same to every analysis."""

import pytest
from helpers import one_quick, rows

import duckdb_colloc

# The first as a treebank cuts it, and the second as ingest does.
CUT = "I do n't know a good - natured Government .\nWe can not say , and DO N'T care ."
WHOLE = "Don't ask the government .\nA Good-natured man cannot lie in front of it ."
HITS = {"government": 2, "GOVERNMENT": 2, "don't": 3, "don’t": 3, "good-natured": 2, "cannot": 2, "In Front of": 1}


@pytest.fixture(scope="module")
def mixed(new_file, tmp_path_factory):
    lines = [
        "".join(f"{n}\t{word}\t{word}\tX\t_\t_\t{n - 1}\tdep\t_\t_\n" for n, word in enumerate(sentence.split(), 1))
        for sentence in f"{CUT}\n{WHOLE}".splitlines()
    ]
    (file := tmp_path_factory.mktemp("mixed") / "mixed.conllu").write_text("\n".join(lines))
    with duckdb_colloc.connect(new_file(None, file), read_only=True) as corpus:
        yield corpus


@pytest.mark.parametrize("typed", one_quick("don’t", *(typed for typed in HITS if typed != "don’t")))
def test_every_door_finds_the_same_hits(mixed, typed):
    found = mixed.search(typed)["position"].to_pylist()
    assert len(found) == HITS[typed]
    assert mixed.concordance(typed)["position"].to_pylist() == found
    assert mixed.subset(unit="lower").concordance(typed)["position"].to_pylist() == found
    assert mixed.sql("FROM concordance($typed)", typed=typed)["position"].to_pylist() == found
    for source in ("tokens", "lower_ids"):
        query = "SELECT first_position FROM phrase_hits($typed, $source) ORDER BY 1"
        assert mixed.sql(query, typed=typed, source=source)[0].to_pylist() == found
    assert rows(mixed.frequency(typed), "freq") == [(HITS[typed],)]


@pytest.mark.parametrize(
    ("typed", "before"),
    [("GOVERNMENT", ["natured", "the"]), pytest.param("Cannot", ["We", "man"], marks=pytest.mark.slow)],
)
def test_collocates_are_those_of_the_same_hits(mixed, typed, before):
    assert sorted(mixed.collocates(typed, before=1, after=0)["w2"].to_pylist()) == before
    query = "SELECT w2 FROM collocates($typed, 1, 0, 'lower_ids') ORDER BY 1"
    assert mixed.sql(query, typed=typed)[0].to_pylist() == sorted(map(str.lower, before))
    assert len(mixed.evidence(before[0], node=typed, before=1, after=0)) == 1


ANALYSES = {
    "trends": lambda corpus, word: corpus.trends(word("tea")),
    "similar": lambda corpus, word: corpus.similar(word("bat")),
    "sketch": lambda corpus, word: corpus.sketch(word("tea")),
    "versus": lambda corpus, word: corpus.sketch(word("strong"), versus=word("weak")),
    "lines of a sketch": lambda corpus, word: corpus.evidence("strong", sketch=word("tea"), relation="modifier"),
    "groups": lambda corpus, word: corpus.collocates(word("strong tea"), group="shelf"),
    "saved collocates": lambda corpus, word: corpus.run("collocates", node=word("tea")),
    **{
        call: lambda corpus, word, call=call: corpus.sql(f"FROM {call} ORDER BY ALL", word=word("tea"))
        for call in (
            "collocate_trends($word, 'year')",
            "group_collocates($word, 'shelf')",
            "similar_words($word)",
            "word_sketch($word)",
            "sketch_hits($word)",
            "sketch_difference($word, 'milk')",
        )
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("analysis", ANALYSES)
def test_a_word_in_capitals_gives_the_same_figures(shelved, analysis):
    def figures(word):
        found = rows(ANALYSES[analysis](shelved, word))
        return [cell for row in found for cell in row if isinstance(cell, int | float)]

    expected = figures(str.lower)
    assert expected
    assert figures(str.upper) == pytest.approx(expected)


@pytest.mark.slow
def test_the_word_nearby_is_read_in_the_same_way(mixed):
    def nodes(near, width):
        return rows(mixed.concordance("government", near=near, width=width), "node")

    assert nodes("don't", 3) == [("government",)]
    assert nodes("don't", 7) == [("Government",), ("government",)]
    assert nodes("Good-Natured", 3) == [("Government",)]
    assert nodes("government", 8) == []
