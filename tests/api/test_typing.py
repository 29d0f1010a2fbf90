"""What editors and type checkers see, from the source alone."""

import inspect
import subprocess
import sys
from typing import get_args

import jedi
import pytest
from helpers import ROOT

from duckdb_colloc import Subset, choices
from duckdb_colloc.analyses.models.estimate import _METHODS
from duckdb_colloc.analyses.plots.options import PlotOptions
from duckdb_colloc.analyses.plots.plot import _KINDS
from duckdb_colloc.database import catalog
from duckdb_colloc.store.tables.types import DATE_ORDERS

OPENING = "import duckdb_colloc\ncorpus = duckdb_colloc.connect()\n"


def test_the_types_list_what_the_code_takes():
    assert {*get_args(choices.Measure)} == {*catalog.measure_names()}
    assert {*get_args(choices.Estimator)} == {*_METHODS}
    assert {*get_args(choices.DateOrder)} == {*DATE_ORDERS}
    assert {*get_args(choices.PlotKind)} == {*_KINDS}
    taken = {name for draw in _KINDS.values() for name in list(inspect.signature(draw).parameters)[2:]}
    assert {*PlotOptions.__annotations__} == taken | {"title", "xlabel", "ylabel"}


@pytest.mark.slow
def test_jedi_shows_each_analysis_with_its_parameters_and_its_docstring():
    for name, method in vars(Subset).items():
        if hasattr(method, "__wrapped__"):
            [shown] = jedi.Script(f"{OPENING}corpus.subset().{name}(", project=jedi.Project(ROOT)).get_signatures()
            assert [one.name for one in shown.params] == list(inspect.signature(method).parameters)[1:]
            assert shown.docstring(raw=True) == inspect.getdoc(method)


@pytest.mark.slow
def test_mypy_rejects_wrong_values_and_parameters(write):
    right = ['collocations(by="robust_mi", measures=["pmi"])', 'keywords(by="log_ratio")', 'plot("tree", title="T")']
    wrong = ['collocations(by="robustmi")', "collocations(limt=3)", 'keywords(by="pmi")', 'plot("tree", titel="T")']
    program = write("program.py", OPENING + "".join(f"corpus.{call}\n" for call in right + wrong))
    done = subprocess.run([sys.executable, "-m", "mypy", program], cwd=ROOT, capture_output=True, text=True)
    errors = [line.split(":")[1] for line in done.stdout.splitlines() if ": error: " in line]
    assert errors == ["6", "7", "8", "9"], done.stdout + done.stderr
