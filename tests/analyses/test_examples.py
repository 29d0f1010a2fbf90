import pytest
from helpers import rows

import duckdb_colloc

GOOD = "The cook always makes strong tea for the guests in the morning ."
FLAWED = {
    "short": "Cooks make strong tea .",
    "long": "The cook always makes strong tea for the guests in the morning " + "and for the cook " * 4 + ".",
    "unfinished": "The cook always makes strong tea for the guests in the morning",
    "not begun": "the cook always makes strong tea for the guests .",
    "open quotation": 'The cook always makes strong tea for the guests . "',
    "verbless": "The strong tea for the guests in the morning .",
    "pronoun": "She always makes strong tea for the guests .",
    "connective": "But the cook always makes strong tea for the guests .",
    "name": "The cook always makes strong tea for Emma .",
    "number": "The cook always makes strong tea for 12 guests .",
    "rare word": "The cook always makes strong tea for the sommelier .",
}
TAGS = {"strong": "ADJ", "tea": "NOUN", "makes": "VERB", "make": "VERB"}
# Enough other text that a word seen once is rare.
FILLER = "The cook always makes for the guests in the morning and But She Emma 12 .\n" * 2000


def tagged(text):
    return "\n".join(" ".join(f"{word}/{TAGS.get(word, 'X')}" for word in line.split()) for line in text.splitlines())


@pytest.fixture(scope="module")
def kitchen(new_file):
    texts = {name: f"{sentence}\n{GOOD}" for name, sentence in FLAWED.items()} | {"filler": FILLER}
    texts["worse"] = f"{FLAWED['pronoun']}\n{FLAWED['unfinished']}"
    path = new_file(None, texts={name: tagged(text) for name, text in texts.items()}, format="tagged")
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


def test_each_document_gives_its_best_sentence_with_the_pair_marked(kitchen):
    [row] = [row for row in kitchen.sketch("tea", examples=20).to_pylist() if row["collocate"] == "strong"]
    printed = GOOD.replace(" .", ".")
    assert row["example"].split(" | ") == [printed] * len(FLAWED) + ["She always makes strong tea for the guests."]
    assert row["marked_example"] == row["example"].replace("strong tea", "⟦strong tea⟧")
    assert row["ref"].split(" | ")[-1] == "worse:1"
    assert {*row["ref"].split(" | ")[:-1]} == {f"{name}:{len(text.split()) + 1}" for name, text in FLAWED.items()}


@pytest.mark.slow
def test_words_apart_are_marked_apart_and_a_terminal_shows_only_that(kitchen, run):
    marked = "The cook always ⟦makes⟧ strong ⟦tea⟧ for the guests in the morning."
    assert ("makes", marked) in rows(kitchen.sketch("tea"), "collocate", "marked_example")
    shown = run("sketch", kitchen.sql("SELECT path FROM duckdb_databases() WHERE NOT internal")[0][0].as_py(), "tea")[1]
    assert marked in shown
    assert "makes strong tea" not in shown
