"""Counts words and pairs on Apache Spark, with the SQL that defines them in DuckDB."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..database import spark_sql
from ..errors import CollocError, require_known
from ..readers.inputs.files import CLUTTER

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

_TOKEN_COLUMNS = ("doc_id", "sentence_id", "position", "word")
# The white space that `tokenized` splits on, for Java.
_SPACES = r"[\s\p{Z}\x{1C}-\x{1F}\x{85}]+"


def count_on_spark(
    spark: "SparkSession | str",
    source: "DataFrame | str | os.PathLike[str]",
    output: str | os.PathLike[str],
    *,
    format: str = "tokenized",
    min_count: int = 1,
) -> None:
    """Write the counts of `source` as Parquet into the new folder `output`, which `Corpus.ingest` then loads.

    `spark` is a session or a master URL. `source` is a path to tokenized UTF-8 text or, with format="parquet",
    to a table with doc_id, sentence_id, position and word, or such a DataFrame. Pairs seen fewer than
    `min_count` times are left out; the margins and the frequencies of frequencies stay exact.
    """
    require_known("Spark format", format, ("tokenized", "parquet"))
    try:
        from py4j.protocol import Py4JError
        from pyspark.errors import PySparkException
        from pyspark.sql import SparkSession
    except ImportError as error:
        raise CollocError('Counting on Spark needs pyspark. Run `pip install "duckdb-colloc[spark]"`.') from error
    owns_session = isinstance(spark, str) and SparkSession.getActiveSession() is None
    try:
        if isinstance(spark, str):
            if spark.startswith("local"):
                os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
            spark = SparkSession.builder.master(spark).appName("duckdb-colloc").getOrCreate()
        _write_counts(spark, _tokens(spark, source, format), os.fspath(output), min_count)
    except (PySparkException, Py4JError) as error:
        cause = " ".join(str(getattr(error, "java_exception", error)).strip().splitlines()[:1])
        raise CollocError(f"Spark failed: {cause}") from error
    finally:
        if owns_session and not isinstance(spark, str):
            spark.stop()


def _tokens(spark: "SparkSession", source: "DataFrame | str | os.PathLike[str]", format: str) -> "DataFrame":
    from pyspark.sql import functions as sql

    if isinstance(source, str | os.PathLike):
        reader = spark.read.option("recursiveFileLookup", "true")
        if format == "tokenized":
            # By default Spark would pass over other files than ingest does.
            reader = reader.option("ignoredPathSegmentRegex", CLUTTER)
            # Invalid UTF-8 raises here, where Spark would otherwise count replacement characters.
            line = sql.replace(sql.validate_utf8("value"), sql.lit("\ufeff"))
            normaliser = sql.udf(_normaliser(), "string", useArrow=False)
            lines = reader.text(os.fspath(source)).select(
                sql.input_file_name().alias("doc_id"),
                sql.monotonically_increasing_id().alias("sentence_id"),
                line.alias("line"),
            )
            # Only lines with a character that NFC can change go through Python.
            may_change = sql.col("line").rlike(r"[^\x00-\x{2FF}]")
            composed = sql.coalesce(normaliser(sql.when(may_change, sql.col("line"))), sql.col("line"))
            words = sql.array_remove(sql.split(composed, _SPACES), "")
            return lines.select("doc_id", "sentence_id", sql.posexplode(words).alias("position", "word"))
        source = reader.parquet(os.fspath(source))
    if missing := [name for name in _TOKEN_COLUMNS if name not in map(str.lower, source.columns)]:
        raise CollocError(f"The token table has no column {missing[0]}. It needs {', '.join(_TOKEN_COLUMNS)}.")
    return source.select(*_TOKEN_COLUMNS)


def _normaliser() -> Callable[[str | None], str | None]:
    # A nested function is sent to the workers whole, so they need not have this package.
    def composed(line: str | None) -> str | None:
        import unicodedata

        return line and unicodedata.normalize("NFC", line)

    return composed


def _write_counts(spark: "SparkSession", tokens: "DataFrame", output: str, min_count: int) -> None:
    tokens.where(tokens.word.isNotNull()).createOrReplaceTempView("_colloc_tokens")
    words = spark.sql(spark_sql.word_counts_of("_colloc_tokens"))
    pairs = spark.sql(spark_sql.pair_counts_of("_colloc_tokens")).persist()
    try:
        # The words go last. Without them the folder is refused, so a job that fails halfway cannot be ranked.
        dropped = pairs.where(pairs.n12 < min_count).groupBy("n12").count().toDF("r", "n_r")
        dropped.union(spark.sql("SELECT 0 AS r, 0 AS n_r")).coalesce(1).write.parquet(f"{output}/dropped")
        pairs.where(pairs.n12 >= min_count).write.parquet(f"{output}/pairs")
        words.write.parquet(f"{output}/words")
    finally:
        pairs.unpersist()
        spark.catalog.dropTempView("_colloc_tokens")
