"""Each group's rows are those of the same ranking with --where, which other tests hold to counts by hand."""

import random

import pytest
from helpers import as_text, random_documents, rows, shell

import duckdb_colloc
from duckdb_colloc import CollocError

GENRES = ["news", "Sport", "verse"]
DOCUMENTS = random_documents(8, documents=37, vocabulary=30)
for number, document in enumerate(DOCUMENTS):
    document += [["w1", f"w{10 + number % 3}", "w1", "W2", f"Name{number % 3}", f"n{number}"]] * (1 + number % 4)


@pytest.fixture(scope="module")
def path(new_file, tmp_path_factory):
    """The last document has no genre."""
    about = tmp_path_factory.mktemp("genres") / "about.csv"
    about.write_text("name,genre\n" + "".join(f"d{number},{GENRES[number % 3]}\n" for number in range(36)))
    texts = {f"d{number}": as_text(document) for number, document in enumerate(DOCUMENTS)}
    return new_file(None, texts=texts, format="tokenized", metadata=about)


@pytest.fixture(scope="module")
def genres(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


def one_by_one(corpus, analysis, unit=None, **options):
    parts = {genre: corpus.subset(f"genre = '{genre}'", unit) for genre in GENRES}
    found = {genre: getattr(part, analysis)(**options).to_pylist() for genre, part in parts.items()}
    assert all(found.values())
    listed = [{"genre": genre, **row} for genre, table in found.items() for row in table]
    # Rows that may be chance stand in for findings only if no group has any.
    if "limit" in options and options.get("by", "robust").startswith(("robust", "range")):
        listed = [row for row in listed if row["supported"]] or listed
    return list(map(pytest.approx, listed))


@pytest.mark.parametrize(
    "options",
    [
        {"limit": 4, "unit": "word", "stop_words": ["w10"]},
        {"min_count": 0},
        {"by": "robust_log_ratio", "limit": 5, "min_docs": 3},
        {"by": "range_log_ratio", "limit": 31},
        {"by": "signed_log_likelihood", "limit": 6, "ngram": 2, "min_count": 2, "confidence": 0.9},
    ],
    ids=str,
)
@pytest.mark.slow
def test_each_groups_keywords_are_those_against_the_rest(genres, options, caplog):
    asked = {name: value for name, value in options.items() if name != "unit"}
    table = genres.subset(unit=options.get("unit")).keywords(group="genre", **asked)
    assert "Left out 1 document with no genre" in caplog.text
    assert table.column_names[:2] == ["genre", "word"]
    assert table.to_pylist() == one_by_one(genres, "keywords", **options)


@pytest.mark.parametrize(
    "options",
    [
        {"node": "w1", "limit": 3, "measures": ["pmi"]},
        {"node": "w0 w1", "by": "robust_log_dice", "before": 1, "min_count": 2, "stop_words": ["w0"]},
        {"search": '"w1" @[]', "by": "node_log_dice", "limit": 4, "measures": []},
        {"node": "w1", "names": "only", "measures": []},
    ],
    ids=str,
)
@pytest.mark.slow
def test_each_groups_collocates_are_counted_within_it(genres, options):
    assert genres.collocates(group="genre", **options).to_pylist() == one_by_one(genres, "collocates", **options)


@pytest.mark.slow
def test_names_are_hidden_and_the_correction_counts_every_group(genres):
    listed = genres.keywords(group="genre", names="hide", limit=1)
    assert listed["word"].to_pylist() == ["w10", "w11", "w12"]
    candidates = 3 * len({word.lower() for document in DOCUMENTS for sentence in document for word in sentence})
    corrected = genres.keywords(group="genre", bonferroni=True, limit=2).to_pylist()
    expected = genres.keywords(group="genre", confidence=1 - 0.01 / candidates, limit=2).to_pylist()
    assert corrected == [pytest.approx(row) for row in expected]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"group": "genre", "reference": "other.duckdb"}, "takes no reference"),
        ({"group": "NULL"}, "No text has a value"),
        pytest.param({"group": "doc_id > 0"}, "in one group", marks=pytest.mark.slow),
    ],
)
def test_groups_without_a_contrast_are_refused(genres, options, message):
    with pytest.raises(CollocError, match=message):
        genres.keywords(**options)


@pytest.mark.slow
def test_both_work_in_the_shell_on_a_table_of_ones_own(genres, path):
    own = "WITH mine AS (SELECT doc_id, sentence_id, position, word, genre FROM tokens JOIN documents USING (doc_id))"
    columns = "part AS genre, COLUMNS(lambda name: name IN ('word', 'w2', 'docs') OR name LIKE 'conservative%')"
    for call, table in {
        "group_keywords('genre', 'lower_ids', top_n := 2)": genres.keywords(group="genre", limit=2),
        "group_keywords('genre', 'mine', 'mine', 'freq', 2)": genres.subset(unit="word").keywords(
            group="genre", limit=2, by="freq"
        ),
        "group_collocates('w1', 'genre', 5, 5, 'mine', 'mine')": genres.collocates("w1", group="genre", limit=40),
    }.items():
        found = shell(path, f"{own} SELECT {columns} FROM {call}")
        assert found == [pytest.approx(row, abs=1e-7) for row in table.select(list(found[0])).to_pylist()]


def meetings(number, seed):
    """Each has two to four speakers, who like a word of their own."""
    chance = random.Random(seed)
    for _ in range(number):
        present = chance.sample(["Ann", "Bob", "Cy", "Di"], chance.randint(2, 4))
        turns = [(name, chance.choices([*"abcdef", name.lower(), name.lower() + "ish"], k=9)) for name in present * 3]
        yield "\n".join(f"{name}: {' '.join(words)}" for name, words in turns)


def test_the_rest_has_a_document_once_however_many_others_speak_in_it(load, write):
    said = "Ann: tea cake\nBob: tea\nCy: tea tea\n"
    corpus = load(write("one.txt", said), write("two.txt", said.replace("Ann: tea", "Ann: jam")), format="transcript")
    found = corpus.keywords(group="speaker", by="freq").select(["speaker", "word", "reference_freq", "reference_docs"])
    assert ("Ann", "tea", 6, 2) in rows(found)
    assert ("Bob", "tea", 5, 2) in rows(found)


@pytest.mark.slow
def test_text_without_a_speaker_is_left_out_by_the_token(load, write, caplog):
    corpus = load(write("a.xml", '<text><p>so it began</p><u who="Ann">tea</u><u who="Bob">jam</u></text>'))
    corpus.keywords(group="speaker")
    assert "Left out 3 tokens with no speaker" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "options"), [(30, {}), (30, {"ngram": 2}), (6, {}), (30, {"by": "conservative_log_ratio", "limit": 2})]
)
def test_each_speakers_keywords_are_those_against_the_rest(load, write, number, options):
    texts = list(meetings(number, number))
    corpus = load(*(write(f"{place}.txt", text) for place, text in enumerate([*texts, texts[0]])), format="transcript")
    found = corpus.keywords(group="speaker", confidence=0.8, **options).to_pylist()
    expected = [
        {"speaker": name, **row}
        for name in ("Ann", "Bob", "Cy", "Di")
        for row in corpus.subset(f"speaker = '{name}'").keywords(confidence=0.8, **options).to_pylist()
    ]
    assert any(row["supported"] for row in expected)
    assert found == list(map(pytest.approx, expected))
