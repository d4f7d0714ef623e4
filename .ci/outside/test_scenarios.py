"""Every shared scenario, through its own runner, on both databases."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from storage import new_schema, rows

SCENARIOS = Path(__file__).parents[3] / "shared" / "scenarios"
JOURNAL = str(Path(sys.executable).with_name("journal"))
each_scenario = pytest.mark.parametrize(
    "scenario", sorted(SCENARIOS.glob("*.txt")) or [SCENARIOS / "none"], ids=lambda path: path.stem
)


def play(scenario, *command, **environment):
    done = subprocess.run(
        [sys.executable, SCENARIOS / "run", "--command", shlex.join(command), scenario],
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert (done.returncode, done.stdout.strip()) == (0, "1 of 1 scenarios hold"), done.stderr


@each_scenario
def test_on_sqlite(scenario):
    play(scenario, JOURNAL)


@each_scenario
def test_on_postgresql(scenario):
    # The runner adds `-j FILE`, which this drops in favour of $JOURNAL.
    with new_schema() as url:
        play(scenario, "sh", "-c", 'shift 2; exec "$0" "$@"', JOURNAL, JOURNAL=url)
        assert len(rows(url)) > 10
