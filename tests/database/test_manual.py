import re
import subprocess

import pytest
from helpers import SHELL, data_file, rows, shell

import duckdb_colloc
from duckdb_colloc.database import catalog

UNCOMMENTED = """
    SELECT table_name, column_name FROM duckdb_columns()
    WHERE database_name = current_database() AND NOT internal AND table_name[1] <> '_' AND comment IS NULL
"""


def test_help_has_every_public_name_with_an_example_that_uses_it(functions):
    entries = rows(functions.sql("FROM help"), "name", "description", "example")
    assert sorted(name for name, *_ in entries) == sorted(file.name for file in catalog.folder("sql/public"))
    lacking = [name for name, _, example in entries if not re.search(rf"\b{name}\b", example)]
    assert not lacking, "End the header of each with a line `-- Example: QUERY` that uses it."
    assert ("pmi", "Pointwise mutual information in bits: log2(n12 / E), where E = n1 n2 / n.") in [
        entry[:2] for entry in entries
    ]


def test_public_columns_keep_their_comments_when_a_view_gains_a_column(new_file, write):
    path = new_file(None, write("texts.csv", "text,genre\nStrong tea.,news\n"))
    assert shell(path, UNCOMMENTED) == [{"table_name": "documents", "column_name": "genre"}], (
        "Describe a new column in sql/storage/column_comments.sql."
    )


@pytest.mark.slow
def test_every_example_runs_in_the_stock_shell(tmp_path, write):
    sentences = data_file("en_ewt-ud-dev.conllu").read_text(encoding="utf-8").split("\n\n")
    chosen = [re.sub(r"(?m)^#.*\n", "", one) for one in sentences if re.search(r"\t(time|day)\t", one)]
    for number in range(3):
        write(f"texts/{number}.conllu", "\n\n".join(chosen[number::3]) + "\n\n")
    with duckdb_colloc.connect(path := tmp_path / "my.duckdb") as corpus:
        corpus.ingest(tmp_path / "texts")
    # Those of that task need aligned text, and run in parallel/test_translations.py.
    examples = shell(path, "FROM help WHERE task <> 'Translate'")
    # Counting the rows alone would leave most of a query out.
    steps = [
        f"CREATE OR REPLACE TEMP TABLE result AS {one['example']}; "
        f"INSERT INTO sizes SELECT '{one['name']}', count(*) FROM result;"
        for one in examples
    ]
    sizes = shell(path, "CREATE TEMP TABLE sizes (name VARCHAR, size BIGINT);", *steps, "FROM sizes")
    filled = {one["name"] for one in sizes if one["size"]}
    assert len(sizes) == len(examples)
    assert {one["name"] for one in examples if one["task"] == "Start"} <= filled
    assert len(filled) > 0.9 * len(examples)


@pytest.fixture(scope="module")
def tea(new_file):
    return new_file(None, [[["strong", "tea"], ["strong", "tea"]], [["weak", "tea"]]])


def errors_of(database, *queries):
    done = subprocess.run([SHELL, database], input=";\n".join(queries), capture_output=True, text=True)
    return re.findall(r"(?m)^[\w ]+ Error: (.*)", done.stderr)


def test_a_wrong_measure_or_shape_is_named_in_a_short_error(tea):
    expected = {
        "FROM best_pairs(measure := 'robustmi')": "no measure robustmi. Did you mean robust_mi?",
        "FROM collocations('lower_ids', measure := 'robustmi')": "no measure robustmi",
        "FROM collocates('tea', measure := 'robustmi', top_n := 5)": "no measure robustmi",
        "FROM best_phrases(measure := 'pmi')": "no measure pmi",
        "FROM collocations('documents')": "argument source, which needs doc_id, sentence_id, position",
        "FROM best_pairs(measure := 'PMI')": "Did you mean pmi?",
        "FROM terms('word_counts', 'tokens')": "argument target, which needs doc_id, sentence_id, position",
        "FROM keywords('documents', 'tokens')": "no column named word",
        "FROM good_turing('tokens')": "argument counts, which needs r, n_r",
        "FROM hit_lines('tokens')": 'does not have a column named "first_position"',
        "FROM score_pairs('word_counts')": "argument pairs, which needs w1, w2, n12",
    }
    for error, part in zip(errors_of(tea, *expected), expected.values(), strict=True):
        assert part in error
        assert len(error) < 200


def test_an_attached_corpus_says_to_use_it_and_then_works(tea):
    attaching = f"ATTACH '{tea}' AS b (READ_ONLY)"
    calls = ["FROM b.best_pairs()", "FROM b.vocabulary()", "SELECT b.pmi(1, 2, 3, 40)", "SELECT b.theta_lower(1, 9)"]
    errors = errors_of(":memory:", attaching, "FROM b.help", *calls, "USE b", *calls)
    assert ["run_use_on_the_attached_corpus" in error for error in errors] == [True] * len(calls)
