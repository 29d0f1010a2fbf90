"""Whatever is done to a file, reading it gives tokens or a CollocError."""

import gzip
import random
import re
from contextlib import suppress

import pytest
import test_documents as documents
import test_html as pages
import test_other_programs as programs
import test_tei as tei
import test_word as word
from bare_reading import Read, as_pdf, as_xlsx, parts_of, tarred, zipped

from duckdb_colloc import CollocError

TEI = """<?xml version="1.0" encoding="UTF-8"?><teiCorpus><TEI xml:id="a"><teiHeader><title>T</title><date when="1"/>
</teiHeader><text><s><w lemma="a" pos="X">a<lb break="no"/>b</w> , <w>del<w norm="de"/></w><pc>.</pc></s></text></TEI>
<TEI><text><p>a <choice><sic>b</sic><corr>c</corr></choice><note>d</note>&eacute;</p></text></TEI></teiCorpus>"""
TEXTS = {
    **documents.SUBTITLES,
    "a.html": "<meta charset=utf-8><title>T</title><p hidden>a<pre>b &amp; c</pre><script>d</script><b>e</b></br>f",
    "styled.html": "".join(page for page, _ in pages.PAGES[:-2]),
    "a.xhtml": pages.XHTML,
    "a.xml": TEI,
    "spoken.xml": tei.tei("".join(f'<sp who="#a"><p>{body}</p></sp>' for body, _ in tei.TRANSCRIBED), tei.PEOPLE),
    "spaced.xml": tei.tei("".join(f"<sp><speaker>A</speaker>{body}</sp>" for body, _ in tei.SPACED[2:])),
    "penn.pos": programs.PENN,
    "claws.pos": programs.TAGGED["CLAWS"][0],
    "udpipe.csv": programs.UDPIPE,
    "spacyr.csv": programs.SPACYR,
    "r.tsv": '"id"\t"text"\n"1"\t"a"\t"strong \\"tea\\""\n"2"\t"b"\tNA\n',
    "antconc.counts": programs.ANTCONC,
    "srilm.counts": "<s>\t2\n<s> a\t2\na\t5\na b\t3\nb\t4\n",
    "a.jsonl": '{"sentence_id": 1, "word": "a", "head": 2}\n{"sentence_id": 1, "word": "b", "day": "2020-03-14"}\n',
    "b.jsonl": '{"text": "a b", "day": "2020-03-14"}\n{"text": ["c"], "day": "2020-03-14T09:30:00"}\n',
    "a.cupt": "# global.columns = ID FORM HEAD X:Y\n# newdoc\n1\ta\t0\tb\n2\tc\t1\t_\n\n1\td\t0\t_\n",
    "a.conllup": "# global.columns = FORM HEAD\n#\t2\na\t0\n\n# newdoc\nb\t0\n",
    "a.vrt": '<text n="1">\n<text_id a>\n<!-- b\nc -->\n<s>\nd\n<ne_t e>\nf\n</ne_t>\n<s/>\ng\n</text_id>\n</text>\n',
    "2-00000-of-00001": "a b\t1990,5,2\t1991,7,3\na_NOUN _X_\t1990,5,2\n",
    "split.txt": "Title\nPart 1\none\n\nPart 2 two\nPart 3\n",
}
ODDITIES = [*"<>\"'\\&;#_/=[]-,.\t\n \0é٣²", "", "\n\n", "-->", "<!--", "NA", "0", "-1", "9" * 20, "\ufeff", "\x85"]


def mutated_text(text, chance):
    pieces = re.findall(r"<[^<>]*>|\w+|\W" if chance.random() < 0.5 else r"\w+|\W", text)
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(pieces) + 1)
        source = chance.randrange(len(pieces) + 1)
        new = chance.choice([[chance.choice(ODDITIES)], [], pieces[source : source + chance.randint(1, 9)]])
        pieces[start : start + chance.choice([0, 1, 1, 3, 999])] = new
    return "".join(pieces)


def mutated_bytes(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        content[chance.randrange(len(content))] = chance.choice([0, 255, chance.randrange(256)])
    return bytes(content[: chance.choice([None, None, None, chance.randrange(len(content))])])


def mutated_part(content, chance):
    parts = parts_of(content)
    name = chance.choice(
        [name for name in parts if re.search(r"document.xml$|styles2|sheet1|Strings|workbook|^_rels", name)]
    )
    return zipped(parts | {name: mutated_text(parts[name].decode(), chance)}, 0)


def try_many(write, name, make, rounds):
    chance, read = random.Random(name), 0
    options = {"split_on": r"^Part \d"} if name == "split.txt" else {}
    # Our own tokenizer would take most of the time, and has its own tests.
    if name.endswith((".txt", "html", "spoken.xml", ".srt", ".vtt", ".pdf", ".docx", ".xlsx", ".tsv")):
        options["tokenizer"] = str.split
    for _ in range(rounds):
        with suppress(CollocError):
            Read(write(name, make(chance)), **options)
            read += 1
    return read


@pytest.mark.slow
@pytest.mark.parametrize("name", TEXTS)
def test_text_formats(write, name):
    assert try_many(write, name, lambda chance: mutated_text(TEXTS[name], chance), rounds=300) > 5


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.zip", "a.tar", "a.tgz", "a.pdf", "a.docx", "a.xlsx"])
def test_binary_formats(write, name):
    members = {"a.tok": "one", "in/b.zip": zipped({"c.tok": "two"})}
    content = {
        "a.zip": zipped(members),
        "a.tar": tarred(members | {"é" * 60 + ".tok": "three"})[:5632],
        "a.tgz": tarred(members),
        "a.pdf": as_pdf("A com-\nmittee\n1", "two\n2", pageCompression=0),
        "a.docx": word.word_file("".join(body for body, _, _ in word.SHOWN + word.SPECIFIED)),
        "a.xlsx": as_xlsx([["text", "n"], ["one", 1.5], ["two", True]]),
    }[name]

    def make(chance):
        if name == "a.tgz":
            return mutated_bytes(gzip.compress(content, mtime=0), chance)
        return (mutated_part if name.endswith("x") and chance.random() < 0.7 else mutated_bytes)(content, chance)

    assert try_many(write, name, make, rounds=300) < 300
