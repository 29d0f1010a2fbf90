"""Slots, hits that cross sentences, and the reasons for no hits. Expected values are counted on paper."""

import pytest
from helpers import data_file, rows, shell

import duckdb_colloc
from duckdb_colloc.analyses.lines import layout

TEXTS = {
    "one.txt": "We/PRP give/VB him/PRP tea/NN ./.\nThey/PRP give/VB her/PRP cake/NN ./.\nWe/PRP make/VB tea/NN ./.",
    "two.txt": "They/PRP send/VB him/PRP to/IN the/DT United/NP States/NP ./.\nWe/PRP make/VB a/DT hard/JJ choice/NN\n"
    "İyi/JJ his/PRP$ iyi/JJ 中國/NP 的/X 中/X 國/X",
}
DITRANSITIVE = '@[pos="VB"] [pos="PRP"]'


@pytest.fixture(scope="module")
def small(new_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("slots")
    for name, text in TEXTS.items():
        (folder / name).write_text(text, encoding="utf-8")
    with duckdb_colloc.connect(new_file(None, folder, format="tagged"), read_only=True) as corpus:
        yield corpus


def test_lines_have_their_target_and_sort_by_it(small):
    found = small.search('[pos="VB"] @[pos="PRP"]', sort="target")
    expected = [("give her", "her", 8), ("give him", "him", 3), ("send him", "him", 17)]
    assert rows(found, "node", "target", "target_position") == expected


def test_a_slots_words_are_counted_and_ranked_against_all_that_could_fill_it(small):
    assert rows(small.frequency(DITRANSITIVE, forms=True), "item", "freq") == [("give", 2), ("send", 1)]
    # Three of the five verbs have a pronoun after them.
    ranked = rows(small.collocates(search=DITRANSITIVE), "w2", "n12", "n1", "n2", "n", "docs")
    assert sorted(ranked) == [("give", 2, 3, 2, 5, 1), ("send", 1, 3, 1, 5, 1)]
    assert small.evidence("give", search=DITRANSITIVE)["node"].to_pylist() == ["give him", "give her"]


def test_a_hit_that_crosses_sentences_is_whole_in_forms_lines_and_windows(small):
    query = r'"\." "They" within text'
    assert rows(small.frequency(query, forms=True), "item", "freq") == [(". They", 1)]
    sides = rows(small.search(query, sentence=True), "left_context", "right_context")
    assert sides == [("We give him tea", "give her cake.")]
    assert sorted(rows(small.collocates(search=query, before=1, after=1), "w2", "n12")) == [("give", 1), ("tea", 1)]


def test_lines_that_are_built_in_batches_keep_their_order(small, monkeypatch):
    monkeypatch.setattr(layout, "_LINES_AT_ONCE", 2)
    found = small.search('[pos="VB"]', sort="node")
    assert rows(found, "node", "position") == [("give", 2), ("give", 7), ("make", 12), ("make", 24), ("send", 16)]
    assert found.schema.metadata[b"hits"] == b"5"


def test_a_dotted_capital_is_folded_as_the_word_list_folds_it(small):
    assert len(small.search("iyi")) == len(small.subset(unit="lower").search('"İyi"')) == 2


def _slowly(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("options", "query", "reason"),
    [
        ({}, "make ... choice", "Did you mean make *{0,3} choice (1 hit)?"),
        ({}, '"United States"', 'Did you mean "United" "States" (1 hit)?'),
        ({}, '[pos="NNS"]', "has no pos NNS. The nearest that it has: NN,"),
        _slowly({}, '[pos="PRP$"] "iyi"', r'For the sign, write "PRP\$"'),
        _slowly({}, '"choi*"', 'Did you mean "choi.*" (1 hit)?'),
        _slowly({}, '"give" [pos="PRP" & word="tea"]', 'Nothing matches [pos="PRP" & word="tea"].'),
        _slowly({}, '"give" "him" "cake"', '"give" "him" has 1, but is never followed by "cake".'),
        _slowly({}, '"tea" [] "They"', "with `within text` there is 1."),
        _slowly({}, 'a:"give" b:[] :: a.word = b.word', "The pattern has 2, but none meets the constraint."),
        _slowly({}, '"give" within <text name="two.txt"/>', "Without `within` it has 2."),
        _slowly({}, '(meet "give" "make" s)', "The two sides of `meet` have 2 and 2"),
        _slowly({"where": "name = 'two.txt'"}, "tea", "The whole corpus has 2, but this part of it has none."),
        _slowly({"unit": "pos"}, "tea", "It searches the unit pos. The words as they are written have 2."),
    ],
)
def test_no_hits_are_given_their_reason(small, caplog, options, query, reason):
    assert not len(small.subset(**options).search(query))
    assert reason in caplog.text


@pytest.mark.slow
def test_a_treebank_has_the_hits_that_cqp_counts(new_file, run):
    path = new_file(None, data_file("en_ewt-ud-dev.conllu"))
    for line in data_file("cqp_ewt_hits.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        query, hits, tokens = line.split("\t")
        script = run("search", path, query, "--sql", "--limit", 1)[1]
        opening = script[: script.index(",\npage AS")]
        sizes = "count(*) AS hits, sum(last_position - first_position + 1)::BIGINT AS tokens"
        assert shell(path, f"{opening} SELECT {sizes} FROM hits") == [{"hits": int(hits), "tokens": int(tokens)}], query
        with duckdb_colloc.connect(path, read_only=True) as corpus:
            assert corpus.search(query, limit=1).schema.metadata[b"hits"].decode() == hits, query


@pytest.mark.slow
def test_a_query_without_spaces_finds_its_words(small):
    assert rows(small.search("中國的"), "node") == [("中國的",)]
