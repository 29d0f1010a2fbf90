"""The shell, Python and saved queries give the same answers."""

import json

import pyarrow as pa
import pytest
from helpers import ROOT, as_text, cli, data_file, random_documents, rows, shell

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.analyses.saved_queries import variable_names
from duckdb_colloc.database import catalog

PARAMETERS = {"node": "w3", "phrase": "w0 w1", "value": "d0", "gold": "gold", "relation": "dep", "min_count": "2"}


def approximately(table):
    return [
        {
            name: pytest.approx(cell, rel=1e-6, abs=1e-9) if isinstance(cell, float) else cell
            for name, cell in row.items()
        }
        for row in table.to_pylist()
    ]


@pytest.mark.slow
def test_austen_ranks_the_same_through_every_door(tmp_path):
    path = tmp_path / "austen.duckdb"
    assert cli("ingest", path, data_file("austen.txt")).returncode == 0
    for confidence, relation in ((0.99, "collocations"), (0.9999, "collocations(confidence := 0.9999)")):
        columns = ["w1", "w2", "n12", "n1", "n2", "n", "docs", "conservative_mi"]
        with duckdb_colloc.connect(path, read_only=True) as corpus:
            ranked = corpus.collocations(by="conservative_mi", confidence=confidence, limit=40, words_only=False)
            usual = corpus.collocations(confidence=confidence, limit=40)
        expected, evidence = approximately(ranked.select(columns)), ["witnesses", "supported"]
        with_robust = approximately(usual.select([*columns, "robust_mi", "robust_log_dice", *evidence]))
        query = f"SELECT {', '.join(columns)} FROM {relation} ORDER BY conservative_mi DESC, w1, w2 LIMIT 40;"
        assert len(expected) == 40
        assert shell(path, query) == expected
        saved = f".read {ROOT / 'queries/top_collocations.sql'}"
        assert shell(path, f"SET VARIABLE confidence = {confidence};", saved) == with_robust
        ran = cli("run", path, "top_collocations", "-p", f"confidence={confidence}", "--to", "json")
        assert json.loads(ran.stdout) == with_robust
        printed = json.loads(cli("top", path, "--confidence", confidence, "--to", "json").stdout)
        assert printed == approximately(usual.select([*columns[:-1], "robust_mi", *evidence]))


@pytest.fixture(scope="module")
def parsed_path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parsed")
    lines = []
    for number, document in enumerate(random_documents(3, vocabulary=150, sentences=60)):
        lines.append(f"# newdoc id = d{number}")
        for sentence in document:
            for place, word in enumerate(sentence):
                tag = "ADJ" if len(word) % 2 else "NOUN"
                lines.append(f"{place + 1}\t{word}\t{word}\t{tag}\t_\t_\t{place}\tdep\t_\t_")
    (folder / "random.conllu").write_text("\n".join(lines))
    with duckdb_colloc.connect(folder / "parsed.duckdb") as corpus:
        corpus.ingest(folder / "random.conllu")
        corpus.sql("CREATE TABLE gold AS SELECT 'w0' AS w1, 'w1' AS w2")
    return folder / "parsed.duckdb"


AS_TYPED = PARAMETERS | {"source": "lower_ids", "phrase": "W0 W1", "context": "W2, W0", "node": "W3"}
SAVED = [(query, PARAMETERS) for query in catalog.folder("queries")]
SAVED += [
    (query, AS_TYPED) for query, _ in SAVED if {"phrase", "context", "node", "unit"} & {*variable_names(query.text)}
]


@pytest.mark.parametrize(
    ("query", "parameters"), SAVED, ids=lambda one: getattr(one, "name", None) or one.get("source")
)
@pytest.mark.slow
def test_a_saved_query_gives_the_same_rows_in_the_shell(parsed_path, query, parameters):
    names = variable_names(query.text)
    assert all(name in query.header for name in names)
    given = {name: text for name, text in parameters.items() if name in names}
    with duckdb_colloc.connect(parsed_path, read_only=True) as corpus:
        table = corpus.run(query.name, **given)
    found = shell(parsed_path, *(f"SET VARIABLE {name} = '{text}';" for name, text in given.items()), query.text)
    assert len(table) > 0
    if query.name == "evaluate":
        table, found = table.sort_by("measure"), sorted(found, key=lambda row: row["measure"])
    assert found == approximately(table)


@pytest.mark.slow
def test_the_saved_queries_have_the_defaults_of_the_methods(new_file, tmp_path):
    documents = random_documents(5, documents=40, vocabulary=150, sentences=30)
    texts = [
        f"{as_text(one)}\n" + f"w{at} Hong Kong\n" * (at < 8) + "Gratt Shafer\n" * 9 * (at == 5)
        for at, one in enumerate(documents)
    ]
    with duckdb_colloc.connect(new_file(None, texts=texts, format="tokenized"), read_only=True) as corpus:
        assert corpus.phrase_model().table["phrase"].to_pylist() == ["Hong Kong"]
        merged = " ".join(corpus.run("merged_text")["line"].to_pylist()).split()
        assert {word for word in merged if "_" in word} == {"Hong_Kong"}
        with (lower := corpus.subset(unit="lower")).language_model() as model:
            model.write_arpa(tmp_path / "model.arpa")
        lines = lower.run("arpa")["line"].to_pylist()
    assert lines == (tmp_path / "model.arpa").read_text().splitlines()
    assert lines[:2] == ["# duckdb_colloc unit: lower", "\\data\\"]


def test_users_get_plain_types(corpus):
    corpus.ingest(texts="a b c")
    schema = corpus.collocations().schema
    assert set(schema.types) == {pa.string(), pa.int64(), pa.float64(), pa.bool_()}
    assert set(catalog.measure_names()) < set(schema.names)
    assert schema.names[-2:] == ["witnesses", "supported"]


@pytest.mark.slow
def test_parameters_are_bound_checked_and_forgotten(load, write):
    corpus = load(texts="a b c")
    path = write("mine.sql", "\ufeff-- Mine.\r\nSELECT $one AS one, getvariable('two') AS two;")
    assert rows(corpus.run(path, one="'; DROP TABLE _words; --", two=2)) == [("'; DROP TABLE _words; --", 2)]
    assert rows(corpus.run(path, one=1)) == [(1, None)]
    with pytest.raises(CollocError, match="Did you mean confidence"):
        corpus.run("top_collocations", confidense=0.9)
    with pytest.raises(CollocError, match="Set the parameter node"):
        corpus.run("collocates")


@pytest.mark.slow
def test_sql_on_a_subset_sees_only_the_subset(load):
    documents = random_documents(4)
    alone = load(texts=map(as_text, documents[:2]), format="tokenized")
    queries = ["FROM word_counts ORDER BY ALL", "FROM bigram_freq_of_freq", "FROM collocations ORDER BY w1, w2"]
    expected = [alone.sql(query) for query in queries], alone.run("table1")
    corpus = load(texts=map(as_text, documents), format="tokenized")
    subset = corpus.subset("doc_id <= 2")
    assert ([subset.sql(query) for query in queries], subset.run("table1")) == expected
    assert corpus.run("table1") != expected[1]
    with pytest.raises(CollocError, match="only reads"):
        subset.sql("CREATE TABLE mine AS FROM tokens")


@pytest.mark.slow
def test_views_of_the_macros_serve_as_sources(corpus):
    corpus.ingest(texts=["a b c d", "x y z"])
    corpus.sql("CREATE TABLE chosen AS SELECT ['a', 'b'] AS words; CREATE VIEW merged AS FROM merge_phrases('chosen')")
    corpus.sql("CREATE VIEW dealt AS FROM split_sentences('merged') WHERE part = 1")
    assert rows(corpus.sql("SELECT words FROM ngram_counts(3, 'dealt')")) == [(["a b", "c", "d"],)]
