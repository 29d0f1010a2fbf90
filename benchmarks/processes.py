"""Measures whole processes."""

import json
import os
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

# An installed package is compiled once, and not at each start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

COMMAND = [sys.executable, "-m", "duckdb_colloc"]


@dataclass
class Cost:
    seconds: float
    peak_gb: float
    output: str = ""

    def __add__(self, later: "Cost") -> "Cost":
        return Cost(self.seconds + later.seconds, max(self.peak_gb, later.peak_gb), later.output)

    def __str__(self) -> str:
        return f"{self.seconds:8.2f} s {self.peak_gb:6.2f} GB"


def gigabytes(max_rss: int) -> float:
    return max_rss * (1 if sys.platform == "darwin" else 1024) / 1e9


class Failure(SystemExit):
    @property
    def last_words(self) -> str:
        lines = str(self).splitlines()
        return next((line for line in lines[1:] if "Error" in line), lines[-1])


def run(*command: object, limit: float | None = None) -> Cost:
    """A child's peak memory starts at its parent's, so this process imports nothing large.

    With a `limit` in seconds, the rows are thrown away, and only the messages are kept.
    """
    started = time.perf_counter()
    out, err = (subprocess.PIPE, subprocess.STDOUT) if limit is None else (subprocess.DEVNULL, subprocess.PIPE)
    process = subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=out, stderr=err, text=True)
    timer = threading.Timer(limit or threading.TIMEOUT_MAX, os.kill, (process.pid, signal.SIGKILL))
    timer.daemon = True
    timer.start()
    output = "".join(process.stdout or process.stderr or ())
    timer.cancel()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        why = f"stopped after {limit:g} s" if limit and seconds >= limit else output
        raise Failure(f"{' '.join(map(str, command))!r} failed:\n{why}")
    return Cost(seconds, gigabytes(usage.ru_maxrss), output)


def colloc(*arguments: object, limit: float | None = None) -> Cost:
    return run(*COMMAND, *arguments, limit=limit)


def shell(database: Path, query: str, limit: float | None = None) -> Cost:
    # The `duckdb` command of the duckdb-cli package is a Python wrapper around this program.
    package = find_spec("duckdb_cli")
    if not package or not package.origin:
        raise SystemExit("The benchmark needs the `shell` extra.")
    return run(next(Path(package.origin).parent.glob("duckdb*")), "-readonly", "-csv", database, query, limit=limit)


def job(name: str, argument: Path) -> tuple[Cost, dict[str, Any]]:
    """Run a function of jobs.py. Its clock stops at its result, before it checks its counts or frees its memory."""
    started = time.time()
    report = json.loads(run(sys.executable, "-m", "benchmarks.jobs", name, argument).output.splitlines()[-1])
    return Cost(report["finished"] - started, report["peak_gb"]), report


def medians(repeats: int, *measurements: Callable[[], Cost]) -> list[Cost]:
    """The measurements take turns, so that a slow spell of the machine falls on all of them."""
    rounds = [[measure() for measure in measurements] for _ in range(repeats)]
    return [
        Cost(statistics.median(cost.seconds for cost in costs), max(cost.peak_gb for cost in costs), costs[0].output)
        for costs in zip(*rounds, strict=True)
    ]
