"""CHAT files, plain transcripts and plays."""

import sys

import pytest
from bare_reading import Read
from helpers import pair_counts, rows

from duckdb_colloc import CollocError

CHAT = """\
@UTF8
@Begin
@Languages:\teng
@Participants:\tCHI Eve Target_Child, MOT Mother
@ID:\teng|Home|CHI|1;06.00|female|||Target_Child|||
@ID:\teng|Home|MOT|||||Mother|||
@Date:\t15-OCT-1962
*CHI:\twant [/] want cookies . [+ IMP] \x15100_200\x15
%mor:\tv|want n|cookie-PL .
*CHI:\t0 [=! cries] .
*MOT:\t&-um that's (be)cause xxx
\tyou &=laughs
@Comment:\tno words
*CHI:\tknow it's hot ?
%mor:\tv|know pro|it~cop|be&3S adj|hot ?
*CHI:\tyou do .
%mor:\tpro|you .
@End
"""


def turns(found):
    return [(own["speaker"], said) for kind, said, own in found.spans if kind == "u"]


def test_chat_gives_the_words_their_tags_and_who_said_them(write):
    found = Read(write("a.cha", CHAT))
    assert found.sentences == ["want cookies .", "that's because", "you", "know it's hot ?", "you do ."]
    assert turns(found) == [
        ("CHI", "want cookies ."),
        ("MOT", "that's because you"),
        ("CHI", "know it's hot ? you do ."),
    ]
    assert found.column("lemma", "pos")[:2] + found.column("lemma", "pos")[6:9] == [
        *[("want", "v"), ("cookie", "n"), ("know", "v"), ("it", "pro"), ("hot", "adj")]
    ]
    assert found.documents == [{"name": "a.cha", "date": "1962-10-15", "language": "eng"}]


def test_the_facts_of_a_speaker_are_typed_and_no_pair_crosses_a_turn(load, write):
    corpus = load(write("a.cha", CHAT))
    facts = (
        "SELECT DISTINCT speaker, speaker_name, speaker_role, speaker_sex, speaker_months FROM spans WHERE kind = 'u'"
    )
    assert sorted(rows(corpus.sql(facts))) == [
        ("CHI", "Eve", "Target_Child", "female", 18),
        ("MOT", None, "Mother", None, None),
    ]
    assert not {("you", "know"), ("because", "you")} & set(pair_counts(corpus))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.cha", CHAT.replace("\tyou &", "you &"), "line 12: a line of CHAT starts with"),
        ("a.txt", CHAT, "looks like chat"),
        ("a.transcript", "Just prose.\nAs I said: prose.", "names no speaker"),
    ],
    ids=["stray line", "named .txt", "no label"],
)
def test_what_is_no_transcript_is_refused(write, name, text, message):
    with pytest.raises(CollocError, match=message):
        Read(write(name, text))


def test_without_the_library_the_error_names_the_extra(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pylangacq", None)
    with pytest.raises(CollocError, match=r"duckdb-colloc\[documents\]"):
        Read(write("a.cha", CHAT))


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("ANN: do you\nBOB: know", "ANN", "BOB"),
        ("ann:\tdo you\nbob:know", "ann", "bob"),
        ("Speaker 1:\ndo\nyou\n\nMr. de Vries (aside): know", "Speaker 1", "Mr. de Vries"),
        ("[00:01:02] A: do you\nB (1:05): know", "A", "B"),
        ("1 ÉVA : do\n  you\n2 DR. O’NEIL: know", "ÉVA", "DR. O’NEIL"),
        ("甲：do you\n乙：know", "甲", "乙"),
        ("  FIRST WITCH.\ndo you\n\n  MRS. PAGE. know", "FIRST WITCH", "MRS. PAGE"),
    ],
)
def test_a_label_names_the_speaker_and_is_no_text(write, text, first, second):
    found = Read(write("a.txt", text), format="transcript")
    assert (turns(found), found.sentences) == ([(first, "do you"), (second, "know")], ["do you", "know"])


def test_a_colon_within_a_turn_is_text(write):
    said = "I said\nthis: go at\n12:30 to\nhttp://a.org and\nRemember: one\nmore thing: tea"
    found = Read(write("a.txt", f"ANN: {said}\nBOB: yes\nANN: so\nBOB: no\n"), format="transcript")
    assert found.texts == [" ".join(said.split()) + "\n\nyes\n\nso\n\nno"]


def test_headings_and_directions_are_nobodys_words(write):
    text = "A Play\nACT I.\nANN (softly): Go\n[She sits.]\nnow\nSCENE 2: A field\nRain.\nBOB: Yes"
    assert Read(write("a.txt", text), format="transcript").spans == [
        *[
            ("head", "ACT I .", {}),
            ("u", "Go", {"speaker": "ANN", "u_note": "softly"}),
            ("stage", "[ She sits . ]", {}),
        ],
        *[("u", "now", {"speaker": "ANN", "u_note": "softly"}), ("head", "SCENE 2 : A field", {})],
        ("u", "Yes", {"speaker": "BOB"}),
    ]
