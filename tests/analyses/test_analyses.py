"""Each analysis against a brute-force count."""

import math
import random
from collections import Counter
from itertools import pairwise, permutations
from statistics import mean

import pyarrow as pa
import pytest
from helpers import count_by_hand, one_quick, random_documents, rows, sentences_of
from reference import ngrams, with_summed_margins
from scipy.stats import beta

from duckdb_colloc import CollocError

SEEDS = pytest.mark.parametrize("seed", one_quick(0, 1, 2))


def tables(ranking):
    return {(w1, w2): tuple(rest) for w1, w2, *rest in rows(ranking, "w1", "w2", "n12", "n1", "n2", "n", "docs")}


@SEEDS
@pytest.mark.slow
def test_adjacent_pairs_of_a_subset_by_a_unit(load, seed):
    documents = random_documents(seed)
    folded = [[[word[:2] for word in sentence] for sentence in document] for document in documents[2:]]
    words = {word: freq for word, (freq, _) in count_by_hand(folded, list).items()}
    expected = {p: (n, words[p[0]], words[p[1]], sum(words.values()), d) for p, (n, d) in count_by_hand(folded).items()}
    subset = load(documents).subset("doc_id > 1").subset("doc_id > 2 -- and no more", unit="word[:2]")
    assert tables(subset.collocations(measures=[])) == expected
    assert tables(subset.collocations(min_docs=3, measures=[])) == {
        p: row for p, row in expected.items() if row[4] >= 3
    }


@SEEDS
@pytest.mark.slow
def test_window_pairs(load, seed):
    documents = random_documents(seed)
    counts = count_by_hand(documents, lambda s: [(w, v) for place, w in enumerate(s) for v in s[place + 1 : place + 4]])
    assert tables(load(documents).collocations(window=3)) == with_summed_margins(counts)


@SEEDS
@pytest.mark.parametrize("node", one_quick(("w0", "w0"), ("w1",)))
def test_collocates(load, seed, node):
    def places(sentence, before, after):
        starts = [place for place, words in enumerate(ngrams(len(node))(sentence)) if words == node]
        return {p for s in starts for p in range(max(s - before, 0), min(s + len(node) + after, len(sentence)))}

    documents = random_documents(seed)
    near = count_by_hand(documents, lambda s: [s[p] for p in places(s, 2, 3) - places(s, 0, 0)])
    rest = count_by_hand(documents, lambda s: [s[p] for p in set(range(len(s))) - places(s, 0, 0)])
    n1, n = (sum(count for count, _ in counts.values()) for counts in (near, rest))
    expected = {(" ".join(node), word): (n12, n1, rest[word][0], n, docs) for word, (n12, docs) in near.items()}
    assert expected
    assert tables(load(documents).collocates(" ".join(node), before=2, after=3)) == expected


@SEEDS
@pytest.mark.slow
def test_patterns_and_dependencies(load, write, seed):
    chance, lines = random.Random(seed), []
    documents = [
        [
            [(w, chance.choice(["JJ", "NN", "NNS"]), chance.randint(0, len(s)), chance.choice("ab")) for w in s]
            for s in d
        ]
        for d in random_documents(seed)
    ]
    for document in documents:
        lines.append("# newdoc")
        lines += [f"{i}\t{w}\t_\t{t}\t_\t_\t{h}\t{r}\t_\t_" for s in document for i, (w, t, h, r) in enumerate(s, 1)]
    corpus = load(write("random.conllu", "\n".join(lines)))
    tagged = count_by_hand(documents, lambda s: [(a[0], b[0]) for a, b in pairwise(s) if a[1] == "JJ" != b[1]])
    assert tables(corpus.collocations(pattern="JJ NN*")) == with_summed_margins(tagged)
    parsed = count_by_hand(documents, lambda s: [(s[head - 1][0], w) for w, _, head, r in s if head and r == "a"])
    assert tables(corpus.collocations(relation="a")) == with_summed_margins(parsed)


@SEEDS
@pytest.mark.slow
def test_ngrams_and_their_weakest_splits(load, seed):
    documents = random_documents(seed, vocabulary=6)
    corpus = load(documents)
    counts = {gram: count for length in range(1, 5) for gram, count in count_by_hand(documents, ngrams(length)).items()}
    found = {
        tuple(words): (freq, docs)
        for words, freq, docs in rows(corpus.sql("SELECT words, freq, docs FROM ngram_counts(4)"))
    }
    assert found == {gram: count for gram, count in counts.items() if len(gram) == 4}
    n = sum(freq for gram, (freq, _) in counts.items() if len(gram) == 1)

    def score(gram, cut):
        n12, n1, n2 = counts[gram][0], counts[gram[:cut]][0], counts[gram[cut:]][0]
        return math.log2(beta.ppf(0.005, n12, n2 - n12 + 1) / beta.isf(0.005, n1 + 1, n - n1))

    repeated = [gram for gram, (freq, _) in counts.items() if len(gram) > 2 and freq > 1]
    expected = {" ".join(gram): min(score(gram, cut) for cut in range(1, len(gram))) for gram in repeated}
    assert dict(rows(corpus.sql("SELECT phrase, conservative_mi FROM phrases()"))) == pytest.approx(expected)


@pytest.mark.slow
def test_repeats_in_longer_ngrams(load):
    assert rows(load(texts="ho ho ho ho hum").run("ngrams"), "phrase", "freq") == [("ho ho ho", 2), ("ho ho hum", 1)]


@pytest.mark.slow
def test_a_long_name_is_found_whole_and_exported_as_one_token(load):
    sentences = [[f"a{n}", "New", "York", "Stock", "Exchange", f"b{n}"] for n in range(9)]
    corpus = load([*([sentence] for sentence in sentences), [[f"c{n}" for n in range(3000)]]])
    assert corpus.run("phrases")["phrase"].to_pylist() == ["New York Stock Exchange"]
    assert corpus.run("merged_text")["line"][0].as_py() == "a0 New_York_Stock_Exchange b0"


@SEEDS
def test_merging_takes_the_first_and_then_the_longest_phrase(load, seed):
    chosen = [["w0", "w0"], ["w0", "w1", "w0"], ["w0", "w1"], ["w1", "w2"]]

    def merged(words):
        while words:
            length = max([len(phrase) for phrase in chosen if words[: len(phrase)] == phrase], default=1)
            yield " ".join(words[:length])
            words = words[length:]

    documents = random_documents(seed, vocabulary=4)
    corpus = load(documents)
    corpus.connection.register("chosen", pa.table({"words": chosen}))
    found = corpus.sql("WITH merged AS (FROM merge_phrases('chosen')) FROM bigram_counts('merged')")
    assert {row[:2]: row[2:4] for row in rows(found)} == count_by_hand(documents, lambda s: pairwise(merged(s)))


@SEEDS
@pytest.mark.slow
def test_keywords_against_every_kind_of_reference(load, write, seed):
    documents = random_documents(seed, vocabulary=60)
    target, rest = count_by_hand(documents[:2], list), count_by_hand(documents[2:], list)
    corpus = load(documents)
    subset = corpus.subset("doc_id <= 2")
    table = subset.keywords(min_count=0)
    found = {row[0]: row[1:] for row in rows(table, "word", "freq", "docs", "reference_freq", "reference_docs")}
    assert found == {word: target.get(word, (0, 0)) + rest.get(word, (0, 0)) for word in target | rest}
    sizes = [sum(freq for freq, _ in side.values()) for side in (target, rest)]
    for word, ratio in rows(table, "word", "log_ratio"):
        if word in target and word in rest:
            assert ratio == pytest.approx(math.log2(target[word][0] / sizes[0] / (rest[word][0] / sizes[1])))
    assert subset.keywords(corpus.subset("doc_id > 2"), min_count=0) == table
    listed = write("list.txt", "".join(f"{word}\t{freq}\n" for word, (freq, _) in rest.items()))
    by_document = ["reference_docs", "robust_log_ratio", "range_log_ratio", "supported"]
    assert sorted(rows(subset.keywords(listed, min_count=0).drop_columns(by_document))) == sorted(
        rows(table.drop_columns(by_document))
    )
    assert subset.keywords(bonferroni=True) == subset.keywords(confidence=1 - (1 - 0.99) / len(found))


@pytest.mark.slow
def test_an_absent_keyword_needs_no_epsilon(load):
    table = load([["a"] * 100, ["a"] * 99 + ["b"]]).subset("doc_id = 1").keywords(min_count=0)
    assert dict(rows(table, "word", "signed_log_likelihood"))["b"] == pytest.approx(-1.391320)


@SEEDS
@pytest.mark.slow
def test_concordance_and_dispersion(load, seed):
    documents = random_documents(seed)
    corpus, expected = load(documents), []
    texts = [[word for sentence in document for word in sentence] for document in documents]
    for document, text in zip(documents, texts, strict=True):
        start = 0
        for sentence in document:
            for place in (start + i for i, pair in enumerate(pairwise(sentence)) if pair == ("w0", "w1")):
                expected.append((" ".join(text[max(place - 3, 0) : place]), " ".join(text[place + 2 : place + 5])))
            start += len(sentence)
    assert rows(corpus.concordance("w0 w1", width=3), "left_context", "right_context") == expected
    totals = Counter(word for text in texts for word in text)
    dp = {w: sum(abs(t.count(w) / n - len(t) / totals.total()) for t in texts) / 2 for w, n in totals.items()}
    assert dict(rows(corpus.sql("SELECT word, dp FROM dispersion()"))) == pytest.approx(dp)


@pytest.mark.slow
def test_context_at_the_edge_and_as_written(load):
    corpus = load(texts=["A Red fox ran", "next text"])
    assert rows(corpus.subset(unit="lower").concordance("red fox"), "left_context", "node", "right_context") == [
        ("A", "Red fox", "ran")
    ]


@pytest.mark.slow
def test_a_search_is_normalised_and_cut_as_the_corpus_was(load):
    corpus = load(texts=["caf\u00e9 noir", "cafe\u0301 noir", "don't don’t", "喝绿茶。买绿茶。"])
    for phrase in ("caf\u00e9 noir", "cafe\u0301", "don’t", "绿茶"):
        assert len(corpus.concordance(phrase)) == 2
    assert sentences_of(corpus)[-1] == ["买", "绿茶", "。"]


@SEEDS
def test_evaluation_is_the_mean_over_every_order_of_ties(functions, seed):
    chance = random.Random(seed)
    pairs = [(str(place), chance.choice([1.0, 2.0, 3.0]), place % 2) for place in range(6)]
    orders = [[hit for _, _, hit in sorted(order, key=lambda pair: -pair[1])] for order in permutations(pairs)]
    scores = pa.Table.from_pylist([{"w1": name, "w2": "x", "mine": score} for name, score, _ in pairs])
    functions.connection.register("scores", scores)
    functions.connection.register("gold", scores.filter([bool(hit) for _, _, hit in pairs]))
    at_three = mean(sum(order[:3]) / 3 for order in orders)
    average = mean(mean(sum(order[:n]) / n for n, hit in enumerate(order, 1) if hit) for order in orders)
    table = functions.sql("FROM evaluate('scores', 'gold', 3)")
    assert rows(table, "precision_at_n", "average_precision") == [pytest.approx((at_three, average))]


def test_scores_that_are_close_keep_their_order_in_an_evaluation(functions):
    best_first = [math.inf, 5, 4.99999, 4.99998, 3, 2.99999, 1e-8, 0, -1e-8, -7, -7.00001, -math.inf, None]
    true_ranks = [3, 8, 12]
    scores = pa.table({"w1": list(map(str, best_first)), "w2": ["x"] * 13, "mine": best_first})
    functions.connection.register("scores", scores)
    functions.connection.register("gold", scores.take([rank - 1 for rank in true_ranks]))
    precisions = [sum(rank <= n for rank in true_ranks) / n for n in range(1, 14)]
    curve = functions.sql("FROM precision_curves('scores', 'gold')")
    assert curve["precision"].to_pylist() == pytest.approx(precisions)


def test_measures_of_equal_average_precision_are_listed_by_name(functions):
    # True pairs at ranks 2 and 3, or 1 and 12, both give 7/12, but the floating-point sums differ.
    ranks = zip([2, 3, 1, *range(4, 13)], [1, 12, *range(2, 12)], strict=True)
    scores = pa.Table.from_pylist([{"w1": str(a), "w2": "x", "a": -a, "b": -b} for a, b in ranks])
    functions.connection.register("scores", scores)
    functions.connection.register("gold", scores.slice(0, 2))
    table = functions.sql("FROM evaluate('scores', 'gold')")
    assert rows(table, "measure", "average_precision") == [("a", pytest.approx(7 / 12)), ("b", pytest.approx(7 / 12))]


@pytest.mark.slow
def test_evaluation_compares_confidences(load, write):
    corpus = load(texts=["red fox"] * 5 + ["the a the b"])
    table = corpus.evaluate(write("gold.txt", "red fox\n"), top_n=1, confidences=[0.9, 0.99])
    found = {(measure, s): p for measure, s, p in rows(table, "measure", "confidence", "precision_at_n")}
    assert found["conservative_mi", 0.9] == found["conservative_mi", 0.99] == found["n12", None] == 1
    assert found["pmi", None] == 0


@pytest.mark.slow
def test_a_missing_word_gives_no_rows_and_a_hint(load, caplog):
    corpus = load(texts="strong coffee")
    assert len(corpus.collocates("cofee")) == len(corpus.concordance("Coffe")) == 0
    assert caplog.text.count("Did you mean 'coffee'?") == 2


@pytest.mark.parametrize(
    ("read", "message"),
    [
        (lambda corpus: corpus.subset(unit="lower(lemma)"), "no lemmas"),
        (lambda corpus: corpus.collocations(pattern="ADJ NOUN"), "no part-of-speech tags"),
        (lambda corpus: corpus.collocations(relation="obj"), "no dependencies"),
        (lambda corpus: corpus.subset("doc_id = 7"), "No text matches"),
        (lambda corpus: corpus.subset("genre = 'news'"), "can use doc_id"),
        (lambda corpus: corpus.subset("TRUE; DROP TABLE _words"), "one SQL expression"),
        (lambda corpus: corpus.subset("TRUE) OR (TRUE"), "one SQL expression"),
        (lambda corpus: corpus.keywords(), "need a contrast"),
        (lambda corpus: corpus.subset("doc_id = 1").keywords(), "no other text"),
        (lambda corpus: corpus.collocates("a", before=-1), "from 0 to 1000"),
    ],
)
def test_what_cannot_be_done_is_said(plain, read, message):
    with pytest.raises(CollocError, match=message):
        read(plain)


@pytest.fixture(scope="module")
def plain():
    import duckdb_colloc

    with duckdb_colloc.connect() as corpus:
        corpus.ingest(texts="a b c")
        yield corpus
