"""The measures that count documents."""

import json
import random
from collections import Counter
from itertools import pairwise

import pyarrow as pa
import pytest
import reference
from helpers import cli, count_by_hand, data_file, random_documents, rows, shell, value

import duckdb_colloc
from duckdb_colloc import CollocError

CHECK_VALUES = {
    "robust_mi(10, 40, 25, 10000, 4)": 2.809813,
    "robust_mi(10, 40, 25, 10000, 10)": 4.626278,
    "robust_mi(3, 50, 7, 10000, 2)": -2.507042,
    "robust_log_dice(10, 40, 25, 10000, 4)": 9.077721,
    "robust_log_dice(10, 40, 25, 10000, 10)": 10.875720,
    "robust_log_dice(3, 50, 7, 10000, 2)": 2.230165,
}
# A word's counts in the target's documents, with its design effect and its robust log ratio.
KEYWORD_VALUES = [([12, 9, 14, 13], 1, 3.123578), ([25, 2, 9, 12], 5.331667, 1.065686), ([48, 0, 0, 0], 36.24, 0)]
COUNTS = ("n12", "n1", "n2", "n", "docs")


@pytest.mark.slow
def test_check_values_in_python_and_in_the_shell(functions, new_file):
    def side(counts, sizes):
        return f"""
            SELECT doc_id, doc_id AS sentence_id, 9000 * doc_id + i AS position, if(i < k, 'x', 'y') AS word
            FROM (SELECT unnest(range({len(sizes)})) AS doc_id, unnest({counts}) AS k, unnest({sizes}) AS size),
            range(size) AS places(i)
        """

    calls = dict(CHECK_VALUES)
    for counts, effect, ratio in KEYWORD_VALUES:
        sides = f"WITH a AS ({side(counts, [1000, 800, 1200, 1000])}), b AS ({side([1, 0, 2, 1, 0], [2000] * 5)})"
        calls[f"({sides} SELECT robust_log_ratio FROM keywords('a', 'b') WHERE word = 'x')"] = ratio
        calls[f"({sides}, x AS (SELECT 1 AS id, 'x' AS word) SELECT design_effect FROM _term_spread('a', 1, 'x'))"] = (
            effect
        )
    query = f"SELECT [{', '.join(calls)}] AS scores;"
    assert value(functions, query) == pytest.approx(list(calls.values()), abs=1e-6)
    assert shell(new_file(), query)[0]["scores"] == pytest.approx(list(calls.values()), abs=1e-6)


def test_the_ceiling_is_exact_where_doubles_are_not(functions):
    n12, trials, docs = 10**15 - 1, 2**53 - 1, 10**15 - 2
    assert value(functions, f"SELECT _robust_trials({trials}, {n12}, {docs})") == -(-trials * docs // n12) - 1


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT robust_mi(3, 9, 9, 99, 4)", "docs = 4 with n12 = 3"),
        ("SELECT robust_log_dice(3, 9, 9, 99, 0)", "docs = 0 with n12 = 3"),
        ("WITH t AS (SELECT 3 n12, 9 n1, 9 n2, 99 n, 4 docs) FROM score_counts('t')", "docs = 4 with n12 = 3"),
        ("WITH t AS (SELECT 'a' w1, 'b' w2, 3 n12, 0 docs) FROM score_pairs('t')", "docs = 0 with n12 = 3"),
    ],
)
def test_impossible_docs_are_named(functions, query, message):
    with pytest.raises(CollocError, match=message):
        functions.sql(query)


@pytest.mark.slow
def test_imported_counts_need_possible_docs(load, write):
    corpus = load(write("a.csv", "w1,w2,n12,n1,n2,n,docs\na,b,10,40,25,10000,4\n"))
    assert rows(corpus.collocations(by="robust_mi"), "robust_mi", "robust_log_dice") == [
        pytest.approx((2.809813, 9.077721))
    ]
    with pytest.raises(CollocError, match="line 3: c d has a count of 2 and docs = 3"):
        load(write("a.csv", "w1,w2,n12,docs\na,b,2,2\nc,d,2,3\n"))
    corpus = load(write("a.csv", "w1,w2,n12\na,b,2\n"), write("b.csv", "word,count\na,3\nb,2\n"))
    assert rows(corpus.collocations(), "robust_mi", "robust_log_dice") == [(None, None)]
    for read in (
        lambda: corpus.collocations(by="robust_mi"),
        lambda: corpus.run("top_collocations", by="robust_log_dice"),
        lambda: corpus.keywords(pa.table({"word": ["a"], "count": [9]}), by="robust_log_ratio"),
    ):
        with pytest.raises(CollocError, match="came without `docs`"):
            read()


def assert_ranked_robustly(table, counts, by, confidence=0.99):
    found = {(w1, w2): tuple(rest) for w1, w2, *rest in rows(table, "w1", "w2", *COUNTS)}
    assert found == counts
    for name in ("robust_mi", "robust_log_dice"):
        expected = [getattr(reference, name)(*row, confidence) for row in found.values()]
        assert table[name].to_pylist() == pytest.approx(expected)
    order = rows(table, by, by.replace("robust", "conservative"))
    assert order == sorted(order, reverse=True)
    assert [name for name in table.column_names if name != "node_log_dice"][-2:] == ["robust_mi", "robust_log_dice"]


@pytest.mark.parametrize(("seed", "by"), [(0, "robust_mi"), (1, "robust_log_dice")])
def test_each_ranking_of_pairs_equals_a_count_by_hand(load, write, seed, by):
    documents = random_documents(seed, documents=12, vocabulary=15)
    # Each word is tagged by its length, and depends on the one before it.
    lines = []
    for document in documents:
        lines.append("# newdoc")
        lines += [f"{i + 1}\t{w}\t_\tT{len(w)}\t_\t_\t{i}\tdep\t_\t_" for s in document for i, w in enumerate(s)]
    corpus, options = load(write("a.conllu", "\n".join(lines))), {"by": by, "confidence": 0.9}
    assert_ranked_robustly(corpus.collocations(by=by), reference.with_word_margins(documents), by)
    for kind, pairs in [
        ({"window": 3}, reference.within(3)),
        ({"relation": "dep"}, pairwise),
        ({"pattern": "T2 T3"}, lambda s: [(a, b) for a, b in pairwise(s) if (len(a), len(b)) == (2, 3)]),
    ]:
        expected = reference.with_summed_margins(count_by_hand(documents, pairs))
        assert_ranked_robustly(corpus.collocations(**kind, **options), expected, by, 0.9)
    after = count_by_hand(documents, lambda s: [b for a, b in pairwise(s) if a == "w1" != b])
    others = count_by_hand(documents, lambda s: [word for word in s if word != "w1"])
    n1, n = (sum(count for count, _ in counts.values()) for counts in (after, others))
    expected = {("w1", word): (n12, n1, others[word][0], n, docs) for word, (n12, docs) in after.items()}
    assert_ranked_robustly(corpus.collocates("w1", before=0, after=1, **options), expected, by, 0.9)


def test_a_phrase_has_its_own_documents_and_its_weakest_cut(load):
    documents = random_documents(2, documents=12, vocabulary=5)
    counts = {gram: count for n in range(1, 5) for gram, count in count_by_hand(documents, reference.ngrams(n)).items()}
    size = sum(freq for gram, (freq, _) in counts.items() if len(gram) == 1)
    table = load(documents).sql("FROM phrases()")
    assert len(table) == sum(len(gram) > 2 and freq > 1 for gram, (freq, _) in counts.items())
    for name in ("robust_mi", "robust_log_dice"):
        for words, score in rows(table, "words", name):
            (freq, docs), gram = counts[tuple(words)], tuple(words)
            cuts = [(freq, counts[gram[:cut]][0], counts[gram[cut:]][0], size, docs) for cut in range(1, len(gram))]
            assert score == pytest.approx(min(getattr(reference, name)(*cut) for cut in cuts))


def bursty_documents(seed):
    """Each has a favourite word, and the first twelve have more of w3 and w4."""
    chance = random.Random(seed)
    documents = random_documents(seed, documents=24, vocabulary=12, sentences=25)
    for number, document in enumerate(documents):
        document.append([f"w{chance.randrange(12)}"] * chance.randrange(1, 15))
        document += [["w3", "w4"]] * chance.randint(6, 12) * (number < 12)
    return documents


@pytest.mark.parametrize("ngram", [1, 2])
@pytest.mark.slow
def test_keywords_and_key_phrases_against_every_kind_of_reference(load, new_file, ngram):
    documents = bursty_documents(ngram)
    terms = [Counter(" ".join(gram) for s in d for gram in reference.ngrams(ngram)(s)) for d in documents]
    target, rest = terms[:12], terms[12:]
    corpus = load(documents)
    subset, options = corpus.subset("doc_id <= 12"), {"by": "robust_log_ratio", "ngram": ngram, "min_count": 0}
    listed = pa.table(list(zip(*sum(rest, Counter()).items(), strict=True)), names=["ngram", "count"])
    for against in (None, corpus.subset("doc_id > 12"), new_file(None, documents[12:]), listed):
        table = subset.keywords(against, **options)
        expected = {
            term: reference.robust_log_ratio(term, target, rest, against is listed) for term in sum(terms, Counter())
        }
        assert dict(rows(table, "word", "robust_log_ratio")) == pytest.approx(expected)
        assert table["word"][0].as_py() in ("w3", "w4", "w3 w4")
        assert 0 < table["robust_log_ratio"][0].as_py() <= table["conservative_log_ratio"][0].as_py()
    assert dict(rows(table, "word", "docs")) == {term: sum(term in counts for counts in target) for term in expected}


@pytest.mark.slow
def test_range_counts_the_documents_of_each_side(load, new_file):
    chance = random.Random(5)
    usual = ["a"] * 20 + ["b"] * 9
    target = [usual + ["often"] * chance.randint(1, 4) + ["once"] * 90 * (n == 0) for n in range(14)]
    rest = [usual * 2 + ["often"] * (n < 2) + ["theirs"] * 3 * (n > 0) for n in range(40)]
    counts = [[Counter(text) for text in side] for side in (target, rest)]
    subset = load(target + rest).subset("doc_id <= 14")
    listed = pa.table(list(zip(*sum(counts[1], Counter()).items(), strict=True)), names=["word", "count"])
    for against in (None, new_file(None, rest), listed):
        found = dict(rows(subset.keywords(against, by="range_log_ratio", min_count=0), "word", "range_log_ratio"))
        expected = {word: reference.range_log_ratio(word, *counts, against is listed) for word in found}
        assert found == pytest.approx(expected)
        assert found["often"] > found["once"] == 0 > found["theirs"]
        assert rows(subset.keywords(against, by="range_log_ratio", limit=1), "word") == [("often",)]


@pytest.mark.slow
def test_a_spread_makes_a_pair_recur_across_authors(corpus, caplog):
    texts = ["red fox", "red fox", "red fox old hen", "old hen", "old hen", "red fox"]
    corpus.ingest(pa.table({"text": texts, "Author": ["a", "a", "a", "b", None, None], "year": [1, 2, 3, 4, 5, 5]}))
    by_author = corpus.subset(spread="author")
    assert "no Author for 2 documents" in caplog.text
    expected = [("old", 3, 3), ("red", 4, 2), ("fox", 1, 1)]
    assert rows(by_author.collocations(by="robust_mi"), "w1", "n12", "docs") == expected
    assert rows(by_author.run("top_collocations", by="robust_mi"), "w1", "n12", "docs") == expected
    assert rows(by_author.sql("SELECT Author, year FROM documents ORDER BY 1")) == [("a", None), ("b", 4), (None, 5)]
    assert by_author.subset("year > 1").concordance("fox")["doc_id"].to_pylist() == [2, 3, 6]
    assert "passages" not in caplog.text
    with pytest.raises(CollocError, match="no spread 'autor'. Did you mean author"):
        corpus.subset(spread="autor")


@pytest.mark.parametrize("size", [1, 7, 30])
def test_passages_are_runs_of_whole_sentences_of_one_document(load, size):
    documents = random_documents(size, sentences=40)
    query = """
        SELECT list(DISTINCT tokens.doc_id), min(position), max(position), count(*), list(DISTINCT tokens.sentence_id)
        FROM passages(size := $size) AS cut JOIN tokens USING (position, word) GROUP BY cut.doc_id ORDER BY cut.doc_id
    """
    doc_ids, firsts, lasts, sizes, sentences = zip(
        *rows(load(documents).sql(query, size=size).rename_columns(list("abcde"))), strict=True
    )
    assert {len(ids) for ids in doc_ids} == {1}
    assert [first - 1 for first in firsts] == [0, *lasts[:-1]] == [sum(sizes[:n]) for n in range(len(sizes))]
    assert sum(map(len, sentences)) == sum(map(len, documents))
    # A sentence has up to 12 tokens.
    assert max(sizes) <= 1.5 * size + 12
    assert sum(sizes) / len(sizes) >= 0.8 * size


def test_a_text_that_is_one_sentence_is_cut_all_the_same(load):
    sizes = load([["a"] * 20_000]).sql("SELECT count(*) FROM passages() GROUP BY doc_id").column(0).to_pylist()
    assert sizes == [2000] * 10


@pytest.mark.slow
def test_few_documents_give_way_to_passages_for_a_robust_measure_only(load, caplog):
    long = [["red", "fox", *"abcdefgh"]] * 600
    corpus = load([long] + [[["old", "hen"]]] * 9)
    one, nine = corpus.subset("doc_id = 1"), corpus.subset("doc_id < 10")

    def docs(table):
        said, _ = "passages" in caplog.text, caplog.clear()
        return dict(rows(table, table.column_names[0], "docs"))["red"], said

    assert docs(one.collocations()) == docs(corpus.collocations(by="robust_mi")) == (1, False)
    assert docs(one.subset(spread="documents").collocations(by="robust_mi")) == (1, False)
    assert docs(one.subset(spread="passages").collocations()) == (3, False)
    assert docs(nine.collocations(by="robust_log_dice")) == docs(one.collocates("red", by="robust_mi")) == (3, True)
    assert docs(one.keywords(by="robust_log_ratio")) == docs(one.run("top_collocations", by="robust_mi")) == (3, True)
    assert docs(corpus.run("keywords", field="doc_id", value=1, by="robust_log_ratio")) == (3, True)
    one.run("dispersion")
    assert "means nothing" in caplog.text


@pytest.mark.slow
def test_replication_equals_a_count_by_hand(load):
    documents = random_documents(5, documents=14, vocabulary=12, sentences=20)
    for document in documents[::3]:
        document += [["x", "y"], ["z", "z", "1"]] * 4
    ranked, checked = (reference.with_word_margins(documents[half::2]) for half in (0, 1))
    ranked = {pair: counts for pair, counts in ranked.items() if "1" not in pair and counts[0] > 1}
    pmi = {pair: reference.log2(n12 * n / n1 / n2) for pair, (n12, n1, n2, n, _) in checked.items()}
    table = load(documents).replicate(top_n=9, confidence=0.6, min_count=2, words_only=True)
    found = {measure: rest for measure, *rest in rows(table)}
    for name in ("conservative_mi", "robust_mi"):
        scores = {pair: getattr(reference, name)(*counts, 0.6) for pair, counts in ranked.items()}
        best = sorted(scores, key=scores.get, reverse=True)[:10]
        assert scores[best[-2]] > scores[best.pop()]
        holding = sum(pmi.get(pair, -99) >= scores[pair] for pair in best)
        assert found[name] == pytest.approx([9, sum(pair in pmi for pair in best) / 9, holding / 9])
    assert found["pmi"][2] is None
    assert len({tuple(found[name]) for name in ("pmi", "conservative_mi", "robust_mi")}) == 3


def test_evaluation_breaks_a_robust_tie_as_the_ranking_does(load):
    corpus = load(texts=["red fox. " * 5, *(f"a{n} b{n}." for n in range(10))])
    judged = {
        row[0]: row[1:]
        for row in rows(corpus.evaluate(["red fox"], top_n=1), "measure", "confidence", "precision_at_n")
    }
    assert judged["robust_mi"] == judged["robust_log_dice"] == (0.99, 1)


@pytest.mark.slow
def test_one_long_file_gives_a_good_ranking_in_one_command():
    options = ["--by", "robust_mi", "--unit", "lower", "--words-only", "--limit", 10, "--to", "json"]
    done = cli("top", data_file("austen.txt"), *options)
    assert ("piano", "forte") in [(row["w1"], row["w2"]) for row in json.loads(done.stdout)]
    assert "only 1 document, so passages" in done.stderr


@pytest.mark.slow
def test_the_bounds_hold_on_brown(tmp_path):
    from benchmarks import robustness

    robustness.ingest_brown(data_file("brown.tar.gz"), tmp_path)
    with duckdb_colloc.connect(tmp_path / "brown.duckdb", read_only=True) as corpus:
        holds = dict(rows(robustness.replication(corpus), "measure", "holds"))
        assert holds["conservative_mi"] < 0.2 < 0.75 <= holds["robust_mi"]
        false_keywords = [robustness.false_keywords(corpus, share) for share in (0.5, 0.1)]
        assert max(split.robust for splits in false_keywords for split in splits) <= 0.01
        assert max(split.range for splits in false_keywords for split in splits) <= 0.01
        government = corpus.subset("genre = 'government'", "lower").keywords(by="range_log_ratio", limit=3)
        assert "fiscal" in government["word"].to_pylist()
        assert sum(split.robust_after_bonferroni for splits in false_keywords for split in splits) <= 1
        assert robustness.true_keywords(corpus) >= 1000


@pytest.mark.slow
def test_a_spread_moves_no_text_between_the_sides_of_keywords(new_file):
    path = new_file(None, pa.table({"text": ["x y"] * 6, "genre": list("aaabbb"), "author": list("ppqqqq")}))
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        by_author, chosen = corpus.subset(spread="author"), {"field": "genre", "value": "a"}
        for table, expected in [
            (by_author.run("keywords", **chosen), (3, 3, 2, 1)),
            (corpus.run("keywords", **chosen, spread="author"), (3, 3, 2, 1)),
            (by_author.subset("genre = 'a'").keywords(), (3, 3, 2, 1)),
            (by_author.subset("genre = 'a'").keywords(path), (3, 6, 2, 2)),
        ]:
            assert rows(table, "freq", "reference_freq", "docs", "reference_docs") == [expected] * 2
        assert set(by_author.run("concordance", phrase="x")["right_context"].to_pylist()) == {"y"}


def test_a_burst_in_the_reference_counts_as_much_as_one_in_the_target(load):
    target, rest = [["x"] * 30 + ["y"] * 70] * 4, [["x"] * 20 + ["y"] * 180] + [["y"] * 200] * 9
    table = load(target + rest).subset("doc_id <= 4", spread="documents").keywords(limit=1)
    expected = reference.robust_log_ratio("x", *([Counter(text) for text in side] for side in (target, rest)))
    assert table["robust_log_ratio"].to_pylist() == [pytest.approx(expected)]
    assert 0 < expected < table["conservative_log_ratio"][0].as_py() - 1
