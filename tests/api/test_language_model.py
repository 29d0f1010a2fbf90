import gc
import gzip
import json
import math

import pyarrow as pa
import pytest
from helpers import cli, data_file, rows

import duckdb_colloc
from duckdb_colloc import CollocError

GIBBERISH = "xq zzv kkp wwj qqz vvb nnm"
slow = pytest.mark.slow


@pytest.fixture(scope="module")
def halves(new_file, tmp_path_factory):
    """A corpus of Austen's odd lines, and her even ones."""
    lines = [line for line in data_file("austen.txt").read_text().splitlines() if line.strip()]
    return new_file(None, texts="\n".join(lines[::2]), format="tokenized"), lines[1::2]


@pytest.fixture(scope="module")
def trigrams(halves):
    with duckdb_colloc.connect(halves[0], read_only=True) as corpus:
        model = corpus.language_model()
    with model:
        yield model


@pytest.mark.slow
def test_a_model_scores_new_text_in_its_unit_after_its_corpus_closes(new_file):
    with duckdb_colloc.connect(new_file(None, texts=["A b", "a B"])) as corpus:
        model = corpus.subset(unit="lower").language_model("katz", ngram=1)
    # Nothing is discounted, so a seventh is set aside. <unk> has a quarter of it, and each word that and 2/7.
    with model:
        table = model.score(["A zebra", "", "b"], per="document")
    assert rows(table) == [
        (1, pytest.approx(math.log10(81 / 28**3)), 3, 1, pytest.approx(28 / 81 ** (1 / 3)), "text1"),
        (2, 0, 0, 0, None, "text2"),
        (3, pytest.approx(math.log10(81 / 28**2)), 2, 0, pytest.approx(28 / 9), "text3"),
    ]
    with pytest.raises(CollocError, match="model is closed"):
        model.score("a")


@pytest.mark.slow
def test_words_spelled_like_a_models_own_symbols_stay_words(new_file, tmp_path):
    with duckdb_colloc.connect(new_file(None, texts=[r"<s> </s> <unk> <UNK> \<s>"], format="tokenized")) as corpus:
        model = corpus.language_model("katz", ngram=1)
    with model:
        model.write_arpa(tmp_path / "model.arpa.gz")
        scores = model.score("<unk> <UNK> </s> zebra", format="tokenized")
    lines = gzip.decompress((tmp_path / "model.arpa.gz").read_bytes()).decode().splitlines()
    assert sorted(line.split("\t")[1] for line in lines if "\t" in line) == sorted(
        ["<s>", "</s>", "<unk>", r"\<s>", r"\</s>", r"\<unk>", r"\<UNK>", r"\\<s>"]
    )
    assert rows(scores, "predictions", "unknown_words") == [(5, 1)]


def test_an_empty_corpus_trains_nothing(functions):
    with pytest.raises(CollocError, match="corpus is empty. Add some text"):
        functions.language_model()


@slow
def test_kenlm_gives_our_sentence_scores_from_our_file(trigrams, halves, tmp_path):
    import kenlm

    trigrams.write_arpa(tmp_path / "model.arpa")
    theirs, ours = kenlm.Model(str(tmp_path / "model.arpa")), trigrams.score(halves[1], format="tokenized")
    assert ours["log10_p"].to_pylist() == pytest.approx([theirs.score(line) for line in halves[1]], rel=1e-5)
    unknown = [sum(is_unknown for *_, is_unknown in theirs.full_scores(line)) for line in halves[1]]
    assert ours["unknown_words"].to_pylist() == unknown
    assert cli("run", halves[0], "arpa", "-p", "model=kneser_ney", "-o", tmp_path / "run.arpa").returncode == 0
    assert (tmp_path / "run.arpa").read_bytes() == (tmp_path / "model.arpa").read_bytes()


@slow
def test_gibberish_scores_worse_than_real_text(trigrams, halves):
    lines = [line for line in halves[1] if len(line.split()) >= 5]
    gibberish, *real = trigrams.score([GIBBERISH, *lines], format="tokenized")["perplexity"].to_pylist()
    assert gibberish == pytest.approx(50_370.7, rel=1e-5)
    assert sum(perplexity < gibberish for perplexity in real) > 0.99 * len(real)


@slow
def test_each_kind_of_input_gets_the_same_score(trigrams, write):
    kinds = (
        GIBBERISH,
        (text for text in [GIBBERISH]),
        [GIBBERISH.split()],
        {"mine": GIBBERISH},
        pa.table({"text": [GIBBERISH]}),
        write("a[1].txt", GIBBERISH),
        [write("a[1].txt", GIBBERISH)],
    )
    for given in kinds:
        found = rows(trigrams.score(given), "doc_id", "perplexity", "sentence")
        assert found == [(1, pytest.approx(50_370.7, rel=1e-5), GIBBERISH)], given


@slow
def test_an_empty_or_bad_batch_leaves_the_model_usable(trigrams, halves, write):
    assert len(trigrams.score([])) == len(trigrams.score(["", " "])) == 0
    for wordless in ({"a": ""}, pa.array([" "]), pa.table({"text": [""]})):
        assert rows(trigrams.score(wordless, per="document"), "predictions") == [(0,)]
    given = []
    trigrams.score(["the house"], tokenizer=lambda text: given.append(text.strip()) or text.split())
    assert given == ["the house"]
    assert rows(trigrams.score(pa.table({"text": ["the house"], "sentence": [7]})), "sentence") == [("the house",)]
    with pytest.raises(CollocError, match="not UTF-8.*[^d]$"):
        trigrams.score(write("old.txt", b"caf\xe9"))
    with pytest.raises(CollocError, match="is a corpus, and would be lost"):
        trigrams.write_arpa(halves[0])
    assert rows(trigrams.score("the house"), "doc_id", "predictions") == [(1, 3)]


@slow
def test_a_models_files_are_in_the_spill_folder_and_go_with_it(new_file, tmp_path):
    (folder := tmp_path / "spill [1]").mkdir()
    with duckdb_colloc.connect(new_file(None, texts=["a b", "b a"]), spill_folder=folder) as corpus:
        with pytest.raises(CollocError, match="no model 'neural'"):
            corpus.language_model("neural")
        assert not list(folder.iterdir())
        model = corpus.language_model("katz")
    assert len(model.score("a")) == len(list(folder.iterdir())) == 1
    del model
    gc.collect()
    assert not list(folder.iterdir())


@slow
def test_the_command_scores_files_and_standard_input(halves, write):
    path = write("new.txt", f"{GIBBERISH}\none of the")
    done = cli("score", halves[0], path, "-", "--format", "tokenized", "--to", "json", input="the house")
    found = json.loads(done.stdout)
    assert [(row["name"], row["unknown_words"]) for row in found] == [("new.txt", 7), ("new.txt", 0), ("stdin", 0)]
    assert (found[0]["perplexity"], done.stderr) == (pytest.approx(50_370.7, rel=1e-5), "")
