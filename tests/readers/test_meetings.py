"""What Zoom, Teams, Otter, Whisper and ELAN write has its speakers with no option."""

import json

import pytest
from bare_reading import Read, as_docx
from helpers import rows

from duckdb_colloc import CollocError

SAID = ["We planted beans.", "Did they grow?", "Yes.", "Good."]
PEOPLE = ["Maria dos Santos", "ben's iPad"] * 2


def written(form, people=PEOPLE):
    return "".join(form.format(name=name, text=SAID[n], n=n, next=n + 1) for n, name in enumerate(people))


def turns(found):
    return [
        (own["speaker"], said.replace(" .", ".").replace(" ?", "?")) for kind, said, own in found.spans if kind == "u"
    ]


TEXTS = {
    "labels": written("{name}: {text}\n"),
    "Otter": written("{name}  0:0{n}  \n{text}\n\n") + "Transcribed by https://otter.ai\n",
    "Otter with its summary": "SUMMARY KEYWORDS\nbeans\n\nSPEAKERS\n\nMaria, ben\n\n"
    + written("{name}  00:0{n}\n{text}\n"),
    "Teams": "Ben Roe started transcription\n\n"
    + written("\n{name}   0:0{n}\n{text}\n\n")
    + "Ben stopped transcription",
    "older Teams": written("0:0:{n}.0 --> 0:0:{next}.50\n{name}\n{text}\n"),
    "Zoom's captions": written("[{name}] 14:03:0{n}\n{text}\n\n"),
    "Zoom's transcript": written("00:00:0{n} --> 00:00:0{next}\n{name} (she/her): {text}\n\n"),
    "Zoom's chat": written("14:03:0{n} From {name} to Everyone:\n\t{text}\n"),
    "Zoom's older chat": written("14:03:0{n}\t From  {name} : {text}\n"),
    "Word's transcriber": written("00:00:0{n} {name}\n{text}\n"),
    "Rev": written("{name} (00:0{n}):\n{text}\n\n"),
    "WhisperX": written("[{name}]: {text}\n"),
    "Whisper's log": written("[00:0{n}.000 --> 00:0{next}.000]  [{name}]: {text}\n"),
}
SEGMENTS = [{"start": n, "text": f" {SAID[n]}", "speaker": PEOPLE[n]} for n in range(4)]
WORDS = [one | {"text": word} for one in SEGMENTS for word in one["text"].split()]
OTHERS = {
    "zoom.vtt": "WEBVTT\n\n" + written("{next}\n00:00:0{n}.000 --> 00:00:0{n}.900\n{name}: {text}\n\n"),
    "whisperx.srt": written("{next}\n00:00:0{n},000 --> 00:00:0{n},900\n[{name}]: {text}\n\n"),
    "whisperx.json": json.dumps({"word_segments": WORDS, "segments": SEGMENTS, "text": " ".join(SAID)}),
    "indented.json": json.dumps({"results": {"utterances": SEGMENTS}}, indent=2),
    "teams.json": json.dumps({"entries": [{"text": x["text"], "speakerDisplayName": x["speaker"]} for x in SEGMENTS]}),
    "zoom.json": json.dumps(
        {"timeline": [{"end_ts": "0", "text": x["text"], "users": [{"username": x["speaker"]}]} for x in SEGMENTS]}
    ),
}


@pytest.mark.parametrize("name", [*TEXTS, *OTHERS])
def test_the_speakers_are_found_and_are_no_words(write, name):
    found = Read(write(name, OTHERS[name]) if name in OTHERS else write("a.txt", TEXTS[name].replace("\n", "\r\n")))
    assert (turns(found), found.texts) == (list(zip(PEOPLE, SAID, strict=True)), ["\n\n".join(SAID)])


@pytest.mark.parametrize("form", ["\n{name}   0:0{n}\n{text}|", "{name}: {text}|", "{name}  00:0{n}|{text}|"])
def test_so_are_those_of_a_word_file(write, form):
    path = write("a.docx", as_docx(["Our meeting", *written(form).split("|")]))
    assert turns(Read(path)) == turns(Read(path, format="transcript")) == list(zip(PEOPLE, SAID, strict=True))


def test_a_label_is_known_by_recurring_in_any_case(write):
    text = "Date: 3 May\nInterviewer: Why?\nthe old man: So.\nNote: a pause\n"
    text += "INTERVIEWER: And?\nthe old man: No.\nInterviewer: Oh."
    assert [name for name, _ in turns(Read(write("a.txt", text)))] == ["Interviewer", "the old man"] * 2 + [
        "Interviewer"
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "[SPEAKER_00]: We planted\n[SPEAKER_00]: beans."),
        ("a.txt", "[00:00.000 --> 00:02.000]  We planted\n[00:02.000 --> 00:03.000]  beans."),
        ("a.json", '{"text": "We planted beans.", "segments": [{"start": 0, "text": "We planted beans."}]}'),
        ("a.json", '{"transcription": [{"offsets": {}, "text": " We planted"}, {"offsets": {}, "text": " beans."}]}'),
    ],
)
def test_a_sentence_runs_on_across_segments(write, name, text):
    assert Read(write(name, text)).sentences == ["We planted beans ."]


@pytest.mark.parametrize(
    "text",
    [
        "Interviewee: Jo\nPlace: Leeds\nLength: 3 min\n\nQ: Why?\nA: Yes.\nQ: When?\nA: In 1990.",
        "Q: so (0.5) we:ll [you know]\nA: mhm\nQ: and then\nA: yeah=\n",
        "Q:\nWhy?\n\nA:\nIt was late.\n\nAnd dark.\n\nQ:\nWhen?\n\nA:\nThen.",
        "Q：你种了什么？\nA：豆子。\nQ：为什么？\nA：好吃，便宜。",
    ],
    ids=range(4),
)
def test_an_interview_is_known_however_it_is_typed(write, text):
    assert [name for name, _ in turns(Read(write("a.txt", text)))][-4:] == ["Q", "A"] * 2


def test_a_word_that_is_cut_off_does_not_swallow_the_next_label(write):
    found = Read(write("a.txt", "I: Did you see her?\nR: No.\nI: And did he-\nR: He did."))
    assert [name for name, _ in turns(found)] == ["I", "R"] * 2


def test_a_time_in_speech_or_in_a_title_makes_no_speaker(write):
    text = "Call 2021-05-03 10:00\n\n" + TEXTS["Otter"].replace("Yes.", "see you at 10:30") + "the guest  0:09\nBye."
    assert [name for name, _ in turns(Read(write("a.txt", text)))] == [*PEOPLE, "the guest"]


def test_one_question_and_its_answer_are_a_transcript_unless_the_format_is_text(write):
    path = write("a.docx", as_docx(["Ann: Why?", "Bo: So."]))
    assert (turns(Read(path)), turns(Read(path, format="text"))) == ([("Ann", "Why?"), ("Bo", "So.")], [])


def test_a_name_may_have_any_space_and_come_once_where_every_line_has_one(write):
    found = Read(write("a.txt", "Ann\xa0Lee: so\nBo: no\nAnn  Lee: so\n" * 2 + "iPhone de maria: yes"))
    assert [name for name, _ in turns(found)] == ["Ann Lee", "Bo", "Ann Lee"] * 2 + ["iPhone de maria"]


def test_a_label_in_subtitles_lasts_only_where_no_other_cue_needs_one(write):
    def srt(*cues):
        return Read(
            write("a.srt", "".join(f"00:00:0{n},000 --> 00:00:0{n},900\n{cue}\n\n" for n, cue in enumerate(cues)))
        )

    assert turns(srt("Speaker 1: One.", "Two.", "Speaker 2: Three.")) == [
        ("Speaker 1", "One. Two."),
        ("Speaker 2", "Three."),
    ]
    film = srt("Hello.", "MAN: Stop.", "Listen: no.", "Go.")
    assert (turns(film), film.sentences[2]) == ([("MAN", "Stop.")], "Listen : no .")
    assert turns(srt("Listen: left.", "Fine.", "I will.", "Listen: right.", "Yes.")) == []


@pytest.mark.parametrize(
    "text",
    [
        "From: Ann\nTo: Bob\nSubject: Tea\n\nCome.\n\nFrom: Bob\nTo: Ann\nSubject: Tea\n\nYes.",
        "Title: Emma\nPublisher: Murray\n\nTitle: Persuasion\nPublisher: Murray",
        "He said: go.\nShe said: no.\nHe said: go.\nShe said: no.",
        "John 3:16\nFor God so loved.\n\nLuke 2:1\nIn those days.\n\nJohn 1:1\nIn the beginning.",
        "Width: 3\nHeight: 4\nWidth: 5\nHeight: 6",
        "Files: *\nCopyright: 2001 Ann Lee\nLicense: MIT\n\nFiles: src/*\nCopyright: 2004 Bo Ek\nLicense: GPL-2",
        "City: New York\nRiver: Hudson\n\nCity: Cairo\nRiver: Nile",
        "9:00 Coffee\n10:30 Talks\n12:00 Lunch",
        "It was late.\n\n" * 40 + "ANN: go\nBOB: no\nANN: go\nBOB: no",
        "Genesis 1:1\nIn the beginning.\nGenesis 1:2\nAnd the earth was void.\nGenesis 1:3\nAnd God said.",
        "09:00 Room 1\nA talk on bees.\n10:00 Room 2\nA talk on ants.\n11:00 Room 1\nMore bees.",
        "[10:00:01] kernel: the disk is low\n[10:00:02] kernel: the disk is full",
        "2022-01-16: mend it.\n2022-01-10: add a menu.\n2022-01-16: test it.\n2022-01-10: say so.",
        "Fixed: a crash.\nAdded: a menu.\nFixed: the colour.\nAdded: more tests.",
        "Pros: it is light.\nCons: it is dear.\n\nPros: it is cheap.\nCons: it is slow.",
        "Monday: went to town.\nTuesday: stayed in.\nMonday: it rained.\nTuesday: sun at last.",
        "Text::Diff finds them.\nFile::Find walks on.\nText::Diff is old.\nFile::Find is not.",
    ],
    ids=range(17),
)
def test_other_text_with_colons_is_no_transcript(write, text):
    assert Read(write("a.txt", text)).texts == Read(write("a.txt", text), format="text").texts


@pytest.mark.slow
def test_a_file_keeps_being_read_as_it_was(corpus, write):
    def speakers():
        return rows(corpus.sql("SELECT count(*) FROM spans WHERE kind = 'u'"))

    corpus.ingest(write("a.txt", TEXTS["labels"]))
    corpus.ingest(write("a.txt", TEXTS["labels"] + "Maria dos Santos: So."))
    assert speakers() == [(5,)]
    corpus.ingest(write("a.txt", TEXTS["labels"]), format="text")
    corpus.ingest(write("a.txt", TEXTS["labels"] + "Maria dos Santos: So."))
    assert speakers() == [(0,)]


def test_prosody_is_no_part_of_a_word_in_chat(write):
    lines = "@UTF8\n@Begin\n*CHI:\tmi:lk , ba^nana ↑now .\n%mor:\tn|milk cm|cm n|banana adv|now .\n@End\n"
    assert Read(write("a.cha", lines)).column("word", "lemma") == [
        (word, word) for word in ("milk", ",", "banana", "now", ".")
    ]


def eaf(*tiers):
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n * 400}"/>' for n in range(9))
    coded = '<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="coded" CONTROLLED_VOCABULARY_REF="Hands"/>'
    return f"<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>{''.join(tiers)}{coded}</ANNOTATION_DOCUMENT>"


def tier(name, attributes, values, is_timed=True):
    kind = "ALIGNABLE_ANNOTATION" if is_timed else "REF_ANNOTATION"
    annotations = (
        f'<ANNOTATION><{kind} ANNOTATION_ID="{"a" if is_timed else name}{n}" '
        + (f'TIME_SLOT_REF1="t{n}" TIME_SLOT_REF2="t{n + 1}"' if is_timed else f'ANNOTATION_REF="a{n}"')
        + f"><ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></{kind}></ANNOTATION>"
        for n, value in values.items()
    )
    return f'<TIER TIER_ID="{name}" {attributes}>{"".join(annotations)}</TIER>'


@pytest.mark.parametrize("name", ["a.eaf", "a.xml"])
def test_elans_speech_is_read_in_the_order_of_time(write, name):
    text = eaf(
        tier("A", 'PARTICIPANT="Ada"', {1: "one &amp; two", 4: "five", 5: "six"}),
        tier("ref@B", 'PARTICIPANT="Ben"', {2: "B.001"}),
        tier("ft@B", 'PARENT_REF="ref@B"', {2: "drei vier"}, False),
        tier("tx@B", 'PARENT_REF="ref@B"', {2: "three four"}, False),
        tier("hands", 'PARTICIPANT="Ada" LINGUISTIC_TYPE_REF="coded"', {3: "wave"}),
        tier("remarks", "", {6: "a door"}),
    )
    found = Read(write(name, text))
    assert turns(found) == [("Ada", "one & two"), ("Ben", "three four"), ("Ada", "five six")]
    assert found.sentences == ["one & two", "three four", "five", "six"]


def test_a_broken_elan_file_is_refused(write):
    with pytest.raises(CollocError, match="a.eaf cannot be read"):
        Read(write("a.eaf", eaf()[:-9]))
