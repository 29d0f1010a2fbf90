"""Blocks marked sh, sql and python are run. A text block is output of the block before it."""

import ast
import os
import re
import runpy
import subprocess
import sys
import tarfile
from contextlib import suppress
from pathlib import Path
from pydoc_data.topics import topics
from tempfile import TemporaryFile

import pytest
from helpers import ROOT, SHELL, data_file, shell

import duckdb_colloc

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def output_of(command, folder, in_a_terminal=False):
    path = os.pathsep.join([str(SHELL.parent), str(Path(sys.executable).parent), os.environ["PATH"]])
    reader, writer = os.openpty() if in_a_terminal else os.pipe()
    settings = os.environ | {"PATH": path, "COLUMNS": "110"}
    with TemporaryFile("w+") as errors, open(reader, "rb", buffering=0) as stream:
        process = subprocess.Popen(command, cwd=folder, env=settings, stdout=writer, stderr=errors)
        os.close(writer)
        output = b""
        # A terminal that was closed ends in an error.
        with suppress(OSError):
            while more := stream.read(65536):
                output += more
        status = process.wait()
        errors.seek(0)
        assert status == 0, f"{command[-1]}\n{errors.read()}"
    return output.decode().replace("\r\n", "\n")


def run_examples(page, folder, in_a_terminal=False):
    """The standard output of each command block, and then of the Python blocks together."""
    outputs, program = [], ""
    for language, code in re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8")):
        if language == "sh":
            outputs.append(output_of(["bash", "-euc", code], folder, in_a_terminal))
        elif language == "sql":
            assert shell(folder / "my.duckdb", code), code
        elif language == "text":
            assert code in outputs[-1]
        elif language == "python":
            program += code
    return [*outputs, output_of([sys.executable, "-c", program], folder)]


@pytest.fixture
def folder(tmp_path, write):
    for name in ("types", "specialnames", "compound", "execmodel"):
        write(f"texts/{name}.txt", topics[name] + "\n\nTea and cake came at the same time.")
    return tmp_path


@pytest.mark.slow
def test_the_readmes_examples(folder):
    top, lines, python = run_examples(ROOT / "README.md", folder)
    assert "Tea and cake came  at the same time" in lines
    pairs = [[row["w1"], row["w2"]] for row in shell(folder / "my.duckdb", "FROM best_pairs()")]
    assert len(pairs) == 40
    assert [line.split()[:2] for line in top.splitlines()[2:]] == pairs
    assert [[row["w1"], row["w2"]] for row in ast.literal_eval(python)] == pairs


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    ["estimators", "corpus-file", "sql", "python", "phrases", "search", "language-models", "repeats", "comparing"],
)
def test_the_manuals_examples(folder, name):
    with duckdb_colloc.connect(folder / "my.duckdb") as corpus:
        corpus.ingest(folder / "texts")
    assert any(run_examples(ROOT / "docs" / f"{name}.md", folder))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["method", "keywords", "text"])
def test_the_pages_whose_examples_are_all_sql(folder, name):
    with duckdb_colloc.connect(folder / "my.duckdb") as corpus:
        corpus.ingest(folder / "texts")
    page = ROOT / "docs" / f"{name}.md"
    assert "```sql" in page.read_text(encoding="utf-8")
    run_examples(page, folder)


@pytest.mark.slow
def test_the_page_on_languages(folder):
    output = run_examples(ROOT / "docs" / "languages.md", folder)[0]
    assert re.search(r"(?s) empire .* chevaux .*languages +fr", output)


@pytest.mark.slow
def test_a_translators_job_from_two_files_to_a_glossary(tmp_path):
    assert "Pumpe" in run_examples(ROOT / "docs" / "parallel.md", tmp_path)[-1]
    assert "<seg>Öffnen Sie das Ventil langsam.</seg>" in (tmp_path / "job.tmx").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_pipelines_and_a_reader_that_never_waits(folder, write):
    page = ROOT / "docs" / "pipelines.md"
    assert "'class_definition'" in run_examples(page, folder)[-1]
    [recipe] = re.findall(r"(?ms)^```sh\n[^`]*mv next[^`]*```$", page.read_text(encoding="utf-8"))
    write("today.csv", "ticket,text\n4,The spout drips.\n")
    with duckdb_colloc.connect(folder / "public.duckdb", read_only=True) as reader:
        run_examples(write("recipe.md", recipe), folder)
        assert len(reader.sql("FROM documents")) == 4
    assert shell(folder / "public.duckdb", "SELECT count(*) AS n FROM documents") == [{"n": 5}]


@pytest.mark.slow
def test_the_tutorial(tmp_path):
    with tarfile.open(data_file("brown.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    run_examples(ROOT / "docs" / "tutorial.md", tmp_path, in_a_terminal=True)
    assert len((tmp_path / "pairs.csv").read_text().splitlines()) == 1001
    assert (tmp_path / "intervals.png").read_bytes().startswith(b"\x89PNG")


def test_the_reference_pages_are_current():
    for name, page in runpy.run_path(str(ROOT / "docs" / "generate.py"))["PAGES"].items():
        assert (ROOT / "docs" / name).read_text(encoding="utf-8").split() == page().split(), "Run docs/generate.py."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_page_is_listed_and_its_links_lead_somewhere(page):
    assert page == PAGES[0] or f"({page.relative_to(ROOT).as_posix()})" in PAGES[0].read_text(encoding="utf-8")
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.is_file()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)$", linked.read_text(encoding="utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
