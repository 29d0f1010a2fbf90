import io

import pytest
from helpers import rows, value
from reportlab.pdfgen.canvas import Canvas

STORY = [
    "The river rose in the night, and by morning the lower fields, the lane and the mill were under water.",
    "Farmers, who had been warned on Monday, moved their cattle to the common, where they remain.",
    "Nobody was hurt.",
]
PROSE = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
LINKS = '<ul><li><a href="/">Home</a><li><a href="/news">News</a><li><a href="/sport">Sport</a></ul>'
PAGES = {
    "marked": f"<header><h1><a href=/>The Post</a></h1></header><nav>{LINKS}</nav><main><article><h1>Flood</h1>"
    f"<section><p>{STORY[0]}<p>{STORY[1]}</section><aside>Advertisement</aside><section><p>{STORY[2]}</section>"
    f"{LINKS}</article><p>Readers also liked</main><footer>All rights reserved, in every country.</footer>",
    "unmarked": f'<div id="top">{LINKS}</div><h1>Flood</h1><div class="text">{PROSE}</div>'
    '<div class="footer">All rights reserved.</div>',
    "sections": f"{LINKS}<div><h1>Flood</h1><div class=part><div><p>{STORY[0]}</div></div>"
    f"<div class=part><div><p>{STORY[1]}<p>{STORY[2]}</div></div></div><div class=legal>All rights reserved.</div>",
    "hidden prose": "<style>.x {display: none}</style>"
    f"<div class=x>{'<p>We, and our partners, store cookies, read them, and sell them.' * 9}</div>"
    f"<div><h1>Flood</h1>{PROSE}</div>{LINKS}",
}


def text_of(corpus):
    return value(corpus, "SELECT text FROM document_texts")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_gives_its_article(load, write, name):
    corpus = load(write("page.html", f"<title>Flood | The Post</title>{PAGES[name]}"), main_text=True)
    assert text_of(corpus) == "\n\n".join(["Flood", *STORY])
    assert value(corpus, "SELECT title FROM documents") == "Flood | The Post"


def test_a_page_without_an_article_keeps_its_text_and_says_so(load, write, caplog):
    assert text_of(load(write("page.html", f"{LINKS}<p>Closed today."), main_text=True)) == "Closed today."
    assert "has no article" in caplog.text


@pytest.mark.slow
def test_a_page_keeps_the_option_until_it_is_taken_away(load, write):
    page, note = write("texts/page.html", PAGES["unmarked"]), write("texts/note.txt", "A note.")
    corpus = load(page.parent)
    assert rows(corpus.ingest(note, page, main_text=True), "action") == [("unchanged",), ("replaced",)]
    page.write_text(PAGES["marked"])
    corpus.ingest(page.parent)
    assert not len(corpus.search("Sport"))
    corpus.ingest(page.parent, main_text=False)
    assert len(corpus.search("Sport")) == 2


def test_a_sentence_goes_on_past_a_running_head(load, write):
    canvas = Canvas(out := io.BytesIO(), invariant=True)
    animals = ["ox", "hen", "cat", "dog", "ram", "sow", "elk", "bee"]
    for number, animal in enumerate(animals, 1):
        if number % 3 == 1:
            canvas.setFont("Times-Roman", 18)
            canvas.drawString(70, 730, f"Chapter {number // 3 + 1}")
        canvas.setFont("Times-Roman", 11)
        canvas.drawString(70, 700, f"the {animal} ran to the gate and then")
        canvas.drawString(70, 686, f"the {animal} went home and so")
        canvas.setFont("Times-Roman", 9)
        verso = "A. Smith" if number > 2 else "Preface"
        canvas.drawString(70, 790, f"Farm Studies 12 ({number + 40})" if number % 2 else verso)
        canvas.drawString(70, 40, "Printed for the Society")
        canvas.showPage()
    canvas.save()
    path = write("paper.pdf", out.getvalue())
    expected = "".join(
        f"Chapter {place // 3 + 1} " * (place % 3 == 0)
        + f"the {one} ran to the gate and then the {one} went home and so "
        for place, one in enumerate(animals)
    )
    assert text_of(load(path, main_text=True)).split() == expected.split()
    assert text_of(load(path, main_text=False)).count("A. Smith") == 3
