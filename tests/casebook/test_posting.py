"""`recap --post`, against a server on loopback that keeps Discord's documented limits and errors."""

import json
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

TOKEN = "hush-token"
VARIABLE = "JOURNAL_DISCORD_WEBHOOK"


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.calls += 1
        if server.calls in server.mishaps:
            return self.answer(*server.mishaps[server.calls])
        if not self.path.startswith(f"/api/webhooks/1/{TOKEN}"):
            return self.answer(404, {"message": "Unknown Webhook", "code": 10015})
        if not (
            0 < len(message["content"]) <= 2000
            and self.headers["User-Agent"].startswith("DiscordBot (")
        ):
            return self.answer(400, {"message": "Invalid Form Body", "code": 50035})
        server.kept.append((self.path, message))
        return self.answer(200 if "wait=true" in self.path else 204, {"id": "1"})

    def answer(self, status, body, headers=None):
        if status:  # else the line drops
            self.send_response(status)
            for name, value in (headers or {}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def discord(journal, monkeypatch):
    notes = "".join(f"note @everyone {n} {'and the tide came in ' * 20}\n" for n in range(12))
    journal.ok("record -", f"init T --system coc \n session start \n note Hush --secret \n {notes}")
    with HTTPServer(("127.0.0.1", 0), Webhook) as server:
        server.calls, server.kept, server.mishaps, server.waits = 0, [], {}, []
        server.url = f"http://127.0.0.1:{server.server_port}/api/webhooks/1/{TOKEN}"
        monkeypatch.setenv(VARIABLE, f"{server.url}?thread_id=7")
        monkeypatch.setattr(time, "sleep", server.waits.append)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_it_posts_the_players_recap_and_pings_nobody(journal, discord):
    parts = json.loads(journal.ok("--json recap --format discord"))["messages"]
    told = journal.ok("recap --post")
    assert len(parts) > 2
    assert f"of {len(parts)} were posted" in told
    assert [message["content"] for _, message in discord.kept] == parts
    for path, message in discord.kept:
        assert path.endswith("?thread_id=7&wait=true")
        assert message["allowed_mentions"] == {"parse": []}
    assert TOKEN.encode() not in Path("campaign.journal").read_bytes() + told.encode()


def test_it_waits_when_told_to(journal, discord):
    discord.mishaps[2] = 429, {"retry_after": 1.5, "global": False}
    discord.mishaps[4] = 200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "2.5"}
    discord.mishaps[1] = 200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.5"}
    journal.ok("recap --post")
    assert [one for one in discord.waits if one][:2] == [0.5, 1.5]
    assert discord.kept[0][1]["content"] + "\n" == journal.ok("recap --part 2")


@pytest.mark.parametrize(
    ("mishap", "told"),
    [
        ((404, {"code": 10015}), "does not know this webhook"),
        ((400, {"code": 220001}), "forum"),
        ((429, {"retry_after": 3600}), "wait 3600 seconds"),
        ((500, {"message": TOKEN}), "Part 2 may have arrived"),
        ((0, None), "Part 2 may have arrived"),
        ((302, {}, {"Location": "/elsewhere"}), "status 302"),
    ],
)
def test_it_stops_at_a_failure_and_says_which_parts_were_sent(journal, discord, mishap, told):
    discord.mishaps[2] = mishap
    done = journal("recap --post")
    assert (done.status, discord.calls) == (1, 2)
    assert all(one in done.err for one in (told, "Posted: 1.", "Not posted: 2, 3"))
    assert TOKEN not in done.out + done.err
    assert "Part 2 of" in journal.ok("recap --post --part 2")


def test_what_it_refuses_to_post(journal, discord, monkeypatch):
    for line in ("recap --post --gm", "recap --post -o x", "recap --post --part 99"):
        assert journal(line).status
    assert "posts nothing" in journal("record - --dry-run", "recap --post").err
    for address in ("", TOKEN, discord.url.replace("http", "ftp"), f"{discord.url} é"):
        monkeypatch.setenv(VARIABLE, address)
        done = journal("recap --post")
        assert (done.status, VARIABLE in done.err, TOKEN in done.err) == (1, True, False)
    assert discord.calls == 0
