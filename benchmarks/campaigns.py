"""Realistic campaigns of any size, played from a seed and kept in a scratch folder.

python benchmarks/campaigns.py coc 30000    # prints the path of the file
"""

import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from random import Random
from typing import NamedTuple

from campaign_journal.cli.console import Console
from campaign_journal.commands import dispatch
from campaign_journal.commands.spec.kit import Request
from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.errors import BadDice, Refused

SCRATCH = Path(os.environ.get("JOURNAL_BENCHMARKS") or Path(tempfile.gettempdir(), "journal-bench"))
SESSION = 200  # entries in an evening
CORRECTIONS = 0.02


class Recipe(NamedTuple):
    """Lines of script. PC and NPC are someone in the scene, SKILL one of `skills`, TEXT a phrase."""

    party: dict[str, str]
    stranger: str  # the sheet of the non-player character that each session brings
    opening: str  # how a session begins, the party having rested
    skills: str
    die: str  # the name of a test's die…
    faces: range  # …and what it may be corrected to
    moves: dict[str, int]  # how often each comes up; `;` separates the entries of one move


_ANY_GAME = {
    'note "TEXT"': 8,
    'note "TEXT" --tag clue --about PC': 5,
    'note "TEXT" --secret': 1,
    'scene "TEXT" --place Harbour': 3,
    "time +2h": 2,
    "item PC lantern": 1,
}
_INVESTIGATOR = "spot-hidden=60 listen=50 library-use=55 persuade=45 stealth=40 first-aid=55"
_KNIGHT = "armor=2 dodge=2 fire-combat=3 reality=2 find=2 stealth=1 persuasion=1 willpower=1"
RECIPES = {
    "coc": Recipe(
        party={
            "Odile": f"str=40 con=60 siz=55 dex=65 app=50 int=75 pow=60 edu=80 luck=45 {_INVESTIGATOR}",
            "Barnaby": f"str=75 con=70 siz=65 dex=50 app=45 int=55 pow=50 edu=60 luck=60 {_INVESTIGATOR}",
            "Ines": f"str=50 con=55 siz=50 dex=80 app=65 int=70 pow=70 edu=65 luck=55 {_INVESTIGATOR}",
            "Tobias": f"str=60 con=65 siz=70 dex=45 app=55 int=80 pow=65 edu=85 luck=50 {_INVESTIGATOR}",
        },
        stranger="str=60 con=60 siz=60 dex=55 int=60 pow=55 listen=40 psychology=40",
        opening="time +1w ; set all san=60 hp=11 luck=60 insanity=none dead=no dying=no unconscious=no",
        skills="spot-hidden listen library-use persuade stealth psychology climb dex",
        die="check",
        faces=range(1, 101),
        moves={
            **_ANY_GAME,
            "roll PC SKILL": 22,
            'roll PC SKILL --for "TEXT"': 12,
            "roll PC SKILL --hard": 3,
            "roll PC SKILL --bonus 1": 2,
            "roll all listen": 1,
            "roll NPC listen --secret": 3,
            "roll PC spot-hidden --dice 63 ; luck PC": 4,
            "roll PC library-use --dice 81 ; push PC": 3,
            "oppose PC stealth NPC listen": 3,
            'san PC 0/1d4 --source "TEXT"': 4,
            "roll PC dodge ; damage PC 1d3 ; round": 3,
            "first-aid Ines PC": 1,
        },
    ),
    "torg": Recipe(
        party={
            "Kaya": f"charisma=7 dexterity=9 mind=8 spirit=9 strength=7 {_KNIGHT}",
            "Bruno": f"charisma=6 dexterity=8 mind=6 spirit=9 strength=11 {_KNIGHT}",
            "Ines": f"charisma=10 dexterity=8 mind=8 spirit=8 strength=6 {_KNIGHT}",
            "Tobias": f"charisma=6 dexterity=7 mind=11 spirit=9 strength=7 {_KNIGHT}",
        },
        stranger="charisma=5 dexterity=7 mind=5 spirit=8 strength=10 dodge=1 find=1 max-wounds=3",
        opening='set all wounds=0 shock=0 ko=no dead=no ; act "TEXT"',
        skills="find stealth persuasion willpower fire-combat dodge",
        die="die",
        faces=range(2, 10),
        moves={
            **_ANY_GAME,
            "roll PC SKILL": 22,
            'roll PC SKILL --dn 12 --for "TEXT"': 14,
            "roll PC SKILL --mod -2": 4,
            "roll NPC find --secret": 3,
            "roll PC find --dn 14 --dice 8 ; possibility PC": 3,
            "attack PC NPC fire-combat --damage 9": 6,
            "damage PC 10 ; round": 3,
            "set PC possibilities+=1": 2,
        },
    ),
}
PHRASES = (
    "searching the cellar",
    "the ledger names a ship that sank in March",
    "footsteps on the landing, then nothing",
    "the harbour master lies about the night of the storm, and keeps glancing at the locked door",
    "a way past the guard",
    "salt on the inside of the window",
)


def campaign(system: str, entries: int) -> Path:
    """The file of a campaign of this many entries, made on first use. Record only in a `copy`."""
    recipe = blake2b(repr((RECIPES[system], SESSION)).encode(), digest_size=4).hexdigest()
    path = SCRATCH / f"{system}-{entries}-{recipe}.journal"
    if not path.exists():
        SCRATCH.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
            play(Path(folder, path.name), system, entries)
            Path(folder, path.name).replace(path)
    return path


def copy(system: str, entries: int, folder: Path) -> Path:
    """A campaign to record in, with checkpoints made by today's code."""
    original = campaign(system, entries)
    with Campaign.open(original) as opened:
        opened.state  # noqa: B018
    return Path(shutil.copy(original, folder))


def play(location: Path, system: str, entries: int, seed: int = 1) -> None:
    with Campaign.create(location, "Benchmark", system, random=Random(seed)) as played:
        table = _Table(played, RECIPES[system], Random(seed))
        table.record("option backups=no")  # a copy at each session's end would take hours
        for name, sheet in table.recipe.party.items():
            table.record(f"add {name} {sheet}")
        while played.story.log.head < entries:
            with played.batch():
                for _ in table.session():
                    if played.story.log.head >= entries:
                        break
        played.story.checkpoints.drop()  # they lack those who were forgotten


class _Table:
    def __init__(self, played: Campaign, recipe: Recipe, random: Random) -> None:
        self.campaign, self.recipe, self.random = played, recipe, random
        self.sessions = 0
        self.tests: list[int] = []  # this session's entries that may be corrected
        console = Console(None)
        console.opened = played

        @cache
        def parse(line: str) -> Request:
            return dispatch.prepare(console, shlex.split(line))

        self.parse = parse

    def session(self) -> Iterator[None]:
        """Play an evening, with a pause after each entry."""
        recipe, log = self.recipe, self.campaign.story.log
        self.sessions += 1
        self.tests = []
        end = log.head + SESSION - 1
        self.forget_past_strangers()
        arrival = f'session start "TEXT" ; add NPC {recipe.stranger} --npc'
        yield from self.move(f"{arrival} ; {recipe.opening}")
        moves, weights = zip(*recipe.moves.items(), strict=True)
        while log.head < end:
            before = log.head
            yield from self.move(*self.random.choices(moves, weights))
            if self.tests and self.random.random() < CORRECTIONS * (log.head - before):
                yield from self.correct()
        yield from self.move("session end")

    def forget_past_strangers(self) -> None:
        """No later entry names them, and playing on a small state is much quicker."""
        state = self.campaign.state
        for identity in [key for key, who in state.characters.items() if who["npc"]]:
            del state.characters[identity]
            state.changed.add(identity)

    def move(self, lines: str) -> Iterator[None]:
        choose = self.random.choice
        for blank, word in (
            ("NPC", f"Stranger-{self.sessions}"),
            ("PC", choose(list(self.recipe.party))),
            ("SKILL", choose(self.recipe.skills.split())),
            ("TEXT", choose(PHRASES)),
        ):
            lines = lines.replace(blank, word)
        with suppress(Refused):  # the story does not allow it just now
            for line in lines.split(" ; "):
                number = self.record(line)
                if lines.startswith("roll") and ";" not in lines and "all" not in lines.split():
                    self.tests.append(number)
                yield

    def record(self, line: str) -> int:
        request = self.parse(line)
        return self.campaign.record(request.action, **request.details).event.number

    def correct(self) -> Iterator[None]:
        played, recipe, random = self.campaign, self.recipe, self.random
        entry, kind = random.choice(self.tests[-20:]), random.random()
        with suppress(Refused, BadDice):
            if kind < 0.45:
                played.amend(
                    entry, dice=f"{recipe.die}={random.choice(recipe.faces)}", why="misread"
                )
            elif kind < 0.75:
                played.undo()
            elif kind < 0.9:
                played.void(entry, why="it never happened")
            else:
                forgotten = f"roll {random.choice(list(recipe.party))} stealth"
                played.insert("before", entry, self.parse(forgotten).action)
            yield
            for trouble in list(played.state.troubles.values()):
                played.void(trouble.entry)
                yield


if __name__ == "__main__":
    print(campaign(sys.argv[1], int(sys.argv[2])))
