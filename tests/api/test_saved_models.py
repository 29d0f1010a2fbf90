"""Language models that are read from a file or a pickle."""

import gzip
import json
import math
import pickle
from itertools import chain

import pyarrow as pa
import pytest
from helpers import as_text, one_quick, random_documents, rows

from duckdb_colloc import CollocError, LanguageModel
from duckdb_colloc.analyses.models import arpa
from duckdb_colloc.readers.prose import chunks

# As SRILM writes one: a blank line first, no weight where it is 0, and a trigram whose last two words were pruned.
MODEL = r"""
\data\
ngram 1=5
ngram 2=3
ngram 3=1

\1-grams:
-0.7	</s>
-99	<s>	-0.5
-2	<unk>
-0.6	a	-0.25
-0.8	é	0.125

\2-grams:
-0.2	<s> a	-0.0625
-0.3	é a
-0.4	a </s>

\3-grams:
-0.1	<s> a é

\end\
"""
BY_HAND = {
    "a é a": -0.2 - 0.1 - 0.3 - 0.4,
    "a a": -0.2 + (-0.0625 - 0.25 - 0.6) - 0.4,
    "é zebra": (-0.5 - 0.8) + (0.125 - 2) - 0.7,
}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.arpa", MODEL),
        ("a.lm.gz", gzip.compress(MODEL.encode())),
        ("windows.arpa", "\ufeff" + MODEL.replace("\n", "\r\n")),
        ("irstlm", "made by hand\n" + MODEL.replace("\t", "  ").replace("=", "=   ").replace("<unk>", "<UNK>").strip()),
    ],
    ids=lambda given: given[:12] if isinstance(given, str) and "\n" not in given else "",
)
def test_a_model_of_another_program_scores_as_on_paper(write, monkeypatch, name, content):
    monkeypatch.setattr(arpa, "_BLOCK_CHARACTERS", 10)
    model = LanguageModel.load(write(name, content))
    assert (model.ngram, model.unit) == (3, "lower")
    assert dict(rows(model.score([*BY_HAND]), "tokens", "log10_p")) == pytest.approx(BY_HAND)


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("-0.3\té a", "-0.3\té", "line 16: a 2-gram is a log probability"),
        ("-0.3\té a", "-0,3\té a", "line 16: .* is no number"),
        ("-0.3\té a", "-0.3\té a nan", "line 16: .* is no number"),
        ("-0.3\té a", "0.3\té a", "line 16: a log probability is above 0"),
        ("-0.3\té a", "-0.3\té b", "line 16: one of its words is not among the 1-grams"),
        ("-0.3\té a", "-0.3\t<s> a", "line 16: an earlier entry has its words"),
        ("<s> a é", "a a é", "line 20: its words but the last are no entry"),
        ("-0.3\té a\n", "", "line 18: the 2-grams end after 2 entries, and not 3"),
        ("ngram 2=3", "ngram 2=many", "line 4: 'ngram 2=many' is in place of ngram 2=COUNT"),
        ("\\2-grams", "\\3-grams", r"line 14: \\3-grams: is in place of \\2-grams:"),
        ("-0.7\t</s>", "-0.7\tb", "line 14: the 1-grams end without </s>"),
        ("\\end\\", "", r"line 20: the file stops before \\end"),
        ("\\data\\", "", "is not an ARPA file"),
        ("\\data\\", "# duckdb_colloc unit: (FROM 'x')\n\\data\\", "is a model by the SQL"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(write, right, wrong, said):
    with pytest.raises(CollocError, match=said):
        LanguageModel.load(write("a.arpa", MODEL.replace(right, wrong)))


@pytest.mark.parametrize(("word", "unit", "scored"), [("é", None, "a é"), ("é", "word", "A É"), ("É", None, "A É")])
def test_a_model_without_capitals_reads_text_in_lower_case(write, word, unit, scored):
    model = LanguageModel.load(write("a.arpa", MODEL.replace("é", word)), unit=unit)
    assert model.score("A É")["tokens"].to_pylist() == [scored]


def test_a_model_without_unknown_words_says_what_they_get(write, caplog):
    model = LanguageModel.load(write("a.arpa", MODEL.replace("-2\t<unk>\n", "").replace("1=5", "1=4")))
    assert model.score("zebra")["log10_p"].to_pylist() == pytest.approx([-0.5 - 100 - 0.7])
    assert "has no <unk>" in caplog.text


def test_a_table_keeps_its_columns_and_a_sentence_gives_what_was_scored(write, run):
    table = pa.table({"id": [7, 8], "text": ["A É a", None], "perplexity": [[1], [2]]})
    model = LanguageModel.load(path := write("a.arpa", MODEL), unit="lower")
    assert rows(model.score(table), "sentence", "tokens", "id", "meta_perplexity") == [("A É a", "a é a", 7, [1])]
    assert rows(model.score(table, per="document"), "id", "predictions") == [(7, 4), (8, 0)]
    [row] = json.loads(run("score", path, write("new.csv", "id,text\n007,a a\n"), "--to", "json")[1])
    assert (row["id"], row["log10_p"]) == ("007", pytest.approx(BY_HAND["a a"]))
    assert "--ngram is for training" in run("score", path, path, "--ngram", 3)[2]


@pytest.mark.parametrize(
    "case", one_quick(("katz", 3, "lower"), ("kneser_ney", 2, None), ("interpolated", 5, "nullif(word, 'w1')")), ids=str
)
@pytest.mark.slow
def test_a_model_scores_as_the_sql_does_however_it_was_kept(load, monkeypatch, tmp_path, case):
    method, ngram, unit = case
    texts = [as_text(document).replace("w2", "W2") for document in random_documents(3, 30, 150)]
    corpus = load(texts=texts, format="tokenized")
    query = """
        WITH train AS (FROM tokens WHERE doc_id > 3), test AS (FROM tokens WHERE doc_id <= 3),
        model AS (FROM language_model($method, $ngram, 'train'))
        SELECT doc_id, sentence_id, log10_p, predictions, unknown_words FROM sentence_scores('model', 'test')
    """
    expected = corpus.subset(unit=unit).sql(query, method=method, ngram=ngram)
    trained = corpus.subset("doc_id > 3", unit).language_model(method, ngram=ngram)
    trained.write_arpa(tmp_path / "first.arpa.xz")
    loaded = LanguageModel.load(tmp_path / "first.arpa.xz", unit=None if unit == "lower" else unit)
    # Batches now end inside sentences.
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 40)
    for model in (trained, loaded, pickle.loads(pickle.dumps(trained))):
        found = rows(model.score(texts[:3], format="tokenized"), *expected.column_names)
        assert [*chain(*found)] == pytest.approx([*chain(*rows(expected))], abs=1e-5)
    assert all(map(math.isfinite, expected["log10_p"].to_pylist()))


@pytest.mark.slow
def test_kenlm_agrees_on_a_loaded_model_and_on_what_was_scored(load, tmp_path, write):
    import kenlm

    corpus = load(texts=[as_text(document).upper() for document in random_documents(3, 30, 150)], format="tokenized")
    lines = corpus.subset(unit="lower").run("arpa")["line"].to_pylist()
    LanguageModel.load(write("run.arpa", "\n".join(lines))).write_arpa(again := tmp_path / "again.arpa")
    assert again.read_text().splitlines() == lines
    # KenLM has no room for a pruned bigram in so small a model.
    for path in (again, write("a.arpa", MODEL.replace("<s> a é", "é a </s>"))):
        scores = LanguageModel.load(path).score(["W0 w1 <s> W7 a é a zebra", "a é a"], format="tokenized")
        theirs = map(kenlm.Model(str(path)).score, scores["tokens"].to_pylist())
        assert scores["log10_p"].to_pylist() == pytest.approx([*theirs], abs=1e-5)
