"""How much a reader holds at once. A small compressed file can expand without end. docs/formats.md states these."""

from ..errors import CollocError
from .items import bad_line

LONGEST_TOKEN = 100_000
# In a format with a token or an n-gram to a line.
LONGEST_TOKEN_LINE = 20 * LONGEST_TOKEN
# A row, a JSON object or a paragraph. "War and Peace" has about three million characters.
LONGEST_RECORD = 30_000_000
MOST_CELLS_IN_A_ROW = 20_000
MOST_COLUMNS = 1000
LONGEST_PARSED_SENTENCE = 1_000_000
DEEPEST_NESTING = 10_000
# HTML, XML and the parts of a Word file, which are held whole.
LONGEST_MARKUP = 100_000_000
MOST_TAGS = 5_000_000
# The first is libxml2's.
DEEPEST_XML, DEEPEST_INCLUDE = 256, 10
MOST_PAGES = 50_000
LARGEST_WORKBOOK = 500_000_000
MOST_SHEET_CELLS = 50_000_000
MOST_TOKEN_ROWS = 25_000_000
# Stop lists and query files.
LONGEST_SMALL_FILE = 10_000_000
# Metadata and gold lists.
MOST_HELD_ROWS = 5_000_000
MOST_HELD_BYTES = 250_000_000
# A format that is read from its end, where it is piped, compressed again or in an archive.
MOST_HELD_STREAM_BYTES = 500_000_000
# An archive may unpack to so many times its size, and a small one to so many bytes. XML packs to a thirtieth.
LARGEST_EXPANSION = 200
SMALL_ARCHIVE_BYTES = 100_000_000
MOST_MEMBERS = 1_000_000
DEEPEST_ARCHIVE = 3


def long_token(origin: str, line: int) -> CollocError:
    return bad_line(origin, line, f"a token is over the limit of {LONGEST_TOKEN:,} characters. Is this text?")


def long_record(origin: str, line: int, record: str, remedy: str) -> CollocError:
    return bad_line(origin, line, f"{record} is over the limit of {LONGEST_RECORD:,} characters. {remedy}")


def many_columns(what: str) -> CollocError:
    return CollocError(f"{what} is over the limit of {MOST_COLUMNS:,} columns. Leave some out.")
