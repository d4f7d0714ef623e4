"""From Enter to the answer at the prompt, against a one-shot `journal roll` on the same campaign.

python benchmarks/prompt.py [ENTRIES] [ROLLS]

Each line is typed into a real pseudo-terminal of 80×24. The clock runs from sending Enter until the
answer has been read back, and on until the party is drawn again. The first roll counts too.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import campaigns
import pexpect

JOURNAL = str(Path(sys.executable).with_name("journal"))
LINES = ("roll odile spot 27", "roll barnaby listen 64", "roll ines climb 12", "roll ines dex 80")
ROUNDS = 10  # the two are measured in turn, so that both meet the same load
PAUSE = 0.05  # between the last letter and Enter
TARGET = 1 / 20


def one_shot(path: Path) -> float:
    start = time.perf_counter()
    subprocess.run([JOURNAL, "-j", path, *LINES[0].split()], check=True, capture_output=True)
    return time.perf_counter() - start


def cpu(prompt: pexpect.spawn) -> float:
    """The seconds that the prompt has run for, which a busy machine hardly changes."""
    return int(Path(f"/proc/{prompt.pid}/schedstat").read_text().split()[0]) / 1e9


def at_the_prompt(prompt: pexpect.spawn, line: str) -> tuple[float, float]:
    prompt.send(line)
    prompt.expect_exact(line.split()[-1])
    while prompt.expect([r"(?s).+", pexpect.TIMEOUT], timeout=PAUSE) == 0:
        pass
    start = time.perf_counter()
    prompt.send("\r")
    prompt.expect_exact("rolled")
    answered = time.perf_counter()
    prompt.expect_exact("Tobias")
    return answered - start, time.perf_counter() - start


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def main(entries: int = 30_000, rolls: int = 200) -> bool:
    shots: list[float] = []
    timings: list[tuple[float, float]] = []
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        played, shot = (campaigns.copy("coc", entries, Path(folder)) for folder in (one, other))
        own = {"TERM": "xterm-256color", "HOME": one, "XDG_CONFIG_HOME": one}
        prompt = pexpect.spawn(
            JOURNAL,
            ["-j", str(played), "play"],
            env={**os.environ, **own},
            dimensions=(24, 80),
            encoding="utf-8",
            timeout=120,
        )
        prompt.delaybeforesend = prompt.delayafterread = None
        prompt.expect_exact("Tobias")
        one_shot(shot)
        lines, start = cycle(LINES), cpu(prompt)
        for _ in range(ROUNDS):
            timings += [at_the_prompt(prompt, line) for line in islice(lines, rolls // ROUNDS)]
            shots += [one_shot(shot), one_shot(shot)]
        each = (cpu(prompt) - start) / len(timings)
        prompt.send("quit\r")
        prompt.expect(pexpect.EOF)
    answers, redrawn = map(list, zip(*timings, strict=True))
    print(f"{entries} entries, {len(answers)} rolls at the prompt and {len(shots)} one-shot")
    print(f"CPU time at the prompt, with typing and redrawing: {each * 1000:.1f} ms a roll")
    for name, times in {
        "one-shot roll": shots,
        "answer": answers,
        "party redrawn": redrawn,
    }.items():
        figures = {"median": statistics.median(times), "p95": p95(times), "first": times[0]}
        print(f"{name:14}", *(f"{key} {value * 1000:6.1f} ms " for key, value in figures.items()))
    ratio = p95(answers) / statistics.median(shots)
    print(
        f"p95 of the answer is 1/{1 / ratio:.0f} of the median one-shot; the target is under 1/20"
    )
    return ratio < TARGET


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
