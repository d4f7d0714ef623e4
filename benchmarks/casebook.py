"""Measure the casebook's targets in CPU time, as a Markdown table. docs/speed.md has the method."""

import argparse
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

import campaigns
from run import LONG, ROLL, SHORT, WHY, Bench, Result, Trial, at_most, ratio

FEW, MANY = 200, 2000
KINDS = ("place", "person", "clue", "clue", "handout")
WORDS = "the salt tide ledger marsh église lantern under who paid nobody saw bell cellar key"


def write_notes(folder: Path, count: int) -> Path:
    """About 1 KB each, with three links."""
    random = Random(count)
    folder.mkdir()

    def some(kind: str) -> str:
        return f"[[{kind.title()} {random.randrange(count // 5) * 5 + KINDS.index(kind)}]]"

    def prose(sentences: int) -> str:
        return " ".join(
            " ".join(random.choices(WORDS.split(), k=12)).capitalize() + "."
            for _ in range(sentences)
        )

    for n in range(count):
        kind = KINDS[n % 5]
        matter = f'at: "{some("place")}"\n' * (
            kind != "place"
        ) + f'leads-to: "{some("place")}"\n' * (kind == "clue")
        note = f"---\ntype: {kind}\n{matter}---\n\n{prose(8)} {some('person')}\n\n## Keeper\n\n{prose(6)}\n"
        (folder / f"{kind.title()} {n}.md").write_text(note, "utf-8")
    return folder


def measure(bench: Bench, game: str) -> Iterator[Result]:
    folder, short = Path(tempfile.mkdtemp(dir=bench.folder)), bench.file(game, SHORT)
    files = {count: folder / f"{count}.journal" for count in (MANY, FEW)}

    def preparing(count: int) -> Trial:
        prepare = bench.journal(files[count], f"prepare {write_notes(folder / str(count), count)}")
        return lambda: (shutil.copy(short, files[count]), prepare())[1]

    def exporting(count: int) -> Trial:
        export = bench.journal(files[count], f"export --format obsidian --gm -o {folder / 'vault'}")
        return lambda: (shutil.rmtree(folder / "vault", ignore_errors=True), export())[1]

    for work, trial in (("`prepare`", preparing), ("the vault", exporting)):
        times = bench.medians(trial(MANY), trial(FEW), rounds=3)
        yield at_most(f"{work} at 2,000 notes / at 200", *times, MANY / FEW)
    rolls = bench.medians(bench.journal(files[MANY], ROLL[game]), bench.journal(short, ROLL[game]))
    yield at_most("`roll` with 2,000 notes / with none", *rolls, 1.2)
    long = bench.file(game, LONG)
    lines = ("casebook --grep ledger", "casebook --grep ledger --seen-by all", WHY[game])
    first = bench.journal(long, lines[0])()
    search, theirs, why = bench.medians(*(bench.journal(long, line) for line in lines))
    yield at_most("a search / `why`, at 30,000", search, why, 1.5)
    yield at_most("a player’s search / `why`, at 30,000", theirs, why, 1.5)
    yield ratio("the first search, which writes the trail / `why`", first, why)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=campaigns.RECIPES, action="append")
    parser.add_argument("--rounds", type=int, default=11, help="runs behind a median")
    options = parser.parse_args()
    print("| Game | Work | Measured | Target | Holds |\n|---|---|---|---|---|")
    campaigns.SCRATCH.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=campaigns.SCRATCH) as folder:
        bench = Bench(Path(folder), options.rounds, True, [])
        for game in options.game or campaigns.RECIPES:
            for work, measured, limit, holds in measure(bench, game):
                verdict = limit and ("yes" if holds else "no")
                print("|", " | ".join([game, work, measured, limit, verdict]), "|", flush=True)


if __name__ == "__main__":
    main()
