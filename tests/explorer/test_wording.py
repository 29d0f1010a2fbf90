import pytest

from duckdb_colloc.explorer.widgets.wording import for_the_browser


@pytest.mark.parametrize(
    ("message", "reworded"),
    [
        (
            "A hit cannot have a token that --where leaves out.",
            "A hit cannot have a token that “Subcorpus” leaves out.",
        ),
        ("It is also VERB, which --pos chooses.", "It is also VERB, which you can choose under “Tagged”."),
        ("Without `within` it has 3.", "Without “within” it has 3."),
        ("Use more text, or lidstone.", "Use more text, or Lidstone."),
        ("'--where' does not occur. Did you mean --?", "'--where' does not occur. Did you mean --?"),
    ],
)
def test_a_message_names_controls_and_keeps_what_was_typed(message, reworded):
    assert for_the_browser(message) == reworded
