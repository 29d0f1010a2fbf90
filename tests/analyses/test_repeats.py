"""Repeated text counts once. The expected counts are those of the same texts, written without their repeats."""

import random
from collections import Counter

import duckdb
import pytest
from helpers import data_file, one_quick, rows, shell, value

import duckdb_colloc
from benchmarks import repeats
from duckdb_colloc import CollocError

MENU = "Home\n\nAbout us\n\nContact\n\n"
FOOTER = "\n\nAll rights reserved."
LICENCE = "Permission is hereby granted, free of charge, to any person who obtains a copy of this work."
LETTER = "The harvest was late this year, and the barley\nrotted in the lower field. We shall have to buy\nour seed."
QUOTED = (
    "> The harvest was late this year,\n> and the barley rotted in the lower\n> field. We shall have to buy our seed."
)
TALE = 'The miller kept a red hen behind his mill. "Yes." She laid an egg on each day of the week.'
OTHER_TALE = 'A fox came down from the wood one night. "Yes." Nobody heard him go back with a red hen.'
SONG = "I will love you, I will love you, I will love you, I will love you, I will love you."
NEWS = "Prices rose in the market again."
# Each text, and what is left of it.
TEXTS = {
    "page": (f"{MENU}{TALE} {LICENCE}{FOOTER}",) * 2,
    "other page": (f"{MENU}{OTHER_TALE} {LICENCE} {NEWS}{FOOTER}", f"{OTHER_TALE} {NEWS}"),
    "letter": (LETTER,) * 2,
    "reply": (f"You wrote this.\n\n{QUOTED}\n\nTake some of mine.", "You wrote this.\n\nTake some of mine."),
    "copy": (LETTER, ""),
    "near copy": (LETTER.replace("seed", "corn"), ""),
    "song": (SONG,) * 2,
}


@pytest.fixture(scope="module")
def path(new_file):
    return new_file(None, texts={name: text for name, (text, _) in TEXTS.items()})


@pytest.fixture(scope="module")
def spoiled(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


@pytest.fixture(scope="module")
def clean(new_file):
    with duckdb_colloc.connect(new_file(None, texts={name: text for name, (_, text) in TEXTS.items() if text})) as one:
        yield one


QUESTIONS = {
    "sql": lambda part: part.sql("FROM bigram_counts ORDER BY ALL"),
    "top": lambda part: part.collocations(measures=[]),
    "lower": lambda part: part.subset(unit="lower").collocations(window=3, measures=[]),
    "expression": lambda part: part.subset(unit="word[1]").collocations(measures=[]),
    "passages": lambda part: part.collocations(by="robust_mi", measures=[]),
    "collocates": lambda part: part.collocates("the", measures=[]),
    "frequency": lambda part: part.frequency(ngram=2),
    "hits": lambda part: part.frequency("barley", "rights"),
    "keywords": lambda part: part.subset("name = 'letter'").keywords(part.subset("name LIKE '%page'"), ngram=2),
    "one word": lambda part: part.search("the", limit=50).select(["name", "node"]),
    "chain": lambda part: part.search('"the" [] "field"').select(["name", "node"]),
    "walk": lambda part: part.search('"the" []{1,3} "field"').select(["name", "node"]),
    "concordance": lambda part: part.concordance("barley").select(["name", "node"]),
    "evidence": lambda part: part.evidence(["rights", "reserved"]).select(["name", "node"]),
    "saved": lambda part: part.run("ngrams"),
    "model": lambda part: part.language_model("interpolated", ngram=2).score(["the barley was late"]),
}


@pytest.mark.parametrize("name", one_quick(*QUESTIONS))
def test_each_analysis_answers_as_if_the_repeats_were_not_there(spoiled, clean, name):
    ask = QUESTIONS[name]
    expected = ask(clean).to_pylist()
    assert ask(spoiled.subset(skip_repeats=True)).to_pylist() == [pytest.approx(row) for row in expected]
    assert ask(spoiled).to_pylist() != expected


@pytest.mark.slow
def test_a_line_under_a_headline_counts_once_but_a_short_sentence_stays(load):
    texts = [f"{name} wins\n\nShare this story\n\nAsk {name}. I do not know. {name} does." for name in ("Ann", "Bob")]
    words = (
        load(texts=texts).subset(skip_repeats=True).sql("SELECT word FROM tokens WHERE doc_id = 2 ORDER BY position")
    )
    assert " ".join(words[0].to_pylist()) == "Bob wins Ask Bob . I do not know . Bob does ."


def test_a_subset_keeps_its_own_first_copy(spoiled):
    for where in ("name <> 'letter'", "name <> 'letter' AND position > 0 AND word <> 'the'"):
        assert rows(spoiled.subset(where, skip_repeats=True).search("barley"), "name") == [("reply",)]


def test_a_hit_does_not_reach_over_skipped_text(spoiled):
    query = '"hen" []{15,25} "Prices" within text'
    assert (len(spoiled.search(query)), len(spoiled.subset(skip_repeats=True).search(query))) == (1, 0)


def test_the_shell_has_the_same_source(path, clean):
    query = "WITH kept AS MATERIALIZED (FROM without_repeats('tokens')) SELECT word FROM kept ORDER BY position"
    assert shell(path, query) == clean.sql("SELECT word FROM tokens ORDER BY position").to_pylist()


def test_copies_are_grouped_and_pages_with_one_footer_are_not(spoiled):
    # Of the letter's 23 tokens up to its last word, the near copy has all but that word.
    assert rows(spoiled.duplicates()) == [
        (3, 3, "letter", None, 1.0),
        (3, 5, "copy", "letter", 1.0),
        (3, 6, "near copy", "letter", pytest.approx(22 / 23)),
    ]
    assert rows(spoiled.subset("doc_id > 3").duplicates(min_share=0.9), "name") == [("copy",), ("near copy",)]


def test_passages_come_with_their_documents(spoiled):
    found = rows(spoiled.duplicates(passages=True), "docs", "ref", "text")
    assert found[0] == (4, "letter:1", " ".join(LETTER.split()).removesuffix(" seed."))
    assert {text for docs, _, text in found if docs == 2} == {LICENCE[:-1], "Home About us Contact", FOOTER[2:-1]}


def test_bad_arguments_are_refused(spoiled):
    with pytest.raises(CollocError, match="min-share cannot be 75"):
        spoiled.duplicates(min_share=75)
    with pytest.raises(CollocError, match="no part of it"):
        spoiled.sql(
            "WITH other AS (SELECT * REPLACE (position + 999 AS position) FROM tokens) FROM duplicates('other')"
        )


@pytest.mark.slow
def test_a_subset_sees_what_was_added_since_it_last_looked(load):
    corpus = load(texts=[LETTER])
    once = corpus.subset(skip_repeats=True)
    assert value(once, "SELECT count(*) FROM tokens") == 24
    corpus.ingest(texts=[LETTER])
    assert value(once, "SELECT count(*) FROM tokens") == 24


def invented(chance, sentences, length=(5, 30)):
    words = [f"w{rank}" for rank in range(3000)]
    weights = [1 / rank for rank in range(1, 3001)]
    return [chance.choices(words, weights, k=chance.randint(*length)) for _ in range(sentences)]


def changed(chance, document, share=0.02):
    return [[f"new{chance.random()}" if chance.random() < share else word for word in one] for one in document]


def lines(document):
    return "\n".join(map(" ".join, document))


@pytest.mark.parametrize("shape", one_quick((25, (5, 30)), (1, (400, 600))))
def test_copies_with_changed_words_are_found_and_unrelated_documents_are_not(load, shape):
    chance = random.Random(21)
    footer = invented(chance, 3)
    originals = [invented(chance, *shape) + footer * (number % 2) for number in range(40)]
    texts = {f"{number}": lines(one) for number, one in enumerate(originals)}
    texts |= {f"{number} {copy}": lines(changed(chance, originals[number])) for number in range(8) for copy in "ab"}
    corpus = load(texts=texts, format="tokenized")
    found = rows(corpus.duplicates(), "name", "group_id")
    assert found == [(f"{number} {copy}".strip(), number + 1) for number in range(8) for copy in ("", "a", "b")]
    kept = corpus.subset(skip_repeats=True).sql("SELECT count(*) FROM tokens GROUP BY doc_id > 40 ORDER BY doc_id > 40")
    own, of_copies = kept[0].to_pylist()
    expected = sum(len(one) for document in originals for one in document) - 19 * sum(map(len, footer))
    # In a text that is one line, the word before a footer goes with it if that happens to be the same too.
    assert own == pytest.approx(expected, abs=19 if shape[0] == 1 else 0)
    assert of_copies < 0.1 * 2 * sum(len(one) for document in originals[:8] for one in document)
    size = sum(len(text.split()) for text in texts.values())
    assert rows(corpus.info(), "tokens", "repeated_tokens") == [(size, size - own - of_copies)]


@pytest.mark.parametrize("fixture", ["format_2", "format_1"])
@pytest.mark.slow
def test_an_older_file_has_its_repeats_marked(request, fixture):
    path = request.getfixturevalue(fixture)
    with duckdb.connect(path) as file:
        [(longest, size, tokens)] = file.execute(
            "SELECT doc_id, count(*), sum(count(*)) OVER () FROM _tokens GROUP BY doc_id ORDER BY 2 DESC, 1 LIMIT 1"
        ).fetchall()
        moved = "999 AS doc_id, sentence_id + 99999 AS sentence_id, position + 99999 AS position"
        file.execute(f"INSERT INTO _tokens SELECT * REPLACE ({moved}) FROM _tokens WHERE doc_id = ?", [longest])
        file.execute("INSERT INTO _documents (doc_id, name) VALUES (999, 'copy')")
        file.execute("UPDATE _words SET freq = (SELECT count(*) FROM _tokens WHERE _tokens.word_id = _words.word_id)")
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        assert value(corpus, "SELECT count(*) FROM tokens") == tokens + size
        assert value(corpus, "SELECT count(*) FROM tokens WHERE is_repeated") == size
        assert value(corpus.subset(skip_repeats=True), "SELECT sum(freq) FROM word_counts") == tokens
        assert rows(corpus.duplicates(), "doc_id", "shared") == [(longest, 1), (999, 1)]


def dropped_share(corpus):
    return (
        1 - value(corpus.subset(skip_repeats=True), "SELECT count(*) FROM tokens") / corpus.info()["tokens"][0].as_py()
    )


@pytest.mark.slow
def test_a_footer_and_copies_leave_the_ranking_alone(tmp_path):
    clean, spoiled = repeats.clean_and_spoiled(data_file("brown.tar.gz"), tmp_path)
    with duckdb_colloc.connect(clean, read_only=True) as corpus:
        expected = repeats.best(corpus)
    with duckdb_colloc.connect(spoiled, read_only=True) as corpus:
        assert len(repeats.best(corpus) & expected) >= 44
        assert len(repeats.best(corpus.subset(skip_repeats=True)) & expected) >= 48


@pytest.mark.slow
def test_real_text_is_left_alone(load, tmp_path):
    assert 0 < dropped_share(load(*repeats.brown_files(data_file("brown.tar.gz"), tmp_path), format="tagged")) < 0.005
    novels = load(data_file("austen_novels.tar.gz"))
    assert 0 < dropped_share(novels) < 0.005
    answers = Counter(len(part.search('"Yes" "\\."')) for part in (novels, novels.subset(skip_repeats=True)))
    assert len(answers) == 1
    assert min(answers) > 5
