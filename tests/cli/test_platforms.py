"""Windows, imitated by what Python's and Click's documentation says of it."""

import io
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import click.core

from duckdb_colloc.cli import main
from duckdb_colloc.database import provenance, recognition


class Imitation:
    def __init__(self, real, **changes):
        self._real = real
        vars(self).update(changes)

    def __getattr__(self, name):
        return getattr(self._real, name)


def test_a_query_is_not_taken_for_a_pattern_of_files(run, monkeypatch, write):
    write("cocoa.txt", "")
    monkeypatch.setattr(click.core, "os", Imitation(os, name="nt"))
    assert "There is no saved query 'co*'" in run("queries", "co*")[2]


def test_a_pipe_gets_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    monkeypatch.setattr(sys, "argv", ["duckdb-colloc", "estimate", "--help"])
    main()
    assert "Lidstone's λ".encode() in pipe.buffer.getvalue()


def test_files_are_told_apart_on_a_drive_that_does_not_number_them(monkeypatch, write):
    one, other = write("a.txt", ""), write("b.txt", "")
    monkeypatch.setattr(recognition, "os", Imitation(os, stat=lambda _: SimpleNamespace(st_dev=1, st_ino=0)))
    assert recognition.identity(one) == recognition.identity(f"{one.parent}/./a.txt") != recognition.identity(other)


def test_a_result_that_is_open_elsewhere_stays_and_the_error_says_to_close_it(run, monkeypatch, tmp_path):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    run("queries", "-o", "list.csv")
    earlier = (tmp_path / "list.csv").read_bytes()
    monkeypatch.setattr(Path, "replace", refuse)
    assert "If another program has it open, close it" in run("queries", "-o", "list.csv")[2]
    assert (tmp_path / "list.csv").read_bytes() == earlier


def test_a_recorded_command_is_quoted_for_powershell(monkeypatch):
    monkeypatch.setattr(provenance, "sys", SimpleNamespace(platform="win32"))
    words = ["search", r"C:\texts\my.duckdb", "a|b", "--where", "genre = 'news'"]
    assert provenance.command_line(words) == r"search C:\texts\my.duckdb 'a|b' --where 'genre = ''news'''"
