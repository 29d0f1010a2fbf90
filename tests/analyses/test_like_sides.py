"""The two sides of keywords are made alike. Expected counts are made on paper."""

import pyarrow as pa
import pytest
from helpers import one_quick, rows

import duckdb_colloc
from duckdb_colloc import CollocError

TAGGED = {
    "a": "The/at way/nn is/be long/jj",
    "b": "the/at Way/nn is/be the/at road/nn",
    "c": "a/at road/nn",
    "d": "no/at way/nn at/in all/at",
}
SEXES = pa.table({"name": list("abc"), "sex": list("fmm")})


@pytest.fixture(scope="module")
def tagged(new_file):
    path = new_file(None, texts=TAGGED, format="tagged", metadata=SEXES)
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


def compared(target, reference=None, **options):
    """The words that were counted on each side."""
    table = target.keywords(reference, min_count=0, **options)
    return [
        " ".join(sorted(word for word, freq in rows(table, "word", side) for _ in range(freq)))
        for side in ("freq", "reference_freq")
    ]


CONDITIONS = {
    "a condition on tokens": ("name = 'a' AND pos = 'nn'", None, "way", "road road way way"),
    "no value": ("sex = 'f'", None, "is long the way", "a is road road the the way"),
    "overlap": ("name < 'c'", "name IN ('b', 'c')", "is is long road the the the way way", "a road"),
    "no value, if asked for": (
        "sex = 'm'",
        "(sex = 'm') IS NOT TRUE",
        "a is road road the the way",
        "all at is long no the way way",
    ),
    "alternatives": (
        "name BETWEEN 'a' AND 'aa' AND (pos = 'nn' OR word = 'long')",
        "name = 'b'",
        "long way",
        "road way",
    ),
    "the reference's tokens": ("name = 'a'", "name = 'b' AND pos = 'nn'", "way", "road way"),
    "two kinds of token": ("pos = 'jj'", "pos = 'be'", "long", "is is"),
    "a reference that has the target": (
        "name > 'a'",
        "TRUE",
        "a all at is no road road the the way way",
        "is long the way",
    ),
    "a target that has the reference": ("name > 'b'", "name = 'c'", "all at no way", "a road"),
    "the whole corpus": (None, "name < 'd'", "all at no way", "a is is long road road the the the way way"),
}


@pytest.mark.parametrize("case", one_quick(*CONDITIONS))
def test_two_parts_of_a_corpus(tagged, case):
    where, reference, *expected = CONDITIONS[case]
    assert compared(tagged.subset(where), reference and tagged.subset(reference)) == expected


def test_the_same_text_on_both_sides_is_refused(tagged):
    with pytest.raises(CollocError, match="overlap entirely"):
        tagged.subset("name = 'a'").keywords(tagged.subset("sex = 'f'"))


@pytest.mark.slow
def test_a_unit_of_either_side_holds_for_both(tagged):
    target, reference = tagged.subset("name = 'a'"), tagged.subset("name = 'b'")
    assert compared(target.subset(unit="word"), reference) == ["The is long way", "Way is road the the"]
    assert compared(target, reference.subset(unit="pos")) == ["at be jj nn", "at at be nn nn"]


@pytest.mark.slow
def test_another_corpus_gives_up_the_same_documents_and_other_kinds_of_token(load, tagged):
    other = load(texts={"x": TAGGED["a"], "y": "the/at way/nn is/be the/at lane/nn"}, format="tagged")
    assert compared(tagged.subset("name < 'c'"), other)[1] == "is lane the the way"
    assert compared(tagged.subset("name = 'c' AND pos = 'nn'"), other) == ["road", "lane way way"]
    assert compared(tagged.subset("name IN ('a', 'c')"), other.subset("name = 'x'")) == ["a road", "is long the way"]
    with pytest.raises(CollocError, match="overlap entirely"):
        tagged.subset("name = 'a'").keywords(other.subset("name = 'x'"))


@pytest.mark.slow
@pytest.mark.parametrize("words", [["the", "way"], ["THE", "WAY"]])
def test_a_list_in_one_case_puts_both_sides_in_lower_case(tagged, words):
    listed = pa.table({"word": words, "count": [2, 1]})
    assert compared(tagged.subset("name = 'a'", "word"), listed) == ["is long the way", "the the way"]


@pytest.mark.slow
def test_if_one_side_cuts_clitics_both_do(load, new_file):
    cut, whole = (
        load(texts="we do n't go\nit 's late", format="tokenized"),
        new_file(None, texts="Don't stay, it's late"),
    )
    assert compared(cut, whole) == ["'s do go it late n't we", "'s do it late n't stay"]
    assert compared(cut, pa.table({"word": ["don't", "do"], "count": [2, 1]}))[1] == "do do do n't n't"
    with duckdb_colloc.connect(whole, read_only=True) as uncut:
        assert compared(uncut, cut) == ["'s do it late n't stay", "'s do go it late n't we"]
    with pytest.raises(CollocError, match="phrases cannot be compared"):
        cut.keywords(whole, ngram=2)
    # About one English word in 300 is a contraction with n't.
    assert 20_000 < dict(rows(cut.keywords(reference_language="en"), "word", "reference_freq"))["n't"] < 80_000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("part", "message"), [({"unit": "pos"}, "as inflected"), ({"where": "pos = 'nn'"}, "every kind")]
)
def test_a_language_cannot_be_made_like_a_unit_or_a_kind_of_word(tagged, part, message):
    with pytest.raises(CollocError, match=message):
        tagged.subset(**part).keywords(reference_language="en")
