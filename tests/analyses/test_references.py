"""Lines are as the author wrote them, and each can be found again."""

import pytest
from helpers import rows

import duckdb_colloc
from duckdb_colloc import CollocError

LETTER = "“That can’t be!” she said (twice).\n\nHer eye-lashes were dark."
HITS = """WITH hits AS (
    SELECT doc_id, sentence_id, position AS first_position, position AS last_position FROM tokens WHERE word = 'twice'
)"""


@pytest.fixture(scope="module")
def letters(new_file):
    with duckdb_colloc.connect(new_file(None, texts={"first": "Once, or twice.", "a:b.txt#2": LETTER})) as corpus:
        yield corpus


def test_a_line_is_as_written_and_a_concordance_keeps_its_spaces(letters):
    parts = ("left_context", "node", "right_context", "ref")
    written = ("can’t be!” she said (", "twice", ").\n\nHer eye-lashes were dark.", "a:b.txt#2:10")
    assert rows(letters.search("twice", width=7), *parts)[1] == written
    assert rows(letters.sql(f"{HITS} FROM hit_lines('hits', width := 7)"), *parts)[1] == written
    assert rows(letters.concordance("twice", width=3), *parts)[1] == ("she said (", "twice", ") . Her", written[3])


def test_a_source_made_of_the_corpus_has_references_and_any_other_has_none(letters):
    for word, refs in (("upper(word)", ["first:4", "a:b.txt#2:10"]), ("reverse(word)", [None, None])):
        query = f"{HITS}, mine AS (SELECT * REPLACE ({word} AS word) FROM tokens) FROM hit_lines('hits', 'mine')"
        assert letters.sql(query)["ref"].to_pylist() == refs


@pytest.mark.slow
def test_show_takes_a_reference_and_prints_its_paragraphs(letters, run, new_file):
    assert rows(letters.show("a:b.txt#2:10"), "node", "excerpt") == [("twice", LETTER)]
    status, printed, _ = run("show", new_file(None, texts={"l": LETTER}), "l:10")
    assert (status, printed.split("\n\n", 1)[1]) == (0, LETTER.replace("twice", "⟦twice⟧") + "\n")


@pytest.mark.parametrize(
    ("given", "message"),
    [("first:6", "has 5 tokens"), ("first:0", "has 5 tokens"), ("third:1", "No document"), ("first", "neither")],
)
def test_a_wrong_reference_is_explained(letters, given, message):
    with pytest.raises(CollocError, match=message):
        letters.show(given)


@pytest.mark.slow
def test_a_reference_outlives_changes_to_other_documents_and_its_own_file_being_read_again(corpus, write):
    one, other = write("a/x.txt", "old red hen"), write("a/y.txt", "the red fox")
    corpus.ingest(one, other)
    [(position, ref)] = rows(corpus.search("fox"), "position", "ref")
    corpus.ingest(write("a/x.txt", "a much older red hen"), write("a/y.txt", "the red fox ran"))
    assert rows(corpus.show(ref), "node", "ref") == [("fox", "y.txt:3")]
    assert corpus.show(ref)["position"][0].as_py() != position
    corpus.ingest(write("b/y.txt", "a red pig"))
    assert [rows(corpus.show(one), "node") for one in (ref, f"b/{ref}")] == [[("fox",)], [("pig",)]]
    corpus.ingest(texts={"y.txt": "a red cow"})
    with pytest.raises(CollocError, match="2 documents are named 'y.txt'.*`where`"):
        corpus.show(ref)
    assert rows(corpus.subset("source_file IS NULL").show(ref), "node") == [("cow",)]


def test_text_is_sorted_by_the_alphabet(load):
    corpus = load([[["x", word] for word in ("zima", "łza", "mapa", "ćma", "lampa")]])
    lines = corpus.search("x", sort="R1", width=1)
    assert lines["right_context"].to_pylist() == ["ćma", "lampa", "łza", "mapa", "zima"]


@pytest.mark.parametrize("read_only", [True, pytest.param(False, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_an_older_file_has_references_and_says_that_it_lacks_spacing(format_2, read_only, caplog):
    with duckdb_colloc.connect(format_2, read_only) as corpus:
        assert corpus.info()["documents_without_spacing"].to_pylist() == [4]
        assert "ingest" in caplog.text
        assert rows(corpus.show("walk:4"), "excerpt") == [("Ann saw the fox!",)]
        assert rows(corpus.sql("SELECT text FROM document_texts WHERE doc_id = 2")) == [("A hen sat (twice).",)]
