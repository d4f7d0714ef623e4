"""Starting a campaign, and its house rules."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field

from campaign_journal.journal.errors import Damaged, Refused
from campaign_journal.journal.rules import fields, plugins, takes
from campaign_journal.journal.rules.events import Action, Count, Named
from campaign_journal.journal.rules.game import Game, load_game
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.keys import LANGUAGE, OPTION, REVISION
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import pick
from campaign_journal.journal.words import LANGUAGES, Word, say, toned

GAMES = {system: Word(system, system) for system in plugins.systems()}
SPOKEN = {code: Word(code, code) for code in LANGUAGES}


class Init(Action):
    """Writes today's defaults into the log, so that a later release cannot change them."""

    kind = "journal.started"
    verb = "init"
    usage = Usage(
        "commencer",
        "Start a campaign.",
        f'init "The Salt House" --system {min(GAMES, default="GAME")}',
        more="It never overwrites one.",
    )
    title: Annotated[Named, Argument(takes.TITLE)]
    system: Annotated[Named, Flag("--système --jeu", "The game.", GAMES)]
    lang: Annotated[Literal["en", "fr"], Flag("--langue", "The campaign’s language.", SPOKEN)] = (
        "en"
    )
    revision: Count = Field(default=0, repr=False)
    options: dict[str, Any] = Field(default={}, repr=False)

    def game(self) -> Game:
        game = load_game(self.system)
        if self.revision > game.revision:
            raise Damaged(
                say("This campaign plays by revision {n} of the rules.", n=self.revision),
                say(
                    "A newer release or a game that is not installed wrote it: upgrade to read it."
                ),
            )
        return game

    def resolve(self, state: State) -> Self:
        if state.campaign.get("title"):
            raise Refused(
                say("The campaign has already started."), say("Pick another file with -j.")
            )
        defaults = {key: option.default for key, option in state.game.options.items()}
        del defaults[fields.BACKUPS_OPTION.key]  # no story depends on it
        for option in state.game.optional_rules:
            del defaults[option.key]
        return self.but(revision=state.game.revision, options=defaults)

    def apply(self, table: Table) -> None:
        game = self.game()
        table.set(table.campaign, "title", self.title)
        table.set(table.campaign, LANGUAGE, self.lang)
        table.set(table.campaign, REVISION, self.revision)
        for key, value in self.options.items():
            table.set(table.campaign, OPTION + key, value)
        table.tell(None, toned("strong", self.title), game.title)


def house_rule(option: fields.Field, value: str) -> Word:
    """As it is typed in each language: `dice=engine`, `dés=moteur`."""
    name = next(iter(option.spellings[4:]), option.key)
    return Word(f"{option.key}={value}", f"{name}={option.choices[value].fr.replace(' ', '-')}")


RULE = takes.Takes("NAME", "NOM", "House rules, each with its value.", "option")


class Option(Action):
    """House rules, from here on."""

    kind = "journal.options-set"
    verb = "option"
    usage = Usage(
        "règle",
        "List the house rules, or change them from here on.",
        "option",
        "option dice=table",
        alone="options",
    )
    values: Annotated[dict[Named, Named], Argument(RULE, shown="[NAME=VALUE]…")] = Field(
        min_length=1
    )

    def resolve(self, state: State) -> Self:
        options = state.game.options
        known = {key: [key, *option.spellings[3:]] for key, option in options.items()}
        values = {}
        for typed, value in self.values.items():
            key = pick(typed, known, say("There is no option “{typed}”.", typed=typed))
            values[key] = options[key].parse(value)
        return self.but(values=values)

    def apply(self, table: Table) -> None:
        for key, value in self.values.items():
            table.tell(None, say("House rule"), house_rule(table.state.game.options[key], value))
            table.state.game.set_option(table, key, value)
