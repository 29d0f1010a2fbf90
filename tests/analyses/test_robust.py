"""The check values of the robust measures, what counts as a document, and how the bounds hold."""

import json
import tarfile
from itertools import pairwise

import pyarrow as pa
import pytest
import reference
from helpers import cli, data_file, one_quick, random_documents, rows, shell, value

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
# A word's counts in the target's documents, with its design effect.
DESIGN_EFFECTS = [([12, 9, 14, 13], 1), ([25, 2, 9, 12], 5.331667), ([48, 0, 0, 0], 36.24)]


@pytest.mark.slow
def test_check_values_in_python_and_in_the_shell(functions, new_file):
    def side(counts, sizes):
        return f"""
            SELECT doc_id, doc_id AS sentence_id, 9000 * doc_id + i AS position, if(i < k, 'x', 'y') AS word
            FROM (SELECT unnest(range({len(sizes)})) AS doc_id, unnest({counts}) AS k, unnest({sizes}) AS size),
            range(size) AS places(i)
        """

    def spread(counts, sizes):
        return reference.Spread([[["x"] * k + ["y"] * (size - k)] for k, size in zip(counts, sizes, strict=True)])

    calls, rest = dict(CHECK_VALUES), ([1, 0, 2, 1, 0], [2000] * 5)
    for counts, effect in DESIGN_EFFECTS:
        target = (counts, [1000, 800, 1200, 1000])
        assert spread(*target).design_effect("x") == pytest.approx(effect, abs=1e-6)
        sides = f"WITH a AS ({side(*target)}), b AS ({side(*rest)})"
        ratio = reference.keyness("x", spread(*target), spread(*rest))[1]
        calls[f"({sides} SELECT robust_log_ratio FROM keywords('a', 'b') WHERE word = 'x')"] = ratio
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


@pytest.mark.slow
def test_a_spread_makes_a_pair_recur_across_authors(corpus, caplog):
    texts = ["red fox", "red fox", "red fox old hen", "old hen", "old hen", "red fox"]
    corpus.ingest(pa.table({"text": texts, "Author": ["a", "a", "a", "b", None, None], "year": [1, 2, 3, 4, 5, 5]}))
    by_author = corpus.subset(spread="author")
    assert "no Author for 2 documents" in caplog.text
    expected = [("fox", 1, 1), ("old", 3, 3), ("red", 4, 2)]
    assert sorted(rows(by_author.collocations(), "w1", "n12", "docs")) == expected
    assert sorted(rows(by_author.run("top_collocations", top_n=0), "w1", "n12", "docs")) == expected
    assert rows(by_author.sql("SELECT Author, year FROM documents ORDER BY 1")) == [("a", None), ("b", 4), (None, 5)]
    assert by_author.subset("year > 1").concordance("fox")["doc_id"].to_pylist() == [2, 3, 6]
    with pytest.raises(CollocError, match="no spread 'autor'. Did you mean author"):
        corpus.subset(spread="autor")


@pytest.mark.parametrize("size", one_quick(7, 1, 30))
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
def test_replication_equals_a_count_by_hand(load):
    documents = random_documents(5, documents=14, vocabulary=12, sentences=20)
    for document in documents[::3]:
        document += [["x", "y"], ["z", "z", "1"]] * 4
    corpus = load(documents)
    ranked, checked = (reference.with_word_margins(documents[half::2]) for half in (0, 1))
    ranked = reference.with_witnesses(ranked, reference.Spread(reference.as_marked(corpus, documents)[::2], pairwise))
    ranked = {pair: counts for pair, counts in ranked.items() if "1" not in pair and counts[0] > 1}
    pmi = {pair: reference.log2(n12 * n / n1 / n2) for pair, (n12, n1, n2, n, _) in checked.items()}
    table = corpus.replicate(top_n=9, confidence=0.6, min_count=2, words_only=True)
    found = {measure: rest for measure, *rest in rows(table)}
    for name in ("conservative_mi", "robust_mi"):
        scores = {pair: getattr(reference, name)(*counts, 0.6) for pair, counts in ranked.items()}
        best = sorted(scores, key=scores.get, reverse=True)[:10]
        assert scores[best[-2]] > scores[best.pop()]
        holding = sum(pmi.get(pair, -99) >= scores[pair] for pair in best)
        assert found[name] == pytest.approx([9, sum(pair in pmi for pair in best) / 9, holding / 9])
    assert found["pmi"][2] is None
    assert len({tuple(found[name]) for name in ("pmi", "conservative_mi", "robust_mi")}) == 3


@pytest.mark.slow
def test_evaluation_breaks_a_robust_tie_as_the_ranking_does(load):
    corpus = load(texts=["red fox. " * 5, *(f"a{n} b{n}." for n in range(10))])
    judged = {
        row[0]: row[1:]
        for row in rows(corpus.evaluate(["red fox"], top_n=1), "measure", "confidence", "precision_at_n")
    }
    assert judged["robust_mi"] == judged["robust_log_dice"] == (0.99, 1)


@pytest.mark.slow
def test_one_long_file_gives_a_good_ranking_in_one_command():
    found = json.loads(cli("top", data_file("austen.txt"), "--unit", "lower", "--limit", 10, "--to", "json").stdout)
    assert ("piano", "forte") in [(row["w1"], row["w2"]) for row in found]
    assert all(row["docs"] == 1 < row["witnesses"] for row in found)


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
    path = new_file(
        None, pa.table({"text": ["x y"] * 3 + ["y x"] * 3, "genre": list("aaabbb"), "author": list("ppqqqq")})
    )
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        by_author, chosen = corpus.subset(spread="author"), {"field": "genre", "value": "a"}
        for table, expected in [
            (by_author.run("keywords", **chosen), (3, 3, 2, 1)),
            (corpus.run("keywords", **chosen, spread="author"), (3, 3, 2, 1)),
            (by_author.subset("genre = 'a'").keywords(), (3, 3, 2, 1)),
            (by_author.subset("genre = 'a'").keywords(path), (3, 3, 2, 1)),
        ]:
            assert rows(table, "freq", "reference_freq", "docs", "reference_docs") == [expected] * 2
        assert set(by_author.run("concordance", phrase="x")["right_context"].to_pylist()) == {"y", ""}


@pytest.mark.slow
def test_a_footer_and_copies_leave_the_best_pairs_of_the_inaugural_addresses(load):
    with tarfile.open(data_file("inaugural.tar.gz")) as archive:
        files = sorted((one for one in archive if one.name.endswith(".txt")), key=lambda one: one.name)
        texts = [archive.extractfile(one).read().decode(errors="replace") for one in files]
    footer = (
        "\n\nTranscribed by Quill Heritage Trust. Unauthorized redistribution is strictly forbidden. Visit our online "
        "archive for annotated editions, classroom worksheets and audio recordings.\n\nPrivacy policy"
    )
    spoiled = [text + footer * (number % 4 == 0) for number, text in enumerate(texts)] + [texts[9], texts[41]] * 3

    def best(corpus, **options):
        return set(rows(corpus.collocations(limit=50, **options), "w1", "w2"))

    clean = best(load(texts=texts))
    corpus = load(texts=spoiled)
    assert len(best(corpus) & clean) >= 44
    assert ("Quill", "Heritage") in best(corpus, by="conservative_mi") - best(corpus)
