"""Web pages as a browser shows them. Only this folder knows turbohtml."""

from importlib.util import find_spec

from ..items import MissingExtra

# A Mac with an Intel processor does not get it unasked, as it must be compiled there.
if not find_spec("turbohtml"):
    raise MissingExtra('HTML and EPUB need turbohtml. Run `pip install "duckdb-colloc[html]"`.')
