import math

import pytest
import reference
from helpers import data_file, rows, shell

import duckdb_colloc
from duckdb_colloc import CollocError

# Each token is word/lemma/tag, and then its head and label in Universal Dependencies and in spaCy's English.
SENTENCES = {
    "made": "We/we/PRON/2/nsubj/2/nsubj made/make/VERB/0/root/0/ROOT a/a/DET/5/det/5/det hard/hard/ADJ/5/amod/5/amod "
    "decision/decision/NOUN/2/obj/2/dobj on/on/ADP/7/case/5/prep tea/tea/NOUN/5/nmod/6/pobj ./././2/punct/2/punct",
    "long": "Then/then/ADV/3/advmod/3/advmod they/they/PRON/3/nsubj/3/nsubj made/make/VERB/0/root/0/ROOT "
    "plans/plan/NOUN/3/obj/3/dobj and/and/CCONJ/6/cc/4/cc decisions/decision/NOUN/4/conj/4/conj "
    "with/with/ADP/9/case/3/prep hard/hard/ADJ/9/amod/9/amod work/work/NOUN/3/obl:with/7/pobj",
    "short": "Make/make/VERB/0/root/0/ROOT decisions/decision/NOUN/1/obj/1/dobj",
    "tea": "Make/make/VERB/0/root/0/ROOT tea/tea/NOUN/1/obj/1/dobj after/after/ADP/4/case/1/prep "
    "decisions/decision/NOUN/1/obl/3/pobj",
}
DOCUMENTS = [["made", "long", "short"], ["made", "tea"], ["short"] * 20]


def conllu(names, scheme):
    text = ""
    for name in names:
        for number, token in enumerate(SENTENCES[name].split(), 1):
            word, lemma, pos, *links = token.split("/")
            text += "\t".join([str(number), word, lemma, pos, "_", "_", *links[scheme : scheme + 2], "_", "_"]) + "\n"
        text += "\n"
    return text


@pytest.fixture(scope="module", params=[0, 2], ids=["UD", "spaCy"])
def path(request, new_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sketch")
    for number, names in enumerate(DOCUMENTS):
        (folder / f"{number}.conllu").write_text(conllu(names, request.param))
    return new_file(None, folder)


@pytest.fixture(scope="module")
def parsed(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


def test_a_sketch_counted_on_paper(parsed):
    # n12, the word's count in the relation, the collocate's, documents and witnesses. The later ones copy the first.
    counts = {
        ("object of", "make"): (23, 23, 25, 3, 1),
        ("modifier", "hard"): (2, 2, 3, 2, 1),
        ("decision on ...", "tea"): (2, 2, 2, 2, 1),
        ("... after decision", "make"): (1, 1, 1, 1, 1),
        ("and/or", "plan"): (1, 1, 1, 1, 1),
    }
    expected = [
        (*row, n12, docs, pytest.approx(14 + math.log2(2 * n12 / (n1 + n2))))
        + (pytest.approx(reference.robust_log_dice(n12, n1, n2, None, witnesses)),)
        for row, (n12, n1, n2, docs, witnesses) in counts.items()
    ]
    table = parsed.sketch("decision", examples=3)
    assert table.column_names == [
        *("relation", "collocate", "n12", "docs"),
        *("log_dice", "robust_log_dice", "example", "ref", "marked_example", "pos", "witnesses", "supported"),
    ]
    assert [row[:6] for row in rows(table)] == expected
    whole = "We made a hard decision on tea."
    assert table["example"][0].as_py() == f"{whole} | {whole} | Make decisions"


@pytest.mark.slow
def test_each_row_leads_to_its_hits_in_the_shell(parsed, path):
    query = "SELECT relation, collocate, count(*) AS n12 FROM sketch_hits('make') GROUP BY ALL ORDER BY ALL"
    counted = sorted(rows(parsed.sketch("make"), "relation", "collocate", "n12"))
    assert [tuple(row.values()) for row in shell(path, query)] == counted
    assert ("make with ...", "work", 1) in counted
    best = shell(path, "FROM word_sketch('make', 'V*', top_n := 1)")
    assert [(row["collocate"], row["n12"]) for row in best if row["relation"] == "object"] == [("decision", 23)]


@pytest.mark.slow
def test_two_words_side_by_side(parsed):
    table = parsed.sketch("decision", versus="tea", confidence=0.5)
    found = rows(table, "relation", "collocate", "n12", "versus_n12", "conservative_log_ratio")
    # decision occurs 25 times and tea 3.
    share = reference.lower(2, 2, 0.5)
    assert ("... on decision/tea", "decision", 0, 2, pytest.approx(-math.log2(25 / 3 * share / (1 - share)))) in found
    assert (*found[0], table["prefers"][0].as_py()) == ("object of", "make", 23, 1, 0, "cannot tell")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("read", "advice"),
    [
        (lambda corpus: corpus.sketch("decisions"), "Did you mean 'decision'?"),
        (lambda corpus: corpus.sketch("tea", pos="noun"), "never tagged noun. Its tags are NOUN."),
        (lambda corpus: corpus.sketch("tea", min_count=9), "Lower `min_count`"),
        (lambda corpus: corpus.sketch("tea", versus="te"), "No token has the lemma 'te'"),
        (lambda corpus: corpus.subset("pos = 'ADJ'").sketch("tea"), "but `where` or `unit` leaves it out"),
        (lambda corpus: corpus.sketch("a"), "in no relation that a sketch shows"),
        (lambda corpus: corpus.subset("pos = 'ADJ'").sketch("hard"), "`where` leaves out the heads"),
        (lambda corpus: corpus.subset("pos = 'ADJ'").collocations(relation="amod"), "`where` leaves out the heads of"),
        (lambda corpus: corpus.subset("pos = 'NOUN'").collocations(relation="amod"), "leaves out the dependents of"),
        (lambda corpus: corpus.subset("pos = 'NOUN'").collocations(relation="AMOD"), "case-sensitive"),
    ],
)
def test_an_empty_result_says_why(parsed, caplog, read, advice):
    assert not len(read(parsed))
    assert advice in caplog.text


@pytest.mark.slow
def test_the_stored_margins_follow_the_text(new_file, write):
    files = [write(f"{number}.conllu", conllu(names, 0)) for number, names in enumerate(DOCUMENTS)]
    with duckdb_colloc.connect(new_file(None, files[0])) as corpus:
        objects = "SELECT n2 FROM _relation_counts WHERE relation = 'object of' AND collocate = 'make'"
        assert rows(corpus.sql(objects)) == [(3,)]
        corpus.ingest(files[1:])
        assert rows(corpus.sql(objects)) == [(25,)]
        stored, counted = (corpus.subset(where, spread="documents").sketch("make") for where in (None, "doc_id > 0"))
        assert stored == counted
        corpus.remove(files[2])
        assert rows(corpus.sql(objects)) == [(5,)]
        gapped = corpus.subset("pos <> 'DET'").sketch("hard")["example"].to_pylist()
        assert "We made […] hard decision on tea." in gapped


@pytest.mark.slow
def test_a_noun_without_a_preposition_modifies_its_head(load, write):
    tokens = [("Ende", 0, "root"), ("der", 3, "det"), ("Welt", 1, "nmod"), ("in", 5, "case"), ("Wien", 1, "nmod")]
    lines = (
        f"{i}\t{word}\t{word}\tX\t_\t_\t{head}\t{label}\t_\t_\n" for i, (word, head, label) in enumerate(tokens, 1)
    )
    found = rows(load(write("a.conllu", "".join(lines))).sketch("Ende"), "relation", "collocate", "n12")
    assert sorted(found) == [("Ende in ...", "Wien", 1), ("noun modifier", "Welt", 1)]


def test_plain_text_is_told_how_to_get_dependencies(load):
    with pytest.raises(CollocError, match="no dependencies. Run `duckdb-colloc annotate DB MODEL`"):
        load(texts=["strong tea"]).sketch("tea")


@pytest.mark.slow
def test_a_treebanks_objects_score_as_in_its_ranking(load):
    corpus = load(data_file("en_ewt-ud-dev.conllu"))
    measures = ("n12", "docs", "log_dice", "robust_log_dice")
    ranked = rows(corpus.subset(unit="lemma").collocations(relation="obj"), "w1", "w2", *measures)
    expected = {row[1]: pytest.approx(row[2:]) for row in ranked if row[0] == "take" and row[1].isalnum()}
    for subset in (corpus, corpus.subset("position > 0", "lemma || ''")):
        sketched = rows(subset.sketch("take"), "relation", "collocate", *measures)
        assert {row[1]: row[2:] for row in sketched if row[0] == "object"} == expected
    assert len(expected) > 10
