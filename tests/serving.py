"""A live table on loopback, served from a thread, and the seats at it."""

import json
import os
import re
import subprocess
from contextlib import contextmanager
from html import unescape
from threading import Event, Thread

import httpx2
from game_master import GameMaster

from campaign_journal.projections.viewer import Viewer
from campaign_journal.web.address import LOOPBACK, url_of
from campaign_journal.web.server import Server, listen
from campaign_journal.web.table import LiveTable

MAIN = "from campaign_journal.cli.main import main; main()"
CTHULHU = """
    init "The Salt House" --system coc
    option dice=table
    add Odile str=40 con=60 siz=55 dex=65 app=50 int=75 pow=60 edu=80 luck=45 spot-hidden=60 climb=30
    add Barnaby str=75 con=70 siz=65 dex=50 app=45 int=55 pow=50 edu=60 luck=60 listen=40 brawl=50
    add "Dagon Priest" str=60 con=60 siz=60 dex=70 pow=85 listen=85 brawl=45 dodge=35 --npc --secret
    session start
"""
TORG = """
    init "Glass Harbour" --system torg
    add Kaya charisma=8 dexterity=9 mind=8 spirit=8 strength=8 reality=2 find=2 fire-combat=2
    add Tom charisma=8 dexterity=8 mind=8 spirit=8 strength=8 reality=2
    add Orc charisma=6 dexterity=8 mind=6 spirit=8 strength=10 unarmed=2 --npc
    session start
    act One
"""


class Sitter(httpx2.Client):
    """A program that holds a seat's token."""

    def __init__(self, url, token):
        headers = {"Authorization": f"Bearer {token}"}
        # It speaks plain HTTP, and loading the certificates would be most of a test's time.
        super().__init__(base_url=url, headers=headers, timeout=60, trust_env=False, verify=False)

    def send_line(self, line, key=None, **terms):
        headers = {"Idempotency-Key": key} if key else {}
        return self.post("api/commands", json={"line": line, **terms}, headers=headers)

    def say(self, line, **terms):
        answer = self.send_line(line, **terms)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def view(self):
        return self.get("api/view").raise_for_status().json()

    @contextmanager
    def listening(self, path="api/stream"):
        """Yields each event's name and data, but for pings."""

        def events(lines):
            for line in lines:
                if line.startswith("event:") and (name := line[6:].strip()) != "ping":
                    yield name, json.loads(next(lines)[5:])

        with self.stream("GET", path) as stream:
            yield events(stream.raise_for_status().iter_lines())


class Served:
    def __init__(self, location, script=""):
        self.location = str(location)
        self.port, self._sitters = 0, []
        self.shell(script)
        self.start()
        self.host = self.table.seats.host("keeper")
        self.gm = self._sitter(self.host)

    def shell(self, lines):
        """As another process would."""
        gm = GameMaster(location=self.location)
        try:
            return gm(lines)
        finally:
            gm.console.close()

    def start(self, urls=()):
        listener, started = listen(self.port, lan=False), Event()
        self.port = listener.getsockname()[1]
        self.url = url_of(LOOPBACK, self.port)
        self.table = LiveTable(self.location)
        self.table.urls = [*urls, self.url]
        self._server = Server(self.table, started.set)
        self._thread = Thread(target=self._server.serve_on, args=[listener], daemon=True)
        self._thread.start()
        assert started.wait(120)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self.table.close()

    def _sitter(self, seat):
        self._sitters.append(sitter := Sitter(self.url, seat.token))
        sitter.seat = seat
        return sitter

    def seat(self, name, *plays):
        return self._sitter(self.table.seats.add(name, Viewer(tuple(f"@{who}" for who in plays))))

    @property
    def head(self):
        return int(self.gm.view()["version"])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for sitter in self._sitters:
            sitter.close()
        self.stop()


@contextmanager
def serving(folder, *command):
    """A server in a process of its own, which is killed at the end, and the game master who joins it."""
    environment = {**os.environ, "PYTHONPATH": str(folder)}  # a plug-in may be installed there
    how = {"cwd": folder, "env": environment, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--no-browser", "--port", "0"], **how) as process:
        try:
            links = (re.search(r"(http\S+)#(\S+)", line) for line in process.stdout)
            url, code = next(filter(None, links)).groups()
            with Sitter(url, "none") as gm:
                [token] = gm.post("api/join", json={"code": code}).cookies.values()
                gm.headers["Authorization"] = f"Bearer {token}"
                gm.process = process
                yield gm
        finally:
            process.kill()


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())
