"""A page gives the words that Chromium shows."""

import shutil

import pytest
from bare_reading import Read

from duckdb_colloc import CollocError

# A bar ends a sentence.
PAGES = [
    ('<p>Top</p><embed hidden="true"><p>Welcome</p>', "Top|Welcome"),
    ("a<wbr hidden>b <source hidden>c <track hidden>d <keygen hidden>e <bgsound hidden>f", "ab c d e f"),
    ("<table hidden>stray<tr><td>no</table><table><tr><td>cell</td> first</table>", "stray first|cell"),
    ("<b hidden>no<p>no</b>yes</p>", "yes"),
    ("<p><i style='display:none'>no<p>no</i>yes", "yes"),
    ("<ul><li hidden>no<li>one</ul><dl><dt hidden>no<dd>two</dl>", "one|two"),
    ("<head><title>no</title><x-y>one</x-y></head><div hidden/>no</div> two", "one two"),
    ("<p hidden><span>no<div>one</div>", "one"),
    ("<script><!--<script>no</script>no</script>one<!-->two<![CDATA[no]]>", "onetwo"),
    ("<dialog>no</dialog><dialog open>one</dialog><div popover>no</div><p hidden=until-found>no", "one"),
    ("<details>no<summary>one</summary><p>no</details><details open><summary>two</summary>three", "one|two|three"),
    ("a <meter>no</meter> <progress>no</progress> <video>no</video> <iframe>no</iframe> <canvas>no</canvas> b", "a b"),
    ("<style>.x, #y {display: none} p.x {display: block}</style><i class=x>no</i><p class=x>one<p id=y>no", "one"),
    ("<style>i {display: none !important} b::after {display: none}</style><i style='display:inline'>no</i><b>a", "a"),
    ("<style media=print>p {display: none}</style><style>@media print {p {display: none}}</style><p>one", "one"),
    ("<style>@media screen {b {color: red} i {display: none}}</style>one <i>no</i>", "one"),
    (
        "<template><style>p{display:none}</style></template><noscript><style>p{display:none}</style></noscript><p>a",
        "a",
    ),
    ("<p hidden style='display: block'>one<p style='display:none; display:block'>two", "one|two"),
    ("<p style='/* display: none */ background: url(display:none)'>one", "one"),
    ("<p style='visibility: hidden'>no <b style='visibility: visible'>one</b><p style='visibility:collapse'>no", "one"),
    ("<style>a {display: block}</style><a>one</a><a>two</a><div style='display: inline'>th</div>ree", "one|two|three"),
    ("<nav style='display: flex'><a>one</a><a>t<b>wo</b></a></nav>", "one|two"),
    ("<p style='white-space: pre-wrap'>one\n\n<b style='float: none'>two\n\nthree</b>", "one|two|three"),
    ("one<span style='position: absolute'>12</span>two<span style='float: right'>13</span>", "one 12 two 13"),
    ("<svg><desc>no</desc><text>one</text><text>two</text></svg>", "one|two"),
    ("<font>" * 600 + "one <script>no</script><span hidden>no</span><p>two", "one|two"),
    ("<div>one" * 600 + "<script>no</script>", "|".join(["one"] * 600)),
]
ENCODED = [
    ('<!-- <meta charset="iso-8859-1"> --><meta charset="utf-8">', "utf-8", "café"),
    ("<a title='<meta charset=koi8-r>'></a><meta charset=utf-8>", "utf-8", "café"),
    ('<meta name=x content="charset=koi8-r"><meta charset=utf-8>', "utf-8", "café"),
    ("<meta charset=unheard-of><meta charset=windows-1251>", "cp1251", "чай"),
    ("<meta content='text/html; charset=koi8-r' http-equiv=Content-Type>", "koi8-r", "чай"),
    (f"<!--{' ' * 2000}--><meta charset=koi8-r>", "koi8-r", "чай"),
    ("<meta charset=utf-16>", "utf-8", "café"),
    ("<meta charset=koi8-r>", "utf-8-sig", "café"),
    ("<meta charset=koi8-r>", "utf-16", "café"),
    ("<meta charset=us-ascii>", "cp1252", "œuvre"),
    ("<meta charset=shift_jis>", "cp932", "髙"),
    ("<meta charset=gb2312>", "gb18030", "𠀀"),
    ("<meta charset=euc-kr>", "cp949", "똠"),
    ('<?xml version="1.0" encoding="koi8-r"?><p>', "koi8-r", "чай"),
]
XHTML = (
    '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script/></head>'
    '<body><i hidden=""/>one<br/><![CDATA[two]]></body></html>'
)
FILES = [
    *(("a.html", f"<!DOCTYPE html>{page}".encode(), shown) for page, shown in PAGES),
    *(("a.html", f"{start}{word}".encode(encoding), word) for start, encoding, word in ENCODED),
    ("a.xhtml", XHTML.encode(), "one two"),
    ("a.xml", XHTML.encode(), "one two"),
]


@pytest.mark.parametrize(("name", "content", "shown"), FILES, ids=range(len(FILES)))
def test_a_page_gives_what_is_shown(write, name, content, shown):
    assert Read(write(name, content)).sentences == shown.split("|")


@pytest.mark.slow
def test_chromium_shows_the_same_words(write):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        found = []
        for number, (name, content, _) in enumerate(FILES):
            page.goto(write(f"{number}{name}", content).as_uri())
            found.append(page.evaluate("document.body.innerText").split())
    assert found == [shown.replace("|", " ").split() for _, _, shown in FILES]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<p><span style='float: left'>O</span>nce upon", "Once upon"),
        ("<style>.n {vertical-align: super}</style>war<a class=n>12</a>", "war 12"),
        ("<style>sup {vertical-align: baseline; position: relative; top: -1ex}</style>war<sup>12</sup>", "war 12"),
        ("<sup>12</sup>And in 1850.<sup>5</sup>", "12 And in 1850 . 5"),
        ("one<img src=a>two<i style='visibility: hidden'>no</i>three", "one two three"),
        ("<svg><defs><text>no</text></defs></svg>one", "one"),
    ],
    ids=range(6),
)
def test_words_are_cut_where_the_eye_cuts_them(write, page, expected):
    """innerText knows nothing of this."""
    assert " ".join(Read(write("a.html", page)).sentences) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"<p>\ncaf\xe9", "is not UTF-8 .*line 2"),
        (b"<meta charset=utf-8>\ncaf\xe9", "is not UTF-8 .*line 2"),
        (b"<meta charset=shift_jis>\n\x81 ", "line 2: this is not Shift_JIS"),
    ],
)
def test_an_encoding_is_never_guessed(write, content, message):
    with pytest.raises(CollocError, match=message):
        Read(write("a.html", content))


def test_a_given_encoding_goes_before_a_declared_one(write):
    assert Read(write("a.html", "<meta charset=latin1>café"), encoding="utf-8").sentences == ["café"]


def test_headings_are_spans(write):
    found = Read(write("a.html", "<h1>One <i>two</i></h1><p>Text<h2 hidden>no</h2><div role=heading>Three</div>"))
    assert (found.texts, found.spans) == (
        ["One two\n\nText\n\nThree"],
        [("head", "One two", {}), ("head", "Three", {})],
    )
