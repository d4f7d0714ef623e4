"""Record an example campaign in a scratch folder, and print the recap of its first session."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from campaign_journal.cli.main import run
from campaign_journal.cli.streams import use_utf8

use_utf8()
script = Path(__file__).with_name("salt-marsh.txt")
with TemporaryDirectory() as folder:
    journal = ["-j", str(Path(folder, "example.journal"))]
    recorded = run([*journal, "record", "--quiet", str(script)])
    sys.exit(recorded or run([*journal, "recap", "--session", "1"]))
