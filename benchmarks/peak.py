"""Run a command of `journal`, then print the peak MiB of its process."""

import atexit
import re
from pathlib import Path


def peak() -> float:
    # Not getrusage, whose peak includes that of the process that started this one.
    [kibibytes] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kibibytes) / 1024


if __name__ == "__main__":
    from campaign_journal.cli.main import main

    atexit.register(lambda: print(peak()))
    main()
