import json
import os
import re
import subprocess
import sys
from pydoc_data.topics import topics
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from helpers import ROOT

pytestmark = pytest.mark.slow

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def output_of(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_wheel_works_outside_the_checkout_with_no_extras_and_with_the_explorer(tmp_path, write):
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
    assert counts == {"Strong tea": 2, "Weak beer": 1}

    # Nothing but the package is installed, so this also holds that the page needs no extra.
    for name in ("types", "specialnames"):
        write(f"texts/{name}.txt", topics[name] + "\n\nTea and cake came at the same time.")
    blocks = re.findall(r"(?ms)^```python\n(.*?)^```$", (ROOT / "docs" / "python.md").read_text(encoding="utf-8"))
    assert output_of("venv/bin/python", "-c", "".join(blocks), cwd=tmp_path)

    serve = ["venv/bin/duckdb-colloc", "serve", "tea.duckdb", "--port", "0", "--no-browser"]
    place = {"cwd": tmp_path, "env": ENVIRONMENT, "text": True}
    assert 'pip install "duckdb-colloc[explorer]"' in subprocess.run(serve, capture_output=True, **place).stderr
    output_of("venv/bin/pip", "install", f"{next(tmp_path.glob('*.whl'))}[explorer]", cwd=tmp_path)
    with subprocess.Popen(serve, stdout=subprocess.PIPE, **place) as server:
        try:
            site, _, token = server.stdout.readline().strip().partition("/?")
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            page = browser.open(f"{site}/?{token}").read().decode()
            assert 'data-size="tokens">9<' in page
            files = set(re.findall(r'"(/static/[^"]+)"', page))
            assert len(files) == 7
            assert all(browser.open(site + file).read() for file in files)
            assert b"<svg" in browser.open(f"{site}/collocations?download=pairs.svg").read()
        finally:
            server.terminate()


def test_the_benchmark_runs_and_its_peers_agree_on_the_counts():
    sections = ["polars", "peers", "analyses", "analyses_in_1gb", "searches", "explorer", "storage", "memory"]
    command = [sys.executable, "-m", "benchmarks", "--tokens", "200000", "--repeats", "1", "--only", *sections]
    assert output_of(*command, cwd=ROOT).count("the counts agree") == 3


def test_the_sweep_knows_every_public_name_and_runs_each_door():
    chosen = ["--corpora", "text", "--names", "ngrams", "vocabulary", "show"]
    printed = output_of(sys.executable, "-m", "benchmarks", "--tokens", "20000", "--only", "sweep", *chosen, cwd=ROOT)
    doors = ["command: run ngrams", "shell: .read ngrams", "python: vocabulary()", "shell: vocabulary()", "--sql: show"]
    assert [door for door in doors if door not in printed] == []
