import random
import re
import unicodedata

import pytest
from helpers import as_text, count_by_hand, one_quick, pair_counts, random_documents, rows, sentences_of, value

from duckdb_colloc import CollocError
from duckdb_colloc.readers.prose import chunks
from duckdb_colloc.readers.tokens import collector
from duckdb_colloc.store.staging import parts, vocabulary
from duckdb_colloc.text.strings import folded, paragraphs_of, respelled

# Tokens are separated by spaces, and sentences by " | ".
RULES = {
    "ठंडा पानी। ठंडा पानी।": "ठंडा पानी । | ठंडा पानी ।",
    "don't don’t": "don't don't",
    "caf\u00e9 cafe\u0301": "café café",
    "茶。水。": "茶 。 | 水 。",
    "曰：“好。”行": "曰 ： “ 好 。 ” | 行",
    "a\u00a0b\u2003c\u3000d\te": "a b c d e",
    "می\u200cخواهم بروم؟ بله": "می\u200cخواهم بروم ؟ | بله",
    "well-known co\u00adoperate -- yes": "well-known cooperate -- yes",
    "Pi is 3.14, not 1,000.": "Pi is 3.14 , not 1,000 .",
    "The U.S. Army met Mr. Darcy. He left.": "The U.S. Army met Mr. Darcy . | He left .",
    "J. Smith and I. Then": "J. Smith and I . | Then",
    "one\ntwo\n\nthree\n \t\nfour": "one two | three | four",
    '"Go!" she said. "Now." He went.': '" Go ! " she said . | " Now . " | He went .',
    "Wait... what?! (Really.) Yes": "Wait ... what ?! | ( Really . ) | Yes",
    "See https://example.org/a?b=1, or a@example.org.": "See https://example.org/a?b=1 , or a@example.org .",
    "'tis the dogs' bone": "' tis the dogs ' bone",
    "ok👍🏽🇫🇷": "ok 👍🏽 🇫🇷",
    # One spelling for each word.
    "commit\u00ad\ntee com\u00ad \r\n  mit end\u00ad\n\nNext": "committee commit end | Next",
    "\ufb01nal final e\ufb00ort o\ufb03ce": "final final effort office",
    "well\u2011known well\u2010known well-known": "well-known well-known well-known",
    "п\u02bcять п’ять ك\u0640\u0640تاب e\u200e\u0301": "п'ять п'ять كتاب é",
    # Words that stay whole.
    "The U.S.'s role, King Jr.’s and U.S.-based": "The U.S.'s role , King Jr.'s and U.S.-based",
    "J.'s and Yahoo!'s 'süß'": "J.'s and Yahoo ! 's ' süß '",
    "Ինչո՞ւ եկար։ Արի՛": "Ինչո՞ւ եկար ։ | Արի՛",
    'צה"ל "שלום" ג׳ col·lecció': 'צה"ל " שלום " ג׳ col·lecció',
    "v1.25.3 of H1N1, 5a": "v1.25.3 of H1N1 , 5a",
    "See https://example.org/wiki/Tea_(meal) today.": "See https://example.org/wiki/Tea_(meal) today .",
    "(https://example.org/Tea_(meal)). [a](https://a.org/b)c": (
        "( https://example.org/Tea_(meal) ) . | [ a ] ( https://a.org/b ) c"
    ),
    "https://a.org/Straße—yes https://a.org/b[1] https://a.org见": (
        "https://a.org/Straße — yes https://a.org/b [ 1 ] https://a.org 见"
    ),
    # Points that end a sentence, and points that do not.
    "Rowe et al. found it. Rowe et al. (2001) too.": "Rowe et al . found it . | Rowe et al . ( 2001 ) too .",
    "So say Rowe et al. Others differ": "So say Rowe et al . | Others differ",
    "See No. 5 on p. 12. He said no. then left": "See No . 5 on p . 12 . | He said no . | then left",
    "We cut R&D. Sales rose.": "We cut R&D . | Sales rose .",
    "Slow I/O. Only 20°C. AT&T's": "Slow I/O . | Only 20 °C . | AT&T's",
    "In the U.S. The U.S. Army took plan B. It left, e.g. The End": (
        "In the U.S. | The U.S. Army took plan B. | It left , e.g. The End"
    ),
    "А. С. Пушкин и É. Zola": "А. С. Пушкин и É. Zola",
    "tea etc. and so on, etc. Next": "tea etc. and so on , etc. | Next",
}


def test_the_rules(load):
    corpus = load(texts=list(RULES))
    query = "SELECT string_agg(line, ' | ' ORDER BY sentence_id) FROM sentence_lines() GROUP BY doc_id ORDER BY doc_id"
    assert dict(zip(RULES, corpus.sql(query).column(0).to_pylist(), strict=True)) == RULES


def jumbled_texts(seed, texts):
    chance = random.Random(seed)
    pieces = [*" ".join(RULES).split(" "), *".!?\"'“”‘’«»()[]。,;-&/\u00ad\u200b\u200d\u0301\x1f\x85\x01Σσ"]
    gaps = ["", "", " ", " ", " ", "\n", "\n\n", "\u00a0", "\r"]
    return ["".join(chance.choice(pieces) + chance.choice(gaps) for _ in range(25)) + "end" for _ in range(texts)]


@pytest.mark.parametrize("seed", one_quick(0, 1, 2, 3))
def test_ingest_the_macro_and_single_strings_are_cut_alike(load, seed):
    texts = [*RULES, "", *jumbled_texts(seed, 1500 if seed else 150)]
    # Only an ingest can cut a stretch of Chinese, or join its lines.
    texts = [re.sub(r"[茶水曰好行见]|[。：](?=\s)|\s(?=[茶水曰好行见。：])", r"\g<0>,", text) for text in texts]
    corpus = load(texts=texts, language="en")
    stored = rows(corpus.sql("SELECT doc_id, sentence_id, position, word FROM tokens ORDER BY position"))
    query = """
        WITH given AS (SELECT unnest($texts) AS text, unnest(range(len($texts))) + 1 AS doc_id)
        FROM tokenize('given') ORDER BY position
    """
    assert rows(corpus.sql(query, texts=texts)) == stored
    singly = [(n + 1, token) for n, text in enumerate(texts) for tokens in paragraphs_of(text) for token in tokens]
    assert singly == [(doc_id, word) for doc_id, _, _, word in stored]


def test_a_nul_or_a_separate_accent_changes_no_later_token(functions):
    text, expected = "“one\0two cafe\u0301\u02bcs", ["“", "one", "two", "café's"]
    query = "WITH given AS (SELECT 1 AS doc_id, $text AS text) FROM tokenize('given') ORDER BY position"
    assert functions.sql(query, text=text)["word"].to_pylist() == paragraphs_of(text)[0] == expected


@pytest.mark.parametrize(
    ("row", "message"), [("1, ['a']", "join lists"), ("1, 'a'::BLOB", "decode bytes"), ("NULL, 'a'", "no doc_id")]
)
def test_the_macro_refuses_what_is_no_text(functions, row, message):
    with pytest.raises(CollocError, match=message):
        functions.sql(f"WITH given (doc_id, text) AS (SELECT {row}) FROM tokenize('given')")


@pytest.mark.parametrize("columns", ["", ", 'doc_id', 'text'"])
def test_each_token_has_the_other_columns_of_its_row(functions, columns):
    query = f"WITH given (doc_id, text, genre) AS (SELECT 7, 'Tea', 'ad') FROM tokenize('given'{columns})"
    assert functions.sql(query).to_pylist() == [
        {"doc_id": 7, "sentence_id": 1, "position": 1, "word": "Tea", "genre": "ad"}
    ]


@pytest.mark.parametrize(("columns", "missing"), [("", "doc_id"), (", 'id'", "text"), (", 'id', 'bdy'", "bdy")])
def test_the_macro_names_a_column_that_is_missing(functions, columns, missing):
    with pytest.raises(CollocError, match=f"no column {missing}\\."):
        functions.sql(f"WITH given (id, body) AS (SELECT 1, 'a') FROM tokenize('given'{columns})")


def test_both_case_folds_end_a_greek_word_in_a_final_sigma(functions):
    words = {"ΤΗΣ": "της", "της": "της", "τησ": "της", "Σ": "σ", "ΜΕΣ'": "μεσ'", "ΟΣ-ΣΟΣ": "ος-σος", "İz": "iz"}
    assert value(functions, "SELECT list_transform($w, lambda w: fold_case(w))", w=list(words)) == list(words.values())
    assert list(map(folded, words)) == list(words.values())


@pytest.mark.slow
def test_the_two_case_folds_and_the_two_respellings_agree_on_every_character(functions):
    known = (chr(code) for code in range(1, 0x20000) if unicodedata.category(chr(code)) not in ("Cn", "Cs", "Co"))
    words = [f"α{character}σ{character}" for character in known]
    query = "SELECT w, fold_case(w), respell(w) FROM unnest($words) AS given (w)"
    assert [
        row for row in rows(functions.sql(query, words=words)) if row[1:] != (folded(row[0]), respelled(row[0]))
    ] == []


@pytest.mark.parametrize("seed", one_quick(0, 1, 2))
def test_tokenized_text_is_cut_where_python_cuts_it(load, seed, monkeypatch):
    monkeypatch.setattr("duckdb_colloc.text.coded._FEW_STRINGS", 0)
    chance = random.Random(seed)
    spaces = [character for character in map(chr, range(0x3001)) if character.isspace() and character != "\r"]
    # Control characters, and letters whose bytes start as a wide space's do. The lengths lie around eight bytes.
    words = ["".join(chance.choices("ab\x01\x7f¡ÿ‐†、𝒜", k=chance.randint(1, 10))) for _ in range(300)]
    text = "".join(word + "".join(chance.choices(spaces, k=chance.randint(1, 2))) for word in words * 3)
    expected = [line.split() for line in text.split("\n") if line.split()]
    assert sentences_of(load(texts=text, format="tokenized")) == expected


@pytest.fixture
def small_batches(monkeypatch):
    def shrink(size):
        monkeypatch.setattr(chunks, "CHUNK_BYTES", size)
        monkeypatch.setattr(collector, "BATCH_TOKENS", size // 3)
        monkeypatch.setattr(parts, "KEYS_PER_PART", size * 3)
        monkeypatch.setattr(vocabulary, "WORDS_PER_PART", size)

    return shrink


@pytest.mark.parametrize("size", [7, 40, 300])
@pytest.mark.slow
def test_no_pair_is_lost_at_a_batch_boundary(load, small_batches, size):
    documents = random_documents(size, documents=20, sentences=4)
    small_batches(size)
    for inputs, options in (([documents], {}), ([], {"texts": map(as_text, documents), "format": "tokenized"})):
        corpus = load(*inputs, **options)
        assert pair_counts(corpus) == count_by_hand(documents)
        words = {row["word"]: (row["freq"], row["docs"]) for row in corpus.sql("FROM word_counts").to_pylist()}
        assert words == count_by_hand(documents, list)


@pytest.mark.slow
def test_raw_text_is_cut_the_same_in_small_batches(load, small_batches):
    chance = random.Random(1)
    text = "".join(piece + chance.choice([" ", "\n", "\n\n", " " * 50]) for piece in chance.choices(list(RULES), k=60))
    text += "绿茶" * 100
    expected = sentences_of(load(texts=text))
    small_batches(23)
    assert sentences_of(load(texts=text)) == expected


@pytest.mark.parametrize("length", [100_001, 9_000_000])
def test_a_token_past_the_limit_is_refused_with_its_line(corpus, write, length):
    with pytest.raises(CollocError, match=r"long\.txt, line 3: a token is over the limit"):
        corpus.ingest(write("long.txt", "a\nb\n" + "x" * length))


def test_a_tokenizer_of_ones_own_gets_paragraphs(load):
    assert sentences_of(load(texts="a-b.c\nd\n\ne", tokenizer=list)) == [["a", "-", "b", "."], ["c", "d"], ["e"]]
    by_semicolon = load(texts="a b;c", tokenizer=lambda text: [part.split() for part in text.split(";")])
    assert sentences_of(by_semicolon) == [["a", "b"], ["c"]]


def test_a_fault_in_a_later_passage_is_named_with_its_line(reusable, write, small_batches):
    small_batches(50_000)
    with pytest.raises(CollocError, match="line 40001: 'untagged' is not word/TAG"):
        reusable.ingest(write("a.pos", "é/N b/V\n\n" * 20_000 + "untagged\n"))


def test_words_of_any_script_are_stored_in_nfc(load):
    # Hangul letters, kana with a separate voicing mark, the Ångström sign, and a Greek question mark.
    words = {"\u1112\u1161\u11ab": "\ud55c", "\u304b\u3099": "\u304c", "\u212b": "\u00c5", "\u037e": ";"}
    assert sentences_of(load(texts=" ".join(words), format="tokenized")) == [list(words.values())]
