import pytest
from bare_reading import Read


def subtitles(name, cues):
    """A bar ends a cue, and a slash with a space after it ends a line."""
    mark = "," if name.endswith("srt") else "."
    blocks = (
        f"{n + 1}\n00:00:{n:02}{mark}000 --> 00:00:{n + 1:02}{mark}000\n" + cue.replace("/ ", "\n")
        for n, cue in enumerate(cues.split("|"))
    )
    return "WEBVTT\n\n" * (mark == ".") + "\n\n".join(blocks)


@pytest.mark.parametrize("name", ["a.srt", "a.vtt"])
@pytest.mark.parametrize(
    ("cues", "said"),
    [
        ("a|a/ b|b/ c|c/ d", "a b c d"),
        ("a/ b|b/ c", "a b c"),
        ("a|a/ b|a/ b/ c|b/ c/ d", "a b c d"),
        ("a|a|a/ b|b|b/ b|b|b/ c", "a b b c"),
        ("a/ b|<i>b</i><br>c||c\\Nd", "a b c d"),
        ("a|a b|a b c|a b c/ d|a b c/ d e", "a b c d e"),
        ("k|l|m|n|o|p|a|a/ b|b/ c|c/ d", "k l m n o p a b c d"),
        ("no|no|no|no", "no no no no"),
        ("no|no way", "no no way"),
        ("k|l|a/ b|b/ c|m", "k l a b b c m"),
    ],
)
def test_a_line_that_rolls_is_read_once_and_a_line_that_is_said_again_twice(write, name, cues, said):
    assert Read(write(name, subtitles(name, cues))).column("word") == said.split()


def test_a_voice_is_a_turn(write):
    cues = "<v.loud Ann &amp; Jo>So/ you</v>|<v Ann &amp; Jo>see you</v><v Bo>know|it.|Music|<v Bo>No|<v Al>No/ way"
    found = Read(write("a.vtt", subtitles("a.vtt", cues)))
    assert found.sentences == ["So you see you", "know it .", "Music", "No", "No way"]
    turns = [(words, attributes["speaker"]) for _, words, attributes in found.spans]
    assert turns == [("So you see you", "Ann & Jo"), ("know it .", "Bo"), ("No", "Bo"), ("No way", "Al")]
