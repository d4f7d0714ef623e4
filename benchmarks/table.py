"""The live table: from a tap to the last of 8 screens, the weight of a page, and a long evening's memory.

python benchmarks/table.py [taps] [weight] [memory]

The server is `journal serve` in its own process, on loopback. A bare round trip is a POST to a FastAPI
route that does nothing, in a second process. The two are measured in turn, with the same raw sockets.
"""

import json
import re
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path
from uuid import uuid4

import campaigns

JOURNAL = str(Path(sys.executable).with_name("journal"))
PARTY = ("odile", "barnaby", "ines", "tobias")
TAPS, TARGET = 200, 20
BARE = """
import socket, uvicorn
from fastapi import FastAPI, Response
app, listener = FastAPI(), socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
@app.post("/bare")
async def bare():
    return Response("ok")
print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_keep_alive=600)).run([listener])
"""


@contextmanager
def serving(*command: str) -> Iterator[tuple[int, int]]:
    """Its port and its process."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            found = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in process.stdout)
            yield int(next(filter(None, found))[1]), process.pid
        finally:
            process.kill()


class Line(socket.socket):
    def __init__(self, port: int, token: str = "") -> None:
        super().__init__()
        self.settimeout(120)
        self.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.connect(("127.0.0.1", port))
        self.token = token

    def ask(self, path: str, form: str | None = None) -> None:
        headers = f"Host: localhost\r\nAuthorization: Bearer {self.token}\r\nIdempotency-Key: {uuid4()}\r\n"
        headers += f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(form or '')}\r\n"
        self.sendall(
            f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\n{headers}\r\n{form or ''}".encode()
        )

    def answer(self) -> bytes:
        data = b""
        while b"\r\n\r\n" not in data:
            data += self.recv(2**16)
        head, _, body = data.partition(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        assert length
        assert head.startswith(b"HTTP/1.1 200"), data
        while len(body) < int(length[1]):
            body += self.recv(2**16)
        return body


class Evening:
    """A game master, the four players and onlookers, each with a seat and a stream of their own."""

    def __init__(self, held: ExitStack, entries: int, screens: int) -> None:
        path = campaigns.copy(
            "coc", entries, Path(held.enter_context(tempfile.TemporaryDirectory()))
        )
        journal = (JOURNAL, "-j", str(path))
        roles = ["--gm", *(f"--plays={who}" for who in PARTY), *["--watch"] * (screens - 5)]
        tokens = [
            json.loads(subprocess.check_output([*journal, "--json", "seat", "add", f"S{n}", role]))[
                "token"
            ]
            for n, role in enumerate(roles)
        ]
        self.port, self.pid = held.enter_context(
            serving(*journal, "serve", "--no-browser", "--port", "0")
        )
        self.screens = held.enter_context(selectors.DefaultSelector())
        for token in tokens:
            screen = held.enter_context(Line(self.port, token))
            screen.ask("/page/stream")
            self.screens.register(screen, selectors.EVENT_READ)
        self.phones = [held.enter_context(Line(self.port, token)) for token in tokens[1:5]]
        self._turns = cycle(zip(self.phones, PARTY, strict=True))
        self._dice = cycle(range(6, 95, 7))
        self._await_feeds()

    def _await_feeds(self) -> None:
        heard = dict.fromkeys(self.screens.get_map(), b"")
        while heard:
            ready = self.screens.select(120)
            assert ready, "a screen was never told"
            for key, _ in ready:
                data = key.fileobj.recv(2**18)
                if key.fd in heard:
                    heard[key.fd] += data
                    if b'"feed":' in heard[key.fd] and heard[key.fd].endswith(b"\n\n\r\n"):
                        del heard[key.fd]

    def tap(self) -> float:
        """Confirm, on a phone's keypad."""
        phone, who = next(self._turns)
        start = time.perf_counter()
        phone.ask(
            "/page/form/roll",
            f"who={who}&skills=listen&_meaning=x&_die={next(self._dice)}&_go=record",
        )
        self._await_feeds()
        took = time.perf_counter() - start
        assert b"rolled" in phone.answer()
        return took

    def memory(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 2**10


def taps() -> Iterator[tuple[str, bool]]:
    for entries in (100, 30_000):
        with ExitStack() as held:
            evening = Evening(held, entries, 8)
            bare = held.enter_context(
                Line(held.enter_context(serving(sys.executable, "-c", BARE))[0])
            )
            trips, took = [], []
            for _ in range(TAPS):
                time.sleep(0.02)  # nobody taps without a pause, and an idle process wakes slower
                start = time.perf_counter()
                bare.ask("/bare", "x")
                bare.answer()
                trips.append(time.perf_counter() - start)
                time.sleep(0.02)
                took.append(evening.tap())
        tap, trip = statistics.median(took), statistics.median(trips)
        told = f"{entries:,} entries: tap {tap * 1e3:.1f} ms, round trip {trip * 1e3:.2f} ms"
        yield f"{told}: {tap / trip:.1f}× (at most {TARGET}×)", tap / trip <= TARGET


def weight() -> Iterator[tuple[str, bool]]:
    with ExitStack() as held:
        evening = Evening(held, 100, 8)
        for _ in range(40):  # a full feed
            evening.tap()
        phone, sizes, wanted = evening.phones[0], {}, ["/"]
        for path in wanted:
            phone.ask(path)
            sizes[path] = len(body := phone.answer())
            named = re.findall(r'(?:"static/|from "\./)([\w.]+)"', body.decode())
            wanted += {f"/static/{name}" for name in named} - set(wanted)
    size = sum(sizes.values()) / 1000
    yield f"A player's page, {len(sizes)} files: {size:.0f} KB (under 150)", size < 150


def memory() -> Iterator[tuple[str, bool]]:
    with ExitStack() as held:
        evening, course = Evening(held, 100, 20), []
        for _ in range(5):
            list(islice(iter(evening.tap, None), 1000))
            course.append(evening.memory())
    told = ", ".join(f"{one:.0f}" for one in course)
    flat = course[-1] - course[-2] < 1
    yield (
        f"20 streams, after each 1,000 entries: {told} MiB (under 150, and level)",
        max(course) < 150 and flat,
    )


def main(names: list[str]) -> bool:
    met = True
    for measure in (taps, weight, memory):
        for told, is_met in measure() if measure.__name__ in names or not names else ():
            print("met   " if is_met else "MISSED", told, flush=True)
            met &= is_met
    return met


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
