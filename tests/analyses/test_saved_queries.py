"""Each saved query and each filter against a count by hand."""

import pyarrow as pa
import pytest
import reference
from helpers import count_by_hand, random_documents, rows

import duckdb_colloc

DOCUMENTS = random_documents(11, documents=12, vocabulary=14, sentences=15)
PAIRS = {
    "top_collocations": ({}, reference.with_word_margins(DOCUMENTS)),
    "window_collocations": ({"span": 2}, reference.with_summed_margins(count_by_hand(DOCUMENTS, reference.within(2)))),
    "dependency_collocations": ({"relation": "dep"}, reference.with_summed_margins(count_by_hand(DOCUMENTS))),
    "pattern_collocations": (
        {"first_pos": "T2", "second_pos": "T*"},
        reference.with_summed_margins({p: n for p, n in count_by_hand(DOCUMENTS).items() if len(p[0]) == 2}),
    ),
}


@pytest.fixture(scope="module")
def parsed(new_file, tmp_path_factory):
    """Each word is tagged by its length, and depends on the one before it."""
    lines, path = [], tmp_path_factory.mktemp("parsed") / "a.conllu"
    for document in DOCUMENTS:
        lines.append("# newdoc")
        lines += [f"{i + 1}\t{w}\t_\tT{len(w)}\t_\t_\t{i}\tdep\t_\t_" for s in document for i, w in enumerate(s)]
    path.write_text("\n".join(lines))
    with duckdb_colloc.connect(new_file(None, path), read_only=True) as corpus:
        yield corpus


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.slow
def test_a_ranking_of_pairs_follows_each_parameter(parsed, name):
    own, counts = PAIRS[name]
    spread = reference.Spread(reference.as_marked(parsed, DOCUMENTS), reference.within(own.get("span", 1)))
    for by, min_count, min_docs, top_n in (("robust_log_dice", 1, 5, 0), ("conservative_mi", 9, 1, 6)):
        kept = {pair: row for pair, row in counts.items() if row[0] >= min_count and row[4] >= min_docs}
        scores = {
            pair: getattr(reference, by)(*row, 0.8) for pair, row in reference.with_witnesses(kept, spread).items()
        }
        table = parsed.run(name, **own, by=by, confidence=0.8, min_count=min_count, min_docs=min_docs, top_n=top_n)
        assert 6 < len(kept) < len(counts)
        assert table[by].to_pylist() == pytest.approx(sorted(scores.values(), reverse=True)[: top_n or None])
        assert all(kept[row[:2]] == row[2:] for row in rows(table, "w1", "w2", "n12", "n1", "n2", "n", "docs"))


def test_the_winners_other_measures_have_the_chosen_confidence(parsed):
    table = parsed.collocations(confidence=0.7, limit=5)
    for n12, n1, n2, n, reverse in rows(table, "n12", "n1", "n2", "n", "conservative_mi_reverse"):
        assert reverse == pytest.approx(reference.conservative_mi(n12, n2, n1, n, confidence=0.7))


def test_a_dependency_pattern_tests_the_tags_of_both_words(parsed):
    expected = {pair for pair in count_by_hand(DOCUMENTS) if (len(pair[0]), len(pair[1])) == (3, 2)}
    assert set(rows(parsed.collocations(relation="dep", pattern="T3 T2", measures=[]), "w1", "w2")) == expected


@pytest.mark.slow
def test_hidden_words_are_hidden_on_either_side(load):
    corpus = load(texts=["red 7 fox ran The hen", "7 7 the"])
    assert sorted(rows(corpus.collocations(words_only=True, stop_words=["the"]), "w1", "w2")) == [("fox", "ran")]
    assert sorted(corpus.collocates("7", words_only=True, stop_words=["the", "7"])["w2"].to_pylist()) == [
        *("fox", "hen", "ran", "red")
    ]
    phrases = corpus.subset("doc_id = 1").keywords(ngram=2, words_only=True, stop_words=["the"])
    assert phrases["word"].to_pylist() == ["fox ran"]


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("table1", {}),
        ("eq8_vs_eq9", {}),
        ("confidence_sweep", {}),
        ("ngrams", {"ngram": 2}),
        ("keywords", {"value": "a.conllu#1", "min_docs": 0}),
        ("collocates", {"node": "w0"}),
    ],
)
@pytest.mark.slow
def test_a_top_n_of_zero_means_all(parsed, name, parameters):
    words, pairs = count_by_hand(DOCUMENTS, list), count_by_hand(DOCUMENTS)
    expected = {"keywords": len(count_by_hand(DOCUMENTS[:1], list)), "collocates": len(words) - 1}.get(name, len(pairs))
    assert len(parsed.run(name, top_n=0, **parameters)) == expected


def test_evaluation_with_a_top_n_of_zero_judges_all(parsed):
    table = parsed.evaluate(pa.table({"w1": ["w0"], "w2": ["w1"]}), top_n=0)
    assert table["precision_at_n"].to_pylist() == pytest.approx([1 / len(count_by_hand(DOCUMENTS))] * len(table))


def test_table_1_has_the_best_of_each_measure(parsed):
    counts = reference.with_word_margins(DOCUMENTS)
    scores = {" ".join(pair): reference.conservative_mi(*row, 0.9) for pair, row in counts.items()}
    table = parsed.run("table1", confidence=0.9, top_n=3)
    assert table["mi_pair"].to_pylist() == sorted(scores, key=scores.get, reverse=True)[:3]
    assert table["log_likelihood"].to_pylist() == sorted(parsed.collocations()["log_likelihood"].to_pylist())[:-4:-1]


def test_the_phrases_query_follows_each_parameter(parsed):
    counts = count_by_hand(DOCUMENTS, reference.ngrams(2))
    table = parsed.run("phrases", shortest=2, longest=2, min_count=6, min_docs=5, top_n=0, confidence=0.8)
    margins = reference.with_word_margins(DOCUMENTS)
    expected = {
        p: reference.conservative_mi(*margins[p], 0.8) for p, (n, docs) in counts.items() if n >= 6 and docs >= 5
    }
    assert dict(rows(table, "phrase", "conservative_mi")) == pytest.approx(
        {" ".join(p): x for p, x in expected.items()}
    )


def test_bonferroni_counts_every_candidate_before_any_filter(parsed):
    counts = reference.with_word_margins(DOCUMENTS)
    table = parsed.collocations(bonferroni=True, min_count=9, limit=3, measures=["conservative_mi"])
    for w1, w2, score in rows(table, "w1", "w2", "conservative_mi"):
        assert score == pytest.approx(reference.conservative_mi(*counts[w1, w2], 1 - 0.01 / len(counts)))


def test_evaluation_judges_only_the_pairs_that_pass_its_filters(parsed):
    kept = [pair for pair, (n12, docs) in count_by_hand(DOCUMENTS).items() if n12 >= 7 and docs >= 6]
    assert set(parsed.evaluate(kept[:1], min_count=7, min_docs=6)["candidates"].to_pylist()) == {len(kept)}


@pytest.mark.slow
def test_the_confidence_sweep_has_the_best_pairs_at_each_confidence(parsed):
    counts, table = reference.with_word_margins(DOCUMENTS), parsed.run("confidence_sweep", top_n=4)
    for column, confidence in (("at_50", 0.5), ("at_99_99", 0.9999)):
        best = sorted(counts, key=lambda pair: (-reference.conservative_mi(*counts[pair], confidence), pair))[:4]
        assert table[column].to_pylist() == [f"{w1} {w2} ({counts[w1, w2][0]})" for w1, w2 in best]
