import pytest
from helpers import rows

WORDS = "The court made a hard decision on taxes"
TAGS = {
    "Brown": "at nn vbd at jj nn in nns",
    "Penn": "DT NN VBD DT JJ NN IN NNS",
    "Universal": "DET NOUN VERB DET ADJ NOUN ADP NOUN",
}


@pytest.mark.parametrize("tags", ["Brown", *(pytest.param(name, marks=pytest.mark.slow) for name in list(TAGS)[1:])])
def test_tags_stand_in_for_dependencies(load, write, tags):
    line = " ".join(map("/".join, zip(WORDS.split(), TAGS[tags].split(), strict=True)))
    found = rows(load(write("a.txt", line), format="tagged").sketch("decision"), "relation", "collocate", "n12")
    assert sorted(found) == [("decision on ...", "taxes", 1), ("modifier", "hard", 1), ("object of", "made", 1)]


@pytest.mark.slow
def test_a_sketch_is_of_one_part_of_speech(load, write, caplog):
    text = "a/DT heavy/JJ charge/NN\nthey/PRP charge/VB fees/NNS\nsome/DT small/JJ charge/NN"
    corpus = load(write("a.txt", text), format="tagged")
    assert sorted(rows(corpus.sketch("charge"), "collocate")) == [("heavy",), ("small",)]
    assert "(33%), which `pos` chooses" in caplog.text
    assert ("fees",) in rows(corpus.sketch("charge", pos="VB"), "collocate")
    assert {"heavy", "fees"} < {*corpus.sketch("charge", pos="*")["collocate"].to_pylist()}
    lines = corpus.evidence("fees", sketch="charge", pos="VB", relation="object")
    assert lines["node"].to_pylist() == ["charge fees"]


@pytest.mark.slow
def test_the_labels_of_tiger(load, write):
    tokens = "Anna/PROPN/2/sb trinkt/VERB/0/ROOT stark/ADJ/4/nk Tee/NOUN/2/oa aus/ADP/4/mnr Indien/PROPN/5/nk"
    tokens += " und/CCONJ/4/cd Milch/NOUN/7/cj"
    fields = enumerate((token.split("/") for token in tokens.split()), 1)
    lines = (f"{i}\t{word}\t{word}\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n" for i, (word, tag, head, label) in fields)
    found = rows(load(write("a.conllu", "".join(lines))).sketch("Tee"), "relation", "collocate")
    assert sorted(found) == [
        ("Tee aus ...", "Indien"),
        ("and/or", "Milch"),
        ("modifier", "stark"),
        ("object of", "trinkt"),
    ]


@pytest.mark.slow
def test_tags_stand_in_where_a_treebanks_format_has_no_heads(corpus, write):
    corpus.ingest(write("a.conllu", "1\thard\thard\tADJ" + "\t_" * 6 + "\n2\ttimes\ttime\tNOUN" + "\t_" * 6))
    assert rows(corpus.sketch("time"), "relation", "collocate") == [("modifier", "hard")]
