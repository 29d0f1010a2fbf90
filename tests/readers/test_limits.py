"""A small compressed file can expand without end. Each reader stops at a limit."""

import gzip
import json
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import one_quick, rows, sentences_of

from duckdb_colloc import CollocError

MEGABYTE = 1_000_000


def expanding(start, repeated, megabytes):
    """Gzip members may follow each other, so the text need never be held."""
    return gzip.compress(start.encode()) + gzip.compress(repeated.encode() * (MEGABYTE // len(repeated))) * megabytes


LONG_LINE = "a " * 500 + "\n"


@pytest.mark.parametrize(
    ("name", "start", "repeated", "options", "message"),
    [
        ("a.jsonl", '{"text": "a"}\n{"text": "', "a ", {}, "line 2: the line is over the limit of 30,000,000"),
        ("a.json", '[\n{"text": "a"},\n{"text": [', f'"{"a" * 999}",\n', {}, "line 3: a JSON value is over the limit"),
        ("a.json", '[{"text": "', "a ", {}, "line 1: a JSON value is over the limit of 30,000,000"),
        ("a.tsv", "id\ttext\n1\t", "a ", {}, "line 2: the line is over the limit of 30,000,000"),
        ("a.csv", 'id,text\n1,a\n2,"', LONG_LINE, {}, "line 3: the row is over the limit of 30,000,000"),
        ("a.tsv", "id\ttext\n1", "\t" * 99_999 + "a\n", {}, "line 2: the row is over the limit of 20,000 cells"),
        ("a.counts", "a 1\n", "b", {}, "line 2: the line is over the limit of 30,000,000"),
        ("a.txt", "a\n\n", LONG_LINE, {"tokenizer": str.split}, "line 3: the paragraph is over the limit"),
        ("a.tok", "a\n", "a ", {"tokenizer": str.split}, "line 2: the line is over the limit of 30,000,000"),
        ("a.conllu", "# a\n", "a", {}, "line 2: the line is over the limit of 2,000,000"),
        ("a.vrt", "<s>\n", "a", {}, "line 2: the line is over the limit of 2,000,000"),
        ("googlebooks-a", "", "a", {}, "line 1: the line is over the limit of 2,000,000"),
    ],
    ids=lambda given: given if isinstance(given, str) and given[:2] == "a." else "",
)
def test_an_endless_record_is_refused_before_its_end(reusable, write, name, start, repeated, options, message):
    # A reader that went on to the end would report the damage there instead.
    path = write(f"{name}.gz", expanding(start, repeated, 60) + b"damaged")
    with pytest.raises(CollocError, match=message):
        reusable.ingest(path, **options)


def test_whole_file_reads_are_limited(write):
    from duckdb_colloc.readers.inputs.decoding import read_small_text

    assert read_small_text(write("stop.txt", "\ufeffthe\r\nof")) == "the\nof"
    with pytest.raises(CollocError, match="over the limit of 10,000,000 characters"):
        read_small_text(write("stop.txt.gz", expanding("", "a\n", 11) + b"damaged"))


@pytest.fixture
def lower(monkeypatch):
    return lambda name, limit: monkeypatch.setattr(f"duckdb_colloc.readers.{name}", limit)


@pytest.mark.parametrize(("limit", "size"), [("MOST_HELD_ROWS", 99), ("MOST_HELD_BYTES", 1000)])
def test_metadata_and_gold_lists_are_limited(load, write, lower, limit, size):
    corpus, path = load(texts="a b"), write("a.csv", "w1,w2\n" + "".join(f"a{n},b\n" for n in range(100)))
    lower(f"limits.{limit}", size)
    for read in (corpus.evaluate, lambda given: corpus.ingest(metadata=given)):
        with pytest.raises(CollocError, match=f"a.csv is over the limit of .*{size:,}"):
            read(path)


def test_json_rows_with_ever_new_keys_are_refused(reusable, write):
    with pytest.raises(CollocError, match="a.jsonl is over the limit of 1,000 columns"):
        reusable.ingest(write("a.jsonl", "".join(f'{{"text": "a", "k{n}": 1}}\n' for n in range(1000))))


def test_the_sample_of_a_table_is_limited(write, lower):
    from duckdb_colloc.readers.formats import table_rows
    from duckdb_colloc.readers.inputs.files import File

    lower("formats.delimited._SAMPLE_CHARACTERS", 25)
    samples = []
    file = File(str(write("a.tsv", "aaaaa\tbbbb\n" * 50)), "")
    [chunk] = table_rows(file, "tsv", None, lambda _: False, lambda sample: samples.append(sample) or ["x", "y"])
    assert (len(samples[0]), len(chunk.table)) == (3, 50)


@pytest.mark.slow
def test_only_each_record_is_limited(load, write, lower):
    lower("limits.LONGEST_RECORD", 100)
    text = " ".join(["ab"] * 20)
    paths = [
        write("array.json", json.dumps([{"text": text}] * 2000)),
        write("a.csv", "text\n" + f'"{text}\n"\n' * 2000),
        write("a.txt", f"{text} " * 2000),
        write("a.tok", f"{text} " * 2000),
    ]
    assert rows(load(*paths).info(), "documents", "tokens") == [(4002, 160_000)]
    assert rows(load(texts=f"{text}\n\n" * 9, tokenizer=str.split).info(), "sentences") == [(9,)]


@pytest.mark.parametrize("seed", one_quick(0, 1, 2, 3))
def test_a_json_array_is_read_the_same_wherever_its_pieces_end(write, lower, seed):
    from duckdb_colloc.readers.formats import table_rows
    from duckdb_colloc.readers.inputs.files import File

    chance = random.Random(seed)
    records = [
        {"text": "".join(chance.choices('a "\\],é𝒜\n', k=9)), "x": chance.choice([None, -1e-9, float("-inf")])}
        for _ in range(50)
    ]
    lower("inputs.decoding._READ_BYTES", seed + 1)
    file = File(str(write("a.json", "\n" * seed + json.dumps(records, indent=seed or None))), "")
    [chunk] = table_rows(file, "jsonl", None, lambda _: False)
    assert chunk.table.to_pylist() == records


@pytest.mark.parametrize("text", ['[\n{"a": 1}\n{"a": 2}]', '[{"a": 1},\n]', '[{"a": 1}]\n\nx', '[{"a":\n\n"b'])
def test_a_broken_array_is_refused_where_pythons_parser_stops(reusable, write, lower, text):
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(text)
    lower("inputs.decoding._READ_BYTES", 4)
    with pytest.raises(CollocError, match=f"line {expected.value.lineno}: this is not JSON"):
        reusable.ingest(write("a.json", text))


def test_parquet_is_limited(reusable, tmp_path, write, lower):
    lower("limits.LONGEST_RECORD", 1000)
    path = tmp_path / "a.parquet"
    for use_dictionary in (True, False):
        pq.write_table(pa.table({"text": ["a", None, "é " * 500, "b " * 501]}), path, use_dictionary=use_dictionary)
        with pytest.raises(CollocError, match="line 4: the row is over the limit of 1,000"):
            reusable.ingest(path)
    # Only the footer can tell of this one.
    pq.write_table(pa.table({"text": [["a"], ["b" * 5000]]}), path, row_group_size=1)
    with pytest.raises(CollocError, match="line 2: the row is over the limit of 1,000"):
        reusable.ingest(path)
    lower("limits.MOST_HELD_STREAM_BYTES", 100)
    with pytest.raises(CollocError, match="over the limit of 100 bytes.*compressed again"):
        reusable.ingest(write("a.parquet.gz", gzip.compress(path.read_bytes())))


def test_a_long_cell_that_parquet_stores_once_is_expanded_a_few_rows_at_a_time(tmp_path):
    from duckdb_colloc.readers.formats import table_rows
    from duckdb_colloc.readers.inputs.files import File

    texts = pa.DictionaryArray.from_arrays([0] * 200, ["a" * 900_000])
    pq.write_table(pa.table({"text": texts}), tmp_path / "a.parquet", store_schema=False)
    chunks = table_rows(File(str(tmp_path / "a.parquet"), ""), "parquet", None, lambda _: False)
    assert next(chunks).table.nbytes < 40 * MEGABYTE


def test_parquet_in_small_groups_of_rows_keeps_its_order(load, tmp_path, write):
    words = [f"w{n % 7}" if n % 5 else None for n in range(100)]
    pq.write_table(pa.table({"text": words}), tmp_path / "a.parquet", row_group_size=5)
    packed = write("b.parquet.gz", gzip.compress((tmp_path / "a.parquet").read_bytes()))
    assert sentences_of(load(tmp_path / "a.parquet", packed)) == [[word] for word in words if word] * 2


def test_half_a_surrogate_pair_in_an_array_is_refused_with_its_row(reusable, write):
    with pytest.raises(CollocError, match="a.json, line 2: this JSON cannot be stored"):
        reusable.ingest(write("a.json", '[{"text": "\\ud83d\\ude00"},\n{"text": "\\uD800"}]'))
