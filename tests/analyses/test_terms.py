"""Terms, counted on paper, and a language's word list as the reference."""

import math
import sys
import tarfile

import pyarrow as pa
import pytest
import reference
import wordfreq
from helpers import data_file, rows, shell

import duckdb_colloc
from duckdb_colloc import CollocError

FIELD = [
    "The wind turbine is old. A wind turbine blade is long. Wind turbine is a term. It is the angle of attack. "
    "We saw the tip speed ratio in Fresno Valley. The rotor is big.",
    "It has a wind turbine blade. It is a blade. The angle of attack is low. We saw the tip speed ratio. "
    "It is in Fresno Valley. The rotor is a rotor.",
]
# Fragments are left out: turbine blade, speed ratio, ratio, attack, angle.
EXPECTED = {"wind turbine": 2, "wind turbine blade": 2, "blade": 3, "angle of attack": 2, "tip speed ratio": 2}
EXPECTED["rotor"] = 3


@pytest.fixture(scope="module")
def path(new_file):
    return new_file(None, texts=FIELD + ["It is the one that we saw, and it has a dog of mine in it. " * 40])


@pytest.fixture(scope="module")
def field(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus.subset("doc_id <= 2")


def test_terms_are_whole_and_no_names(field):
    table = field.terms()
    assert dict(rows(table, "term", "freq")) == EXPECTED
    # The field has 79 tokens, and the rest 720.
    low = reference.lower(3, 3)
    assert dict(rows(table, "term", "conservative_log_ratio"))["rotor"] == pytest.approx(
        math.log2(720 / 79 * low / (1 - low))
    )
    assert dict(rows(table, "term", "example"))["blade"] == "It is a blade."


@pytest.mark.slow
def test_the_choices_of_rows(field):
    assert rows(field.terms(names="only"), "term", "freq") == [("Fresno Valley", 2)]
    assert set(field.terms(names="show")["term"].to_pylist()) == {*EXPECTED, "Fresno Valley"}
    chosen = field.terms(min_docs=2, stop_words=["BLADE", "of"], by="freq", limit=2, examples=0)
    assert rows(chosen, "term", "example") == [("rotor", None), ("angle of attack", None)]
    assert len(field.terms(limit=0)) == 0


@pytest.mark.slow
@pytest.mark.parametrize("rotors", [0, 30])
def test_a_limit_of_one_gives_the_best_term(load, rotors):
    """A frequent term wins, unless the reference has it too."""
    rest = "It is the one. " * 400 + " ".join(f"a{n}." for n in range(150) for _ in range(31)) + " Rotor." * rotors
    part = load(texts=["It is the rotor. " * 8 + "It is the hub. " * 3, rest]).subset("doc_id = 1")
    assert rows(part.terms(limit=1, names="show"), "term") == [("hub" if rotors else "rotor",)]


@pytest.mark.slow
def test_each_count_leads_to_its_lines(field):
    for term in ("Wind Turbine", "blade", "angle of attack"):
        lines = field.evidence(term, term=True)
        assert [node.lower() for node in lines["node"].to_pylist()] == [term.lower()] * EXPECTED[term.lower()]
    assert len(field.evidence("rotor", term=True, reference_language="en")) == 3
    with pytest.raises(CollocError, match="do not depend on that reference"):
        field.evidence(["wind", "turbine"], reference_language="en")


@pytest.mark.slow
def test_the_shell_gives_the_same_rows(path, field):
    sides = "WITH a AS (FROM tokens WHERE doc_id <= 2), b AS (FROM tokens WHERE doc_id > 2)"
    expected = [pytest.approx(row) for row in field.terms().to_pylist()]
    assert shell(path, f"{sides} FROM terms('a', 'b', top_n := 0);") == expected


def conllu(*sentences):
    """Each token is word/lemma/tag, with a last / if no space follows."""
    return "\n".join(
        "".join(
            f"{n}\t{word}\t{lemma or word}\t{tag}\t_\t_\t_\t_\t_\t{'SpaceAfter=No' if joined else '_'}\n"
            for n, (word, lemma, tag, *joined) in enumerate((token.split("/") for token in sentence.split()), 1)
        )
        for sentence in sentences
    )


@pytest.mark.slow
def test_tags_choose_the_words_and_lemmas_fold_plurals(load, write, new_file):
    policy = "anti//ADJ/ -//PUNCT/ fraud//NOUN {}/policy/NOUN"
    sentences = [
        f"Strong//ADJ {policy.format('policies')} work//VERB",
        f"We//PRON need//VERB {policy.format('policies')}",
    ]
    sentences += [f"An//DET {policy.format('policy')} works//VERB well//ADV", "Firms/firm/NOUN work//VERB well//ADV"]
    corpus = load(write("a.conllu", conllu(*sentences)))
    # The reference has the term once cut at its hyphen, and once whole.
    cut = write("b.conllu", conllu(sentences[2]))
    other = new_file(None, cut, texts=["An anti-fraud policy. " + "So it goes. " * 50])
    table = corpus.terms(other)
    assert rows(table, "term", "freq", "reference_freq", "reference_docs") == [("anti-fraud policies", 3, 2, 2)]
    lines = corpus.evidence("anti-fraud policy", term=True, reference=other)
    assert lines["node"].to_pylist() == ["anti-fraud policies", "anti-fraud policies", "anti-fraud policy"]


@pytest.mark.slow
def test_a_list_has_a_phrase_or_gives_an_estimate(field):
    counts = dict.fromkeys(["the", "is", "a", "it", "we", "saw", "in", "has"], 1000)
    counts |= {f"a{n}": 1000 for n in range(142)} | {"wind": 900, "turbine": 400, "tip speed ratio": 7}
    found = dict(
        rows(field.terms(pa.table({"word": list(counts), "freq": list(counts.values())})), "term", "reference_freq")
    )
    by_chance = 900 * 400 / 151_300
    assert (found["wind turbine"], found["tip speed ratio"]) == (round(math.sqrt(by_chance * 400)), 7)


@pytest.mark.slow
def test_what_follows_numbers_is_a_unit(load):
    corpus = load(
        texts="It has 3 rotors, and the rotors are 2.5 metric tons. It is 40 metric tons. The rotors are 9 tons."
    )
    assert rows(corpus.terms(reference_language="en"), "term", "freq") == [("rotors", 3)]


@pytest.mark.slow
def test_text_without_case_keeps_its_names(load):
    corpus = load(texts=[text.lower() for text in FIELD])
    assert "fresno valley" in corpus.terms(reference_language="en")["term"].to_pylist()
    with pytest.raises(CollocError, match="annotate DB MODEL"):
        corpus.terms(reference_language="en", names="hide")


@pytest.mark.slow
def test_keywords_against_a_language(field, load):
    found = {row["word"]: row for row in field.keywords(reference_language="en").to_pylist()}
    assert "." not in found
    for word in ("the", "rotor", "fresno"):
        share = wordfreq.word_frequency(word, "en")
        assert found[word]["reference_freq"] == pytest.approx(share * 1e7, rel=0.05)
        # 12 of the 79 tokens are stops, which count on neither side.
        assert found[word]["log_ratio"] == pytest.approx(math.log2(found[word]["freq"] / 67 / share), abs=0.1)
    [street] = load(texts="Straße").keywords(reference_language="de")["reference_freq"].to_pylist()
    assert street == pytest.approx(wordfreq.word_frequency("Straße", "de") * 1e7, rel=0.05)


def test_bad_references_are_refused(field, path, monkeypatch):
    for options, message in [
        ({"reference_language": "elvish"}, "Choose from ar, "),
        ({"reference_language": "en", "reference": path}, "not both"),
        ({"by": "pmi"}, "no measure of terms"),
    ]:
        with pytest.raises(CollocError, match=message):
            field.terms(**options)
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    with pytest.raises(CollocError, match=r"duckdb-colloc\[languages\]"):
        field.keywords(reference_language="en")


@pytest.mark.slow
def test_precision_on_acter(tmp_path):
    from benchmarks import robustness, terms

    robustness.ingest_brown(data_file("brown.tar.gz"), tmp_path)
    with tarfile.open(data_file("acter.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    for name, lowest in (("corp", 43), ("wind", 64)):
        with duckdb_colloc.connect() as corpus:
            corpus.ingest(tmp_path / "acter" / name / "texts")
            assert terms.precision(corpus, tmp_path / "acter" / name, reference=tmp_path / "brown.duckdb") >= lowest


@pytest.mark.slow
def test_a_list_adds_no_design_effect(load):
    """Twelve like documents have the word 60 times in 420 tokens, and the list 30 times in 30,030."""
    corpus = load(texts=[" ".join(f"It is {n} {m} the rotor." for m in range(5)) for n in range(12)])
    common = ["it", "is", "the", *(f"a{n}" for n in range(147))]
    listed = pa.table({"word": [*common, "rotor"], "freq": [200] * 150 + [30]})
    low = reference.lower(59, 89)
    ranked = corpus.terms(listed)
    assert rows(ranked, "term", "robust_log_ratio") == [
        ("rotor", pytest.approx(math.log2(30030 / 420 * low / (1 - low))))
    ]
