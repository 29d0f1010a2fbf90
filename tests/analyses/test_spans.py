"""The attributes of spans work wherever metadata does. Every figure is counted on paper."""

import pytest
from helpers import rows, shell

import duckdb_colloc
from duckdb_colloc import CollocError

# Ann says `you` twice and Bob once. Her last word and his first would make "you know".
TURNS = [("Ann", "I told you"), ("Bob", "know what you did"), ("Ann", "you did")]


def each_turn(template, word=str, between=" "):
    return "".join(template.format(who=who, words=between.join(map(word, said.split()))) for who, said in TURNS)


def conllu():
    return "".join(
        f"# speaker = {who}\n" + "".join(f"{n}\t{w}" + "\t_" * 8 + "\n" for n, w in enumerate(said.split(), 1)) + "\n"
        for who, said in TURNS
    )


SPEECH = {
    "a.tei": "<TEI><text><body>" + each_turn('<u who="#{who}">{words}</u>') + "</body></text></TEI>",
    "b.tei": "<TEI><text>" + each_turn("<sp><speaker>{who}</speaker><p>{words}</p></sp>") + "</text></TEI>",
    "a.vtt": "WEBVTT\n\n" + each_turn("00:01.000 --> 00:02.000\n<v {who}>{words}\n\n"),
    "a.vrt": "<text>\n" + each_turn('<u who="{who}">\n{words}\n</u>\n', between="\n") + "</text>\n",
    "a.conllu": conllu(),
    "a.transcript": each_turn("{who}: {words}\n"),
    "a.cha": "@UTF8\n@Begin\n@Participants:\tAnn Adult, Bob Adult\n" + each_turn("*{who}:\t{words} .\n") + "@End\n",
}
# Two plays. A page ends inside a sentence, and a name lies inside another.
PLAYS = """<text id="one" year="1900">
<page n="9">
<u who="Zoe" age="30">
<s>\nred\nfox\n</page>\n<page n="10">\nran\n</s>
</u>
<u who="Émile" age="8">
<s>\n<ne type="ORG">\nred\n<ne type="PER">\nfox\n</ne>\nclub\n</ne>\n</s>
</u>
</page>
<s>\nred\nend\n</s>
</text>
<text id="two" year="1950">
<u who="Zoe" age="80">
<s>\nred\nfox\n</s>
</u>
</text>
"""


@pytest.fixture(scope="module")
def path(new_file, tmp_path_factory):
    (file := tmp_path_factory.mktemp("plays") / "plays.vrt").write_text(PLAYS, encoding="utf-8")
    return new_file(None, file)


@pytest.fixture(scope="module")
def plays(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


@pytest.mark.parametrize(
    "name", [*list(SPEECH)[:1], *(pytest.param(n, marks=pytest.mark.slow) for n in list(SPEECH)[1:])]
)
def test_each_speaker_has_their_own_words(corpus, write, name):
    corpus.ingest(write(name, SPEECH[name]))
    stop = name == "a.cha"
    counted = corpus.frequency("you", group="speaker")
    assert rows(counted, "speaker", "freq", "tokens") == [("Ann", 2, 5 + 2 * stop), ("Bob", 1, 4 + stop)]
    assert (len(corpus.search("you did")), len(corpus.search('"you" []{0,2} "know"'))) == (2, 0)


def test_groups_are_in_alphabetical_order_and_what_nobody_says_comes_last(plays):
    counted = plays.frequency("red", group="speaker")
    assert rows(counted, "speaker", "freq", "docs", "tokens") == [("Émile", 1, 1, 3), ("Zoe", 2, 2, 5), (None, 1, 1, 2)]
    assert rows(plays.info(group="speaker"), "speaker", "documents", "tokens", "types") == [
        ("Émile", 1, 3, 3),
        ("Zoe", 2, 5, 3),
        (None, 1, 2, 2),
    ]


def test_a_group_may_mix_attributes_and_metadata_and_go_with_passages(plays):
    counted = plays.subset(spread="passages").frequency("red", group="year - u_age")
    assert rows(counted, "group", "freq", "tokens") == [(1870, 2, 5), (1892, 1, 3), (None, 1, 2)]


def test_the_shortest_span_has_the_say(plays):
    assert rows(plays.frequency("fox", group="ne_type"), "ne_type", "freq", "tokens") == [
        ("ORG", 0, 2),
        ("PER", 1, 1),
        (None, 2, 7),
    ]


def test_a_form_that_crosses_a_groups_edge_stays_whole(plays):
    counted = plays.frequency("fox *", forms=True, group="page_n")
    assert [row for row in rows(counted, "page_n", "item", "freq") if row[2]] == [
        (10, "fox club", 1),
        (9, "fox ran", 1),
    ]


@pytest.mark.parametrize("unit", [None, "upper(word)"])
def test_where_picks_the_tokens_of_spans(plays, unit):
    zoe = plays.subset("speaker = 'Zoe' AND year < 1920", unit)
    pairs = rows(zoe.collocations(measures=[]), "w1", "w2", "n12", "n")
    assert sorted((w1.lower(), w2.lower(), *counts) for w1, w2, *counts in pairs) == [
        ("fox", "ran", 1, 3),
        ("red", "fox", 1, 3),
    ]


@pytest.mark.slow
def test_what_no_span_describes_is_on_neither_side(plays):
    """A condition is NULL there, and so is its opposite."""
    ranked = plays.subset("speaker = 'Zoe'").keywords(ngram=2)
    assert {word: counts for word, *counts in rows(ranked, "word", "freq", "reference_freq")} == {
        "red fox": [2, 1],
        "fox ran": [1, 0],
    }
    assert rows(plays.subset("speaker = 'Zoe'").keywords(by="freq", limit=1), "word", "reference_docs") == [("fox", 1)]
    every = plays.subset("speaker = 'Zoe'", "word || ''").keywords()
    assert dict(rows(every, "word", "reference_freq")) == {"red": 1, "fox": 1, "ran": 0}


def test_speakers_may_count_as_the_documents(plays):
    assert rows(plays.subset(spread="speaker").frequency("red|end", forms=True), "item", "freq", "docs") == [
        ("red", 4, 3),
        ("end", 1, 1),
    ]


def test_lines_show_and_sort_by_attributes(plays):
    found = plays.search("red", sort="speaker", show="speaker,u_age,year")
    assert rows(found, "speaker", "u_age", "year", "ref") == [
        ("Émile", 8, 1900, "one:4"),
        ("Zoe", 30, 1900, "one:1"),
        ("Zoe", 80, 1950, "two:1"),
        (None, None, 1900, "one:7"),
    ]
    assert rows(plays.show("one:3"), "node", "speaker", "page_n") == [("ran", "Zoe", 10)]
    with pytest.raises(CollocError, match="speaker"):
        plays.subset("speeker = 'Zoe'")


def test_the_printed_sql_runs_in_the_shell(path, run):
    _, query, _ = run("search", path, "red fox", "--where", "speaker = 'Zoe'", "--show", "speaker", "--sql")
    assert [(line["speaker"], line["ref"]) for line in shell(path, query)] == [("Zoe", "one:1"), ("Zoe", "two:1")]
