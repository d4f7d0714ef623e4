"""T8, T10, T11 and Pulp's uses of Luck: they ride on a test, or on a harm."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self, cast

from pydantic import Field

from campaign_journal.journal.coc import pulp
from campaign_journal.journal.coc.chances import last_test, second_chances
from campaign_journal.journal.coc.checks import SETTLED, UNDECIDED, Test, TestRider, actor
from campaign_journal.journal.coc.feats import Rally, spend
from campaign_journal.journal.coc.fields import ROLE
from campaign_journal.journal.coc.keys import (
    LAST_HARM,
    OFF_STAGE,
    Memory,
)
from campaign_journal.journal.coc.levels import Level, level_of, needed
from campaign_journal.journal.coc.wounds import stop_dying
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.dice import dice
from campaign_journal.journal.rules.events import Title
from campaign_journal.journal.rules.game import how_to_amend
from campaign_journal.journal.rules.inputs import Argument, Flag, Switches, Usage
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table, short_of
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Said, good, grave, quiet, say


class _Spending(TestRider):
    on: Annotated[Title, Flag("--sur", "Another die of theirs, such as con.", takes.DIE)] = ""

    def aim(self, state: State) -> tuple[Self, Memory]:
        who = state.find(self.who)
        die, _, turn = self.on.partition(".")
        memory = last_test(who, self.entry, fold(die), int(turn[:4]) if turn.isdecimal() else 0)
        found = self.but(who=who.id, entry=memory["entry"], on=memory["die"], turn=memory["turn"])
        return found, memory

    def check_held(self, state: State, key: str, cost: int, rule: str) -> None:
        who = state.characters.get(self.who)
        if who and who[key] < cost:
            raise Refused(short_of(who, state.game.fields[key].word, cost, who[key]), rule=rule)

    def spell(self, state: State, field: str) -> str:
        turn = f".{self.turn}" if field == "on" and self.turn > 1 else ""
        return super().spell(state, field) + turn

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        return second_chances(state, outcome)


USES = Switches(
    Flag("--moitié", "Pulp: halve their last loss of SAN, for twice that loss.", name="--halve"),
    Flag("--annuler", "Pulp: cancel a melee fumble or a malfunction, for 10.", name="--cancel"),
    Flag("--survivre", "Pulp: cheat death, for all their Luck.", name="--survive"),
    Flag("--soigner", "Pulp: regain 1D6 hit points, for 20.", name="--heal"),
)


class Luck(_Spending):
    kind = "coc.luck-spent"
    verb = "luck"
    usage = Usage(
        "chance",
        "Spend Luck on a character’s last test.",
        "luck barnaby",
        "luck odile 12 --on con",
        "luck odile --halve",
        more="By default, just enough to pass, or to win an opposed test or a melee.",
    )
    dice = ("gain",)
    points: Annotated[int | None, Argument(takes.POINTS)] = Field(default=None, ge=1, le=99)
    use: Annotated[Literal["halve", "cancel", "survive", "heal"] | None, USES] = None
    shield: Annotated[
        Title, Flag("--bouclier", "Pulp: the mook who takes a villain’s last hit.", takes.OTHER)
    ] = ""
    reach: int = Field(default=0, ge=0, le=Level.CRITICAL, repr=False)  # the level that wins

    def resolve(self, state: State) -> Self:
        if sum(map(bool, (self.points, self.use, self.shield))) > 1:
            raise Refused(
                say("This use of Luck has its own price."), say("Give one use, and no points.")
            )
        if self.use == "heal":  # it rides on nothing, and so is an entry of its own
            return cast(Self, Rally(who=self.who).resolve(state))
        if harm := pulp.HARMS.get("shield" if self.shield else self.use or ""):
            return self._aim_at(state, harm)
        found, memory = self.aim(state)
        if self.use:
            return found
        if memory["kind"] in ("luck", "sanity"):
            return found.but(points=1)  # the rule refuses it, and the price must not do so first
        if "beat" in memory and not self.points:
            return found._to_win(state, memory)
        if self.points or memory["short"] is None:
            return found  # a called-out result has no number yet: `improve` works the points out
        if memory["result"] > Level.FAILURE:
            raise Refused(
                say("Entry {entry} already passes.", entry=found.entry),
                say("To buy a better level, say how many points."),
            )
        return found.but(points=min(max(memory["short"], 1), 99))

    def _to_win(self, state: State, memory: Memory) -> Self:
        """T11."""
        name, beat = state.characters[self.who].name, memory["beat"]
        if beat == SETTLED:
            raise Refused(
                say("{who} has nothing more to win in entry {entry}.", who=name, entry=self.entry),
                say("To buy a better level, say how many points."),
                rule="T11",
            )
        if beat == UNDECIDED:
            raise Refused(
                say("The die of entry {entry} is still owed.", entry=self.entry),
                say("To give it: {command}", command=step("settle", entry=self.entry, dice=...)),
                rule="T11",
            )
        if beat == Level.CRITICAL and memory["result"] != Level.FUMBLE:
            raise Refused(
                say(
                    "No Luck can win entry {entry}: {reason}.",
                    entry=self.entry,
                    reason=say("a critical cannot be bought"),
                ),
                rule="T11",
            )
        price, held = memory["price"], state.characters[self.who]["luck"]
        if price and price > held and memory["result"] != Level.FUMBLE:
            raise Refused(
                say(
                    "{who} has {held} Luck, and the win takes {cost}.",
                    who=name,
                    held=held,
                    cost=price,
                ),
                say("To buy a better level, say how many points."),
                rule="T11",
            )
        return self.but(reach=beat) if price is None else self.but(points=min(max(price, 1), 99))

    def _aim_at(self, state: State, harm: str) -> Self:
        who = state.find(self.who)
        if not pulp.plays(state, "luck"):
            raise Refused(*pulp.not_played("luck"), rule="H4")
        entry = who.get(LAST_HARM, {}).get(harm)
        if entry is None or entry < self.entry:  # a player's seat names their last test
            causes = {
                "loss": say("{who} has no loss of SAN to halve.", who=who.name),
                "death": say("{who} has no death to cheat.", who=who.name),
                "blow": say("{who} is no villain who has just been hit.", who=who.name),
            }
            raise Refused(causes[harm], rule=_RULES[harm])
        return self.but(
            who=who.id, entry=entry, on=harm, shield=self.shield and state.find(self.shield).id
        )

    def misplaced(self) -> Said:
        if self.on not in _RULES:
            return super().misplaced()
        return say(
            "Luck has already been spent on this, or entry {entry} no longer holds it.",
            entry=self.entry,
        )

    def avert(self, table: Table, who: Character, points: int) -> int:
        rule = _RULES[self.on]
        if self.on == "loss":
            spend(table, who, 2 * points, rule)
            table.add(good("halves the loss of {n}", n=points))
            table.attest("halve", who)
            return points // 2
        spend(table, who, max(who["luck"], 1 if self.shield else pulp.LEAST_TO_SURVIVE), rule)
        if self.shield:
            _take_the_hit(table, who, actor(table, self.shield))
        else:
            _cheat_death(table, who)
        return 0

    def improve(self, table: Table, test: Test) -> None:
        assert test.rolled is not None
        if self.use == "cancel":
            _cancel(table, test)
            return
        who, passed = test.who, test.passed and test.level >= self.reach
        most = needed(test.score, Level(self.reach)) if self.reach else test.needed
        points = self.points or max(1, test.rolled - test.luck - most)
        lowered = test.rolled - test.luck - points
        if passed and not self.points:  # a called-out failure whose number turns out to pass
            table.forbid(say("Entry {entry} already passes.", entry=table.entry.number), "T8")
        if reason := _unbuyable(test, lowered):
            entry = table.entry.number
            table.forbid(
                say(
                    "{who} cannot spend Luck on entry {entry}: {reason}.",
                    who=who.name,
                    entry=entry,
                    reason=reason,
                ),
                "T8",
                how_to_amend(entry, who, test.die),
            )
        table.pay(who, "luck", points, "T8")
        pulp.note_spent(table, who)
        test.luck += points
        test.level = max(test.level, level_of(max(lowered, 2), test.score, test.difficulty))
        if test.passed and not passed:
            test.bought = "luck"
        table.add(
            say(
                "spends {n} Luck ({left} left) → {roll}",
                n=points,
                left=who["luck"],
                roll=max(lowered, 2),
            )
        )
        if passed and test.kind not in ("combat", "opposed"):
            table.add(quiet("it passed without"))

    def afford(self, state: State) -> None:
        prices = {"cancel": pulp.CANCEL, "survive": pulp.LEAST_TO_SURVIVE}
        self.check_held(state, "luck", self.points or prices.get(self.use or "", 0), "T8")


_RULES = {"loss": "H6", "death": "H8", "blow": "H10"}


def _cancel(table: Table, test: Test) -> None:
    """H5: a fumble becomes a plain failure, and the roll that jammed is read as any other."""
    assert test.rolled is not None
    melee = test.kind == "combat" and test.skill.startswith(("fighting-", "dodge"))
    if not (test.jammed or (melee and test.level == Level.FUMBLE)):
        table.forbid(
            say(
                "Entry {entry} holds no melee fumble and no malfunction.", entry=table.entry.number
            ),
            "H5",
        )
    spend(table, test.who, pulp.CANCEL, "H5")
    table.add(good("no malfunction") if test.jammed else good("no fumble"))
    test.malfunction, passed = 101, test.passed
    test.level = max(test.level, Level.FAILURE, level_of(test.rolled, test.score, test.difficulty))
    if test.passed and not passed:
        test.bought = "luck"


def _cheat_death(table: Table, who: Character) -> None:
    """H8."""
    stop_dying(table, who, "H8")
    table.set(who, "unconscious", True, "H8")
    table.set(who, OFF_STAGE, True)
    table.add(good("cheats death, and returns in the next scene"))
    table.attest("survive", who)
    table.set(who, "hp", min(table.roll(dice("1d6+1"), "gain", who), who["max-hp"]), "H8")
    table.add(say("HP {hp}/{most}", hp=who["hp"], most=who["max-hp"]))


def _take_the_hit(table: Table, who: Character, mook: Character) -> None:
    """H10."""
    if mook[ROLE] != "mook":
        command = step("set", who=mook, rulings={ROLE: "mook"})
        table.forbid(
            say("{who} is no mook.", who=mook.name), "H10", say("First: {command}", command=command)
        )
    table.set(mook, "unconscious", True, "H10")
    table.tell(mook, mook.name, grave("takes the hit, and is out of the fight"))
    table.attest("shield", mook, who)


def _unbuyable(test: Test, lowered: int) -> Said | None:
    if test.kind in ("luck", "sanity"):
        return say("it is a Luck test") if test.kind == "luck" else say("it is a Sanity test")
    if test.pushed:
        return say("it is a pushed roll")
    if test.level == Level.FUMBLE:
        return say("a fumble stands")
    if test.jammed:
        return say("a malfunction stands")
    return say("a critical cannot be bought") if lowered < 2 else None


class Aplomb(_Spending):
    kind = "coc.aplomb-spent"
    verb = "aplomb"
    usage = Usage("", "Give up a point of aplomb for one level.", "aplomb odile")

    def resolve(self, state: State) -> Self:
        return self.aim(state)[0]

    def improve(self, table: Table, test: Test) -> None:
        who, passed = test.who, test.passed
        if test.kind == "sanity":
            table.forbid(say("Aplomb is never spent on a Sanity test."), "T10")
        if test.level == Level.CRITICAL:
            table.forbid(say("Nothing is better than a critical."), "T10")
        if test.jammed:
            table.forbid(say("Aplomb does not undo a malfunction."), "F9")
        table.pay(who, "aplomb", 1, "T10")
        test.level = Level(min(test.level + 1, Level.CRITICAL))
        if test.passed and not passed:
            test.bought = "aplomb"
        table.add(say("gives up 1 aplomb ({left} left) for a level", left=who["aplomb"]))

    def afford(self, state: State) -> None:
        self.check_held(state, "aplomb", 1, "T10")
