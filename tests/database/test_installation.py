import duckdb
import pytest
import reference
from helpers import cli, shell
from scipy.stats import chi2_contingency

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.database import catalog
from duckdb_colloc.database.definitions import parse
from duckdb_colloc.database.installation import install, uninstall

MINE = """
    CREATE TABLE texts (doc_id, text) AS VALUES ('b', 'Strong tea! Strong tea.'), ('a', 'Strong tea'), ('c', NULL);
    CREATE TABLE tokens AS SELECT 'secret' AS api_key;
    CREATE VIEW keywords AS SELECT 1 AS one;
    CREATE MACRO twice(x) AS 2 * x;
"""
MACROS = "SELECT function_name, macro_definition FROM duckdb_functions() WHERE NOT internal ORDER BY ALL"


def query(path, sql):
    with duckdb.connect(path) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def mine(tmp_path):
    query(tmp_path / "mine.duckdb", MINE)
    return tmp_path / "mine.duckdb"


@pytest.mark.slow
def test_the_stock_shell_goes_from_a_users_table_to_collocations_until_it_is_undone(mine):
    before = query(mine, MACROS)
    assert cli("install", mine).returncode == 0
    installed = query(mine, MACROS)
    assert install(mine) == len(installed) - 1
    assert query(mine, MACROS) == installed
    query(mine, "CREATE VIEW words AS FROM tokenize('texts')")
    pairs = "SELECT w1, w2, n12, n, docs, round(pmi, 3) AS pmi FROM collocations('words') ORDER BY n12 DESC LIMIT 1"
    assert shell(mine, pairs) == [{"w1": "Strong", "w2": "tea", "n12": 3, "n": 8, "docs": 2, "pmi": 1.415}]
    assert [line["doc_id"] for line in shell(mine, "FROM concordance('tea', source := 'words')")] == ["a", "b", "b"]
    with duckdb.connect(mine) as connection:
        duckdb_colloc.register(connection)
        assert connection.execute(pairs).fetchall() == [("Strong", "tea", 3, 8, 2, 1.415)]
    assert cli("uninstall", mine).returncode == 0
    assert query(mine, MACROS) == before
    assert query(mine, "FROM tokens, keywords") == [("secret", 1)]


@pytest.mark.slow
def test_a_file_of_duckdb_1_takes_the_macros_and_keeps_its_format(tmp_path, caplog):
    old = tmp_path / "old.duckdb"
    query(":memory:", f"ATTACH '{old}' (STORAGE_VERSION 'v1.0.0'); USE old; {MINE}")
    install(old)
    assert "before DuckDB 1.4" in caplog.text
    # As INTEGERs, these counts' products would overflow.
    scores = query(old, "SELECT chi_squared(500, 10000, 20000, 2000000000), robust_mi(10, 40, 25, 10000, 4)")
    expected = chi2_contingency([[500, 9500], [19500, 1999970500]], correction=False).statistic
    assert scores == [pytest.approx((expected, reference.robust_mi(10, 40, 25, 10000, 4)))]
    assert query(old, "SELECT count(*) FROM tokenize('texts')") == [(8,)]
    assert query(old, "SELECT tags['storage_version'] FROM duckdb_databases() WHERE NOT internal") == [("v1.0.0+",)]


@pytest.mark.slow
def test_a_macro_that_the_user_rewrote_is_theirs(mine):
    install(mine)
    query(mine, "CREATE OR REPLACE MACRO is_word(token) AS 'mine'")
    uninstall(mine)
    assert [name for name, _ in query(mine, MACROS)] == ["is_word", "twice"]


@pytest.mark.slow
def test_nothing_of_the_users_is_replaced(mine):
    query(mine, "CREATE MACRO PMI(x) AS x; CREATE MACRO tokenize(x) AS x")
    before = query(mine, MACROS)
    with pytest.raises(CollocError, match=r"has its own pmi, tokenize.*Nothing was changed"):
        install(mine)
    assert query(mine, MACROS) == before


@pytest.mark.slow
def test_macros_that_a_users_table_needs_stay(mine):
    install(mine)
    query(mine, "CREATE TABLE scored (word VARCHAR, wordy BOOLEAN DEFAULT is_word('a'))")
    installed = query(mine, MACROS)
    with pytest.raises(CollocError, match="scored would lose what it depends on"):
        uninstall(mine)
    assert query(mine, MACROS) == installed


def test_only_a_database_that_is_no_corpus_is_changed(new_file, write, tmp_path):
    problems = {new_file(): "is a corpus file", write("a.csv", "a,b"): "not a DuckDB", tmp_path / "no": "not exist"}
    for path, problem in problems.items():
        for change in (install, uninstall):
            with pytest.raises(CollocError, match=problem):
                change(path)
    assert not (tmp_path / "no").exists()


def test_a_database_that_holds_only_macros_is_not_made_a_corpus(tmp_path):
    query(tmp_path / "macros.duckdb", "CREATE MACRO pmi(x) AS x")
    with pytest.raises(CollocError, match="not a corpus file"):
        duckdb_colloc.connect(tmp_path / "macros.duckdb")
    assert query(tmp_path / "macros.duckdb", "SELECT pmi(3)") == [(3,)]


@pytest.mark.slow
def test_every_analysis_binds_in_a_database_that_is_no_corpus():
    """There the stored tables have stand-ins, with other columns than the real ones."""
    arguments = {
        **dict.fromkeys(["node", "phrase", "lemma", "versus", "w1", "w2"], "'fox'"),
        **dict.fromkeys(["time_column", "group_column"], "'year'"),
        **dict.fromkeys(["first_pos", "second_pos"], "'*'"),
        **dict.fromkeys(["starts", "ends", "step"], "1"),
        **{name: f"'{name}'" for name in ("hits", "lexicon", "chosen", "dictionary")},
        "relation": "'nsubj'",
        "phrases": "['red fox']",
        "items": "['fox']",
    }
    failures = {}
    with duckdb.connect() as connection:
        duckdb_colloc.register(connection)
        connection.execute("""
            CREATE TABLE documents AS SELECT 1 AS doc_id, 1900 AS year, 'The red fox.' AS text;
            CREATE TABLE words AS
            SELECT *, word AS lemma, 'NOUN' AS pos, 1 AS head, 'nsubj' AS deprel FROM tokenize('documents');
            CREATE TABLE hits AS
            SELECT *, position AS first_position, position AS last_position, 1 AS place, 'a' AS code FROM words;
            CREATE TABLE lexicon AS FROM model_words('words');
            CREATE TABLE dictionary AS SELECT 'animal' AS category, 'fox*' AS entry;
            CREATE TABLE chosen AS SELECT ['red', 'fox'] AS words
        """)
        for macro in map(parse, catalog.folder("sql/public")):
            if "source" in macro.parameters:
                required = [name for name in macro.parameters if f"{name} :=" not in macro.signature]
                sources = [f"{name} := 'words'" for name in ("source", "other") if name in macro.parameters]
                given = ", ".join([*(arguments[name] for name in required), *sources])
                try:
                    connection.execute(f"DESCRIBE FROM {macro.name}({given})")
                except duckdb.Error as error:
                    failures[macro.name] = str(error)
    assert not failures
