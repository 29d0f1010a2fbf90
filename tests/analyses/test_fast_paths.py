"""Counting on ids, and only as far down as a ranking needs, gives what the plain definitions give."""

import random
from collections import Counter
from itertools import pairwise

import pytest
import reference
from helpers import count_by_hand, one_quick, rows

import duckdb_colloc
from duckdb_colloc import CollocError

COUNTS = ("w1", "w2", "n12", "n1", "n2", "n", "docs")
# where, unit, and what a token (document, word, lemma) counts as. None is a gap.
SAMPLES = {
    "folded": (None, "lower", lambda doc, word, lemma: word.lower()),
    "some documents": ("name < 'd5'", None, lambda doc, word, lemma: word if doc < "d5" else None),
    "gaps": ("word <> 'w1'", "lower", lambda doc, word, lemma: word.lower() if word != "w1" else None),
    "missing lemmas": (None, "lemma", lambda doc, word, lemma: lemma),
}


def seeded_text(seed):
    """About 10,000 tokens in mixed case, with set phrases of every frequency, so that the best are not all rare."""
    chance = random.Random(seed)
    words, weights = [f"w{rank}" for rank in range(300)], [1 / (rank + 1) for rank in range(300)]
    phrases = [[f"p{number}x{place}" for place in range(2 + number % 3)] for number in range(30)]

    def sentence():
        drawn = chance.choices(words, weights, k=chance.randint(1, 9))
        drawn[chance.randint(0, len(drawn)) : 0] = chance.choices(phrases, weights[:30])[0] * (chance.random() < 0.6)
        return [(w.upper() if chance.random() < 0.2 else w, w[:4] if chance.random() < 0.9 else None) for w in drawn]

    def document():
        """A few fixed phrases score above the first floor that is guessed, and the rest below."""
        fixed = [sentence()[:2] + [(f"q{number}{end}",) * 2 for end in "abc"] for number in range(6)]
        return sum(([sentence() for _ in range(14)] + [one] for one in fixed), []) + [sentence()]

    return {f"d{number:x}": document() for number in range(16)}


def as_conllu(sentence):
    """Each word depends on the one before it, and some of the phrases are names."""
    for number, (word, lemma) in enumerate(sentence, 1):
        tag = "PROPN" if word.lower()[:2] in ("p1", "q1", "q4") else "ADJ" if word[-1] in "02a" else "NOUN"
        yield f"{number}\t{word}\t{lemma or '_'}\t{tag}\t_\t_\t{number - 1}\tdep\t_\t_"


@pytest.fixture(scope="module")
def changed(new_file, tmp_path_factory):
    """A corpus after an append and a removal, and its documents."""
    documents, folder = seeded_text(7), tmp_path_factory.mktemp("text")
    for name, document in documents.items():
        (folder / name).write_text("\n".join(line for sentence in document for line in as_conllu(sentence)))
    with duckdb_colloc.connect(new_file(None, folder / "d[0-9]", format="conllu")) as corpus:
        corpus.ingest(folder / "d[a-f]", format="conllu")
        corpus.remove("d3", "dc")
        del documents["d3"], documents["dc"]
        yield corpus, dict(zip(documents, reference.as_marked(corpus, documents.values()), strict=True))


@pytest.fixture(params=one_quick(*SAMPLES))
def sample(request, changed):
    (corpus, documents), (where, unit, counted_as) = changed, SAMPLES[request.param]
    text = [
        [type(s)(counted_as(name, *token) for token in s) for s in document] for name, document in documents.items()
    ]
    return corpus.subset(where, unit, "documents"), text


def best(counts, spread, measure, limit):
    """A robust ranking ends where its evidence does."""
    witnessed = reference.with_witnesses(counts, spread)
    scores = {pair: getattr(reference, measure)(*row) for pair, row in witnessed.items()}
    order = sorted(counts, key=lambda p: (-scores[p], -reference.conservative_mi(*counts[p]), p))
    return [(*pair, *counts[pair]) for pair in order[:limit] if scores[pair] > 0 or measure != "robust_mi"]


def head(every, limit, by=None):
    """What a limit leaves of a whole ranking."""
    first = every.to_pylist()[:limit]
    assert first
    if by is None or by == "robust_mi":
        first = [row for row in first if row["supported"]] or first
    return [pytest.approx(row) for row in first]


def test_the_best_pairs_are_the_first_of_all_pairs(sample):
    subset, text = sample
    adjacent = reference.with_word_margins(text), reference.Spread(text, pairwise)
    for by, limit in (("conservative_mi", 5), ("robust_mi", 45)):
        assert rows(subset.collocations(by=by, limit=limit, measures=[]), *COUNTS) == best(*adjacent, by, limit)


@pytest.mark.slow
def test_the_best_pairs_in_a_window_are_the_first_of_all(sample):
    (subset, text), pairs = sample, reference.within(3)
    near = reference.with_summed_margins(count_by_hand(text, pairs)), reference.Spread(text, pairs)
    assert rows(subset.collocations(window=3, limit=30, measures=[]), *COUNTS) == best(*near, "robust_mi", 30)


RANKINGS = {
    "pairs": lambda corpus, **options: corpus.subset(unit="lower").collocations(**options),
    "stored pairs": lambda corpus, **options: corpus.collocations(**options),
    "window": lambda corpus, **options: corpus.collocations(window=2, **options),
    "pattern": lambda corpus, **options: corpus.collocations(pattern="* *N", **options),
    "relation": lambda corpus, **options: corpus.collocations(relation="dep", **options),
    "collocates": lambda corpus, **options: corpus.collocates("w0", confidence=0.5, **options),
    "phrases": lambda corpus, **options: corpus.phrases(**options),
    "keywords": lambda corpus, **options: corpus.subset("name < 'd5'").keywords(confidence=0.5, **options),
    "key phrases": lambda corpus, **options: corpus.subset("name < 'd5'").keywords(ngram=2, confidence=0.5, **options),
    "terms": lambda corpus, **options: corpus.subset("name < 'd5'").terms(confidence=0.5, **options),
}
FILTERS = {
    "all": {},
    "filtered": {"names": "hide", "stop_words": ["Q0B", "p0x1", "w3"], "min_count": 3, "min_docs": 3},
    "names": {"names": "only"},
}


@pytest.mark.slow
@pytest.mark.parametrize("chosen", FILTERS)
@pytest.mark.parametrize("kind", RANKINGS)
def test_a_limit_gives_the_head_of_the_whole_ranking(changed, kind, chosen):
    every = RANKINGS[kind](changed[0], **FILTERS[chosen])
    for limit in (2, 30):
        assert RANKINGS[kind](changed[0], limit=limit, **FILTERS[chosen]).to_pylist() == head(every, limit)


@pytest.mark.slow
@pytest.mark.parametrize(("ngram", "chosen"), [(1, "filtered"), (2, "names"), (3, "filtered"), (4, "all")])
def test_a_limit_gives_the_head_of_a_list_of_ngrams(changed, ngram, chosen):
    every = changed[0].frequency(ngram=ngram, **FILTERS[chosen])
    for limit in (1, 40):
        assert changed[0].frequency(ngram=ngram, limit=limit, **FILTERS[chosen]).to_pylist() == head(
            every, limit, "freq"
        )


@pytest.mark.slow
@pytest.mark.parametrize("by", [None, "signed_log_likelihood"])
def test_a_limit_gives_the_head_of_each_groups_keywords(changed, by):
    options = {"group": "name < 'd5'", "confidence": 0.5, "by": by}
    every = changed[0].keywords(**options)
    expected = [
        row
        for part in (False, True)
        for row in head(every.filter([one == part for one in every[0].to_pylist()]), 4, by)
    ]
    assert changed[0].keywords(limit=4, **options).to_pylist() == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    "by", ["log_likelihood", "signed_log_likelihood", "t_score", "n12", "log_dice", "conservative_delta_p"]
)
def test_the_best_by_a_measure_that_needs_no_witnesses_are_the_first_of_all(changed, by):
    subset = changed[0].subset(unit="lower")
    for window in (None, 2):
        every = subset.collocations(by=by, window=window, measures=[])
        assert subset.collocations(by=by, window=window, limit=25, measures=[]) == every[:25]


def test_a_margin_is_kept_if_its_best_pair_just_reaches_the_floor(functions):
    query = "WITH m AS (SELECT 9 AS freq) FROM _reaching('m', 10000, 'conservative_mi', 0.99, $floor)"
    ceiling = reference.conservative_mi(9, 9, 9, 10000)
    assert [len(functions.sql(query, floor=ceiling + more)) for more in (0, 0.001)] == [1, 0]


def test_a_pair_may_lead_by_g2_for_being_rare(load):
    corpus = load(
        [[["a", "x"], ["y", "b"]] * 300 + [["a", "b"]] + [["a", "z"], ["z", "b"]] * 200 + [["p", "q"]] * 2 + [["once"]]]
    )
    every = corpus.subset(unit="lower").collocations(by="log_likelihood", measures=[])
    assert rows(every, "w1", "w2", "n12")[2] == ("a", "b", 1)
    assert corpus.subset(unit="lower").collocations(by="log_likelihood", measures=[], limit=3) == every[:3]


def test_the_stored_ranking_is_one_scan_that_a_top_n_can_cut_short(changed):
    """DuckDB passes the filter of a top-N through no join or window, nor through an expression that may fail."""
    plan = changed[0].sql("EXPLAIN FROM collocations ORDER BY conservative_mi DESC LIMIT 40")[1][0].as_py()
    assert ("Dynamic" in plan, "Window" in plan, "error" in plan) == (True, False, False)


@pytest.mark.slow
def test_collocates_and_dispersion(sample):
    subset, text = sample

    def near(s):
        nodes = [(word or "").lower() == "w0" for word in s]
        return [w for i, w in enumerate(s) if w and not nodes[i] and any(nodes[max(i - 4, 0) : i + 3])]

    table = subset.collocates("w0", before=2, after=4, measures=[])
    assert {word: (n12, docs) for word, n12, docs in rows(table, "w2", "n12", "docs")} == count_by_hand(text, near)
    each = [Counter(filter(None, sum(document, []))) for document in text]
    total = sum(each, Counter())
    assert dict(rows(table, "w2", "n2")).items() <= total.items()
    dp = {w: sum(abs(d[w] / n - d.total() / total.total()) for d in each) / 2 for w, n in total.items() if n >= 9}
    assert dict(rows(subset.run("dispersion", min_count=9, top_n=0), "word", "dp")) == pytest.approx(dp)


@pytest.mark.parametrize("source", ["tokens", "lower_ids", "mine"])
@pytest.mark.slow
def test_the_best_ngrams_and_phrases_are_the_first_of_all(changed, source):
    corpus, _ = changed
    mine = """
        WITH mine AS (
            SELECT name AS doc_id, sentence_id % 7 AS sentence_id, position, (hash(lemma) % 500)::INTEGER AS word
            FROM tokens JOIN documents USING (doc_id) WHERE lemma IS NOT NULL ORDER BY hash(position)
        )
    """
    grams = "SELECT array_to_string(words, ' ') AS phrase, freq, docs FROM ngram_counts(3, $source) ORDER BY 2 DESC, 1"
    every_gram = corpus.sql(f"{mine} {grams}", source=source)
    assert corpus.sql(f"{mine} FROM best_ngrams(3, $source, 25, FALSE)", source=source) == every_gram[:25]
    every = corpus.sql(f"{mine} FROM phrases($source) WHERE NOT fragment AND docs >= 2", source=source)
    for by, top_n in (("conservative_mi", 2), ("robust_mi", 30)):
        query = (
            f"{mine} FROM best_phrases($source, measure := $by, top_n := $top_n, min_docs := 2, words_only := FALSE)"
        )
        expected = every.sort_by([(by, "descending"), ("conservative_mi", "descending"), ("phrase", "ascending")])
        found = corpus.sql(query, source=source, by=by, top_n=top_n).drop_columns("supported")
        assert found == expected.filter([score > 0 for score in expected[by].to_pylist()])[:top_n]


def test_the_most_frequent_ngrams_may_be_of_rare_words(load):
    """The first search takes words seen twice in these 40,000 tokens, and finds too few."""
    corpus = load([[["a"] * 40_000, ["x", "y", "z"], ["x", "y", "q"]]])
    assert rows(corpus.run("ngrams", top_n=2), "phrase", "freq") == [("a a a", 39_998), ("x y q", 1)]


@pytest.mark.parametrize(
    "options",
    [{}, {"by": "conservative_log_ratio", "min_docs": 4}, {"by": "freq", "stop_words": ["W0"]}],
    ids=str,
)
@pytest.mark.slow
def test_the_best_keywords_are_the_first_of_all(changed, options):
    corpus, _ = changed
    plain = corpus.subset("name < 'd5' AND position > 0", spread="documents").keywords(confidence=0.5, **options)
    assert ("w0" in plain["word"].to_pylist()) != ("stop_words" in options)
    found = corpus.subset("name < 'd5'", spread="documents").keywords(confidence=0.5, limit=12, **options)
    assert found.to_pylist() == head(plain, 12, options.get("by"))


@pytest.mark.slow
@pytest.mark.parametrize(("unit", "gap"), [("word", ""), (None, ""), ("word", "w1")])
def test_key_pairs_against_the_rest_are_as_counted_by_hand(changed, unit, gap):
    def pairs(sentence):
        words = [word if unit else word.lower() for word, _ in sentence]
        return [" ".join(pair) for pair in pairwise(words) if gap not in pair]

    corpus, documents = changed
    target, rest = (
        reference.Spread(
            [document for name, document in documents.items() if (name < "d5") == is_target],
            pairs,
            lambda sentence: sum(word != gap for word, _ in sentence),
        )
        for is_target in (True, False)
    )
    where = "name < 'd5'" + f" AND word <> '{gap}'" * bool(gap)
    found = corpus.subset(where, unit, "documents").keywords(ngram=2, by="freq", limit=15, confidence=0.5)
    assert found["freq"].to_pylist() == sorted(target.freq.values(), reverse=True)[:15]
    for term, freq, elsewhere, robust in rows(found, "word", "freq", "reference_freq", "robust_log_ratio"):
        assert (freq, elsewhere) == (target.freq[term], rest.freq[term])
        assert robust == pytest.approx(reference.keyness(term, target, rest, 0.5)[1])


@pytest.mark.slow
def test_the_first_lines_of_a_concordance_are_the_first_of_all(changed):
    corpus, _ = changed
    plain = corpus.subset("position > 0", "lower").concordance("w2", near="w0", width=3)
    assert corpus.subset(unit="lower").concordance("w2", near="w0", width=3, limit=7) == plain[:7]
    assert {*plain["node"].to_pylist()} == {"w2", "W2"}


def test_no_pair_beats_the_best_that_its_margins_allow():
    chance = random.Random(0)
    for _ in range(300):
        n, confidence = chance.choice([50, 10**4, 10**9]), chance.choice([0.5, 0.99, 1 - 1e-9])
        n1, n2 = (round(n ** chance.random()) for _ in range(2))
        n12 = chance.choice([min(n1, n2), chance.randint(1, min(n1, n2))])
        score = reference.conservative_mi(n12, n1, n2, n, confidence=confidence)
        assert score <= min(reference.conservative_mi(m, m, m, n, confidence=confidence) for m in (n1, n2)) + 1e-9
        assert reference.robust_mi(n12, n1, n2, n, chance.randint(1, n12), confidence) <= score + 1e-9


@pytest.mark.slow
def test_a_copy_of_the_ids_is_refused_once_the_corpus_has_changed(corpus):
    corpus.ingest(texts={"a": "red fox", "b": "old hen"})
    corpus.sql("CREATE TABLE kept AS FROM word_ids WHERE doc_id = 2")
    assert rows(corpus.sql("SELECT w1, w2 FROM collocations('kept')")) == [("old", "hen")]
    corpus.remove("b")
    for query in ("FROM collocations('kept')", "FROM word_counts('kept')", "FROM collocates('a', source := 'kept')"):
        with pytest.raises(CollocError, match="before this one changed"):
            corpus.sql(query)
    with pytest.raises(CollocError, match="no column named word"):
        corpus.sql("WITH mine AS (SELECT * RENAME (word AS term) FROM tokens) FROM collocations('mine')")


@pytest.mark.parametrize(
    ("minimums", "kept"),
    [("", "abc"), (", min_count := 1", "bc"), (", min_count := 3", "c"), (", min_docs := 2", "b")],
)
@pytest.mark.slow
def test_best_pairs_drops_only_what_a_minimum_asks_for(minimums, kept):
    query = f"""
        WITH counts (w1, w2, n12, n1, n2, n, docs) AS (
            VALUES ('a', 'x', 0, 9, 9, 99, 0), ('b', 'x', 2, 9, 9, 99, 2), ('c', 'x', 3, 9, 9, 99, 1)
        ), scores AS (FROM score_counts('counts'))
        SELECT w1 FROM best_pairs('scores', top_n := 0{minimums}) ORDER BY w1
    """
    with duckdb_colloc.connect() as corpus:
        assert corpus.sql(query)["w1"].to_pylist() == list(kept)
