"""D2 and D3: attacks, active defence and interaction attacks."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Action, Named, Title, Who
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.torg import checks, harm, powers, weapons
from campaign_journal.journal.torg.checks import STEPS, Test, actor, alive, make
from campaign_journal.journal.torg.damage import hit
from campaign_journal.journal.torg.dice import LEVELS, WORDS
from campaign_journal.journal.torg.fields import CONDITIONS
from campaign_journal.journal.torg.flags import Approved, Up
from campaign_journal.journal.torg.keys import DEFENSE_APPROVED
from campaign_journal.journal.torg.rolls import Acting, Number, approves, reward
from campaign_journal.journal.torg.rounds import join
from campaign_journal.journal.torg.sheet import find_skill, value_of
from campaign_journal.journal.torg.skills import CLOSE_COMBAT, INTERACTIONS, POWERS, SKILLS
from campaign_journal.journal.words import joined, say

GUNS = ("fire-combat", "energy-weapons", "heavy-weapons")


class _Assault(Acting):
    """One test against the defence of each target."""

    who: Who
    targets: Annotated[tuple[Named, ...], Argument(takes.TARGET, shown="TARGET[,TARGET…]")] = Field(
        min_length=1, max_length=100
    )

    def resolve(self, state: State) -> Self:
        found = super().resolve(state)
        if found.who in found.targets:
            raise Refused(say("It takes two different characters."))
        return found

    def strike(self, table: Table, who: Character, test: Test) -> list[tuple[Character, int]]:
        """Make the test. Returns each target with the level of success against it."""
        targets = [alive(table, target) for target in table.members(self.targets)]
        join(table, [who, *targets])
        table.set(who, "defense", None, "D2")
        # What every target gives is a modifier. One that gives more is that much easier to hit.
        shared = min(STEPS[target["vulnerable"]] for target in targets)
        needs = [
            self._defence(table, target, test.skill) - STEPS[target["vulnerable"]] + shared
            for target in table.members(self.targets)
        ]
        if shared:
            test.modifiers.append((say("vulnerable target"), shared))
        if len(targets) > 1:
            test.modifiers.append((say("{n} targets", n=len(targets)), 2 - 2 * len(targets)))
        test.difficulty = min(needs)
        if len(targets) > 1:
            test.needs = {one.id: need for one, need in zip(targets, needs, strict=True)}
        make(table, test)
        return [(one, test.beats.get(one.id, test.level)) for one in targets]

    def _defence(self, table: Table, target: Character, skill: str) -> int:
        if self.dn is not None:
            passive = self.dn
        elif skill in CLOSE_COMBAT:
            known = [target[key] for key in CLOSE_COMBAT if key in target]
            passive = max(known) if known else value_of(table, target, skill)
        else:
            passive = value_of(table, target, skill if skill in INTERACTIONS else "dodge")
        return int(passive + target["defense"])

    def reached(
        self, table: Table, results: list[tuple[Character, int]]
    ) -> Iterator[tuple[Character, int]]:
        """Begin a line for each target, and yield those that were reached."""
        for target, level in results:
            table.tell(target, target.name)
            if not level:
                table.add(say("is not hit", who=target.name))
                continue
            if len(results) > 1:
                table.add(WORDS[LEVELS[level]])
            yield target, level

    def rewards(
        self, table: Table, test: Test, results: list[tuple[Character, int]], kind: str
    ) -> None:
        """A2. An approved defence succeeds the first time that it is missed."""
        if self.earns(table, test, kind):
            reward(table, test.who)
        for target, level in results:
            if not level and target["defense"] and target[DEFENSE_APPROVED]:
                table.set(target, DEFENSE_APPROVED, None)
                reward(table, target)


class Attack(_Assault):
    kind = "torg.attacked"
    verb = "attack"
    usage = Usage(
        "attaquer attaque",
        "Attack one target or several.",
        "attack kaya brute --with carbine 17,4",
        "attack brute kaya,tomas melee --damage 12",
        more="The difficulty is the target’s defence unless --dn gives another.",
    )
    dice = ("die", "up", "bd", "concentration", "card")
    skill: Annotated[Title, Argument(takes.SKILL, before_dice=True)] = ""
    with_: Annotated[Title, Flag("--avec", "A weapon on their sheet.", takes.WEAPON)] = ""
    damage: Annotated[
        weapons.DamageValue | None,
        Flag("--dommages --dégâts", "The damage, or +2 to add to Strength.", takes.NUMBER),
    ] = None
    ap: Annotated[Number | None, Flag("--pa --perce-armure", "Armour piercing.")] = None

    def resolve(self, state: State) -> Self:
        who = state.find(self.who)
        skill = find_skill(state, who, self.skill) if self.skill else ""
        weapon = self.with_
        if not weapon and self.damage is None and skill != "unarmed-combat":
            owned = who.members("weapon").items()
            fitting = [key for key, held in owned if skill in ("", weapons.stats(held).skill)]
            weapon = fitting[0] if len(fitting) == 1 else ""
        if weapon:
            weapon = weapons.find_weapon(state, who, weapon)
        elif not skill or (self.damage is None and skill != "unarmed-combat"):
            raise Refused(
                say("An attack needs a weapon, or a skill and its damage."),
                say("Add --with WEAPON, or SKILL --damage N."),
            )
        return super().resolve(state).but(skill=skill, with_=weapon)

    def _weapon(self, table: Table, who: Character) -> weapons.Stats:
        held = weapons.Stats(self.skill, "+0", 0)
        if self.with_:
            if f"weapon:{self.with_}" not in who:
                raise Refused(*weapons.no_weapon(who, table.state.word(f"weapon:{self.with_}")))
            held = weapons.stats(who[f"weapon:{self.with_}"])
        ap = held.ap if self.ap is None else self.ap
        return weapons.Stats(self.skill or held.skill, self.damage or held.damage, ap)

    def apply(self, table: Table) -> None:
        who = actor(table, self.who)
        skill, damage, ap = self._weapon(table, who)
        amount = weapons.damage_of(table, who, damage)
        test = self.act(table, who, skill)
        test.wounding = True
        if self.with_:
            test.means = table.state.word(f"weapon:{self.with_}")
        results = self.strike(table, who, powers.burdened(test) if skill in POWERS else test)
        kind = "blow" if skill in CLOSE_COMBAT else "shot" if skill in GUNS else "attack"
        means = f"weapon:{self.with_}" if self.with_ else skill if skill in POWERS else ""
        for target, level in results:
            table.attest(kind, who, target, worked=level > 0, means=means, word=test.means)
        for target, level in self.reached(table, results):
            with table.apart():
                hit(table, target, amount, ap, level - 1 + test.bonus_dice)
        if skill in POWERS:
            powers.backlash(table, test)
        self.rewards(table, test, results, "attack")


class Interact(_Assault):
    kind = "torg.interacted"
    verb = "interact"
    usage = Usage(
        "interaction",
        "Intimidate, outmanoeuvre, taunt or trick.",
        "interact kaya brute taunt 15 --effect stymied",
    )
    dice = ("die", "up", "concentration", "card")
    skill: Annotated[Named, Argument(takes.SKILL)]
    # With two, a good success does one step of each, and a standard one only the first.
    effect: Annotated[
        tuple[Literal["stymied", "vulnerable"], ...],
        Flag("--effet", "Name both for one step of each on a good success.", CONDITIONS),
    ] = Field(min_length=1, max_length=2)

    def resolve(self, state: State) -> Self:
        skill = find_skill(state, state.find(self.who), self.skill)
        if skill not in INTERACTIONS:
            raise Refused(
                say(
                    "{skill} makes no interaction attack.",
                    skill=state.game.field(state, skill).word,
                ),
                say("Choose from {names}.", names=joined(SKILLS[key] for key in INTERACTIONS)),
                rule="D3",
            )
        return super().resolve(state).but(skill=skill)

    def apply(self, table: Table) -> None:
        who = actor(table, self.who)
        test = self.act(table, who, self.skill)
        results = self.strike(table, who, test)
        for target, level in results:
            table.attest("interaction", who, target, worked=level > 0, means=self.skill)
        for target, level in self.reached(table, results):
            steps = (self.effect * 2)[: min(level, 2)]
            for key in dict.fromkeys(steps):
                harm.afflict(table, target, key, steps.count(key), "D3")
            with table.apart():
                powers.disturb(table, target)
        self.rewards(table, test, results, "")


class Defend(Action):
    """An active defence: a bonus to every defence, until the round ends or they attack."""

    kind = "torg.defended"
    verb = "defend"
    usage = Usage(
        "défendre défense",
        "Roll an active defence.",
        "defend kaya 16",
        more="Record it before the attack. It lasts until the round ends, or they attack.",
    )
    dice = ("die", "up")
    who: Who
    up: Up = False
    approved: Approved = False

    def apply(self, table: Table) -> None:
        who, word = actor(table, self.who), table.word("defense")
        test = Test(who, "dodge", role="defense", mishap_on=0, up=self.up)
        table.tell(who, who.name, word)
        checks.play_dice(table, test, word)
        checks.ride(table, test)
        checks.remember(table, test, None)
        table.set(who, "defense", test.total, "D2")
        table.set(who, DEFENSE_APPROVED, self.approved or approves(table, "defend"))
