import pytest

from duckdb_colloc.explorer.building.changes import with_controls
from duckdb_colloc.explorer.widgets.wording import for_the_browser


@pytest.mark.parametrize(
    ("message", "reworded"),
    [
        (
            "A hit cannot have a token that --where leaves out.",
            "A hit cannot have a token that “Subcorpus” leaves out.",
        ),
        ("It is also VERB, which --pos chooses.", "It is also VERB, which you can choose under “Tagged”."),
        ("For another, give --where \"language = 'pt-BR'\".", "For another, pick it under “Subcorpus”."),
        ("Without `within` it has 3.", "Without “within” it has 3."),
        ("Use more text, or lidstone.", "Use more text, or Lidstone."),
        ("'--where' does not occur. Did you mean --?", "'--where' does not occur. Did you mean --?"),
    ],
)
def test_a_message_names_controls_and_keeps_what_was_typed(message, reworded):
    assert for_the_browser(message) == reworded


@pytest.mark.parametrize(
    ("message", "reworded"),
    [
        ("Give it with `ingest DB --date-order dmy`, or mdy.", "Give it with “Order of dates” dmy, or mdy."),
        ("`ingest DB --metadata FILE` can add it.", "“Metadata table” can add it."),
        ("To replace those, give --id-column id.", "To replace those, give the command's --id-column id."),
        ("plain--language.txt is empty.", "plain--language.txt is empty."),
    ],
)
def test_a_message_of_ingest_names_controls_too(message, reworded):
    assert with_controls(message) == reworded
