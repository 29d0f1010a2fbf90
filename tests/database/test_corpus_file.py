"""A corpus over time."""

import random
import shutil
import subprocess
import sys

import duckdb
import pytest
from helpers import as_text, count_by_hand, one_quick, pair_counts, random_documents, rows, sentences_of, shell, value

import duckdb_colloc
from duckdb_colloc import CollocError


def contents(corpus):
    queries = ["FROM word_counts", "FROM collocations", "FROM bigram_freq_of_freq", "FROM word_freq_of_freq"]
    return [corpus.sql(f"{query} ORDER BY ALL") for query in queries], sorted(sentences_of(corpus))


@pytest.mark.parametrize("seed", one_quick(0, 1, 2))
@pytest.mark.slow
def test_any_appends_and_removals_equal_one_fresh_ingest(corpus, load, write, seed):
    chance, present = random.Random(seed), {}
    for step in range(12):
        if present and chance.random() < 0.35:
            gone = chance.sample(sorted(present), chance.randint(1, len(present)))
            corpus.remove(*gone)
            present = {name: document for name, document in present.items() if name not in gone}
            continue
        names = [f"{number}.tok" for number in chance.sample(range(8), chance.randint(1, 4))]
        added = dict(zip(names, random_documents(seed * 100 + step, len(names), vocabulary=10 + 3 * step), strict=True))
        corpus.ingest(*(write(name, as_text(document)) for name, document in added.items()), replace=True)
        present |= added
    corpus.ingest(write("last.tok", "w1 w2"))
    documents = [*present.values(), [["w1", "w2"]]]
    assert pair_counts(corpus) == count_by_hand(documents)
    assert contents(corpus) == contents(load(documents))


@pytest.mark.slow
def test_the_caches_equal_their_definitions(load):
    corpus = load(random_documents(9))
    for view in ("word_counts", "bigram_counts", "collocations"):
        afresh = corpus.sql(f"WITH copied AS (FROM tokens) FROM {view}('copied') ORDER BY ALL")
        assert corpus.sql(f"FROM {view} ORDER BY ALL") == afresh
        with pytest.raises(CollocError, match="base table"):
            corpus.sql(f"DELETE FROM {view}")


@pytest.mark.slow
def test_a_file_counts_once_and_its_twin_counts_too(corpus, write, tmp_path):
    def actions(*paths):
        return corpus.ingest(*paths, replace=True)["action"].to_pylist()

    one, twin = write("one.txt", "red fox"), write("twin.txt", "red fox")
    (tmp_path / "link.txt").symlink_to(one)
    assert actions(one, one, twin) == ["added", "added"]
    assert actions(tmp_path / "link.txt", twin) == ["unchanged", "unchanged"]
    assert actions(write("one.txt", "old hen")) == ["replaced"]
    assert pair_counts(corpus) == {("red", "fox"): (1, 1), ("old", "hen"): (1, 1)}


@pytest.mark.slow
def test_a_file_can_be_replaced_by_one_with_more_columns(corpus, write):
    corpus.ingest(write("a.csv", "text,year\na/X b/Y,1\nc/Z,2\n"), write("b.txt", "d"))
    assert rows(corpus.remove(where="year = 2"), "name") == [("a.csv#2",)]
    corpus.ingest(
        write("a.csv", "text,year,genre\na/X b/Y,late,news\n"), format="tagged", text_column="text", replace=True
    )
    found = corpus.sql("SELECT word, pos, year FROM tokens JOIN documents USING (doc_id) ORDER BY position")
    assert rows(found) == [("d", None, None), ("a", "X", "late"), ("b", "Y", "late")]


@pytest.mark.slow
def test_removal_refuses_unknown_and_ambiguous_names(load, write):
    first = write("a/1.txt", "one")
    corpus = load(first, write("b/1.txt", "two"))
    # As an earlier release named them.
    corpus.connection.execute("UPDATE _documents SET name = '1.txt'")
    for name, message in (("1.txt", "several files"), ("2.txt", "No document is named")):
        with pytest.raises(CollocError, match=message):
            corpus.remove(name)
    corpus.remove(first)
    assert sentences_of(corpus) == [["two"]]


@pytest.mark.slow
def test_a_corpus_moved_with_its_texts_still_knows_them(write, tmp_path):
    folder = write("old/a.txt", "red fox").parent
    with duckdb_colloc.connect(folder / "main.csv") as corpus:
        corpus.ingest(folder)
    assert sorted(path.name for path in folder.iterdir()) == ["a.txt", "main.csv"]
    folder = shutil.move(folder, tmp_path / "new")
    with duckdb_colloc.connect(folder / "main.csv") as corpus:
        assert corpus.ingest(folder)["action"].to_pylist() == ["unchanged"]


def test_a_file_of_format_1_opens_whole_and_takes_changes(format_1):
    with duckdb_colloc.connect(format_1) as corpus:
        assert sentences_of(corpus) == [["red", "fox", "ran"], ["red", "fox"], ["hens", "sleep"]]
        assert rows(corpus.subset("year = 1851").collocations(min_count=2), "w1", "w2", "n12") == [("red", "fox", 2)]
        assert rows(corpus.subset(unit="lemma").collocations(relation="nsubj"), "w1", "w2") == [("sleep", "hen")]
        corpus.ingest(texts="red fox")
        corpus.remove("tale")
        assert pair_counts(corpus) == {("red", "fox"): (1, 1), ("hens", "sleep"): (1, 1)}


@pytest.mark.slow
def test_older_definitions_are_refreshed_and_the_users_own_stay(format_1):
    with duckdb.connect(format_1) as old:
        old.execute("""
            UPDATE _colloc SET sql_digest = 'older';
            CREATE OR REPLACE MACRO pmi(a, b, c, d) AS -1; COMMENT ON MACRO pmi IS 'Old. [duckdb_colloc]';
            CREATE MACRO _gone() AS 1; COMMENT ON MACRO _gone IS 'Old. [duckdb_colloc]';
            CREATE MACRO mine() AS 7; DROP VIEW odd_sentences; CREATE TABLE odd_sentences AS SELECT 8 AS eight;
        """)
    query = "SELECT pmi(1, 1, 1, 4) AS pmi, mine() AS mine, (FROM odd_sentences) AS eight;"
    for read_only, stored_pmi in ((True, -1), (False, 2)):
        with duckdb_colloc.connect(format_1, read_only) as corpus:
            assert rows(corpus.sql(query)) == [(2, 7, 8)]
            assert value(corpus.subset("doc_id = 1"), "SELECT count(*) FROM tokens") == 5
        assert shell(format_1, query) == [{"pmi": stored_pmi, "mine": 7, "eight": 8}]
    assert shell(format_1, "FROM duckdb_functions() WHERE function_name = '_gone';") == []


def test_a_newer_format_is_refused_untouched(format_1):
    with duckdb.connect(format_1) as newer:
        newer.execute("UPDATE _colloc SET format_version = 99")
    before = format_1.read_bytes()
    with pytest.raises(CollocError, match=r"has format 99.*Upgrade"):
        duckdb_colloc.connect(format_1)
    assert format_1.read_bytes() == before


def test_someone_elses_database_is_refused(tmp_path):
    with duckdb.connect(tmp_path / "other.duckdb") as other:
        other.execute("CREATE TABLE tokens AS SELECT 1")
    with pytest.raises(CollocError, match="not a corpus file"):
        duckdb_colloc.connect(tmp_path / "other.duckdb")


def test_a_locked_file_says_who_holds_it(format_1):
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", script, format_1], stdin=-1, stdout=-1) as holder:
        holder.stdout.readline()
        with pytest.raises(CollocError, match=rf"locked by .*PID {holder.pid}"):
            duckdb_colloc.connect(format_1, read_only=True)


@pytest.mark.slow
def test_two_connections_share_a_file_and_outlive_each_other(format_1):
    first, second = duckdb_colloc.connect(format_1), duckdb_colloc.connect(format_1)
    first.close()
    with second:
        assert value(second, "SELECT theta_lower(10, 25)") == pytest.approx(0.167863501518)


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.slow
def test_work_past_the_memory_limit_spills_beside_the_corpus(tmp_path, read_only):
    path = tmp_path / "c.duckdb"
    duckdb_colloc.connect(path).close()
    with duckdb_colloc.connect(path, read_only, memory_limit="60MB", threads=1) as corpus:
        corpus.sql("CREATE TEMP TABLE large AS SELECT hash(range) AS h FROM range(12_000_000)")
        assert list((tmp_path / "c.duckdb.tmp").iterdir())
        assert corpus.sql("SELECT count(*) AS n FROM large").to_pylist() == [{"n": 12_000_000}]
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(("chosen", "while_writing"), [(None, "190.7 MiB"), ("8GiB", "8.0 GiB")])
@pytest.mark.slow
def test_an_ingest_has_a_memory_budget_unless_the_user_chose_a_limit(tmp_path, monkeypatch, chosen, while_writing):
    monkeypatch.setattr(duckdb_colloc.api.corpus, "_BYTES_PER_THREAD", 10**8)
    query, seen = "SELECT current_setting('memory_limit')", []
    with duckdb_colloc.connect(tmp_path / "c.duckdb", memory_limit=chosen, threads=2) as corpus:
        before = value(corpus, query)

        def tokenizer(text):
            seen.extend(corpus.connection.cursor().execute(query).fetchone())
            return text.split()

        corpus.ingest(texts=["a b"], tokenizer=tokenizer)
        assert seen == [while_writing]
        assert value(corpus, query) == before
