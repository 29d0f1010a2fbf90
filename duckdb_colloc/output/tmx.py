"""Writes aligned text as TMX 1.4, for translators' tools."""

import re
from typing import TextIO
from xml.sax.saxutils import escape, quoteattr

import pyarrow as pa

from .. import release
from ..errors import CollocError
from .spreadsheets import rows_of

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_OPENING = """<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4">
<header creationtool="duckdb-colloc" creationtoolversion={} segtype="sentence" o-tmf="DuckDB" adminlang="en" \
srclang={} datatype="plaintext"/>
<body>
"""


def write_tmx(table: pa.Table, file: TextIO) -> None:
    """The table is one of `segments`. Its first language is taken for the original."""
    if table.column_names[:2] != ["segment_id", "score"] or not (languages := table.column_names[2:]):
        raise CollocError("Only the aligned text of `segments` can be saved as TMX. Choose another format.")
    file.write(_OPENING.format(quoteattr(release.VERSION), quoteattr(languages[0])))
    for segment_id, score, *texts in rows_of(table):
        source = "" if texts[0] else ' srclang="*all*"'
        file.write(f'<tu tuid={quoteattr(str(segment_id))}{source}>\n  <prop type="x-score">{score}</prop>\n')
        for language, text in zip(languages, texts, strict=True):
            if text:
                file.write(
                    f"  <tuv xml:lang={quoteattr(language)}><seg>{escape(_NOT_IN_XML.sub('', text))}</seg></tuv>\n"
                )
        file.write("</tu>\n")
    file.write("</body>\n</tmx>\n")
