"""Writes a table for a paper, in LaTeX or for Word."""

import re
from typing import IO, TextIO

import pyarrow as pa

from ..errors import CollocError
from ..output.spreadsheets import rows_of
from .layout import column_texts, is_to_the_right
from .screens import for_a_reader

# Word takes minutes to lay out a longer table.
_MOST_ROWS = 10_000
# With no package, pdfLaTeX has no other form for these.
_IN_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", '"': r'\texttt{"}'}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"Δ": r"$\Delta$", "χ": r"$\chi$", "λ": r"$\lambda$", "⟦": r"$[\![$", "⟧": r"$]\!]$"}
    # After the \\ that ends a row, these would be its options.
    | {"[": "{[}", "*": "{*}"}
)
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=[`!?])(?=`)|(?<=')(?=')|(?<=,)(?=,)")
_GREEK_WORD = re.compile("([\u0370-\u03ff\u1f00-\u1fff]{2,})")


def write_latex(table: pa.Table, file: TextIO) -> None:
    (headings, *rows), to_right, legend = _cells(table)
    lines = [" & ".join(map(_in_latex, row)) + r" \\" for row in (headings, *rows)]
    note = [rf"\multicolumn{{{len(headings)}}}{{l}}{{{_in_latex(legend)}}}"] * bool(legend)
    columns = "".join("r" if is_right else "l" for is_right in to_right)
    body = [r"\hline", lines[0], r"\hline", *lines[1:], r"\hline", *note]
    file.writelines(f"{line}\n" for line in (rf"\begin{{tabular}}{{{columns}}}", *body, r"\end{tabular}"))


def write_docx(table: pa.Table, file: IO[bytes]) -> None:
    import docx
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.oxml.parser import OxmlElement

    if len(table) > _MOST_ROWS or table.num_columns > 63:
        raise CollocError(f"A Word table takes up to {_MOST_ROWS:,} rows of 63 columns. Ask for less, or write .xlsx.")
    rows, to_right, legend = _cells(table)
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    grid = document.add_table(len(rows), len(to_right), "Table Grid")
    for texts, row in zip(rows, grid.rows, strict=True):
        for text, cell, is_right in zip(texts, row.cells, to_right, strict=True):
            [paragraph] = cell.paragraphs
            paragraph.add_run(re.sub("[\ufffe\uffff]", "\ufffd", text)).bold = texts is rows[0] or None
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if is_right else None
    # The headings repeat on each page.
    grid.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    document.add_paragraph(legend)
    document.save(file)


def _cells(table: pa.Table) -> tuple[list[tuple[str, ...]], list[bool], str]:
    """The rows, from the headings down; which columns are set to the right; and a note to go below."""
    if not table.num_columns:
        raise CollocError("That statement gives no table to write. End the SQL in a query.")
    shown = for_a_reader(table)
    columns = list(zip(*rows_of(shown.table), strict=True)) or [() for _ in shown.headings]
    texts = [[*column_texts([one]), *column_texts(column)] for one, column in zip(shown.headings, columns, strict=True)]
    return list(zip(*texts, strict=True)), list(map(is_to_the_right, shown.table.column_names, columns)), shown.legend


def _in_latex(text: str) -> str:
    """A Greek word stays as it is, for the fonts of whoever writes about Greek."""
    pieces = _GREEK_WORD.split(text)
    pieces[::2] = [_LIGATURE.sub("{}", piece.translate(_IN_LATEX)) for piece in pieces[::2]]
    return "".join(pieces)
