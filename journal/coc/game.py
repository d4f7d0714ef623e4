"""Call of Cthulhu as the core sees it."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from campaign_journal.journal.coc import derived, levels, madness, turns, wounds
from campaign_journal.journal.coc.checks import find_skill, set_tick
from campaign_journal.journal.coc.fields import (
    BOOK_STAGES,
    CHARACTERISTICS,
    DICE,
    FAMILIES,
    HOUSE_RULES,
    SHEET,
    SPELL_STAGES,
)
from campaign_journal.journal.coc.keys import (
    ACTED,
    ARM,
    AS_ENTERED,
    BASES,
    BOUT_KIND,
    BOUT_ROUNDS,
    BOUT_UNTIL,
    CON_DUE,
    DAY_BEGAN,
    DYING_SINCE,
    FIGHTERS,
    HOLDING_ON,
    INSANE_UNTIL,
    LIBRARY,
    LUCK_SPENT,
    OLDEST,
    PURSUIT,
    ROUNDS_HELD,
    RUNNER,
    STUDYING,
    VOCATION,
)
from campaign_journal.journal.coc.skills import (
    FROM_CHARACTERISTIC,
    GROUPS,
    WEAPON_SKILLS,
    specialisation,
)
from campaign_journal.journal.errors import UnknownName
from campaign_journal.journal.rules.events import ACTIONS, Action
from campaign_journal.journal.rules.fields import Field, choice, flag
from campaign_journal.journal.rules.game import Game
from campaign_journal.journal.rules.keys import PINNED
from campaign_journal.journal.rules.outcome import Advice, Verdict
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import fold, matches, pick
from campaign_journal.journal.words import N_, Said, Word, counted, joined, say

_CEILINGS = {"hp": "max-hp", "mp": "max-mp", "san": "max-san"}
_LASTING = (PINNED, ARM, VOCATION, OLDEST, AS_ENTERED)
_STATES = {
    *("major-wound", "prone", "unconscious", "dying", "stabilised", "wrecked", "aiming", "held"),
    *("insanity", "phase", "san-today"),
}


# Whatever the clock or the end of a round acts on has to be named here.
_RUNNING = (
    BOUT_ROUNDS,
    BOUT_UNTIL,
    DAY_BEGAN,
    HOLDING_ON,
    INSANE_UNTIL,
    ROUNDS_HELD,
    "dying",
)


def _feels_time(who: Character) -> bool:
    return "dead" not in who and (who["mp"] < who["max-mp"] or not who.keys().isdisjoint(_RUNNING))


def _living_in_time(table: Table) -> list[Character]:
    return [who for who in table.state.those(_feels_time) if "dead" not in who]


class CallOfCthulhu(Game):
    key = "coc"
    revision = 2
    title = Word("Call of Cthulhu", "L’Appel de Cthulhu")
    sheet = SHEET
    house_rules = HOUSE_RULES
    dice = DICE
    felling = {  # noqa: RUF012
        **Game.felling,
        "dying": N_("{who} would be dying"),
        "unconscious": N_("{who} would be unconscious"),
    }
    families = {**Game.families, **FAMILIES}  # noqa: RUF012
    mentions = (*Game.mentions, "monster")
    wielded = {"weapon": "who", "counter_with": "target"}  # noqa: RUF012
    things = (*Game.things, "spell", "book")
    open_books = (BOUT_KIND, LUCK_SPENT)
    secret_with = {"phase": "insanity"}  # noqa: RUF012
    in_sight = Game.in_sight | {
        *(FIGHTERS, PURSUIT, BASES, ACTED, RUNNER, CON_DUE, ARM),
        *("zone", "actions", "unconscious", "wrecked"),
    }
    players_may = {  # noqa: RUF012
        **Game.players_may,
        "roll": ("who", "skills", "bonus", "penalty", "difficulty", "need"),
        "push": ("who", "stakes"),
        "luck": ("who", "points", "on"),
        "aplomb": ("who", "on"),
        "con": ("who",),
        "develop": ("who", "aplomb"),
    }
    plain = frozenset(
        {
            *("hp", "san", "mp", "luck", "aplomb", "max-hp", "max-san", "max-mp"),
            *(*CHARACTERISTICS, "age", "mov", "build", "db", "armor"),
            *("major-wound", "prone", "held", "unconscious", "dying", "stabilised", "dead"),
        }
    )

    def member(self, state: State, family: str, member: str) -> Field:
        key = f"{family}:{member}"
        if family == "tick":
            return flag(
                key, say("tick for {skill}", skill=self.field(state, member).word), rule="X1"
            )
        if family in ("spell", "book"):
            return choice(key, state.word(key), SPELL_STAGES if family == "spell" else BOOK_STAGES)
        weapon = state.word(f"weapon:{member}")
        if family == "weapon":
            return Field(key, weapon, "text", settable=False)
        if family == "ammo":
            return Field(key, say("ammunition ({weapon})", weapon=weapon), default=0)
        if family == "jammed":
            return flag(key, say("jam ({weapon})", weapon=weapon))
        return super().member(state, family, member)

    def own_skill(self, state: State, key: str) -> Field:
        special = specialisation(key)
        base = state.campaign.get(BASES, {}).get(key)
        if special is None:
            return Field(key, state.word(key), default=base, high=999, skill=True)
        group = GROUPS[special[0]]
        # The subject as the user wrote it, if they did so in brackets.
        written = state.word(key).partition("(")[2].rstrip(") ")
        subject = written if fold(written) == special[1] else special[1].replace("-", " ").title()
        own, usual = WEAPON_SKILLS.get(key, (Word(subject, subject), group.base))
        word = Word(f"{group.word.en} ({own.en})", f"{group.word.fr} ({own.fr})")
        base = usual if base is None else base
        return Field(key, word, default=base, high=999, skill=True, rule="C6")

    def spellings(self, state: State, who: Character) -> dict[str, list[str]]:
        own = {key: self.field(state, key).spellings for key in state.campaign.get(BASES, ())}
        return super().spellings(state, who) | own

    def find_field(self, state: State, who: Character, typed: str) -> str:
        family, colon, subject = typed.partition(":")
        if colon and specialisation(typed):
            typed = f"{family} {subject}"  # `Language: Latin` is a skill, not a family
        try:
            return super().find_field(state, who, typed)
        except UnknownName:
            if special := specialisation(typed):
                return "-".join(special)
            raise

    def find_member(self, state: State, who: Character, family: str, typed: str) -> str:
        if family == "tick":
            return find_skill(state, who, typed)
        if family in ("spell", "book"):
            known = {
                key: [state.word(f"{family}:{key}")]
                for key in state.campaign.members(LIBRARY[family])
            }
            if matches(typed, known):
                return pick(typed, known, say("{who} has no “{typed}”.", who=who.name, typed=typed))
        elif family in ("weapon", "ammo", "jammed"):
            from campaign_journal.journal.coc.weapons import find_weapon

            try:
                return find_weapon(state, who, typed)
            except UnknownName:
                if family != "weapon":
                    raise
        return super().find_member(state, who, family, typed)

    def read(self, state: State, who: Character, key: str) -> Any:
        if key not in who and key in FROM_CHARACTERISTIC:
            source, divisor = FROM_CHARACTERISTIC[key]
            return who[source] // divisor if source in who else None
        return super().read(state, who, key)

    def enter(self, table: Table, who: Character, given: Mapping[str, Any]) -> None:
        states = [key for key in given if self.field(table.state, key).kind in ("flag", "choice")]
        for key, value in given.items():
            if key not in states and key not in derived.FORMULAS and key not in ("hp", "mp"):
                table.set(who, key, value)
        for key in derived.FORMULAS:
            pool = derived.POOLS.get(key, "")
            if key in given:
                derived.pin(table, who, key, given[key])
            elif pool in given and given[pool] > (derived.derive(who, key) or -1):
                derived.pin(table, who, key, given[pool])
        derived.follow(table, who)
        for key in ("hp", "mp"):
            if key in given:
                table.set(who, key, min(given[key], who[f"max-{key}"]))
        if who["hp"] < who["max-hp"]:
            wounds.note_injury(table, who)
        for key in states:
            self.overrule(table, who, key, given[key])
        if who["vehicle"]:
            table.set(who, "npc", True)
        if who["npc"]:  # what a copy starts from, since these have no maximum to go back to
            keys = ("san", "build") if who["vehicle"] else ("san",)
            table.set(who, AS_ENTERED, {key: who[key] for key in keys if key in who} or None)
        for key in ("hp", "san", "mp", "luck", "mov"):
            if key in who:
                table.add(joined([table.word(key), str(who[key])], " "))

    def copy(self, table: Table, who: Character, model: Character) -> None:
        """A copy is whole: it has the model's sheet, and none of their story."""
        fresh = dict(model)
        fresh |= {pool: model[most] for most, pool in derived.POOLS.items() if most in model}
        fresh |= {
            f"ammo:{key}": arm["ammo"] for key, arm in model.members(ARM).items() if arm.get("ammo")
        }
        fresh |= model.get(AS_ENTERED, {})
        super().copy(table, who, Character(model.id, fresh.items()))

    def copies(self, state: State, key: str) -> bool:
        if key.startswith(("_", "tick:", "jammed:")):
            return key.startswith(_LASTING)
        return key not in _STATES and super().copies(state, key)

    def load_actions(self, kind: str) -> None:
        from campaign_journal.journal import coc

        for chapter in dict.fromkeys(coc.ON_DEMAND.values()):
            if kind not in ACTIONS:
                import_module(f"{coc.__name__}.{chapter}")

    def named(self, state: State, who: Character | None, kind: str) -> list[Said]:
        if kind in ("book", "spell"):
            return [state.word(f"{kind}:{key}") for key in state.campaign.members(LIBRARY[kind])]
        if kind == "attribute":
            return [self.fields[key].word for key in (*CHARACTERISTICS, "luck", "san")]
        if kind == "figure":
            from campaign_journal.journal.coc import library, weapons

            figures = (*weapons.FIGURES, *library.SPELL_FIGURES, *library.BOOK_FIGURES)
            return [
                Word(one.key, getattr(one.word, "fr", one.key), ",".join(one.spellings))
                for one in figures
            ]
        if kind == "occupation":
            from campaign_journal.journal.coc.catalogue import shipped

            return [one.word for one in shipped().occupations.values()]
        return super().named(state, who, kind)

    def overrule(self, table: Table, who: Character, key: str, value: Any) -> None:
        if key in derived.FORMULAS:
            derived.pin(table, who, key, value)
        elif key in _CEILINGS:
            self._overrule_pool(table, who, key, value)
        elif key in ("insanity", "phase"):
            madness.overrule_madness(table, who, key, value)
        elif key.startswith("tick:"):
            set_tick(table, who, key.removeprefix("tick:"), value, "")
        elif key == "dying":
            (wounds.start_dying if value else wounds.stop_dying)(table, who, "")
        elif key == "dead" and value:
            wounds.die(table, who, "")
        else:
            table.set(who, key, value)
        if key in who.get(AS_ENTERED, ()):
            table.set(who, AS_ENTERED, {**who[AS_ENTERED], key: who[key]})
        derived.follow(table, who)

    def _overrule_pool(self, table: Table, who: Character, key: str, value: int) -> None:
        """A ruling is no blow and no shock, but 0 HP and 0 SAN are states in themselves."""
        ceiling, before = _CEILINGS[key], who.get(key)
        if ceiling not in who:
            derived.pin(table, who, ceiling, value)
        if value > who[ceiling]:
            value = who[ceiling]
            table.add(say("it stops at {field}", field=table.word(ceiling)))
        table.set(who, key, value)
        if key == "hp" and before is not None and value < before:
            wounds.note_injury(table, who)
            if value == 0 and not who["dead"]:
                wounds.collapse(table, who)
        elif key == "san" and before and value == 0:
            madness.go_insane(table, who, "permanent", "S5")

    def pass_time(self, table: Table, minutes: int) -> None:
        for who in _living_in_time(table):
            madness.pass_time(table, who)
            wounds.pass_time(table, who)
            derived.regain_magic(table, who, minutes)
        turns.new_round(table)

    def end_round(self, table: Table) -> None:
        for who in _living_in_time(table):
            madness.end_round(table, who)
            wounds.end_round(table, who)
        turns.new_round(table)

    def begin_round(self, table: Table) -> None:
        turns.announce(table)

    def change_scene(self, table: Table) -> None:
        if FIGHTERS in table.campaign:
            table.tell(None, say("The fight is over"))
        turns.end_combat(table)

    def everyone(self, state: State, action: Action) -> list[Character]:
        people = super().everyone(state, action)
        awake = [who for who in people if not who["unconscious"]]
        return awake if awake and action.verb in ("roll", "san") else people

    def spare(self, who: Character) -> dict[str, Any]:
        felled = (*self.felling, "stabilised", DYING_SINCE, CON_DUE)
        changes = {key: None for key in felled if key in who}
        if changes and who["prone"]:
            changes["prone"] = None
        return changes | ({"hp": 1} if who.get("hp") == 0 else {})

    def due(self, state: State) -> Iterator[Advice]:
        for who in state.characters.values():
            if who.get(CON_DUE, 0) > 0 and who["dying"] and not who["retired"]:
                text = counted(
                    "{who} is dying: {n} CON test is due",
                    "{who} is dying: {n} CON tests are due",
                    who[CON_DUE],
                    who=who.name,
                )
                yield Advice(text, step("con", who=who))
            if STUDYING in who and not (who["dead"] or who["retired"]):
                for book, ends in sorted(who[STUDYING].items()):
                    if ends <= state.clock:
                        title = state.word(f"book:{book}")
                        text = say("{who} has finished studying {book}", who=who.name, book=title)
                        yield Advice(text, step("study", who=who, book=book))

    def odds(self, verdict: Verdict) -> Mapping[str, float]:
        return levels.odds(verdict.score, levels.Level(verdict.difficulty), verdict.modifier)
