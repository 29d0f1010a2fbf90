import pickle
import random
import tarfile
from collections import Counter
from itertools import chain

import pyarrow as pa
import pytest
import reference
from helpers import cli, count_by_hand, data_file, one_quick, random_documents, rows, sentences_of

import duckdb_colloc
from duckdb_colloc import CollocError, PhraseModel

PHRASES = [["New", "York"], ["New", "York", "Stock", "Exchange"], ["York", "City"], ["Bank", "of", "England"]]


def model_of(phrases, **settings):
    return PhraseModel(pa.table({"words": phrases}), **settings)


MODEL = model_of(PHRASES)


def test_the_first_phrase_wins_and_then_the_longest():
    assert MODEL[["New", "York", "City", "and", "York", "City"]] == ["New_York", "City", "and", "York_City"]
    assert MODEL["the New York Stock Exchange".split()] == ["the", "New_York_Stock_Exchange"]  # noqa: SIM905
    assert MODEL["New", "York", "Stock"] == ["New_York", "Stock"]
    assert MODEL[iter(["Bank", "of"])] == ["Bank", "of"]


def test_a_stream_keeps_its_empty_documents_and_can_be_read_again():
    documents, merged = [[], ["New", "York"], [], ("a",)], [[], ["New_York"], [], ["a"]]
    assert MODEL[[]] == []
    assert MODEL[documents] == list(MODEL[iter(documents)]) == merged
    again = MODEL[dict(enumerate(documents)).values()]
    assert list(again) == list(again) == merged
    assert MODEL(["", "New York", " ", "a"]) == merged


def test_arrow_columns_are_documents():
    assert MODEL[pa.chunked_array([[["New", "York"], []]])] == MODEL(pa.array(["New York", ""])) == [["New_York"], []]


def test_a_phrase_added_with_capitals_matches_in_lower_case():
    assert model_of(PHRASES, unit="lower")("NEW York") == ["new_york"]


def test_a_text_is_cut_first_and_no_phrase_crosses_a_paragraph():
    assert MODEL("The Bank of\nEngland, New\n\nYork.") == ["The", "Bank_of_England", ",", "New", "York", "."]
    assert model_of([["της", "πόλης"]], unit="lower", separator=" ")("ΤΗΣ Πόλης X") == ["της πόλης", "x"]


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: MODEL["New York"], r"call the model: model\(text\)"),
        (lambda: MODEL[[["a"], "New York"]], "not a list of tokens"),
        (lambda: MODEL[[[["a"], ["b"]]]], "not a list of tokens"),
        (lambda: model_of(["New York"]), "a list of two strings or more"),
        (lambda: MODEL({"a": "New York"}), "Give one column, or its values"),
        (lambda: MODEL[pa.table({"words": [["New", "York"]]})], "Give one column"),
        (lambda: MODEL(None), "None is not a text"),
        (lambda: model_of(PHRASES, unit="lemma")("New York"), "learnt by lemma"),
    ],
)
def test_the_wrong_kind_of_input_is_named(use, message):
    with pytest.raises(CollocError, match=message):
        use()


@pytest.mark.parametrize("name", ["model.tsv", "model.csv", "model.parquet", "phrases.model"])
def test_a_model_survives_its_file_and_a_pickle(tmp_path, name):
    odd = [["hà nội", "đẹp"], ["=sum(a1)", "x"], ['"a', 'b,"c'], ['["x"]', "y"], ["a\tb", "c\nd"], ["na", "null"]]
    model_of(odd, unit="lower", separator=" ").save(tmp_path / name)
    loaded = pickle.loads(pickle.dumps(PhraseModel.load(tmp_path / name)))
    assert loaded.table["words"].to_pylist() == odd
    assert loaded[["NA", "Null"]] == ["na null"]
    assert b"\n=" not in (tmp_path / name).read_bytes()
    model_of([]).save(tmp_path / name)
    assert PhraseModel.load(tmp_path / name)[["a", "b"]] == ["a", "b"]


def test_a_list_of_ones_own_is_a_model(write):
    assert PhraseModel.load(write("mine.txt", "\ufeffPhrase\r\nice  cream\r\n\r\n"))("ice cream") == ["ice_cream"]


def test_a_model_as_a_spreadsheet_saves_it(write):
    path = write("edited.csv", "phrase;freq;robust_mi;unit\ncafe\u0301 noir;3.0;7,5; word\n;;;\ndon’t know;;;word\n")
    model = PhraseModel.load(path)
    assert rows(model.table, "freq", "robust_mi") == [(3, 7.5), (None, None)]
    assert model("café noir, don’t know") == ["café_noir", ",", "don't_know"]
    assert model[["don’t", "know"]] == ["don’t_know"]


@pytest.mark.parametrize("name", ["model.tsv", "model.parquet"])
def test_a_file_that_was_cut_short_is_refused(tmp_path, write, name):
    MODEL.save(tmp_path / name)
    whole = (tmp_path / name).read_bytes()
    for length in (0, 3, len(whole) - 2, len(whole) - 7, len(whole) - 12):
        with pytest.raises(CollocError, match=rf"{name} is damaged.*Copy it again"):
            PhraseModel.load(write(name, whole[:length]))


@pytest.mark.parametrize(
    "content",
    [pickle.dumps(MODEL), "a b\nc d\n", "phrase\nalone\n", 'phrase\n["a", 1]\n', "phrase\tfreq\na b\tmany\n"],
    ids=["pickle", "no header", "one word", "a number", "no number"],
)
def test_another_kind_of_file_is_refused(write, content):
    with pytest.raises(CollocError, match="is no phrase model"):
        PhraseModel.load(write("model.tsv", content))


def test_saving_never_replaces_a_corpus(format_1):
    with pytest.raises(CollocError, match="is a corpus, and would be lost"):
        MODEL.save(format_1)


def chosen_by_hand(documents, min_count, min_score):
    counts = dict(chain.from_iterable(count_by_hand(documents, reference.ngrams(n)).items() for n in range(1, 6)))
    n = sum(len(sentence) for document in documents for sentence in document)
    spreads = {length: reference.Spread(documents, reference.ngrams(length)) for length in range(2, 6)}
    scores = {
        words: min(
            reference.robust_mi(
                freq, counts[words[:cut]][0], counts[words[cut:]][0], n, spreads[len(words)].witnesses(words), 0.6
            )
            for cut in range(1, len(words))
        )
        for words, (freq, docs) in counts.items()
        if len(words) > 1 and freq >= min_count and docs > 1 and "," not in words
    }
    strong = {words: counts[words][0] for words, score in scores.items() if score >= min_score}
    inside = {
        part
        for words, freq in strong.items()
        for part in (words[1:], words[:-1])
        if freq > 0.75 * counts[part][0] and counts[part][0] - freq < min_count
    }
    assert inside & strong.keys()
    return {words: (*counts[words], scores[words]) for words in strong if len(words) < 5 and words not in inside}


@pytest.mark.parametrize("seed", one_quick(0, 1, 2))
@pytest.mark.slow
def test_the_phrases_are_those_of_a_count_by_hand_and_merge_as_in_sql(load, seed):
    chance = random.Random(seed)
    fixed = {"w3": "a b", "w4": "c w0 d", "w5": "a b e f", "w6": "g h i j k l", "w7": "m , n", "w8": "w0 o p"}
    documents = [
        [" ".join(fixed.get(w, w) if chance.random() < 0.9 else w for w in sentence).split() for sentence in document]
        for document in random_documents(seed, documents=14, vocabulary=12)
    ]
    corpus = load(documents)
    model = corpus.phrase_model(min_score=2, confidence=0.6, separator=" ")
    found = {tuple(row[0]): row[1:] for row in rows(model.table, "words", "freq", "docs", "robust_mi")}
    by_hand = chosen_by_hand(reference.as_marked(corpus, documents), 3, 2)
    assert found == {words: pytest.approx(row) for words, row in by_hand.items()}
    assert {("a", "b"), ("c", "w0", "d"), ("a", "b", "e", "f"), ("o", "p")} <= found.keys()
    in_sql = corpus.sql("""
        WITH chosen AS (FROM phrase_model(confidence := 0.6, min_score := 2))
        SELECT list(word ORDER BY position) FROM merge_phrases('chosen') GROUP BY sentence_id ORDER BY sentence_id
    """)
    assert model[list(chain.from_iterable(documents))] == in_sql.column(0).to_pylist()


def test_an_empty_training_text_and_a_wrong_option_are_named(functions, load):
    corpus = load(texts="a b")
    with pytest.raises(CollocError, match="training text is empty"):
        functions.phrase_model()
    with pytest.raises(CollocError, match="Did you mean robust_mi"):
        corpus.phrase_model(by="robust")
    with pytest.raises(CollocError, match="2, 3 or 4 words"):
        corpus.phrase_model(longest=5)


@pytest.mark.slow
def test_browns_names_are_merged_wherever_they_occur(tmp_path):
    with tarfile.open(data_file("brown.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    with duckdb_colloc.connect() as corpus:
        corpus.ingest(tmp_path / "brown/c[a-r][0-9][0-9]", format="tagged")
        sentences, model, lines = sentences_of(corpus), corpus.phrase_model(), corpus.run("merged_text")["line"]
    pairs = count_by_hand([sentences])
    for merged in (model[sentences], map(str.split, lines.to_pylist())):
        tokens = Counter(chain.from_iterable(merged))
        assert not tokens["of_the"]
        for name in ("United_States", "White_House", "United_Nations", "Soviet_Union", "New_York"):
            taken = sum(freq for token, freq in tokens.items() if f"_{name}_" in f"_{token}_")
            assert taken == pairs[tuple(name.split("_"))][0] < 2 * tokens[name]


@pytest.mark.slow
def test_the_commands_learn_from_files_and_merge_files_or_standard_input(write, tmp_path):
    for n in range(12):
        write(f"texts/{n}.txt", " ".join(f"w{n}x{k}" if k != 150 else "BANK of England" for k in range(301)) + ".")
    model = tmp_path / "model.tsv"
    assert "Saved 1 phrase" in cli("learn-phrases", tmp_path / "texts", "-o", model, "--unit", "lower").stderr
    assert cli("merge-phrases", model, input="\nThe Bank of England!\n").stdout == "\nthe bank_of_england !\n"
    given = write("a.tok", "bank of england, bank of england")
    assert cli("merge-phrases", model, given, "-o", tmp_path / "out.txt").returncode == 0
    assert (tmp_path / "out.txt").read_text() == "bank of england, bank_of_england\n"
    assert "would be lost" in cli("merge-phrases", model, given, "-o", given).stderr
    assert "is damaged" in cli("merge-phrases", given, given).stderr
