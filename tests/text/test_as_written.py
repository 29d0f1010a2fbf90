"""`document_texts` gives back the source, but for white space."""

import random
import re
import tarfile
import unicodedata

import pytest
import regex
from helpers import data_file, one_quick, rows, sentences_of

from duckdb_colloc.readers.prose import chunks

HARD = (
    "don’t ‘tis’ ﬁnal eﬀort well\u2011known п\u02bcять ك\u0640\u0640تاب \u0640 cafe\u0301 e\u200e\u0301 "
    "co\xadop \xad \u200b \u200f \u200d \u2060 \x01 \x1a \x7f 绿茶 。 👍🏽 🇫🇷 \u1112\u1161\u11ab \u212b "
    'Mr. U.S.’s 3.14 https://a.org/b--c the tea and cannot İz -- — . , ! " “ ” ( ) _ … '
)


def tidied(text):
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n\s*\n", unicodedata.normalize("NFC", text)))
    return "\n\n".join(filter(None, paragraphs))


def texts_of(corpus):
    return corpus.sql("SELECT text FROM document_texts ORDER BY doc_id")["text"].to_pylist()


def random_texts(seed, count):
    chance = random.Random(seed)

    def piece():
        character = chr(chance.choice([chance.randrange(1, 0x3100), chance.randrange(0x10000, 0x1FB00)]))
        return character if chance.random() < 0.3 and character != "\r" else chance.choice(HARD.split())

    gaps = ["", "", "", " ", " ", " ", "\t ", "\n", "\n\n", "\n \n\n", "\xa0", "\u2003"]
    return [
        "".join(piece() + chance.choice(gaps) for piece in chance.sample([piece] * 20 + [lambda: " a "], 21))
        for _ in range(count)
    ]


def runs_of(texts):
    """The line break that a soft hyphen allowed may go, and so may one beside a Chinese or Japanese character."""
    wide, gap = r"[\p{Han}\u3001-\u30ff]", r"[ \t]*\n[ \t]*"
    texts = [regex.sub(f"(?<={wide}){gap}(?={wide}|[“”‘’…—])|(?<=[“”‘’…—]){gap}(?={wide})", "", one) for one in texts]
    return [re.sub("\xad ", "\xad", " ".join(unicodedata.normalize("NFC", text).split())) for text in texts]


def inaugural_or_austen(name, folder):
    with tarfile.open(data_file(f"{name}.tar.gz")) as archive:
        archive.extractall(folder, filter="data")
    return sorted((folder / name).glob("*.txt"))


def test_a_passage_keeps_its_quotes_dashes_and_paragraphs(load):
    text = "“That cannot be,”  said\nshe.--‘Eye-lashes’ aren’t ﬁne.\n \n\nA com\xad\n mittee\u200e \u200b (met).\n"
    corpus = load(texts=text)
    assert texts_of(corpus) == [
        "“That cannot be,” said she.--‘Eye-lashes’ aren’t ﬁne.\n\nA com\xadmittee\u200e \u200b (met)."
    ]
    assert rows(
        corpus.sql(
            "SELECT word, _as_written FROM _tokens JOIN _words USING (word_id) WHERE _as_written > '' ORDER BY position"
        )
    ) == [
        *[("'", "‘"), ("'", " ’"), ("aren't", " ’"), ("fine", "ﬁne")],
        ("committee", "com\xadmittee\u200e \u200b"),
    ]
    assert rows(corpus.sql("SELECT kind, first_position, last_position FROM spans")) == [("p", 1, 16), ("p", 17, 22)]


@pytest.mark.parametrize("seed", one_quick(0, 1, 2))
def test_random_unicode_comes_back(load, seed):
    texts = random_texts(seed, 2000 if seed else 200)
    assert runs_of(texts_of(load(texts=texts))) == runs_of(texts)


@pytest.mark.parametrize("size", one_quick(40, 9))
def test_the_edges_of_chunks_change_nothing_that_is_seen(load, monkeypatch, size):
    texts = [*random_texts(size, 2 if size == 40 else 4), "\x01 " * 30 + "a" + " \u200b" * 30]
    spans = "SELECT * FROM spans ORDER BY ALL"
    corpus = load(texts=texts)
    expected = sentences_of(corpus), rows(corpus.sql(spans))
    monkeypatch.setattr(chunks, "CHUNK_BYTES", size)
    corpus = load(texts=texts)
    assert runs_of(texts_of(corpus)) == runs_of(texts)
    assert (sentences_of(corpus), rows(corpus.sql(spans))) == expected


@pytest.mark.parametrize(
    "tokenizer",
    [str.split, list, re.compile(r"\w+").findall, lambda text: re.findall(r"[a-z]+", text.replace("İ", "i").lower())],
    ids=["spaces", "characters", "words alone", "lower case"],
)
def test_the_text_of_ones_own_tokenizer_comes_back(load, tokenizer):
    texts = random_texts(5, 60)
    assert runs_of(texts_of(load(texts=texts, tokenizer=tokenizer))) == runs_of(texts)


def test_a_token_is_not_looked_for_inside_a_word_that_was_left_out(load):
    corpus = load(texts='The hero? "He" left.', tokenizer=lambda _: ["he", "''", "left"])
    assert corpus.sql("SELECT _as_written FROM _tokens ORDER BY position").column(0).to_pylist() == [
        *('The hero? "He', '"', "left.")
    ]


def test_tokens_that_are_not_in_the_text_are_bare(load):
    corpus = load(texts="It was.\n\nIt is.", tokenizer=lambda text: re.findall(r"\w+|\S", text.replace("was", "be")))
    spaces = corpus.sql("SELECT _space_before FROM _tokens ORDER BY position").column(0).to_pylist()
    assert spaces == [2, None, None, 2, 1, 0]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("tokenized", "\n\na b\nc\n\n\nd e\n\n"),
        ("tagged", "a/X b/X\nc/X\n\nd/X e/X\n"),
        ("tagged", "<p> <s> a_X b_X </s>\n<s> c_X </s> </p>\n<p> <s> d_X e_X </s>"),
    ],
)
def test_blank_lines_part_bare_tokens_into_paragraphs(load, kind, text):
    corpus = load(texts=[text, "f/X\ng/X"], format=kind)
    spaces = corpus.sql("SELECT _space_before FROM _tokens ORDER BY position").column(0).to_pylist()
    assert spaces == [None, None, None, 2, None, None, None]
    assert rows(corpus.sql("SELECT kind, first_position, last_position FROM spans")) == [("p", 1, 3), ("p", 4, 5)]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["inaugural", "austen_novels"])
def test_real_texts_come_back(load, tmp_path, name):
    paths = inaugural_or_austen(name, tmp_path)
    sources = [path.read_text(encoding="latin-1") for path in paths]
    assert texts_of(load(*paths, encoding="iso8859_1")) == list(map(tidied, sources))


@pytest.mark.slow
def test_spacys_tokens_give_the_text_back_and_lose_no_word_to_a_dash(load, tmp_path):
    import spacy

    novels = [path.read_text() for path in inaugural_or_austen("austen_novels", tmp_path)]
    corpus = load(texts=novels, annotate=(blank := spacy.blank("en")))
    assert texts_of(corpus) == list(map(tidied, novels))
    for word in ("indeed", "oh"):
        [(count,)] = rows(corpus.sql("SELECT count(*) FROM tokens WHERE lower(word) = $word", word=word))
        assert count == sum(len(re.findall(f"(?i)(?<![a-z]){word}(?![a-z])", novel)) for novel in novels)
    texts = random_texts(3, 500)
    assert runs_of(texts_of(load(texts=texts, annotate=blank))) == runs_of(texts)
