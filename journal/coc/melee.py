"""F2, F4, F5 and P5: attacks and manoeuvres, hand to hand or between vehicles."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field

from campaign_journal.journal.coc import turns
from campaign_journal.journal.coc.blows import (
    attest,
    is_extreme,
    land,
    net,
    roll_blow,
    skill_with,
)
from campaign_journal.journal.coc.chances import second_chances
from campaign_journal.journal.coc.checks import (
    Test,
    actor,
    earn_tick,
    make,
    note_bought_win,
    recall,
    score_of,
)
from campaign_journal.journal.coc.figures import harm
from campaign_journal.journal.coc.flags import OtherBonus, OtherPenalty, OtherResult, Result
from campaign_journal.journal.coc.keys import ARM, DEFENDED, RUNNER
from campaign_journal.journal.coc.levels import LEVELS, Level, needed
from campaign_journal.journal.coc.rolls import Testing, called
from campaign_journal.journal.coc.track import DRIVE, body, delay, knock
from campaign_journal.journal.coc.weapons import BARE_HANDS, Arm, arm_of, find_weapon
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Named, Title, Who
from campaign_journal.journal.rules.inputs import Argument, Flag, Switches, Usage
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Said, Word, bad, counted, good, grave, quiet, say, toned

Defence = Literal["dodge", "fight-back", "unopposed"]
MOVES = {
    "disarm": Word("disarm", "désarmer", "désarme"),
    "knock-down": Word("knock down", "renverser", "trip,mettre à terre,faire tomber"),
    "hold": Word("hold", "immobiliser", "grab,grapple,restrain,saisir,maîtriser"),
    "break-free": Word("break free", "se libérer", "se dégager"),
    "push": Word("push", "pousser", "shove,bousculer"),
    "knock-out": Word("knock out", "assommer", "knockout"),
}
_DRIVING = Arm("", "", DRIVE)


def weapon_key(state: State, who: Character, typed: str) -> str:
    """Empty for bare hands."""
    assert isinstance(BARE_HANDS.name, Word)
    bare = fold(typed) in map(fold, BARE_HANDS.name.spellings) and ARM + fold(typed) not in who
    return "" if bare or not typed else find_weapon(state, who, typed)


def _in_hand(table: Table, who: Character, key: str) -> Arm:
    arm = arm_of(table.state, who, key)
    if arm.is_firearm:
        table.forbid(
            say("{weapon} is a firearm.", weapon=arm.name),
            "F2",
            say("To fire it: {command}", command=step("shoot", who=who, target=..., weapon=key)),
        )
    return arm


DEFENCES = Switches(
    Flag("--esquive --éviter", "The target dodges.", name="--dodge"),
    Flag("--rendre-les-coups --riposte", "The target fights back.", name="--fight-back"),
    Flag("--sans-défense", "The target is surprised or helpless.", name="--unopposed"),
)
GOAL = takes.Takes("GOAL", "BUT", "What they try to do.", "text")
IN_A_CHASE = Usage(
    "manœuvre",
    "Trip, shove or ram: it costs the target 1D3 actions.",
    'chase maneuver odile priest "run off the road" --damage 2d10',
)


class _Melee(Testing):
    who: Who
    target: Annotated[Named, Argument(takes.TARGET)]
    defence: Annotated[Defence | None, DEFENCES] = None
    counter_with: Annotated[
        Title, Flag("--riposte-avec", "What the target fights back with.", takes.WEAPON)
    ] = ""
    other_bonus: OtherBonus = 0
    other_penalty: OtherPenalty = 0
    result: Result = None
    other_result: OtherResult = None

    def resolve(self, state: State) -> Self:
        who, target = state.find(self.who), state.find(self.target)
        if who is target:
            raise Refused(say("It takes two different characters."))
        defence = self.defence or self._usual_defence(state, target)
        if self.counter_with and defence != "fight-back":
            raise Refused(say("Only a target who fights back uses --counter-with."), rule="F2")
        return self.but(
            who=who.id,
            target=target.id,
            defence=defence,
            counter_with=weapon_key(state, target, self.counter_with),
        )

    def _usual_defence(self, state: State, target: Character) -> Defence:
        if self.counter_with:
            return "fight-back"
        if target["unconscious"] or target["vehicle"]:
            return "unopposed"
        dodges = (state.value(target, "dodge") or 0) > state.value(target, BARE_HANDS.skill)
        return "dodge" if dodges and not target["npc"] else "fight-back"

    def exchange(self, table: Table, arm: Arm, counter: Arm, bonus: int = 0) -> Test | None:
        """Both sides roll. Returns the winning test, with the winner's line begun."""
        who, target = actor(table, self.who), table.character(self.target)
        opposed = self.defence != "unopposed"
        actor(table, self.target, awake=opposed)
        if opposed:
            table.add(
                say("{who} dodges", who=target.name)
                if self.defence == "dodge"
                else say("{who} fights back", who=target.name)
            )
        if RUNNER in who and RUNNER in target and (gap := abs(who["zone"] - target["zone"])):
            table.add(toned("bad", counted("{n} zone apart", "{n} zones apart", gap)))
        if target[DEFENDED] >= turns.attacks_of(target):
            bonus += 1
            table.add(quiet("outnumbered"))
        bonus += turns.act(table, who, attack=True) + self.bonus - self.penalty
        table.set(who, "aiming", False, "F7")
        score = skill_with(table, who, arm)
        attack = Test(who, arm.skill, score, "combat", bonus=net(bonus), called=called(self.result))
        tests = [attack]
        if opposed:
            tests.append(self._defence(table, target, counter))
            table.change(target, DEFENDED, 1)
        for test in tests:
            with table.apart():
                make(table, test)
        if table.outcome.troubles:
            return None
        winner = self._winner(tests)
        if winner:
            note_bought_win(
                winner,
                lambda plain: self._winner([plain if t is winner else t for t in tests]) is plain,
            )
        for test in tests:
            if test.passed and test is not winner and not test.who["npc"]:
                table.tell(test.who, test.who.name, say("is outdone"))
                earn_tick(table, test, lost=True)
        if winner is None:
            table.tell(None, say("Nobody is hurt"))
        return winner

    def _winner(self, tests: list[Test]) -> Test | None:
        """On equal levels a dodger wins, or else the attacker."""
        ranked = tests[::-1] if self.defence == "dodge" else tests
        return max((test for test in ranked if test.passed), key=lambda t: t.level, default=None)

    def _defence(self, table: Table, target: Character, counter: Arm) -> Test:
        if self.defence == "dodge" and counter is not _DRIVING:
            skill, score = "dodge", score_of(table, target, "dodge")
        else:
            skill, score = counter.skill, skill_with(table, target, counter)
        bonus, result = self.other_bonus - self.other_penalty, called(self.other_result)
        return Test(target, skill, score, "combat", bonus=bonus, die="opponent", called=result)

    def repel(self, table: Table, test: Test, counter: Arm) -> None:
        """The target has won."""
        target = test.who
        strikes = self.defence == "fight-back" and counter is not _DRIVING
        news = say("strikes back ({weapon})", weapon=counter.name) if strikes else good("avoids it")
        table.tell(target, target.name, news)
        earn_tick(table, test)
        if strikes:
            attest(table, "blow", target, table.character(self.who), counter, True)
            land(table, table.character(self.who), roll_blow(table, target, counter))

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        if not outcome.troubles:
            yield from self._luck_to_win(state, outcome)
        yield from turns.who_is_next(state)

    def _luck_to_win(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        """To pass is not enough here: it takes the other side's level, or the one above."""
        sides = {one.die: one for one in outcome.verdicts if one.die in ("check", "opponent")}
        for die, verdict in sides.items():
            who, other = (
                state.characters.get(verdict.who),
                sides.get("opponent" if die == "check" else "check"),
            )
            wins_ties = (die == "opponent") == (self.defence == "dodge")
            level = Level.REGULAR
            if other and other.passed:
                level = Level(min(LEVELS[other.level] + (not wins_ties), Level.CRITICAL))
            memory = recall(who, outcome.entry.number, die) if who and not who["npc"] else None
            if who and memory and verdict.rolled and Level.FUMBLE < LEVELS[verdict.level] < level:
                most = needed(verdict.score, level)
                points = verdict.rolled - memory["luck"] - most
                if most > 1 and 0 < points <= who["luck"]:
                    text = counted(
                        "{n} point of Luck would win, out of {luck}",
                        "{n} points of Luck would win, out of {luck}",
                        points,
                        luck=who["luck"],
                    )
                    yield Advice(text, step("luck", who=who, points=points))
        yield from (one for one in second_chances(state, outcome) if "--on con" in one.command)


class Attack(_Melee):
    kind = "coc.attacked"
    verb = "attack"
    usage = Usage(
        "attaquer",
        "A blow, hand to hand.",
        "attack cultist odile --with knife --dodge 35,62,3",
        more="Unless you say, a non-player character fights back, and an investigator uses the better of Dodge and Brawl.",
    )
    dice = ("check", "opponent", "damage", "db", "con")
    weapon: Annotated[
        Title, Flag("--avec", "By default, bare hands.", takes.WEAPON, name="--with")
    ] = ""

    def resolve(self, state: State) -> Self:
        return (
            super().resolve(state).but(weapon=weapon_key(state, state.find(self.who), self.weapon))
        )

    def apply(self, table: Table) -> None:
        who, target = actor(table, self.who), table.character(self.target)
        arm, counter = _in_hand(table, who, self.weapon), _in_hand(table, target, self.counter_with)
        table.tell(who, who.name, arm.name, say("attacks {target}", target=target.name))
        winner = self.exchange(table, arm, counter)
        if not table.outcome.troubles:
            attest(table, "blow", who, target, arm, bool(winner and winner.who is who))
        if winner and winner.who is who:
            table.tell(who, who.name, good("hits"))
            earn_tick(table, winner)
            land(table, target, roll_blow(table, who, arm, extreme=is_extreme(winner)))
        elif winner:
            self.repel(table, winner, counter)


class Maneuver(_Melee):
    """`intent` is any words. Those that hold a name of `MOVES` also change the sheets."""

    kind = "coc.maneuvered"
    verb = "maneuver"
    usage = Usage(
        "manœuvre manœuvrer",
        "Disarm, knock down, hold, or ram a vehicle.",
        'maneuver barnaby cultist "knock down" --dodge 20,71',
        more="The goal is any words. Knock down, hold, break free and knock out also change the sheets.",
        also={"chase maneuver": IN_A_CHASE},
    )
    dice = ("check", "opponent", "delay", "damage", "db", "con")
    intent: Annotated[Named, Argument(GOAL)]
    move: Title = Field(default="", repr=False)
    damage: Annotated[
        Title, Flag("--dégâts --dommages", "What the target takes if it works.", takes.AMOUNT)
    ] = ""

    def resolve(self, state: State) -> Self:
        words = set(fold(self.intent).split("-"))
        named = [
            key
            for key, word in MOVES.items()
            if any(set(fold(name).split("-")) <= words for name in word.spellings)
        ]
        # "break free of the hold" names two, and means the later of our list.
        move = named[-1] if named else ""
        return super().resolve(state).but(move=move, damage=self.damage and harm(self.damage))

    def apply(self, table: Table) -> None:
        who, target = actor(table, self.who), table.character(self.target)
        mine, theirs = body(table, who), body(table, target)
        arm = BARE_HANDS if mine is who else _DRIVING
        counter = _in_hand(table, target, self.counter_with) if theirs is target else _DRIVING
        smaller = max(0, theirs["build"] - mine["build"])
        if smaller >= 3:
            table.forbid(
                say(
                    "{who} is {n} points of build below {target}: no manoeuvre can work.",
                    who=mine.name,
                    n=smaller,
                    target=theirs.name,
                ),
                "F4",
                say("Attack, or flee."),
            )
        table.tell(
            who, who.name, self._goal(), say("manoeuvre against {target}", target=target.name)
        )
        winner = self.exchange(table, arm, counter, -smaller - (self.move == "knock-out"))
        if not table.outcome.troubles:
            won = bool(winner and winner.who is who)
            table.attest("maneuver", who, target, worked=won, means=self.move, word=self._goal())
        if winner and winner.who is who:
            table.tell(who, who.name, good("the manoeuvre works"))
            earn_tick(table, winner)
            self._take_effect(table, who, theirs)
            if RUNNER in target:
                with table.apart():
                    delay(table, target, "P5")
            knock(table, theirs, self.damage)
        elif winner:
            self.repel(table, winner, counter)

    def _goal(self) -> Said:
        word = MOVES.get(self.move)
        return word if word and fold(self.intent) in map(fold, word.spellings) else self.intent

    def _take_effect(self, table: Table, who: Character, target: Character) -> None:
        if self.move == "break-free":
            table.set(who, "held", False, "F4")
        elif self.move in ("knock-down", "hold", "knock-out", "disarm") and not target["vehicle"]:
            table.set(target, "aiming", False, "F7")
            if self.move != "disarm":
                table.set(target, "held" if self.move == "hold" else "prone", True, "F4")
            if self.move == "knock-out":
                table.set(target, "unconscious", True, "F4")
            news = {
                "knock-down": bad("falls"),
                "hold": bad("held", who=target.name),
                "knock-out": grave("falls unconscious"),
                "disarm": bad("drops the weapon"),
            }
            table.tell(target, target.name, news[self.move])
