"""A recap's CPU time and peak memory for one session of N entries, then of twice as many.

python benchmarks/recap_growth.py [N]
"""

import sys
import time
import tracemalloc

from campaign_journal.cli.console import Console
from campaign_journal.commands import dispatch
from campaign_journal.projections.recap import html, recap

SETUP = [
    "init Long --system coc",
    "add Ada con=60 siz=60 dex=50 pow=60",
    "add Foe con=60 siz=60 dex=50 armor=99 --npc",
    "session start",
]
MOVES = {
    "items": "item ada thing-{n}",
    "tests": "roll ada listen 50 --for room-{n}",
    "leads": "note Lead-{n} --tag lead",
    "blows": "attack ada foe --unopposed --dice check=20,damage=1",
}


def measure(move: str, entries: int) -> tuple[float, float]:
    console = Console(None, None)
    console.interactive = False
    for line in [*SETUP, *(move.format(n=n) for n in range(entries))]:
        dispatch.run(console, line.split())
    start = time.process_time()
    html(recap(console.campaign))
    seconds = time.process_time() - start
    tracemalloc.start()
    html(recap(console.campaign))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 2**20


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 1000
    measure(MOVES["tests"], 1)  # the templates are compiled once
    for name, move in MOVES.items():
        both = (measure(move, n) for n in (size, 2 * size))
        print(
            name,
            *(f"{seconds:.2f} s, {megabytes:.0f} MiB" for seconds, megabytes in both),
            sep=" | ",
        )
