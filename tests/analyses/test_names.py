"""--names hides rows, or keeps only them, and changes no score."""

import pyarrow as pa
import pytest
from helpers import data_file, rows, shell

import duckdb_colloc
from duckdb_colloc import CollocError

# "white house" is a name twice in three, "white" twice in five, and "house" twice in six.
TEXTS = [
    "They saw the White House at noon. The white cat sat by a white house. Anna said that I was there.",
    'We left the White House with Anna. A house is a house. She said: "Come to the white door of the house."',
    "Cats And Doors\n\nThe cat sat by the door. Then I met the cat at noon, and it said nothing to me at all.",
]
GERMAN = "Der Hund lief durch das Dorf, und die Katze sah den Mann mit dem Hut. Das ist ein Haus in Berlin."


@pytest.fixture(scope="module")
def path(new_file):
    return new_file(None, texts=TEXTS)


@pytest.fixture(scope="module")
def lower(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus.subset(unit="lower")


def test_a_capital_is_no_name_where_its_place_explains_it(path):
    found = shell(path, "SELECT word FROM tokens SEMI JOIN name_tokens() USING (position) ORDER BY position;")
    assert [row["word"] for row in found] == ["White", "House", "Anna", "White", "House", "Anna"]


@pytest.mark.slow
def test_a_phrase_is_judged_by_its_own_sightings(lower):
    assert rows(lower.sql("FROM names()")) == [("anna", 2, 2)]
    assert ("white house", 3, 2) in rows(lower.sql("FROM names(ngram := 2)"))
    assert ("the white", 4, 2) in rows(lower.sql("FROM names(ngram := 2)"))


RANKINGS = {
    "pairs": (
        lambda s, **o: s.collocations(min_count=3, words_only=False, **o),
        "w1 w2",
        {("white", "house"), ("the", "white")},
    ),
    "collocates": (lambda s, **o: s.collocates("white", before=0, after=1, **o), "w2", {("house",)}),
    "window": (
        lambda s, **o: s.collocations(window=2, min_count=3, **o),
        "w1 w2",
        {("white", "house"), ("the", "white"), ("the", "house")},
    ),
    "slot": (lambda s, **o: s.collocates(search='"white"%c @[]', **o), "w2", {("house",)}),
    "words": (lambda s, **o: s.frequency(**o), "item", {("anna",)}),
    "phrases": (lambda s, **o: s.frequency(ngram=3, min_count=2, **o), "item", {("the white house",)}),
    "forms": (lambda s, **o: s.frequency("white *", forms=True, **o), "item", {("white house",)}),
    "trends": (lambda s, **o: s.trends(over="doc_id", min_count=1, direction="falling", **o), "item", {("anna",)}),
    "keywords": (lambda s, **o: s.subset("doc_id = 3").keywords(min_count=0, **o), "word", {("anna",)}),
}


@pytest.mark.parametrize("kind", RANKINGS)
@pytest.mark.slow
def test_the_two_choices_share_out_the_rows_unchanged(lower, kind):
    ranking, key, names = RANKINGS[kind]
    whole = ranking(lower).to_pylist()
    for choice in ("hide", "only"):
        expected = [row for row in whole if (tuple(map(row.get, key.split())) in names) == (choice == "only")]
        assert expected
        assert ranking(lower, names=choice).to_pylist() == expected
        assert ranking(lower, names=choice, limit=1).to_pylist() == expected[:1]


@pytest.mark.slow
def test_a_limit_is_filled_from_far_down_the_ranking(load):
    corpus = load([[[f"a{n}", f"b{n}"] * 2 for n in range(60)] + [["Then", "came", "Anna"]] * 2], format="tokenized")
    assert rows(corpus.collocations(by="n12", limit=1, names="only"), "w1", "w2") == [("came", "Anna")]


@pytest.mark.parametrize("text", [TEXTS[0].lower(), TEXTS[0].upper(), "我们 在 北京 。"])
@pytest.mark.slow
def test_where_case_cannot_tell_it_asks_for_tags(load, text):
    with pytest.raises(CollocError, match="Case cannot tell.*annotate DB MODEL"):
        load(texts=text).sql("FROM names()")


@pytest.mark.slow
def test_tags_tell_where_case_cannot(load):
    tagged = " ".join(f"{word}/{'NE' if word == 'Berlin' else 'X'}" for word in GERMAN.rstrip(".").split())
    assert rows(load(texts=tagged, format="tagged").frequency(names="only"), "item") == [("Berlin",)]


@pytest.mark.slow
def test_entities_count_but_for_dates(load, write):
    text = '<s>\nwe\nleft\n<ne type="GPE">\nnew\nyork\n</ne>\n<ne type="DATE">\ntoday\n</ne>\n</s>\n'
    assert sorted(rows(load(write("a.vrt", text)).sql("SELECT word FROM names()"))) == [("new",), ("york",)]


@pytest.mark.slow
def test_on_a_treebank(load):
    corpus = load(data_file("en_ewt-ud-dev.conllu"))
    for options in ({"pattern": "* *"}, {"relation": "compound"}):
        hidden, only = (set(rows(corpus.collocations(names=c, **options), "w1", "w2")) for c in ("hide", "only"))
        assert hidden | only == set(rows(corpus.collocations(**options), "w1", "w2"))
        assert {("Adobe", "Acrobat"), ("Acrobat", "Adobe")} & only
        assert {("customer", "service"), ("service", "customer")} & hidden
    for options in ({}, {"versus": "tell"}):
        whole, hidden, only = (corpus.sketch("say", names=c, **options) for c in (None, "hide", "only"))
        assert sorted(map(str, rows(hidden) + rows(only))) == sorted(map(str, rows(whole)))
        assert "he" in hidden["collocate"].to_pylist()
        assert all(word[0].isupper() for word in only["collocate"].to_pylist()[:3])
    candidates = [
        corpus.evaluate([("of", "the"), ("New", "York")], names=c)["candidates"][0].as_py() for c in ("hide", "only")
    ]
    assert sum(candidates) == len(corpus.collocations(measures=[]))
    listed = [dict(rows(corpus.replicate(top_n=0, names=c), "measure", "pairs"))["pmi"] for c in (None, "hide", "only")]
    assert listed[0] == listed[1] + listed[2] > listed[1]


@pytest.mark.slow
def test_bad_choices_and_bare_counts_are_refused(lower, load):
    with pytest.raises(CollocError, match="Choose hide, only"):
        lower.collocations(names="all")
    with pytest.raises(CollocError, match="needs text"):
        load(pa.table({"w1": ["a"], "w2": ["B"], "count": [3]}), format="counts").collocations(names="hide")
