from itertools import pairwise

import pyarrow as pa
import pytest
from helpers import data_file, rows, shell

import duckdb_colloc
from duckdb_colloc import CollocError

TEXTS = {
    "one": "We/PRON/we made/VERB/make a/DET/a decision/NOUN/decision ,/PUNCT/, and/CCONJ/and they/PRON/they "
    "Decide/VERB/decide (/PUNCT/( today/NOUN/today )/PUNCT/) ./PUNCT/.\n"
    "Take/VERB/take a/DET/a decision/NOUN/decision !/PUNCT/!",
    "two": "Strong/ADJ/strong tea/NOUN/tea is/AUX/be n't/PART/not café/NOUN/café ./PUNCT/.\n"
    'Hot/ADJ/hot tea/NOUN/tea a_b/X/a_b \';--/X/x "/PUNCT/" Hà~Nội/X/x đẹp/X/x ΤΗΣ/X/x της/X/x',
}


def conllu(text):
    def line(number, token):
        word, pos, lemma = token.replace("~", " ").split("/")
        return f"{number}\t{word}\t{lemma}\t{pos}" + "\t_" * 6 + "\n"

    return "".join("".join(line(*each) for each in enumerate(row.split(), 1)) + "\n" for row in text.splitlines())


@pytest.fixture(scope="module")
def path(new_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    for name, text in TEXTS.items():
        (folder / f"{name}.conllu").write_text(conllu(text), encoding="utf-8")
    return new_file(None, folder, metadata=pa.table({"name": ["one", "two"], "genre": ["news", "food"]}))


@pytest.fixture(scope="module")
def small(path):
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        yield corpus


@pytest.mark.parametrize(
    ("query", "nodes"),
    [
        ("decid*", ["Decide"]),
        ("made|take a decision", ["made a decision", "Take a decision"]),
        ("{make|take} * dec?sion,", ["made a decision,"]),
        ("*_adj tea", ["Strong tea", "Hot tea"]),
        (r"a\_b", ["a_b"]),
        ("cafe\u0301", ["café"]),
        ("n’t", ["n't"]),
        ("Isn’t", ["isn't"]),
        ("hà nội đẹp", ["Hà Nội đẹp"]),
        ("της", ["ΤΗΣ", "της"]),
        ('[lemma="make"] []{0,3} [lemma="decision" & pos!="VERB"] within s;', ["made a decision"]),
        (r'"c\w+"', ["café"]),
        ('[tag="ADJ"]', ["Strong", "Hot"]),
        (r'''"';--" "\""''', ["';-- \""]),
        ('"\\." "Take"', []),
        ('"[[:alpha:]]+" "[[:punct:]]" </s>', ["decision!", "café."]),
        ('[pos="ADJ"] "tea" "is" | "tea"', ["Strong tea is", "tea", "tea"]),
        ('"CAFE"%cd', ["café"]),
        ('"("%l [word=="today"]', ["(today"]),
        ("'a' 'decision'", ["a decision", "a decision"]),
        ("{make} *{0,3} decision", ["made a decision"]),
        ("we *{2} decision", ["We made a decision"]),
        ('[word=lemma & pos="NOUN" & _.text_genre="food"]', ["tea", "café", "tea"]),
        ('<text genre="food"> []', ["Strong"]),
        ('"a" within <doc genre="food"/>', []),
        ('<s> [] :: match.text_genre="news"', ["We", "Take"]),
        ('1:[] [] 2:[] & 1.pos=2.pos & 1.pos="PUNCT"', ["(today)"]),
        ('(meet "tea" "Hot" -1 -1)', ["tea"]),
        ('"Take" expand to s', ["Take a decision!"]),
    ],
)
def test_what_a_query_finds(small, query, nodes):
    assert small.search(query)["node"].to_pylist() == nodes


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ('[lemma="make" pos="X"]', r'needs \] here. See character 15: \[lemma="make" ▶pos='),
        ('[lemma="make"', 'needs ] here. See character 14: .*"▶$'),
        ("[lemma=make]", 'no attribute make.* needs "quotes"'),
        ('[lemma="make]', "never closed. See character 8"),
        ("[lemma=“make”]", "straight"),
        (
            '"a" [lema="b"]',
            "no attribute lema. It has word, lemma, pos, tag, text_name, text_genre, text_language. See character 6",
        ),
        ('"a" [word="(b"]', "not valid .* character 6"),
        ('"(?<!a)b"', "cannot have lookaround"),
        ('"a"%x', "no %x"),
        ('"?"', "%l takes it literally"),
        ('"a" within chapter', "no structure chapter. It has s, text. See character 12"),
        ('"a" within', "needs a structure"),
        ('"a" within 2 s', "not have a number of structures"),
        ('<text sort="x"> []', "<text> has no attribute sort. It has .*genre"),
        ("[word=x.word] x:[]", "No earlier token has the label x"),
        ('[head.word="a"]', "no dependencies"),
        ('</s> "a"', "not have a closing tag at"),
        ('"a" ("b" within s "c")', "needs"),
        ('"a" ("b" containing "c")', "not have `within`, `containing`.* inside a pattern"),
        ('"a" cut 5', "not have CQP's commands"),
        ('"a" @1[]', "not have a second target"),
        ('"a" [: word="b" :]', "not have lookahead"),
        ('"a" :: match.text_year > 1900', "not have comparisons other"),
        ("a:[] :: distance(a, a)", "not have functions"),
        ('[lemma contains "a"]', "not have `contains`"),
        ("[word=$list]", "not have word lists"),
        ('"make" ... "decision"', r"written \[\]\{0,3\}"),
        ('strong [pos="NOUN"]', "every word has quotation marks"),
        ("a *{3,2} b", "smaller number first"),
        ('"a"{3,2}', "smaller number first"),
        ('"a"{101}', "up to 100"),
        ('("a"{20}){20}', "300 tokens"),
        ('([]{0} | "a"{0,0})*', "nothing but the empty string"),
        ("(" * 30 + '"a"' + ")?" * 30, "nest 20 levels"),
        ("a " * 1001, "2,000 characters"),
        ("decid(e|ed)", "whole words"),
        ("a (b|c d", "never closed"),
        ("a (b|) d", "needs a word"),
        ("a <<3>> b", "no proximity"),
        ("{make/V}", "lemma with a tag"),
        ("a | b", "a word on each side"),
        ("{make", "in braces"),
        (" ", "A query is text"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_and_placed(small, query, message):
    with pytest.raises(CollocError, match=message):
        small.search(query)


def test_lines_read_as_text_and_keep_to_their_document(small):
    sides = ("left_context", "node", "right_context")
    assert rows(small.search("decide", width=5), *sides) == [("a decision, and they", "Decide", "(today). Take")]
    assert rows(small.search("strong", width=4), *sides) == [("", "Strong", "tea isn't café")]
    assert rows(small.search("take a", sentence=True, width=0), *sides) == [("", "Take a", "decision!")]


def test_chinese_reads_without_spaces_beside_numbers_too(functions):
    assert rows(functions.sql("SELECT _as_prose('2010 年 1 月 , 96 % 。 New York 的 茶')")) == [
        ("2010年1月, 96%。New York的茶",)
    ]


def test_hits_are_sampled_then_sorted_then_paged(small):
    def nodes(**options):
        found = small.search('[pos="NOUN"]', **options)
        assert found.schema.metadata[b"hits"] == b"6"
        return rows(found, "position", "node")

    # Unicode puts a comma before an exclamation mark.
    assert [place for place, _ in nodes(sort="L1,R1")] == [10, 4, 15, 24, 21, 18]
    assert nodes(sort=["genre", "node"], limit=2, offset=1) == [(18, "tea"), (24, "tea")]
    assert nodes(offset=6) == []
    drawn = nodes(sample=3, seed=1)
    assert len(set(drawn) & set(nodes())) == 3
    assert sorted(nodes(sample=3, seed=1, sort="node")) == drawn != nodes(sample=3, seed=2)
    with pytest.raises(CollocError, match="cannot be sorted by 'X1'. Choose from L1.* genre"):
        nodes(sort="X1")


@pytest.mark.slow
def test_a_word_is_matched_as_the_unit_spells_it(small):
    lower = small.subset(unit="lower")
    assert [len(lower.concordance(word)) for word in ("TEA", "της", "ΤΗΣ")] == [2, 2, 2]
    assert len(small.concordance("Hà Nội đẹp")) == len(lower.search('[word="DECIDE"]')) == 1
    assert small.subset(unit="lemma").search('"make" | [form="Take"]')["node"].to_pylist() == ["made", "Take"]


@pytest.mark.slow
def test_no_hits_get_a_hint(small, caplog):
    assert len(small.concordance("decidded")) == len(small.search('"TEA"')) == 0
    assert "Did you mean 'Decide'?" in caplog.text
    assert 'Did you mean "TEA"%c (2 hits)?' in caplog.text


def test_what_a_query_holds_stays_a_value_in_the_printed_sql(run, path):
    query = '"\';--|\x1b\n.shell $source" "\\""'
    _, script, _ = run("search", path, query, "--sql", "--show", "genre")
    assert "\x1b" not in script
    assert [(row["node"], row["genre"]) for row in shell(path, script)] == [("';-- \"", "food")]


def test_show_prints_the_passage(run, path):
    heading, passage = run("show", path, 4, "--width", 3)[1].split("\n\n")
    assert heading == "doc_id: 1, name: one.conllu, position: 4, ref: one.conllu:4, genre: news,\nlanguage: en"
    assert passage == "We made a ⟦decision⟧, and they\n"
    assert "No token is at position 99" in run("show", path, 99)[2]


@pytest.mark.slow
def test_the_collocates_of_a_search_and_of_ones_own_hits(small):
    columns = ("w2", "n12", "n1", "n2", "n", "node_log_dice")
    # Two nodes, and "a" is beside both and nowhere else: 14 + log2(2 * 2 / (2 + 2)).
    expected = [("a", 2, 2, 2, 29, 14.0)]
    assert rows(small.collocates(search="{make|take}", before=0, after=1, measures=[]), *columns) == expected
    mine = "SELECT doc_id, sentence_id, position AS first_position, position AS last_position FROM tokens"
    mine = f"WITH mine AS ({mine} WHERE position IN (2, 13))"
    assert rows(small.sql(f"{mine} FROM hit_collocates('mine', 0, 1)"), *columns) == expected
    assert small.sql(f"{mine} FROM hit_lines('mine', width := 1)")["right_context"].to_pylist() == ["a", "a"]
    with pytest.raises(CollocError, match="not both"):
        small.collocates("a", search="a")


def test_a_hit_may_be_as_long_as_within_says_and_no_longer(small):
    assert [len(small.search(f'"We" []* "decision" within {tokens}')) for tokens in (3, 4)] == [0, 1]


@pytest.mark.slow
def test_cqps_other_targets_an_unset_label_and_a_column_with_a_comma(load):
    corpus = load(pa.table({"text": ["the dog saw one dog"], "City, state": ["Austin, TX"]}))
    for target in ("@:", "@0", "@0:"):
        assert corpus.search(f'{target}"one" "dog"') == corpus.search('@"one" "dog"')
    found = corpus.search('a:"the"? "dog" :: a.word != "x"', show='"City, state"')
    assert rows(found, "node", "City, state") == [("the dog", "Austin, TX")]


def test_a_long_sentence_and_the_longest_hit(load):
    corpus = load([["a", *"x" * 498, "b", "a", *"x" * 499, "b", *"x" * 30_000]])
    for subset in (corpus, corpus.subset("position > 0")):
        assert subset.search('"a" []* "b"', width=0)["position"].to_pylist() == [1]


@pytest.mark.slow
def test_a_treebanks_two_tag_sets_and_its_cut_words(load):
    text = data_file("en_ewt-ud-dev.conllu").read_text(encoding="utf-8")
    words = [line.split("\t") for line in text.splitlines() if line.split("\t")[0].isdigit()]
    corpus = load(data_file("en_ewt-ud-dev.conllu"))
    assert len(corpus.search('[tag="JJR"]')) == len(corpus.search("*_JJR")) == sum(word[4] == "JJR" for word in words)
    assert len(corpus.search("*_ADJ")) == sum(word[3] == "ADJ" for word in words)
    spellings = [word[1].lower() for word in words]
    assert len(corpus.concordance("don't")) == list(pairwise(spellings)).count(("do", "n't")) + spellings.count("don't")
