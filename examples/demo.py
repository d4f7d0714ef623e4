"""Record an example campaign in a scratch folder, and print the recap of its first session.

With --serve, open it as a live table. What follows goes to `journal serve`, such as --lan.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from campaign_journal.cli.main import run
from campaign_journal.cli.streams import use_utf8

use_utf8()
script = Path(__file__).with_name("salt-marsh.txt")
flags = [word for word in sys.argv[1:] if word != "--serve"]
command = ["serve", *flags] if "--serve" in sys.argv else ["recap", "--session", "1"]
with TemporaryDirectory() as folder:
    journal = ["-j", str(Path(folder, "example.journal"))]
    recorded = run([*journal, "record", "--quiet", str(script)])
    sys.exit(recorded or run([*journal, *command]))
