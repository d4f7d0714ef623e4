"""Joining and rolling in WebKit, the engine of every iPhone. It needs Debian's webkit2gtk-driver and xvfb."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress

import httpx2
import pytest
from storage import FULL

pytestmark = pytest.mark.skipif(
    not (FULL and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")),
    reason="WebKit is tried with JOURNAL_FULL_FAULTS=1, WebKitWebDriver and Xvfb",
)


def eventually(attempt):
    for _ in range(600):
        with suppress(httpx2.HTTPError):
            if found := attempt():
                return found
        time.sleep(0.1)
    return attempt()


@pytest.fixture
def webkit(tmp_path):
    """Sends one WebDriver command."""
    with ExitStack() as held:

        def start(*command, **how):
            process = held.enter_context(
                subprocess.Popen(command, stderr=subprocess.DEVNULL, **how)
            )
            held.callback(process.terminate)
            return process

        screen = start(
            "Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE, text=True
        )
        own = {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "HOME": str(tmp_path),
            "no_proxy": "127.0.0.1",
        }
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        start("WebKitWebDriver", f"--port={port}", env=os.environ | own, stdout=subprocess.DEVNULL)
        driver = held.enter_context(
            httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False)
        )
        eventually(lambda: driver.get("status").is_success)
        session = (
            driver.post("session", json={"capabilities": {}})
            .raise_for_status()
            .json()["value"]["sessionId"]
        )
        held.callback(driver.delete, f"session/{session}")
        yield (
            lambda path, **body: (
                driver.post(f"session/{session}/{path}", json=body)
                .raise_for_status()
                .json()["value"]
            )
        )


def test_a_player_joins_rolls_and_is_kept_up(table, camille, webkit):
    def tap(selector):
        [element] = eventually(
            lambda: webkit("element", using="css selector", value=selector)
        ).values()
        webkit(f"element/{element}/click")

    def shows(text):
        return eventually(
            lambda: text in webkit("execute/sync", script="return document.body.innerText", args=[])
        )

    webkit("url", url=camille.seat.link(table.url))
    assert eventually(lambda: table.gm.view()["seated"][0]["connected"])
    for selector in (
        "[data-open$=spot-hidden]",
        "[data-digit='2']",
        "[data-digit='7']",
        "#panel .primary",
    ):
        tap(selector)
    assert shows("rolled 27 · hard success")
    table.shell("note A door slams")
    assert shows("A door slams")
