"""A message names Python's parameters in Python, and flags in a command."""

import pytest

from duckdb_colloc import CollocError


@pytest.mark.parametrize(
    ("written", "in_python"),
    [
        ("Lower --min-count or --min-docs.", "Lower `min_count` or `min_docs`."),
        ("--limit 0 adds any rows. --no-words-only too.", "`limit=None` adds any rows. `words_only=False` too."),
        ("Is it --format text?", "Is it `format='text'`?"),
        ("Give --encoding a name like windows-1252.", "Give `encoding` a name like windows-1252."),
        ("For example --columns word,pos. Or --id-column ''.", "For example `columns='word,pos'`. Or `id_column=''`."),
        ("Give it with `ingest DB --date-order dmy`.", "Give it with `ingest(date_order='dmy')`."),
        ("`codes --lines` lists them.", "`codes(lines=True)` lists them."),
        ("There's no 'so --called' in a --b.txt, or in a--b.", "There's no 'so --called' in a --b.txt, or in a--b."),
    ],
)
def test_flags_become_parameters_and_the_users_text_stays(written, in_python):
    assert str(CollocError(written)) == in_python


def test_each_door_has_its_own_names(run, new_file, functions):
    assert run("top", new_file(), "--min-count", -1)[2].startswith("--min-count cannot be -1")
    with pytest.raises(CollocError, match="^`min_count` cannot be -1"):
        functions.collocations(min_count=-1)
