"""The witnesses of pairs, phrases, collocates and sketches, against a count by hand."""

from itertools import pairwise

import pytest
import reference
from helpers import one_quick, rows, shell
from reference import Repeated, Spread
from shelves import DOCUMENTS, SHELVES, modified

EACH_SHELF = pytest.mark.parametrize("shelf", one_quick("copied", "many", "few"))


def assert_counted(table, key, spread):
    """Gives {item: witnesses}."""
    count = "n12" if "n12" in table.column_names else "freq"
    found = {tuple(row[:-3]): row[-3:] for row in rows(table, *key, count, "docs", "witnesses")}
    assert found
    assert found == {item: (spread.freq[item], spread.docs[item], spread.witnesses(item)) for item in found}
    return {item: witnesses for item, (_, _, witnesses) in found.items()}


def assert_bounded(table):
    counts = rows(table, "n12", "n1", "n2", "n", "witnesses")
    for name in ("robust_mi", "robust_log_dice"):
        assert table[name].to_pylist() == pytest.approx([getattr(reference, name)(*row) for row in counts])
    assert table["supported"].to_pylist() == [reference.robust_mi(*row) > 0 for row in counts]


def test_the_stored_pairs_have_no_witness_in_repeated_text(shelved):
    marked = shelved.sql("SELECT is_repeated FROM tokens ORDER BY position")[0].to_pylist()
    assert marked == [isinstance(one, Repeated) for document in DOCUMENTS for one in document for _ in one]
    table, spread = shelved.collocations(), Spread(DOCUMENTS, pairwise)
    witnesses = assert_counted(table, ["w1", "w2"], spread)
    assert witnesses.keys() == spread.freq.keys()
    assert (spread.docs["acme", "archives"], witnesses["acme", "archives"]) == (10, 1)
    assert_bounded(table[:60])


@pytest.mark.parametrize(("shelf", "docs", "witnesses"), [("many", 13, 13), ("few", 2, 4), ("copied", 11, 5)])
def test_passages_are_the_witnesses_under_ten_documents_that_are_no_copies(shelved, shelf, docs, witnesses):
    table, spread = shelved.subset(f"shelf = '{shelf}'").collocations(), Spread(SHELVES[shelf], pairwise)
    assert assert_counted(table, ["w1", "w2"], spread)["tea", "pot"] == witnesses
    assert (spread.docs["tea", "pot"], len(table)) == (docs, len(spread.freq))
    assert_bounded(table[:60])


@pytest.mark.slow
@pytest.mark.parametrize("documents", [9, 10])
def test_ten_documents_are_enough(shelved, documents):
    spread = Spread(SHELVES["many"][:documents], pairwise, in_passages=documents == 9)
    found = assert_counted(shelved.subset(f"doc_id <= {documents}").collocations(), ["w1", "w2"], spread)
    assert found["strong", "zork"] == 11 - documents


@pytest.mark.slow
@pytest.mark.parametrize("shelf", ["many", "few", "copied"])
@pytest.mark.parametrize(
    ("kind", "pairs"),
    [
        ({"window": 2}, reference.within(2)),
        ({"pattern": "ADJ NOUN"}, modified),
        ({"relation": "amod"}, lambda sentence: [pair[::-1] for pair in modified(sentence)]),
    ],
    ids=["window", "pattern", "relation"],
)
def test_every_kind_of_pair(shelved, shelf, kind, pairs):
    table, spread = shelved.subset(f"shelf = '{shelf}'").collocations(**kind), Spread(SHELVES[shelf], pairs)
    assert assert_counted(table, ["w1", "w2"], spread).keys() == spread.freq.keys()
    assert_bounded(table[:60])


@EACH_SHELF
def test_a_phrase_has_its_own_witnesses_and_its_weakest_cut(shelved, shelf):
    spread = Spread(SHELVES[shelf], lambda words: [gram for n in (1, 2, 3) for gram in reference.ngrams(n)(words)])
    table = shelved.subset(f"shelf = '{shelf}'").phrases(longest=3)
    assert table["phrase"][0].as_py() == "strong tea pot"
    for phrase, *found in rows(table, "phrase", "freq", "docs", "witnesses", "robust_mi", "robust_log_dice"):
        gram = tuple(phrase.split())
        freq, witnesses = spread.freq[gram], spread.witnesses(gram)
        cuts = [(freq, spread.freq[gram[:cut]], spread.freq[gram[cut:]], spread.size, witnesses) for cut in (1, 2)]
        scores = [min(score(*cut) for cut in cuts) for score in (reference.robust_mi, reference.robust_log_dice)]
        assert found == pytest.approx([freq, spread.docs[gram], witnesses, *scores])


@EACH_SHELF
def test_collocates(shelved, shelf):
    def near(words):
        return [(word,) for place, word in enumerate(words) if "strong" in words[max(place - 2, 0) : place]]

    table = shelved.subset(f"shelf = '{shelf}'").collocates("strong", before=0, after=2)
    spread = Spread(SHELVES[shelf], near)
    assert assert_counted(table, ["w2"], spread).keys() == spread.freq.keys()
    assert_bounded(table)


@EACH_SHELF
def test_sketches(shelved, shelf):
    spread = Spread(SHELVES[shelf], lambda words: [(noun,) for word, noun in modified(words) if word == "strong"])
    nouns = Spread(SHELVES[shelf], lambda words: [noun for _, noun in modified(words)]).freq
    table = shelved.subset(f"shelf = '{shelf}'").sketch("strong")
    witnesses = assert_counted(table, ["collocate"], spread)
    assert witnesses.keys() == spread.freq.keys()
    expected = [
        reference.robust_log_dice(spread.freq[item], spread.freq.total(), nouns[item[0]], None, seen_in)
        for item, seen_in in witnesses.items()
    ]
    assert table["robust_log_dice"].to_pylist() == pytest.approx(expected)
    assert table["supported"].to_pylist() == [seen_in > 1 for seen_in in witnesses.values()]


@pytest.mark.parametrize(("spread", "docs", "witnesses"), [("documents", 2, 2), ("passages", 4, 4), ("author", 1, 1)])
@pytest.mark.slow
def test_a_spread_is_kept_however_few_it_makes(shelved, spread, docs, witnesses):
    table = shelved.subset("shelf = 'few'", spread=spread).collocates("tea", before=0, after=1)
    assert rows(table, "w2", "docs", "witnesses") == [("pot", docs, witnesses)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("columns", "witnesses"),
    [
        (", is_repeated", 5),
        (", is_repeated, FALSE AS doc_is_witness", 5),
        (", is_repeated, TRUE AS doc_is_witness", 4),
        ("", 11),
    ],
)
def test_the_shell_reads_the_rule_from_a_sources_columns(shelved_path, columns, witnesses):
    mine = f"SELECT doc_id, sentence_id, position, word{columns} FROM tokens JOIN documents USING (doc_id)"
    query = f"""
        WITH mine AS ({mine} WHERE shelf = 'copied')
        SELECT docs, witnesses FROM collocations('mine') WHERE w1 = 'tea' AND w2 = 'pot'
    """
    assert shell(shelved_path, query) == [{"docs": 11, "witnesses": witnesses}]


@pytest.mark.slow
def test_a_corpus_of_one_file_has_passages_in_its_stored_view(load):
    [long, *_] = SHELVES["few"]
    table = load([long]).sql("SELECT *, robust_mi > 0 AS supported FROM collocations ORDER BY robust_mi DESC")
    assert assert_counted(table, ["w1", "w2"], Spread([long], pairwise))["tea", "pot"] == 3
    assert_bounded(table[:60])


RANKINGS = {
    "keywords": (lambda part, by: part.keywords(by=by), "word", ["conservative_log_ratio", "range_log_ratio", "freq"]),
    "pairs": (lambda part, by: part.collocations(by=by), "w1 w2", ["conservative_mi", "robust_log_dice", "n12"]),
    "collocates": (lambda part, by: part.collocates("tea", by=by), "w2", ["conservative_mi", "node_log_dice"]),
    "phrases": (lambda part, by: part.phrases(by=by), "phrase", ["conservative_mi", "robust_log_dice"]),
    "terms": (lambda part, by: part.terms(by=by, names="show"), "term", ["conservative_log_ratio", "freq"]),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", RANKINGS)
def test_docs_are_documents_and_no_column_depends_on_the_order(shelved, kind):
    (ranking, key, measures), part = RANKINGS[kind], shelved.subset("shelf = 'few'")
    order = [(name, "ascending") for name in key.split()]
    usual = ranking(part, None).sort_by(order)
    assert max(usual["docs"].to_pylist()) <= 3
    assert any(docs < witnesses for docs, witnesses in rows(usual, "docs", "witnesses"))
    for by in measures:
        assert ranking(part, by).sort_by(order) == usual
