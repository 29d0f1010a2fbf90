"""ARPA files that other programs write, and those that pass what they state."""

import pytest

from duckdb_colloc import CollocError, LanguageModel

CAFE = "cafe\u0301"


def arpa(words, pairs):
    lines = ["\\data\\", f"ngram 1={len(words) + 2}", f"ngram 2={len(pairs)}", "\\1-grams:", "-99 <s> -0.5", "-1 </s>"]
    return "\n".join([*lines, *words, "\\2-grams:", *pairs, "\\end\\"])


@pytest.mark.parametrize(
    ("words", "pairs", "text", "log10_p"),
    [
        (["-2 <unk>", "-3 <UNK>"], ["-0.25 <UNK> </s>", "-0.75 <unk> </s>"], "tea", -0.5 - 2 - 0.25),
        (["-2 <unk>", f"-1 {CAFE}"], [f"-0.25 <s> {CAFE}"], "café", -0.25 - 1),
        (["-2 <unk>", "-0.75 café", f"-1 {CAFE}"], [], CAFE, -0.5 - 0.75 - 1),
    ],
)
def test_two_spellings_of_a_word_are_one(write, words, pairs, text, log10_p):
    model = LanguageModel.load(write("m.arpa", arpa(words, pairs)))
    assert model.score(text)["log10_p"][0].as_py() == pytest.approx(log10_p)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\\data\\\nngram 1=2\n\\1-grams:\n" + "-1 a\n" * 5, "line 6: the 1-grams go on past their count of 2"),
        ("\\data\\\n" + "".join(f"ngram {n}=0\n" for n in range(1, 99)), "line 10: .* the limit of order 8"),
    ],
)
def test_a_file_is_refused_at_the_line_that_passes_a_limit(write, text, message):
    with pytest.raises(CollocError, match=message):
        LanguageModel.load(write("m.arpa", text))
