import io

import pytest
from bare_reading import Read, as_pdf
from reportlab.pdfgen.canvas import Canvas


def drawn(*lines):
    """Each stretch of a line is its text, or (text, size, rise, the share of its width that the pen moves on)."""
    canvas = Canvas(out := io.BytesIO(), invariant=True)
    for row, line in enumerate(lines):
        left = 70
        for stretch in line:
            text, size, rise, step = (stretch, 11, 0, 1) if isinstance(stretch, str) else stretch
            canvas.setFont("Symbol" if text == "α" else "Times-Roman", size)
            canvas.drawString(left, 700 - 14 * row + rise, text)
            left += step * canvas.stringWidth(text)
    canvas.save()
    return out.getvalue()


def mark(text, rise=4):
    return text, 7, rise, 1


def accent(sign, rise=0):
    return sign, 11, rise, 0


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (["the harvest", mark("4"), " of 1850", mark("5"), ", then"], "the harvest 4 of 1850 5, then"),
        (["in 1850.", mark("12", 6), " So"], "in 1850. 12 So"),
        (["the years", mark("7", 7), " After them"], "the years 7 After them"),
        ([mark("4"), "The note"], "4 The note"),
        (["H", mark("2", -2), "O on A4, the 1", mark("st")], "H2O on A4, the 1st"),
        (["a caf", accent("´"), "e ", accent("´", 2.5), "Ecole"], "a café École"),
        (["gar", ("c", 11, 0, 0), ("¸", 11, 0, 1.35), "on M", accent("¨"), "uller"], "garçon Müller"),
        (["ma", accent("~"), "nana cr", accent("`"), "eme"], "mañana crème"),
        (["caf", ("e au lait", 11, 0, 0), accent("´")], "café au lait"),
        (["a ` b x^y ~z"], "a ` b x^y ~z"),
    ],
    ids=range(10),
)
def test_marks_and_accents_are_read_by_where_they_stand(write, line, expected):
    assert Read(write("a.pdf", drawn(line))).texts == [expected]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("the pre-\nand post-war years", "the pre- and post-war years"),
        ("two-\nor three-year, pre-\nor postnatal", "two- or three-year, pre- or postnatal"),
        ("Ein-\nund Ausgang", "Ein- und Ausgang"),
        ("a thous-\nand of one col-\nor went in-\nto town", "a thousand of one color went into town"),
        ("rock-\nand-roll", "rock-and-roll"),
    ],
)
def test_a_hyphen_may_wait_for_a_later_word(write, page, expected):
    assert Read(write("a.pdf", as_pdf(page))).texts == [expected]


def test_large_type_is_a_heading_or_a_drop_cap(write):
    body = [[("O", 30, -14, 1), "nce upon a time there"], ["          was a page of text."], ["It had three lines."]]
    found = Read(write("a.pdf", drawn([("The Tale", 16, 0, 1)], [], *body)))
    assert found.texts == ["The Tale\n\nOnce upon a time there was a page of text. It had three lines."]
    assert found.spans == [("head", "The Tale", {})]
