"""Two campaigns that differ only in their secrets, and agree on the figures, tell players the same.

One plays every move of a playbook, some in secret. For each secret, the other only copies the
figures of the player characters. No secret is ever set aside for what it did.
"""

import re
from contextlib import contextmanager, suppress
from random import Random
from typing import Any, ClassVar

import coc_playbook
import pytest
import torg_playbook
from game_master import GameMaster
from machine import ANY_GAME
from players import players_get
from storage import FULL

from campaign_journal.commands.dispatch import FAILURES
from campaign_journal.journal.history.corrections import played
from campaign_journal.journal.rules.events import ACTIONS, Action
from campaign_journal.journal.rules.plugins import load_actions

# The pools, scores and bodily conditions besides skills, listed apart from the code under test.
FIGURES = {
    "coc": """hp san mp luck aplomb max-hp max-san max-mp str con siz dex app int pow edu age mov
        build db armor major-wound prone held unconscious dying stabilised dead""",
    "torg": """shock wounds possibilities max-shock max-wounds possibilities-per-act charisma
        dexterity mind spirit strength toughness armor ko defeat-due stymied vulnerable injury dead""",
}
PLAYBOOKS = {"coc": coc_playbook.PLAYBOOK, "torg": torg_playbook.PLAYBOOK}
# Moves that a playbook seldom makes legal.
RARE = {"coc": "", "torg": "draw @bo second-wind ; set @bo shock=3 ; card @bo wind"}
TRIES = 200
STRANGERS = ["add Hush-Spy --like @bo", "add Hush-Fiend --like @cy"]
SECRETS = {
    "any": """
        rename WHO Hush-Name
        item WHO {hush-idol|lamp}
        set WHO {cash=777|player=Hush|sex=f}
        note Hush --tag clue,lead,npc --about WHO
        scene Hush --place Hush
        time +3d
    """,
    "coc": """
        {phobia|mania} WHO hush
        set WHO {occupation=Hush|description=Hush|insanity=indefinite}
        weapon WHO hush-blade damage=1d8
        book Hush-Book spells=Hush-Spell ; read WHO hush-book --dice check=1
        spell Hush-Spell --known-by WHO
        roll WHO psychology --dice 2
    """,
    "torg": """
        set WHO {home=Hush|perks=Hush|xp=77}
        weapon WHO Hush-Blade skill=melee damage=+3
        effect WHO {damage+1|strength+1} --act --name Hush
        power WHO Hush-Power skill=faith dn=12
        perk WHO Hush-Perk tech=1
    """,
}
# What players never see, though it has no `--secret`: corrections, and non-player sheets.
OFFSTAGE = """
    note Hush ; {void last|undo|amend last --secret} --why Hush
    add Extra --like @cy --npc
    item @cy hush-dagger
    set @cy cash=777 player=Hush dodge+=1 --for Hush
"""
# Open lines that only mention a stranger, each beside the line that has no need of one.
MENTIONS = {
    "any": [
        ("note Cold", "note Cold --about @hush-fiend,@hush-spy"),
        ("note Who? --tag quote", "note Who? --tag quote --about @hush-fiend"),
    ],
    "coc": [
        ("san @ada 1/1", "san @ada 1/1 --monster hush-fiend"),
        ("san @bo 2/2", "san @bo --monster @hush-fiend"),
    ],
    "torg": [],
}


class Copy(Action):
    """Figures, with no rule behind them."""

    verb: ClassVar[str] = "copy"
    changes: tuple[tuple[str, str, Any], ...]
    words: dict[str, str]

    def apply(self, table):
        for key, written in self.words.items():
            table.coin(key, written)
        for who, key, value in self.changes:
            table.set(table.state.characters[who], key, value)


Copy.kind = "test.copied"  # set here, so that it is registered only while a test needs it


class SetAside(Exception):
    """The line was refused, or the table could tell from an open one which campaign this is."""


class Pair:
    def __init__(self, system, random):
        self.system, self.random = system, random
        self.both = self.plain, self.secretive = [GameMaster(PLAYBOOKS[system].setup) for _ in "ab"]
        self.figure_keys = FIGURES[system].split()
        self.played = {"secret": set(), "open": set()}
        for line in STRANGERS + ["set @hush-fiend san-loss=2/2"] * (system == "coc"):
            self.secretive(f"{line} --secret")

    @contextmanager
    def together(self, *, dry_run=False):
        with self.plain.campaign.batch(dry_run=dry_run):  # noqa: SIM117
            with self.secretive.campaign.batch(dry_run=dry_run):
                yield

    def figures(self, gm):
        state = gm.campaign.state
        return {
            (who.id, key): value
            for who in self.plain.campaign.state.characters.values()
            if not who["npc"]
            for key, value in state.characters[who.id].items()
            if key.partition(":")[0] in self.figure_keys
            or (key[0] != "_" and state.game.field(state, key).skill)
        }

    def play(self, gm, line, seed):
        gm.random = Random(seed)
        try:
            gm(line)
        except FAILURES as refusal:
            raise SetAside from refusal
        return played(gm.campaign.story.log.get(gm.head).action)

    def in_secret(self, line):
        with suppress(SetAside):
            action = self.play(self.secretive, f"{line} --secret", self.random.random())
            self.played["secret"].add(action.kind)
            if action.verb == "session start":  # sessions keep their numbers
                self.plain("session start --secret")
            old, new = self.figures(self.plain), self.figures(self.secretive)
            changes = [
                (*key, new.get(key)) for key in sorted({*old, *new}) if old.get(key) != new.get(key)
            ]
            words = {key: self.secretive.campaign.state.word(key) for _, key, _ in changes}
            if changes:
                self.plain.campaign.record(Copy(changes=changes, words=words), secret=True)

    def openly(self, plain, secretive):
        seed = self.random.random()
        with suppress(SetAside), self.together():
            action = self.play(self.plain, plain, seed)
            self.play(self.secretive, secretive, seed)
            if self.at_the_table(self.plain) != self.at_the_table(self.secretive):
                raise SetAside
            self.played["open"].add(action.kind)

    def at_the_table(self, gm):
        """What an open entry makes plain: who takes part, the dice, and who falls or goes mad."""
        known = self.plain.campaign.state.characters
        action = played(gm.campaign.story.log.get(gm.head).action)
        *_, outcome = gm.campaign.story.replay()
        return (
            self.figures(gm),
            [who for who in action.cast() if who in known],
            [getattr(action, field, "") for field in ("weapon", "counter_with", "with_")],
            [one[:4] for one in outcome.changes if action.verb == "loot"],  # pockets are turned out
            [(t.who, t.skill, t.rolled, t.level) for t in outcome.verdicts if t.who in known],
            [  # a player is told the terms on which they throw
                (t.difficulty, t.modifier, t.terms.get("mishap"), t.terms.get("up"))
                for t in outcome.verdicts
                if t.who in known
                and not any(known.get(who, {}).get("npc") for who in action.cast())
            ],
            [one[:4] for one in outcome.deeds if {one.who, one.other} <= {*known, ""}],
            [
                (one.who, one.field, one.new)
                for one in outcome.effects
                if one.field in IN_SIGHT and (one.who in known or one.who == "campaign")
            ],
            [
                (one.who, one.field, one.new)
                for one in outcome.effects
                if one.field in ("insanity", "phase") and one.new and one.who in action.cast()
            ],
        )

    def spelled(self, move, people):
        move = re.sub(r"\{(.*?)\}", lambda found: self.random.choice(found[1].split("|")), move)
        who, other = self.random.sample(people, 2)
        move = re.sub(r"(?<!@)\b(ada|bo|cy)\b", r"@\1", move)
        return move.replace("WHO", who).replace("OTHER", other).split(";")

    def episode(self, move, secret):
        """Some secrets, a move in secret or in the open, then a later session."""
        random, known = self.random, ["@ada", "@bo", "@cy"]
        for one in random.sample(lines_of(SECRETS["any"] + SECRETS[self.system]), 2):
            for line in self.spelled(one, known):
                self.in_secret(line)
        for line in self.spelled(random.choice(lines_of(OFFSTAGE)), known):
            self.secretive(line)
        if secret:
            for line in self.spelled(move, [*known, "@ada", "@hush-spy", "@hush-fiend"]):
                self.in_secret(line)
        goal = random.choice(["", " --for 'to get away'"])
        for line in self.spelled(move, [*known, "@ada", "all"]):
            self.openly(line + goal, line + goal)
        self.openly(*random.choice(MENTIONS["any"] + MENTIONS[self.system]))
        if random.random() < 0.3:
            for line in ("session start", "note Dawn"):
                self.openly(line, line)


IN_SIGHT = ("dead", "unconscious", "ko", "escaped", "zone", "wrecked", "act", "task-result")


def lines_of(text):
    return [line.strip() for line in text.splitlines() if line.strip()]


def leading_to(verb, moves):
    """The moves that hold a command, with the choices that lead to it already made."""
    command, *more = verb.split()

    def choose(found):
        ways = [way for way in found[1].split("|") if {*verb.split()} <= {command, *way.split()}]
        ways = [way for way in ways if more or command in way.split()]
        return "{" + "|".join(ways) + "}" if ways else found[0]

    for move in moves:
        if re.search(rf"(^|; |[{{|]){command}\b", move) and all(word in move for word in more):
            yield re.sub(r"\{(.*?)\}", choose, move)


@pytest.mark.parametrize("system", PLAYBOOKS)
def test_property_6(system, monkeypatch):
    monkeypatch.setitem(ACTIONS, Copy.kind, Copy)
    load_actions(system)
    kinds = {kind for kind in ACTIONS if kind.partition(".")[0] in (system, "journal")}
    kinds.remove("journal.started")
    pair, moves = (
        Pair(system, Random(system)),
        lines_of(PLAYBOOKS[system].moves + ANY_GAME + RARE[system]),
    )

    def holds(move, way, *, always=False):
        before = {key: set(done) for key, done in pair.played.items()}
        with pair.together(dry_run=True):
            pair.episode(move, secret=way == "secret")
            if always or pair.played != before:
                name = pair.random.choice(["ada", "bo", "hush", "cy", "zzz"])
                assert players_get(pair.secretive, name) == players_get(pair.plain, name), move

    for move in moves if FULL else moves[::4]:
        holds(move, "secret", always=True)
    if not FULL:
        assert all(pair.played.values())
        return
    # A move holds several actions, and some need luck to be legal: try until each has been played.
    for way, done in pair.played.items():
        for kind in sorted(kinds):
            leading = list(leading_to(ACTIONS[kind].verb, moves))
            for _ in range(TRIES if leading else 0):
                if kind not in done:
                    holds(pair.random.choice(leading), way)
        assert not kinds - done, f"never played ({way})"
