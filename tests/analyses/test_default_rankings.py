"""With no options, a ranking lists what the evidence supports, and each row's lines are what it counted."""

import json

import pytest
from helpers import one_quick, rows

import duckdb_colloc

RANKINGS = {
    "pairs": lambda corpus, **options: corpus.collocations(**options),
    "collocates": lambda corpus, **options: corpus.collocates("strong", **options),
    "phrases": lambda corpus, **options: corpus.phrases(**options),
    "keywords": lambda corpus, **options: corpus.subset("shelf = 'other'").keywords(**options),
    "groups": lambda corpus, **options: corpus.keywords(group="shelf", **options),
    "trends": lambda corpus, **options: corpus.subset("shelf = 'many'").trends(confidence=0.7, **options),
}


@pytest.mark.parametrize("kind", one_quick(*RANKINGS))
def test_a_list_ends_where_its_evidence_does(shelved, caplog, kind):
    every = RANKINGS[kind](shelved).to_pylist()
    assert "evidence" not in caplog.text
    findings = [row for row in every if row["supported"] and row.get("robust_log_ratio", 1) > 0]
    assert 0 < len(findings) < min(len(every), 200)
    assert RANKINGS[kind](shelved, limit=200).to_pylist() == [pytest.approx(row) for row in findings]
    assert "The list ends where the evidence does" in caplog.text


@pytest.fixture(scope="module")
def tiny(new_file):
    texts = ["A strong red fox ran, and a strong red fox hid. The Fox won.", "Some Blue owl, 3 owls."]
    with duckdb_colloc.connect(new_file(None, texts=texts), read_only=True) as corpus:
        yield corpus


@pytest.mark.parametrize(
    "read",
    one_quick(
        lambda corpus: corpus.collocations(limit=1),
        lambda corpus: corpus.collocates("red", limit=1),
        lambda corpus: corpus.phrases(limit=1),
        lambda corpus: corpus.subset("doc_id = 1").keywords(limit=1),
    ),
)
def test_a_text_too_small_for_any_evidence_gets_a_list_that_says_so(tiny, caplog, read):
    assert rows(read(tiny), "supported") == [(False,)]
    assert ["No row is supported" in message for message in caplog.messages] == [True]


@pytest.mark.slow
def test_rankings_list_words_and_keywords_ignore_case(tiny):
    owls = tiny.subset("doc_id = 2")
    assert sorted(rows(owls.collocations(), "w1", "w2")) == [("Blue", "owl"), ("Some", "Blue")]
    assert len(owls.collocations(words_only=False)) == 6
    assert sorted(owls.keywords()["word"].to_pylist()) == ["blue", "owl", "owls", "some"]
    assert sorted(owls.frequency()["item"].to_pylist()) == ["Blue", "Some", "owl", "owls"]
    assert sorted(owls.collocates("owl")["w2"].to_pylist()) == ["Blue", "Some", "owls"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "column", "spread_out", "bursts", "naive"),
    [
        (["top"], "w2", "pot", {"zork", "archives"}, "conservative_mi"),
        (["collocates", "strong"], "w2", "tea", {"zork", "offers"}, "conservative_mi"),
        (["keywords", "--where", "shelf = 'other' OR doc_id = 1"], "word", "broth", {"zork"}, "conservative_log_ratio"),
    ],
)
def test_a_burst_and_a_footer_lead_only_by_the_measure_that_ignores_them(
    run, shelved_path, command, column, spread_out, bursts, naive
):
    def listed(*options):
        return {
            row[column] for row in json.loads(run(command[0], shelved_path, *command[1:], *options, "--to", "json")[1])
        }

    assert listed() & {spread_out, *bursts} == {spread_out}
    assert bursts < listed("--by", naive)


def lines_of(corpus, words, unit=None, **options):
    return int(corpus.subset(unit=unit).evidence(words, limit=1, **options).schema.metadata[b"hits"])


@pytest.fixture(scope="module")
def cased(new_file):
    texts = ["The Red fox saw the red fox. A red Fox ran.", "The red fox hid.", "Red fox, red hen, and the red fox."]
    with duckdb_colloc.connect(new_file(None, texts=texts), read_only=True) as corpus:
        yield corpus


# A ranking, the columns of a row's words and count, and the options of its lines.
COUNTED = {
    "keywords": (lambda part: part.keywords(), "word freq", {}),
    "pairs": (lambda part: part.collocations(), "w1 w2 n12", {}),
    "window": (lambda part: part.collocations(window=2), "w1 w2 n12", {"window": 2}),
    "collocates": (lambda part: part.collocates("FOX"), "w2 n12", {"node": "FOX"}),
    "phrases": (lambda part: part.phrases(min_count=1, longest=3), "phrase freq", {}),
    "words": (lambda part: part.subset(unit="word").frequency(), "item freq", {"unit": "word"}),
    "key phrases": (lambda part: part.keywords(ngram=2), "word freq", {"ngram": 2}),
}


@pytest.mark.parametrize("kind", one_quick(*COUNTED))
def test_each_rows_lines_are_as_many_as_its_count(cased, kind):
    (ranking, columns, options), part = COUNTED[kind], cased.subset("doc_id <> 2")
    found = sorted(rows(ranking(part), *columns.split()), key=lambda row: -row[-1])[:3]
    assert len(found) == 3
    assert [lines_of(part, row[:-1], **options) for row in found] == [row[-1] for row in found]


def test_a_row_of_the_word_list_has_its_lines_as_written_and_other_words_are_taken_as_typed(cased):
    assert [lines_of(cased, words) for words in ("red", "Red", "red fox", "RED FOX")] == [5, 2, 3, 6]


@pytest.mark.slow
def test_lines_cut_clitics_as_the_comparison_did(new_file, tmp_path):
    treebank = tmp_path / "cut.tok"
    treebank.write_text("We do n't go .\nThey did n't .\n")
    path = new_file(None, texts=["I don't. Don't you? I do, and can't."])
    with duckdb_colloc.connect(path) as whole, duckdb_colloc.connect() as cut:
        cut.ingest(treebank, format="tokenized")
        counts = dict(rows(whole.keywords(cut), "word", "freq"))
        for word in ("do", "n't"):
            assert lines_of(whole, word, reference=cut) == counts[word] == 3
        assert lines_of(cut, "don't") == 1


@pytest.mark.slow
def test_evaluate_judges_the_pairs_of_words_unless_asked_for_all(load):
    corpus = load(texts="Strong tea, please.")
    judged = [
        corpus.evaluate(["Strong tea"], **options)["candidates"][0].as_py() for options in ({}, {"words_only": False})
    ]
    assert judged == [1, 4]


@pytest.mark.slow
def test_lines_include_repeated_text_and_follow_trends_and_sketches(shelved):
    part = shelved.subset("shelf = 'many'")
    assert lines_of(part, ["acme", "archives"]) == 10
    [(item, freq)] = rows(part.trends(limit=1), "item", "freq")
    assert lines_of(part, item, over="year") == freq
    for relation, collocate, n12 in rows(part.sketch("strong"), "relation", "collocate", "n12"):
        assert lines_of(part, collocate, sketch="strong", relation=relation) == n12
