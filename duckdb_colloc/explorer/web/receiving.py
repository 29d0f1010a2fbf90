"""Waitress keeps a large request in a temporary file, and would hang up if the disk has no room for that."""

from contextlib import suppress

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

# The request gets this header instead, with the number of the error, and no body.
UNSTORED = "Colloc-Unstored"


class _Body(OverflowableBuffer):  # type: ignore[misc]
    def __init__(self, overflow: int, headers: dict[str, str]) -> None:
        super().__init__(overflow)
        self._headers, self._key = headers, UNSTORED.upper().replace("-", "_")

    def append(self, s: bytes) -> None:
        if self._key in self._headers:
            return
        try:
            super().append(s)
            if self.overflowed:
                self.getfile().flush()
        except OSError as error:
            with suppress(OSError):
                self.close()
            self._headers[self._key], self.buf, self.strbuf = str(error.errno), None, b""


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Body(self.adj.inbuf_overflow, self.headers)


class Channel(HTTPChannel):  # type: ignore[misc]
    parser_class = _Parser
