import json
import os
import subprocess
import sys

import pytest
from helpers import ROOT

pytestmark = pytest.mark.slow


def output_of(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_wheel_works_outside_the_checkout_with_no_extras(tmp_path, write):
    output_of(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    output_of(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    output_of("venv/bin/pip", "install", *tmp_path.glob("*.whl"), cwd=tmp_path)
    write("tea.txt", "Strong tea. Strong tea. Weak beer.")

    def command(*arguments):
        return output_of("venv/bin/duckdb-colloc", *arguments, cwd=tmp_path)

    assert list(tmp_path.glob("venv/lib/*/site-packages/duckdb_colloc/py.typed"))
    assert "Conservative MI" in command("demo")
    command("ingest", "tea.duckdb", "tea.txt")
    pairs = json.loads(command("run", "tea.duckdb", "top_collocations", "--to", "json"))
    counts = {f"{pair['w1']} {pair['w2']}": pair["n12"] for pair in pairs}
    assert counts == {"Strong tea": 2, "tea .": 2, "Weak beer": 1, "beer .": 1}


def test_the_benchmark_runs_and_its_peers_agree_on_the_counts():
    sections = ["polars", "peers", "analyses", "analyses_in_1gb", "storage", "memory"]
    command = [sys.executable, "-m", "benchmarks", "--tokens", "200000", "--repeats", "1", "--only", *sections]
    assert output_of(*command, cwd=ROOT).count("the counts agree") == 3
