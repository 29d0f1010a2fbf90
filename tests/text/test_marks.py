"""What a reader of marked-up text gets for the marks among its pieces."""

import pytest
from helpers import rows, sentences_of

from duckdb_colloc.readers.items import Close, Open
from duckdb_colloc.readers.prose import chunks
from duckdb_colloc.readers.prose.documents import read_extracted

PIECES = [
    *(Open("page", {"n": "1"}), Open("head"), "Cafe", Open("hi"), "\u0301 ﬁght", Close("hi"), Close("head"), "\n\n"),
    *(
        Open("u", {"speaker": "Ann", "speaker_age": "30"}),
        "\u200e I com\xad\n",
        Close("page"),
        Open("page", {"n": "2"}),
    ),
    *("mend ", Open("name", {"xml:id": "e"}), "Emma", Close("name"), " you", Open("gap"), Close("gap")),
    *(Open("u", {"speaker": "Bob"}), "know it\nPART\nall", Close("q")),
]
SPANS = """
    SELECT kind, string_agg(word, ' ' ORDER BY position), page_n, speaker, speaker_age, name_xml_id
    FROM spans JOIN tokens ON position BETWEEN first_position AND last_position
    GROUP BY spans, kind, page_n, speaker, speaker_age, name_xml_id
    ORDER BY min(position), kind
"""
EXPECTED = [
    ("head", "Café fight", None, None, None, None),
    ("page", "Café fight I commend", 1, None, None, None),
    ("hi", "fight", None, None, None, None),
    ("p", "I commend Emma you", None, None, None, None),
    ("u", "I commend Emma you", None, "Ann", 30, None),
    ("name", "Emma", None, None, None, "e"),
    ("page", "Emma you know it PART all", 2, None, None, None),
    ("p", "know it PART all", None, None, None, None),
    ("u", "know it PART all", None, "Bob", None, None),
]


@pytest.fixture
def marked(monkeypatch, write):
    def read(file, options, documents):
        return read_extracted(file, PIECES, options, documents)

    monkeypatch.setattr("duckdb_colloc.readers.formats.text.read", read)
    return write("a.txt", "")


@pytest.mark.parametrize("way", ["whole", "small chunks", "screened", pytest.param("spacy", marks=pytest.mark.slow)])
def test_marks_make_spans_and_a_turn_ends_a_sentence(load, marked, monkeypatch, way):
    options = {"skip_bad_files": way == "screened"}
    if way == "small chunks":
        monkeypatch.setattr(chunks, "CHUNK_BYTES", 3)
    if way == "spacy":
        import spacy

        options["annotate"] = spacy.blank("en")
    corpus = load(marked, **options)
    assert rows(corpus.sql(SPANS)) == EXPECTED
    assert [sentence[0] for sentence in sentences_of(corpus)] == ["Café", "I", "know"]


def test_marks_outlast_ones_own_tokenizer(load, marked):
    found = rows(load(marked, tokenizer=lambda text: text.replace("\u200e", "").split()).sql(SPANS))
    assert [row[1] for row in found if row[0] in ("page", "name")] == [
        *("Café ﬁght I com\xad", "mend Emma you know it PART all", "Emma")
    ]


def test_a_span_starts_again_in_the_next_section(load, marked):
    assert rows(load(marked, split_on="PART").sql(SPANS))[-6:] == [
        ("page", "Emma you know it", 2, None, None, None),
        ("p", "know it", None, None, None, None),
        ("u", "know it", None, "Bob", None, None),
        ("p", "all", None, None, None, None),
        ("page", "all", 2, None, None, None),
        ("u", "all", None, "Bob", None, None),
    ]


def test_a_mark_of_a_sentence_ends_one_within_its_paragraph(load, marked, monkeypatch):
    monkeypatch.setitem(globals(), "PIECES", ["do you ", Close("s"), "know"])
    corpus = load(marked)
    assert sentences_of(corpus) == [["do", "you"], ["know"]]
    assert rows(corpus.sql("SELECT kind, first_position, last_position FROM spans")) == [("p", 1, 3)]


@pytest.mark.slow
def test_an_attribute_takes_a_type_that_holds_its_later_values(corpus, marked, monkeypatch):
    monkeypatch.setattr("duckdb_colloc.store.staging.spans._SPANS_AS_OBJECTS", 1)
    monkeypatch.setattr("duckdb_colloc.store.staging.spans._SPANS_IN_A_TABLE", 2)
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 3)
    given = [{"n": "1"}, {}, {"n": "2"}, {"n": "3"}, {"n": "iv"}]
    monkeypatch.setitem(globals(), "PIECES", [one for own in given for one in (Close("pg"), Open("pg", own), "word ")])
    corpus.ingest(marked)
    found = corpus.sql("SELECT pg_n FROM spans WHERE kind = 'pg' ORDER BY first_position")
    assert found["pg_n"].to_pylist() == ["1", None, "2", "3", "iv"]


@pytest.mark.slow
def test_later_spans_follow_the_tokens_that_are_there(load, marked):
    corpus = load(texts="One two.")
    corpus.ingest(marked)
    assert rows(corpus.sql(SPANS))[1:] == EXPECTED
