"""CoNLL-U and vertical files are parsed in blocks of lines, and a block may end anywhere."""

import random

import pytest
from helpers import rows, sentences_of

from duckdb_colloc import CollocError


@pytest.fixture(params=[1, 70, None], ids=["a line to a block", "small blocks", "one block"])
def blocks(request, monkeypatch):
    if request.param:
        monkeypatch.setattr("duckdb_colloc.readers.inputs.decoding._READ_BYTES", 5)
        monkeypatch.setattr("duckdb_colloc.readers.tokens.lines.BLOCK_CHARACTERS", request.param)
    if request.param == 70:
        # As large blocks are read.
        monkeypatch.setattr("duckdb_colloc.readers.tokens.sentences._FEW_TOKENS", 2)
        monkeypatch.setattr("duckdb_colloc.text.coded._FEW_STRINGS", 0)


def word(number, form="a", head="0", lemma="_"):
    return f"{number}\t{form}\t{lemma}\t_\t_\t_\t{head}\t_\t_\t_\n"


def test_both_formats_give_back_the_trees_that_were_written(load, write, blocks):
    chance = random.Random(0)
    conllu, vertical, expected, sentence = "", "", [], 0
    for name in ("d1", "d2", "d3"):
        conllu, vertical = f"{conllu}# newdoc id = {name}\n", f'{vertical}<text id="{name}">\n'
        for _ in range(3):
            size, before, sentence = chance.randint(1, 6), len(expected), sentence + 1
            for number in range(1, size + 1):
                form, head = (
                    chance.choice(["a", "é", "#", "<", "New York", "eight ch", "北京大学"]),
                    chance.randint(0, size),
                )
                conllu += word(f"{number}-{number + 1}") * (number == 2) + word(number, form, head, f"{form}!")
                vertical += f"{form}\t{form}!\t{head}\n" + "<g/>\n" * (number == 2)
                expected.append((name, sentence, form, f"{form}!", before + head if head else None))
            conllu, vertical = conllu + chance.choice(["", "\n", "# a\n", " \n\n"]), vertical + "\n"
    query = "SELECT name, sentence_id, word, lemma, head FROM tokens JOIN documents USING (doc_id) ORDER BY position"
    assert rows(load(write("a.conllu", conllu)).sql(query)) == expected
    assert rows(load(write("a.vrt", vertical), columns="word,lemma,head").sql(query)) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conllu", word(1) + word(2) + word(4, "b"), "line 3: word 3 should come next, not '4' with the form 'b'"),
        ("a.conllu", word(1) + "# a\n" + word(2), "line 3: word 1 should come next, not '2'"),
        ("a.conllu", word(1) + word("02"), "line 2: word 2 should come next, not '02'"),
        ("a.conllu", word(1) + word(2, ""), "line 2: word 2 should come next, not '2' with the form ''"),
        ("a.conllu", word(1) + "2\ta\t_\t \t\n", "line 2: CoNLL-U has 10 tab-separated fields, and this has 3"),
        ("a.conllu", word(1, head=3) + word(2) + word(1) + "x", "line 1: the head '3' is not a word"),
        ("a.conllu", word(1, head=3) + word(2) + "x\n" + word(3), "line 3: CoNLL-U has 10"),
        ("a.conllu", word(1) + word(2, head="00"), "line 2: the head '00' is not a word"),
        ("a.vrt", "<s>\na\t0\nb\t3\n</s>\nc\t0\n", "line 3: the head '3' is not a word"),
        ("a.vrt", "a\t0\t \t\nb\t0\t\tc\t\n", "line 2: there are 4 columns, and `columns` names 2"),
        ("a.vrt", "a\t0\n&#32;\t0\nb\n", "line 2: the word is empty"),
    ],
    ids=lambda given: given if given.startswith("line") else "",
)
def test_the_first_fault_is_named_with_its_line(reusable, write, blocks, name, content, message):
    with pytest.raises(CollocError, match=message):
        reusable.ingest(write(name, content), columns="word,head")


def test_a_long_word_is_named_with_the_first_line_of_its_sentence(reusable, write, blocks, monkeypatch):
    monkeypatch.setattr("duckdb_colloc.readers.limits.LONGEST_TOKEN", 3)
    with pytest.raises(CollocError, match="line 3: a token is over the limit"):
        reusable.ingest(write("a.conllu", word(1, "ééé") + "\n" + word(1) + word(2) + word(3, "abcd")))


def test_an_endless_sentence_is_refused(reusable, write, blocks, monkeypatch):
    monkeypatch.setattr("duckdb_colloc.readers.limits.LONGEST_PARSED_SENTENCE", 9)
    with pytest.raises(CollocError, match="line 10: the sentence is over the limit of 9 words"):
        reusable.ingest(write("a.conllu", "".join(map(word, [*range(1, 10), *range(1, 99)])) + "damaged"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<hi>\n" * 10_001, "line 10001: the open elements are over the limit"),
        (f'<hi a="{"b" * 1_000_000}">\n' * 30, "line 30: the open elements are over the limit"),
        ("".join(f'<s k{n}="1">\n' for n in range(1001)), "a.vrt is over the limit of 1,000 columns"),
        ("".join(f'<text k{n}="1">\n</text>\n' for n in range(1001)), "metadata is over the limit of 1,000 columns"),
    ],
    ids=["depth", "size", "token columns", "metadata"],
)
def test_endless_markup_is_refused(reusable, write, content, message):
    with pytest.raises(CollocError, match=message):
        reusable.ingest(write("a.vrt", content))


def test_elements_make_documents_sentences_and_spans(load, write, blocks, caplog):
    lines = ["<?xml?>", '<set id="s">', '<text id="none">', "</text>", '<text id="t">', "<p>", "a", "", "b", "<br>"]
    lines += [
        '<ne type="e\u0301">',
        "c",
        '<ne type="inner">',
        " d\u00a0",
        "</ne>",
        "&lt;3",
        "</ne>",
        "<p>",
        "e",
        "</p>",
    ]
    lines += ["f", "<hi>", "g", "</hi>", "", "h", "</s>", "i", "</text>", "j", "</set>"]
    corpus = load(write("a.vrt", "\n".join(lines)))
    assert sentences_of(corpus) == [["a", "b", "c", "d", "<3"], ["e"], ["f", "g"], ["h"], ["i"], ["j"]]
    spans = "SELECT word, ne_type FROM tokens WHERE ne_type IS NOT NULL ORDER BY position"
    assert rows(corpus.sql(spans)) == [("c", "é"), ("d", "inner"), ("<3", "é")]
    sizes = "SELECT name, count(word) FROM documents LEFT JOIN tokens USING (doc_id) GROUP BY ALL ORDER BY name"
    assert rows(corpus.sql(sizes)) == [("none", 0), ("s", 1), ("t", 10)]
    assert "<br> is never closed" in caplog.text


def test_each_field_of_conllu_goes_to_its_column(load, write):
    corpus = load(write("a.conllu", "1\tdogs\tdog\tNOUN\tNNS\tNumber=Plur\t0\troot\t0:root\tSpaceAfter=No"))
    found = corpus.sql("SELECT word, lemma, pos, xpos, feats, head, deprel FROM tokens")
    assert rows(found) == [("dogs", "dog", "NOUN", "NNS", "Number=Plur", None, "root")]


def test_an_attribute_that_an_outer_element_has_too_is_named_after_its_element(load, write):
    corpus = load(write("a.vrt", '<book title="outer">\n<text title="inner">\na\n</text>\n</book>'))
    assert rows(corpus.sql("SELECT title, text_title FROM documents")) == [("outer", "inner")]


def test_a_vertical_file_is_not_taken_for_plain_text(reusable, write):
    with pytest.raises(CollocError, match="a.txt looks like vertical"):
        reusable.ingest(write("a.txt", "<s>\na\tX\n</s>"), columns="word,pos")


def test_short_files_of_several_formats_keep_their_order_and_their_annotations(load, write, blocks):
    paths = [write("a.conllu", word(1, "a", 2, "x") + word(2, "b") + word(1, "a")), write("b.vrt", '<s n="1">\nb\na')]
    paths += [write("c.txt", "a b"), write("d.conllu", word(1, "b", lemma="y") + word(2, "a", 1))]
    corpus = load(*paths)
    assert rows(
        corpus.sql("SELECT doc_id - min(doc_id) OVER (), word, lemma, head, s_n FROM tokens ORDER BY position")
    ) == [
        *[(0, "a", "x", 2, None), (0, "b", None, None, None), (0, "a", None, None, None)],
        *[(1, "b", None, None, "1"), (1, "a", None, None, "1")],
        *[(2, "a", None, None, None), (2, "b", None, None, None)],
        *[(3, "b", "y", None, None), (3, "a", None, 8, None)],
    ]
    assert rows(corpus.sql("SELECT word, freq, docs FROM word_counts ORDER BY word")) == [("a", 5, 4), ("b", 4, 4)]
