"""`create` in a terminal: one question at a time, then one entry.

Each answer is tried on a dry run, so the rules alone say what is allowed.
"""

import re
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import click
from pydantic import ValidationError

from campaign_journal.commands.caller import Caller
from campaign_journal.commands.spec.derive import read_input
from campaign_journal.journal import coc
from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.coc import ageing, pulp
from campaign_journal.journal.coc.catalogue import Catalogue
from campaign_journal.journal.coc.creation import OLDEST, POINTS, YOUNGEST, score_field
from campaign_journal.journal.coc.fields import CHARACTERISTICS, EXPECTED_BACKSTORY
from campaign_journal.journal.coc.occupations import show_slots
from campaign_journal.journal.coc.training import ARCHETYPE_POINTS, POOLS, resolve_rulings
from campaign_journal.journal.common import Ruling
from campaign_journal.journal.common.characters import check_name
from campaign_journal.journal.errors import JournalError, Refused
from campaign_journal.journal.recording.new_dice import ROLL, Ask
from campaign_journal.journal.recording.recorder import invalid
from campaign_journal.journal.rules.dice_on_record import Question
from campaign_journal.journal.rules.fields import Field, choice, flag
from campaign_journal.journal.rules.state import Character
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Said, Word, joined, say, toned
from campaign_journal.projections.page import Row, dotted, pair

rulings, shares, purchases = (
    partial(read_input, coc.Create, field) for field in ("fields", "share", "buy")
)
_METHODS = {
    "engine": Word("engine", "moteur", "1"),
    "table": Word("table", "table", "2"),
    "points": Word("points", "points", "3"),
}


class SameDice:
    """Gives every dry run, and then the real one, the dice that were thrown the first time."""

    def __init__(self, campaign: Campaign, at_the_table: bool, ask: Ask | None = None) -> None:
        self.ask = ask or campaign.ask
        self.campaign, self.at_the_table = campaign, at_the_table
        self.usual = campaign.ask, campaign.always_asks, campaign.random
        self.seed = campaign.random.random()
        self.answers: dict[tuple[str, int], str] = {}

    def lend(self, *, checks: bool = True) -> None:
        """For the next entry only. Without `checks`, the EDU checks are left for later."""
        asked: list[str] = []
        ask = self.ask

        def answer(question: Question) -> str | None:
            self.take_back()  # the entry under way keeps what it began with
            if not checks and question.dice.expression == "1d100":
                return None
            asked.append(meaning := str(question.meaning))
            key = meaning, asked.count(meaning)
            while key not in self.answers:
                if shown := ask(question) if ask and self.at_the_table else ROLL:
                    self.answers[key] = shown
            return self.answers[key]

        campaign = self.campaign
        campaign.ask, campaign.always_asks, campaign.random = answer, True, Random(self.seed)

    def take_back(self) -> None:
        self.campaign.ask, self.campaign.always_asks, self.campaign.random = self.usual


class Interview:
    def __init__(self, caller: Caller, catalogue: Catalogue, given: dict[str, Any]) -> None:
        self.caller, self.campaign, self.catalogue = caller, caller.campaign, catalogue
        self.fields = self.campaign.game.fields
        self.given = given
        self.ageless = pulp.plays(self.campaign.state, "creation") and not given.get("npc")
        self.sheet = Character("")  # as the last dry run left it

    def run(self) -> coc.Create:
        # What the line gave is tried at its step, so that a fault in it can be answered again.
        later = {key: self.given.pop(key) for key in ("fields", "share", "buy")}
        self.given["fields"] = ()
        self._identity()
        typed = self._resolved(later["fields"])
        self._characteristics(tuple(one for one in typed if one.field in CHARACTERISTICS))
        self._age(later["share"])
        self._offer(fields=self._with(typed))
        self._skills()
        self._profile()
        self._equipment(later["buy"])
        self.dice.lend()
        return coc.Create(**self.given)

    def _identity(self) -> None:
        def name(typed: str) -> None:
            coc.Create(name=typed, age=YOUNGEST, occupation="?")
            check_name(self.campaign.state, typed)
            self.given["name"] = typed

        def age(typed: str) -> None:
            field = Field("age", self.fields["age"].word, low=YOUNGEST, high=OLDEST)
            self.given["age"] = field.parse(typed)

        def occupation(typed: str) -> None:
            if "terms" not in self.given:
                listed = self.catalogue.occupation(typed)
                typed, self.given["terms"] = listed.name(self.campaign.state), listed.figures
            self.given["occupation"] = typed

        self._show(toned("quiet", say("Nothing is written until the end. Ctrl-C gives up.")))
        self._settle("name", say("Name"), name)
        self._settle("age", say("Age, from {low} to {high}", low=YOUNGEST, high=OLDEST), age)
        if "occupation" not in self.given:
            self._show(
                joined(
                    sorted((str(one.word) for one in self.catalogue.occupations.values()), key=fold)
                )
            )
        self._settle("occupation", say("Occupation"), occupation)
        if self.ageless and self.catalogue.archetypes and "archetype" not in self.given:
            self._show(joined(one.word for one in self.catalogue.archetypes.values()))
            self._ask(
                say("Archetype (Enter for none)"),
                lambda typed: self.given.update(
                    self.catalogue.archetype(self.campaign.state, {"archetype": typed})
                ),
            )

    def _characteristics(self, typed: tuple[Ruling, ...]) -> None:
        method = ["points" if typed else "engine"]
        if not typed:
            question = say(
                "Characteristics: 1 the engine rolls, 2 you roll, 3 by points (Enter for 1)"
            )
            field = choice("", say("The answer"), _METHODS)
            self._ask(question, lambda answer: method.append(field.parse(answer)))
        self.dice = SameDice(self.campaign, method[-1] != "engine", ask=self.caller.ask_die)
        # Age takes its toll once the player has seen the scores.
        young = self.given["age"] < 20 and not self.ageless
        early = {"age": 19, "share": {"str": 5}} if young else {"age": 20}
        if method[-1] != "points":
            self._try(early, checks=False)
        while method[-1] == "points":
            scores = typed or self._share_points()
            try:
                self._try({**early, "fields": scores}, checks=False)
            except JournalError as error:
                self._complain(error)
                typed = ()
            else:
                self.given["fields"] = scores
                break
        before = {
            key: self.sheet[key] + 5 * (young and key in ("str", "edu")) for key in CHARACTERISTICS
        }
        self._show(dotted(pair(CHARACTERISTICS[key], str(score)) for key, score in before.items()))

    def _share_points(self) -> tuple[Ruling, ...]:
        scores: dict[str, int] = {}
        for key, word in CHARACTERISTICS.items():
            left = POINTS - sum(scores.values())

            def take(typed: str, key: str = key) -> None:
                scores[key] = score_field(self.campaign.state, key).parse(typed)

            self._insist(say("{field} ({n} points left)", field=word, n=left), take)
        return tuple(Ruling(field=key, value=score) for key, score in scores.items())

    def _age(self, share: dict[str, int]) -> None:
        points = 0 if self.ageless else ageing.toll_at(self.given["age"]).points
        keys = ageing.YOUTH if self.given["age"] < 20 else ageing.VIGOUR
        even = ageing.even_share(points, keys, self.sheet)
        if not points:
            self._change()
        elif not (share and self._offer(share=share)):
            question = say(
                "Age takes {n} points from {names} (Enter for {share})",
                n=points,
                names=joined(CHARACTERISTICS[key] for key in keys),
                share=" ".join(f"{CHARACTERISTICS[key]}={n}" for key, n in even.items()),
            )
            self._insist(question, lambda typed: self._change(share=shares(_pairs(typed)) or even))
        self._show(self._stats(*CHARACTERISTICS), self._stats("hp", "san", "mp", "luck", "mov"))

    def _skills(self) -> None:
        terms = self.given["terms"]
        credit = say("Credit Rating {low} to {high}", low=terms.credit[0], high=terms.credit[1])
        self._show(
            dotted([toned("strong", self.given["occupation"]), terms.formula(), credit]),
            joined(show_slots(self.campaign.state, terms.skills)),
            toned(
                "quiet",
                say(
                    "Give scores, as in spot=60 listen=45, or points, as in climb+=20. Enter goes on."
                ),
            ),
        )

        def take(typed: str) -> None:
            new = self._resolved(rulings(_pairs(typed)))
            self._change(fields=self._with(new))
            self._show(self._stats(*(one.field for one in new)))

        while any(self.sheet[pool] for pool in (*POOLS, ARCHETYPE_POINTS)):
            left = {"occupation": self.sheet[POOLS[0]], "personal": self.sheet[POOLS[1]]}
            if not self._ask(
                say("Skills ({occupation} occupation, {personal} personal left)", **left), take
            ):
                break

    def _profile(self) -> None:
        now: list[bool] = []
        question = say("Fill in the profile now? (yes or no; Enter for no)")
        self._ask(question, lambda typed: now.append(flag("", say("The answer")).parse(typed)))
        if not any(now):
            return
        self._show(toned("quiet", say("Enter leaves a heading for later.")))
        for key in ("sex", "birthplace", *EXPECTED_BACKSTORY):

            def take(typed: str, key: str = key) -> None:
                self._change(fields=self._with((Ruling(field=key, value=typed),)))

            if key not in self.sheet:
                self._ask(str(self.fields[key].word).capitalize(), take)

    def _equipment(self, bought: dict[str, float]) -> None:
        self._offer(buy=bought)

        def take(typed: str) -> None:
            if "=" not in typed:  # `camera 20`
                typed = re.sub(r"\s+\$?([0-9][0-9.,]*)$", r"=\1", typed[:500])
            self._change(buy=self.given.get("buy", {}) | purchases([typed]))

        while True:
            left = 10 * self.sheet["spending-level"] - sum(self.given.get("buy", {}).values())
            question = say(
                "A possession, as in lamp=2.50 ({left} left)", left=self.fields["cash"].show(left)
            )
            if not self._ask(question, take):
                return

    # Trying answers

    def _resolved(self, typed: tuple[Ruling, ...]) -> tuple[Ruling, ...]:
        words = self.given.setdefault("words", {})
        blank = Character("", {"name": self.given["name"]}.items())
        return resolve_rulings(self.campaign.state, blank, typed, words)

    def _with(self, new: tuple[Ruling, ...]) -> tuple[Ruling, ...]:
        """A second answer about a field takes the place of the first."""
        return tuple({one.field: one for one in (*self.given["fields"], *new)}.values())

    def _try(self, changes: dict[str, Any], *, checks: bool = True) -> None:
        action = coc.Create(**self.given | changes)
        self.dice.lend(checks=checks)
        try:
            receipt = self.campaign.record(action, dry_run=True)
        finally:
            self.dice.take_back()
        self.sheet = receipt.state.characters[receipt.event.action.cast()[0]]

    def _change(self, **changes: Any) -> None:
        self._try(changes)
        self.given |= changes

    def _offer(self, **changes: Any) -> bool:
        return self._attempt(lambda: self._change(**changes))

    # Talking

    def _show(self, *lines: Said) -> None:
        self.caller.tell([Row(line) for line in lines])

    def _stats(self, *keys: str) -> Said:
        state = self.campaign.state
        return dotted(pair(state.game.field(state, key).word, str(self.sheet[key])) for key in keys)

    def _complain(self, error: Exception) -> None:
        self._show(*(toned("bad", line) for line in str(error).splitlines()))

    def _attempt(self, step: Callable[[], object]) -> bool:
        try:
            step()
        except (JournalError, click.UsageError) as error:
            self._complain(error)
        except ValidationError as error:
            self._complain(invalid(error))
        else:
            return True
        return False

    def _ask(self, question: Said, take: Callable[[str], object]) -> bool:
        """Ask until an answer is taken. False if the answer is none."""
        while answer := self.caller.ask(str(question)).strip():
            if self._attempt(lambda: take(answer)):
                return True
        return False

    def _insist(self, question: Said, take: Callable[[str], object]) -> None:
        while not self._attempt(lambda: take(self.caller.ask(str(question)).strip())):
            pass

    def _settle(self, key: str, question: Said, take: Callable[[str], object]) -> None:
        if not (key in self.given and self._attempt(lambda: take(str(self.given[key])))):
            self._insist(question, take)


def _pairs(typed: str) -> tuple[str, ...]:
    """`spot hidden 60, listen=45 climb+=20`, as `FIELD=VALUE` words."""
    pattern = r"[\s,;]*([^=,;0-9]+?)\s*(\+=|=|\+|:|\s)\s*-?([0-9]+)\s*%?[\s,;]*"
    if re.sub(pattern, "", typed[:500]):
        raise Refused(say("Give a name and a number, as in listen=45."))
    found = re.findall(pattern, typed[:500])
    return tuple(f"{name}{'+=' if '+' in how else '='}{n}" for name, how, n in found)
