"""The stored marks of repeated text, and the stored witnesses of pairs, through any changes."""

import random
from collections import defaultdict
from itertools import pairwise

import pyarrow as pa
import pytest
from helpers import as_text, one_quick, rows, value

from duckdb_colloc.readers.prose import chunks
from duckdb_colloc.store.counting import text as stored_text
from duckdb_colloc.store.staging import parts

WRONG_MARKS = """
    SELECT position FROM _tokens LEFT JOIN _repeats('_tokens') ON position >> 6 = block
    WHERE is_repeated <> coalesce(_has_bit(bits, position), FALSE)
"""
DEFINED = """
    WITH text AS (SELECT *, FALSE AS doc_is_witness FROM tokens),
    seen AS (SELECT doc_id, position, w1, w2 FROM _runs('text', 2) WHERE w2 IS NOT NULL),
    pieces AS (FROM _witnesses('text'))
    SELECT w1, w2, freq, docs, witnesses FROM _count_sightings('seen', 'text', 'pieces') ORDER BY ALL
"""
STORED = "SELECT w1, w2, n12, docs, witnesses FROM bigram_counts ORDER BY ALL"
TOKENS = "SELECT name, word, is_repeated FROM tokens JOIN documents USING (doc_id) ORDER BY position"

STORIES = [
    "Frost came early to the hills that autumn, and the shepherds brought their flocks down a week before the fair.",
    "Our neighbour has mended the long wall by the stream, though nobody asked him to and nobody will pay.",
    "The ferry did not sail on Monday, so two doctors and a piano spent the night in the harbour office.",
    "She taught herself Greek from a grammar with no cover, reading it on the tram between one shift and the next.",
]
NOTICE = "This message is meant for its addressee alone, and if it has reached you by mistake you must delete it."


def marked(corpus):
    query = "SELECT name, string_agg(word, ' ' ORDER BY position) FROM tokens JOIN documents USING (doc_id)"
    return dict(rows(corpus.sql(f"{query} WHERE is_repeated GROUP BY name")))


def witnesses_of(corpus, w1, w2):
    return rows(corpus.sql("SELECT n12, docs, witnesses FROM bigram_counts WHERE (w1, w2) = ($a, $b)", a=w1, b=w2))[0]


SPLIT_NOTICE = NOTICE.replace(",", " ,").replace(".", " .")
# A page around a story, another story and a name, and what the second such page repeats.
LAYOUTS = {
    "menu and short footer": ("Home\n\nAbout us\n\n{}\n\nAll rights reserved.", "Home About us All rights reserved ."),
    "long footer": (f"{{}}\n\n{NOTICE}", SPLIT_NOTICE),
    "notice in the middle": (f"{{}} {NOTICE} {{}}", SPLIT_NOTICE),
    "line under a headline": ("{2} writes\n\nShare this story\n\n{0}", "Share this story"),
    "short sentence in the middle": ("{} I do not know. {}", None),
}


@pytest.mark.parametrize("layout", one_quick(*LAYOUTS))
def test_what_a_second_page_repeats_is_marked_and_nothing_else(load, layout):
    page, repeated = LAYOUTS[layout]
    corpus = load(texts={"one": page.format(*STORIES[:2], "Ann"), "two": page.format(*STORIES[2:], "Bob")})
    assert marked(corpus) == ({"two": repeated} if repeated else {})
    assert corpus.info()["repeated_tokens"].to_pylist() == [len((repeated or "").split())]


def test_each_token_has_its_next_word_where_a_sentence_is_read_in_several_chunks(load, write, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 200)
    lines = [[f"w{number % 97}" for number in range(900)], ["alone"], ["w3", "w4"]]
    corpus = load(write("long.tok", as_text(lines)))
    query = "SELECT word FROM _tokens LEFT JOIN _words ON _next_id = _words.word_id ORDER BY position"
    assert corpus.sql(query)["word"].to_pylist() == [word for line in lines for word in [*line[1:], None]]


def test_a_sentence_is_repeated_only_if_over_half_of_its_words_are(load):
    def sentence(letter, own_words):
        return [*"abcdefgh", *(f"{letter}{number}" for number in range(own_words))]

    corpus = load([[sentence("x", 8), sentence("y", 8), sentence("z", 7)]])
    assert list(marked(corpus).values()) == [" ".join(sentence("z", 7))]
    assert not len(corpus.sql(WRONG_MARKS))


@pytest.mark.slow
def test_removing_a_first_copy_makes_the_next_one_first(load):
    near_copy = NOTICE.replace("delete", "burn")
    corpus = load(texts={"one": NOTICE, "two": NOTICE, "near": near_copy})
    assert set(marked(corpus)) == {"two", "near"}
    assert witnesses_of(corpus, "by", "mistake") == (3, 3, 1)
    assert witnesses_of(corpus, "burn", "it") == (1, 1, 1)
    corpus.ingest(texts={"own": "They burn it."})
    assert witnesses_of(corpus, "burn", "it") == (2, 2, 1)
    corpus.remove("one")
    assert set(marked(corpus)) == {"near"}
    corpus.remove("two")
    assert (marked(corpus), witnesses_of(corpus, "burn", "it")) == ({}, (2, 2, 2))


def test_passages_are_witnesses_until_there_are_ten_documents_that_are_no_copies(load):
    book = [["red", "fox", *(f"w{line}x{place}" for place in range(8))] for line in range(600)]
    notes = [[[f"note{number}", "ends"]] for number in range(9)]
    corpus = load([book, *notes[:8], book])
    assert witnesses_of(corpus, "red", "fox") == (1200, 2, 3)
    corpus.ingest(notes[8:])
    assert witnesses_of(corpus, "red", "fox") == (1200, 2, 1)
    corpus.remove(where="doc_id = 2")
    assert witnesses_of(corpus, "red", "fox") == (1200, 2, 3)


@pytest.mark.slow
def test_a_text_of_one_line_is_cut_as_the_definition_cuts_it(load):
    chance = random.Random(0)
    lengths = [[30_000], [500, 9_999, 10_001, 3, 13_500, 11_000, 700]]
    corpus = load([[[f"w{chance.randrange(60)}" for _ in range(length)] for length in one] for one in lengths])
    assert rows(corpus.sql(STORED)) == rows(corpus.sql(DEFINED))
    assert value(corpus, "SELECT max(witnesses) FROM bigram_counts") > 15


def patchwork(chance, stock):
    """A document with sentences from a common stock, some changed, and with refrains and rules of punctuation."""

    def fresh():
        length = chance.choice([1, 2, 3, 5, 7, 8, 9, 14, 30, 120])
        words = [chance.choice([f"w{chance.randrange(40)}"] * 5 + [",", "."]) for _ in range(length)]
        return chance.choice([words] * 8 + [words * 3, [*words[:4], *"-" * chance.choice([28, 250, 600]), *words[4:]]])

    def reused():
        words = chance.choice(stock[:6] + stock)
        return chance.choice([words, words, words[::-1], words + fresh(), [*words[:-1], "other"]])

    if chance.random() < 0.15:
        return [fresh() for _ in range(150)]
    document = [reused() if stock and chance.random() < 0.5 else fresh() for _ in range(chance.randint(1, 9))]
    stock += document
    return document


def witnesses_by_hand(corpus):
    """For a corpus whose witnesses are its documents."""
    seen = defaultdict(set)
    tokens = rows(corpus.sql("SELECT doc_id, sentence_id, word, is_repeated FROM tokens ORDER BY position"))
    for (doc_id, sentence_id, w1, is_repeated), (_, next_sentence_id, w2, _) in pairwise(tokens):
        if sentence_id == next_sentence_id:
            seen[w1, w2] |= set() if is_repeated else {doc_id}
    return {pair: max(len(documents), 1) for pair, documents in seen.items()}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_any_changes_leave_what_the_definitions_and_a_fresh_ingest_give(corpus, load, write, monkeypatch, seed):
    chance, stock, present = random.Random(seed), [], {}
    with monkeypatch.context() as small:
        small.setattr(stored_text, "SLICE_TOKENS", chance.choice([300, 1000]))
        small.setattr(parts, "KEYS_PER_PART", 3000)
        for _ in range(9):
            if present and chance.random() < 0.3:
                gone = chance.sample(sorted(present), chance.randint(1, len(present)))
                corpus.remove(*gone)
                present = {name: path for name, path in present.items() if name not in gone}
            else:
                names = [f"{number}.tok" for number in chance.sample(range(60), chance.randint(1, 6))]
                added = {name: write(name, as_text(patchwork(chance, stock))) for name in names}
                corpus.ingest(*added.values(), replace=True)
                present = {name: path for name, path in present.items() if name not in added} | added
            assert not len(corpus.sql(WRONG_MARKS))
            assert rows(corpus.sql(STORED)) == rows(corpus.sql(DEFINED))
        last = [write(f"last{number}.tok", f"last{number} w1 w2") for number in range(10)]
        corpus.ingest(*last)
    assert {(w1, w2): found for w1, w2, *_, found in rows(corpus.sql(STORED))} == witnesses_by_hand(corpus)
    fresh = load(*present.values(), *last)
    for query in (TOKENS, "FROM collocations ORDER BY ALL"):
        assert corpus.sql(query) == fresh.sql(query)


@pytest.mark.slow
def test_many_short_documents_are_marked_as_the_definition_says(load, monkeypatch):
    monkeypatch.setattr(stored_text, "SLICE_TOKENS", 777)
    chance = random.Random(1)
    lines = [chance.choices([*"abcdef", "."], k=chance.randint(1, 11)) for _ in range(300)]
    corpus = load([chance.choices(lines, k=chance.randint(1, 16)) for _ in range(600)])
    assert 0.2 < value(corpus, "SELECT avg(is_repeated::INTEGER) FROM tokens") < 0.9
    assert not len(corpus.sql(WRONG_MARKS))


@pytest.mark.slow
def test_a_record_that_is_replaced_is_no_copy_of_its_earlier_version(load):
    corpus = load(pa.table({"id": ["a", "b"], "text": [NOTICE, NOTICE]}), id_column="id")
    corpus.ingest(pa.table({"id": ["a", "c"], "text": [f"{STORIES[0]} {NOTICE}", STORIES[1]]}), id_column="id")
    assert marked(corpus) == {"a": SPLIT_NOTICE}
    assert rows(corpus.sql(STORED)) == rows(corpus.sql(DEFINED))


@pytest.mark.slow
def test_tokens_that_are_stored_out_of_order_are_counted_in_order(corpus):
    corpus.ingest(texts={"one": NOTICE, "two": NOTICE, "three": STORIES[0]})
    corpus.connection.execute("CREATE OR REPLACE TABLE _tokens AS FROM _tokens ORDER BY word_id")
    corpus.remove("three")
    assert marked(corpus) == {"two": SPLIT_NOTICE}
    assert rows(corpus.sql(STORED)) == rows(corpus.sql(DEFINED))


@pytest.mark.slow
def test_an_input_column_named_is_repeated_is_kept_under_another_name(corpus):
    tokens = {"doc_id": [1, 1], "sentence_id": [1, 1], "word": ["a", "b"], "is_repeated": ["yes", "no"]}
    corpus.ingest(pa.table(tokens))
    corpus.ingest(pa.table({"text": ["c"], "is_repeated": [True]}))
    found = corpus.sql("SELECT is_repeated, meta_is_repeated FROM tokens ORDER BY position")
    assert rows(found) == [(False, "yes"), (False, "no"), (False, None)]
    assert rows(corpus.info(), "annotations", "metadata") == [(["meta_is_repeated"], ["meta_is_repeated"])]


@pytest.mark.parametrize(("dashes", "marks"), [(9990, 10_000), (9991, 8)])
@pytest.mark.slow
def test_a_sentence_of_up_to_10000_tokens_is_judged_whole_across_slices(load, monkeypatch, dashes, marks):
    monkeypatch.setattr(stored_text, "SLICE_TOKENS", 3000)
    corpus = load([[[*"abcdefgh"]], [["x", *"abcdefgh", *"-" * dashes, "y"]]])
    assert value(corpus, "SELECT count_if(is_repeated) FROM tokens") == marks
    assert not len(corpus.sql(WRONG_MARKS))
