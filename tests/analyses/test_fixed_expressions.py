"""Universal Dependencies joins the words of "in spite of" or "at least" by `fixed`."""

import pytest
from helpers import rows

TOKENS = [
    *("stay/0/root", "in/5/case", "spite/2/fixed", "of/2/fixed", "snow/1/obl"),
    *("at/1/advmod", "least/6/fixed", "in/9/case", "town/1/obl"),
]


@pytest.mark.slow
def test_a_sketch_has_the_whole_expression(load, write):
    cells = (token.split("/") for token in TOKENS)
    lines = (f"{n}\t{word}\t{word}\tX\t_\t_\t{head}\t{label}\t_\t_\n" for n, (word, head, label) in enumerate(cells, 1))
    corpus = load(write("a.conllu", "".join(lines)))
    assert sorted(rows(corpus.sketch("stay"), "relation", "collocate", "n12")) == [
        ("adverb", "at least", 1),
        ("stay in ...", "town", 1),
        ("stay in spite of ...", "snow", 1),
    ]
    assert rows(corpus.sketch("snow"), "relation", "collocate") == [("... in spite of snow", "stay")]
    assert len(corpus.evidence("at least", sketch="stay", relation="adverb")) == 1
