"""Work through restarts, rival explorers and full disks, on real servers."""

import http.cookiejar
import io
import json
import resource
import urllib.error
import urllib.parse
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from exploring import served, server_of

pytestmark = pytest.mark.slow
CODES = "/coding/codes?coding=k"


class Tab:
    def __init__(self, address):
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
        self._origin, self._opener = address.partition("/?")[0], urllib.request.build_opener(*handlers)
        self._opener.open(address).close()

    def fetch(self, path, body=None, **headers):
        request = urllib.request.Request(self._origin + path, body, {"Origin": self._origin, **headers})
        try:
            answer = self._opener.open(request)
        except urllib.error.HTTPError as error:
            answer = error
        with answer:
            return answer.read()

    def post(self, path, **form):
        return json.loads(self.fetch(path, urllib.parse.urlencode(form).encode()))

    def begin(self, name="k"):
        return self.post("/saved/coding?q=tea", view="/search", name=name, size=40, categories="hot")

    def code(self, line):
        return self.post(CODES, line=line, ref=self.sheet()["ref"][line], was="", code="hot")["is_saved"]

    def sheet(self):
        return json.loads(self.fetch(CODES))


def leave_room(server, size=resource.RLIM_INFINITY):
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_work_on_a_folder_is_there_again_and_is_no_text(write):
    text = write("texts/a.txt", "Strong tea is good.")
    with served(text.parent) as address:
        (tab := Tab(address)).begin()
        assert tab.code(0)
    assert "hot" in (text.parent / "duckdb-colloc.work/codings/k.csv").read_text()
    text.write_text("A new start. Strong tea is good.")
    with served(text.parent) as address:
        tab = Tab(address)
        counted = tab.fetch("/coding/counts?coding=k&download=codes.csv").decode().splitlines()
        assert counted[1].startswith("hot,1,")
        assert len(tab.fetch("/search?q=tea&download=lines.csv").splitlines()) == 2


def test_two_explorers_keep_each_others_codes_and_name_no_folder(new_file, tmp_path):
    path = new_file(tmp_path / "c.duckdb", texts="Strong tea please. " * 40)
    with served(path) as one, served(path) as other, ThreadPoolExecutor(2) as pool:
        tabs = Tab(one), Tab(other)
        tabs[0].begin()
        assert all(pool.map(lambda line: tabs[line % 2].code(line), range(40)))
        assert tabs[1].sheet()["code"] == ["hot"] * 40
        with zipfile.ZipFile(io.BytesIO(tabs[0].fetch("/search?q=tea&download=lines.xlsx"))) as book:
            content = b"".join(map(book.read, book.namelist())).decode()
    assert "search c.duckdb tea" in content
    assert tmp_path.name not in content


def test_a_coding_that_found_no_room_can_be_begun_again(new_file):
    with server_of(new_file(None, texts="Tea.")) as (server, address):
        (tab := Tab(address)).begin("first")
        leave_room(server, 100)
        assert "no room" in tab.begin()["problem"]
        leave_room(server)
        assert "next" in tab.begin()


@pytest.mark.parametrize("size", [200_000, 2_000_000])
def test_an_upload_that_found_no_room_can_be_sent_again(tmp_path, size):
    parts = ['name="name"\r\n\r\na.txt', f'name="file"; filename="x"\r\n\r\n{"tea " * (size // 4)}']
    body = "".join(f"--B\r\nContent-Disposition: form-data; {part}\r\n" for part in parts) + "--B--\r\n"
    with server_of("--corpora", tmp_path) as (server, address):
        upload = (tab := Tab(address)).post("/uploads")["next"]

        def send():
            kind = {"Content-Type": "multipart/form-data; boundary=B"}
            return json.loads(tab.fetch(f"{upload}/files", body.encode(), **kind))

        leave_room(server, 100_000)
        assert "no room" in send()["problem"]
        leave_room(server)
        assert send() == {}
