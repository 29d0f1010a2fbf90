import pytest
from helpers import as_text, cli, data_file, random_documents

import duckdb_colloc
from duckdb_colloc import CollocError

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def spark():
    import sys

    from pyspark.sql import SparkSession

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        settings = {"driver.host": "127.0.0.1", "driver.bindAddress": "127.0.0.1", "ui.enabled": "false"}
        settings |= {"sql.shuffle.partitions": "4", "sql.files.maxPartitionBytes": "500000"}
        builder = SparkSession.builder.master("local-cluster[2,1,1024]")
        with builder.config(map={f"spark.{name}": value for name, value in settings.items()}).getOrCreate() as session:
            yield session


def assert_same(folder, text_corpus, min_count=1):
    with duckdb_colloc.connect() as counted:
        counted.ingest(folder)
        # Counts have no passages and no repeats, so their witnesses are not those of the text.
        ranked = """
            SELECT * EXCLUDE (witnesses, robust_mi, robust_log_dice) FROM collocations WHERE n12 >= $fewest
            ORDER BY conservative_mi DESC, w1, w2
        """
        assert counted.sql(ranked, fewest=1) == text_corpus.sql(ranked, fewest=min_count)
        for view in ("word_counts", "bigram_freq_of_freq", "word_freq_of_freq"):
            assert counted.sql(f"FROM {view} ORDER BY ALL") == text_corpus.sql(f"FROM {view} ORDER BY ALL")


@pytest.mark.parametrize("min_count", [1, 3])
def test_counts_and_ranking_equal_duckdbs(spark, corpus, write, tmp_path, min_count):
    write("texts/austen.txt", data_file("austen.txt").read_bytes())
    write("texts/deep/odd.txt", '\ufeffcafe\u0301\u00a0noir\r\n\r\n caf\u00e9\tnoir \rit is " NULL\n' * 3)
    for name in ("_b.tok", "_old/c.tok", "desktop.ini", "~$d.tok", ".e.tok", "__MACOSX/f.tok"):
        write(f"texts/{name}", f"only in {name}\n" * 3)
    corpus.ingest(tmp_path / "texts", format="tokenized")
    duckdb_colloc.count_on_spark(spark, tmp_path / "texts", tmp_path / "counts", min_count=min_count)
    assert_same(tmp_path / "counts", corpus, min_count)


def test_a_token_table_keeps_its_gaps(spark, corpus, tmp_path):
    corpus.ingest(random_documents(1))
    corpus.sql("COPY (FROM tokens WHERE word <> 'w1') TO $path", path=str(tmp_path / "tokens.parquet"))
    duckdb_colloc.count_on_spark(spark, tmp_path / "tokens.parquet", tmp_path / "counts", format="parquet")
    assert_same(tmp_path / "counts", corpus.subset("word <> 'w1'"))


def test_text_that_is_not_utf8_is_refused(spark, write, tmp_path):
    with pytest.raises(CollocError, match="UTF"):
        duckdb_colloc.count_on_spark(spark, write("a.txt", b"caf\xe9 noir"), tmp_path / "counts")


def test_the_command_takes_a_master_url(corpus, write, tmp_path, monkeypatch):
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    text = write("a.txt", as_text(random_documents(2)[0]))
    assert cli("spark", text, tmp_path / "counts", "--master", "local[1]").returncode == 0
    corpus.ingest(text, format="tokenized")
    assert_same(tmp_path / "counts", corpus)
