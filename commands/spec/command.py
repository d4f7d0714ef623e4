"""The click classes of our commands. They read French, and give help and errors in it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import click

from campaign_journal.commands.spec.arguments import Flags, misuse, sort_out
from campaign_journal.commands.spec.french import FRENCH
from campaign_journal.commands.spec.params import Names as Names
from campaign_journal.commands.spec.paths import FileName
from campaign_journal.commands.spec.prose import is_text, keep_words
from campaign_journal.journal.rules import plugins
from campaign_journal.journal.rules.steps import spelling
from campaign_journal.journal.text.files import is_folder
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import N_, Said, Text, catalogue, joined, language, say

if TYPE_CHECKING:
    from campaign_journal.journal.rules.events import Action


def translated(message: str) -> str:
    return str(Text(message, {})) if message else ""


class HelpAsked(Exception):
    """`--help` was read. Showing it is for whoever asked."""

    def __init__(self, command: "Command", context: click.Context) -> None:
        self.command, self.text = command, command.get_help(context)


class _Formatter(click.HelpFormatter):
    def write_heading(self, heading: str) -> None:
        self.write(f"{'':>{self.current_indent}}{heading}{str(say(': ')).rstrip(' ')}\n")


class _Context(click.Context):
    formatter_class = _Formatter


class Command(click.Command):
    """A command whose help is translated when it is shown, and ends with an example."""

    context_class = _Context
    summary = ""
    aliases: Sequence[str] = ()
    french: Mapping[str, str] = FRENCH
    own_french: Mapping[str, str] = MappingProxyType({})  # what its action declares
    action: "type[Action] | None" = None  # that it was derived from
    make: Callable[[Any, dict[str, Any]], Any] | None = (
        None  # that action, from a caller and inputs
    )
    examples: tuple[str, ...] = ()
    dice: tuple[str, ...] = ()
    system = ""  # the game whose dice they are
    records = False  # whether it gives an entry, and so may follow `amend` or `insert`
    alone = ""  # the report that it stands for when it has no argument
    _flags: Flags | None = None

    def introduce(self, summary: str, aliases: Sequence[str], french: Mapping[str, str]) -> None:
        """Take what the menu knows."""
        self.summary, self.aliases, self.french = summary, aliases, {**french, **self.own_french}

    def get_help_option_names(self, ctx: click.Context) -> list[str]:
        return ["-h", "--help"]

    @property
    def flags(self) -> Flags:
        self._flags = self._flags or Flags(self.get_params(click.Context(self)), self.french)
        return self._flags

    # Reading

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options: list[str] = []
        words: list[str] = []
        places = [one for one in self.params if isinstance(one, click.Argument)]
        prose = any(one.nargs < 0 and is_text(one) for one in places)
        pairs = sort_out(args, self.flags, ctx, prose=prose)
        ctx.meta["typed"] = list(args)  # `amend` has to know where `--` was
        for flag, value in keep_words(pairs, self.flags, places):
            if flag:
                options += [flag] if value is None else [flag, value]
            elif value is not None:
                last = places[len(words) - 1] if 0 < len(words) <= len(places) else None
                if last and isinstance(last.type, Names) and words[-1].endswith(","):
                    words[-1] += value
                elif places and places[-1].name == "thrown" and len(words) >= len(places) - 1:
                    options += ["--dice", value]  # dice count in the order typed
                else:
                    words.append(value)
        if not any(one.name == "words" for one in places):  # or another command reads them again
            words = list(map(str, words))
        options = list(map(str, options))
        if ctx.resilient_parsing:
            return click.Command.parse_args(self, ctx, [*options, "--", *words])
        if any(flag in ("-h", "--help") for flag, _ in pairs):
            raise HelpAsked(self, ctx)
        room = sum(one.nargs if one.nargs > 0 else len(words) for one in places)
        if len(words) > room:
            raise misuse(
                say("“{typed}” is more than this command takes.", typed=" ".join(words[room:])),
                say("Put a name with spaces in quotes."),
                code="too-many-words",
            )
        with self._in_our_words(ctx):
            return click.Command.parse_args(self, ctx, [*options, "--", *words])

    def invoke(self, ctx: click.Context) -> Any:
        with self._in_our_words(ctx):
            for one in self.params:
                if isinstance(one.type, FileName) and one.name in ctx.params:
                    ctx.params[one.name] = one.type.opened(ctx.params[one.name], one, ctx)
        return super().invoke(ctx)

    @contextmanager
    def _in_our_words(self, ctx: click.Context) -> Iterator[None]:
        try:
            yield
        except click.BadParameter as error:
            if error.param is None:
                raise
            if isinstance(error, click.MissingParameter):
                raise misuse(*self._missing(error.param, ctx), code="missing-input") from error
            name = self._called(error.param, ctx)
            raise misuse(joined([name, say(": "), _fault(error)], ""), code="bad-value") from error

    def _missing(self, param: click.Parameter, ctx: click.Context) -> Iterator[Said]:
        if isinstance(param, click.Option):
            flag = self.spelled(param.opts[-1]).partition(",")[0]
            yield say("{name} is missing.", name=f"{flag} {self.placeholder(param, ctx)}")
        else:
            yield say("{name} is missing.", name=self._called(param, ctx))
        if self.examples:
            yield say("For example: {command}", command=self.shown_examples()[0])

    def _called(self, param: click.Parameter, ctx: click.Context) -> str:
        if isinstance(param, click.Option):
            return max(param.opts, key=len)
        return re.sub(r"\A\[(.*)\]\Z", r"\1", self.placeholder(param, ctx).rstrip("…"))

    # Help

    def described(self, text: str) -> dict[str, Any]:
        """Its help as data, with the schema of its action's inputs."""
        from campaign_journal.journal.rules.inputs import inputs_schema

        return {"help": text, "inputs": self.action and inputs_schema(self.action)}

    def placeholder(self, param: click.Parameter, ctx: click.Context) -> str:
        """What stands for a parameter's value: `WHO`, or in French `QUI`."""
        shown = param.make_metavar(ctx).replace("...", "…")
        if isinstance(param, click.Option) and isinstance(param.type, click.Choice):
            shown = shown.strip("[]")
        if language() == "fr":
            return re.sub("[A-Z_]+", lambda word: self.french.get(word[0], word[0]), shown)
        return shown

    def spelled(self, *names: str) -> str:
        """A flag or a subcommand, in French help with its French name first."""
        french = [one for name in names for one in self.french.get(name, "").split()[:1]]
        return ", ".join(dict.fromkeys([*french, *names] if language() == "fr" else names))

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        places = (one for one in self.params if isinstance(one, click.Argument))
        return ["[OPTIONS]", *(self.placeholder(one, ctx) for one in places)]

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(_as_typed(_path(ctx)), pieces, prefix=f"{say('Usage:')} ")

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        paragraphs: list[Said] = [
            " ".join(map(translated, filter(None, (self.summary, self.help))))
        ]
        if self.dice:
            paragraphs.append(say("Dice, in the order asked: {names}.", names=joined(self._dice())))
        if self.aliases and list(self.aliases) != [self.name] and language() == "fr":
            others = joined(dict.fromkeys([*self.aliases[1:], str(self.name)]))
            paragraphs.append(say("Also called: {names}.", names=others))
        with formatter.indentation():
            for paragraph in paragraphs:
                formatter.write_paragraph()
                formatter.write_text(str(paragraph))

    def _dice(self) -> Iterator[str]:
        """Each die's name for `--dice`, in French after its meaning."""
        if language() != "fr" or self.system not in plugins.systems():
            yield from self.dice
            return
        game = plugins.load("rules", self.system)
        for name in self.dice:
            meaning, typed = str(game.dice.get(name, name)), str(game.die_name(name))
            yield typed if meaning.lower() == typed else f"{meaning} (`{typed}`)"

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = []
        for one in self.get_params(ctx):
            if isinstance(one, click.Option) and not one.hidden:
                names = self.spelled(*sorted(one.opts, key=len), *one.secondary_opts)
                value = "" if one.is_flag else f" {self.placeholder(one, ctx)}"
                meaning = N_("Show this message and exit.") if "--help" in one.opts else one.help
                rows.append((names + value, translated(meaning or "")))
        with formatter.section(str(say("Options"))):
            formatter.write_dl(rows)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(str(say("Example"))):
            for example in self.shown_examples():
                formatter.write(f"  {example}\n")

    def shown_examples(self) -> list[str]:
        lines = (catalogue(language()).gettext(f"journal {one}") for one in self.examples)
        return list(map(_as_typed, lines))


class Family(Command, click.Group):
    """A command with subcommands, such as `session start`."""

    def introduce(self, summary: str, aliases: Sequence[str], french: Mapping[str, str]) -> None:
        super().introduce(summary, aliases, french)
        for name, command in self.commands.items():
            if isinstance(command, Command):
                own = " ".join(command.aliases) or french.get(name, "")
                self.french = {**self.french, name: own}
                command.introduce("", own.split(), self.french)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name, command in self.commands.items():
            if fold(cmd_name) in map(fold, (name, *self.french.get(name, "").split())):
                return command
        return None

    def member(self, ctx: click.Context, args: Sequence[str]) -> Command:
        """The subcommand that the first of these words names."""
        if args and isinstance(command := self.get_command(ctx, args[0]), Command):
            return command
        if any(self.flags.find(word) in ("-h", "--help") for word in args):
            raise HelpAsked(self, ctx)
        names = joined(self.spelled(name).partition(",")[0] for name in self.commands)
        cause = say(
            "After `{name}` comes one of: {names}.", name=_path(ctx).split()[-1], names=names
        )
        error = misuse(cause, code="unknown-command")
        error.ctx = ctx
        raise error

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [str(say("COMMAND [ARGUMENTS]…"))]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [
            (self.spelled(name), translated(command.help or ""))
            for name, command in self.commands.items()
        ]
        with formatter.section(str(say("Commands"))):
            formatter.write_dl(rows)


def _as_typed(line: str) -> str:
    """At the prompt, without `journal`, unless an option of its own follows."""
    own = line.removeprefix("journal ")
    return line if spelling.get().prefix or own[0] == "-" else own


def _path(ctx: click.Context) -> str:
    """`journal session start`, or in French `journal séance début`."""
    if language() != "fr" or not (aliases := getattr(ctx.command, "aliases", ())):
        return f"{_path(ctx.parent)} {ctx.info_name}" if ctx.parent else ctx.command_path
    return f"{_path(ctx.parent) if ctx.parent else 'journal'} {aliases[0]}"


def _fault(error: click.BadParameter) -> Said:
    """What is wrong with a value. Click's own types would say it in English."""
    kind = error.param.type if error.param else None
    if isinstance(kind, click.Choice):
        return say("choose from {names}.", names=joined(map(str, kind.choices)))
    if isinstance(kind, click.IntRange) and kind.min is not None:
        if kind.max is None:
            return say("give a whole number, {low} or more.", low=kind.min)
        return say("give a whole number from {low} to {high}.", low=kind.min, high=kind.max)
    if isinstance(kind, click.types.IntParamType):
        return say("give a whole number.")
    if isinstance(kind, click.types.FloatParamType):
        return say("give a number.")
    if isinstance(kind, FileName):
        cause = error.__context__
        if isinstance(cause, FileNotFoundError):
            return say("there is no file {name}.", name=cause.filename)
        if isinstance(cause, OSError) and not is_folder(cause):
            return say("{name} cannot be opened.", name=cause.filename)
        return say("give a file that you may open, not a folder.")
    return error.message
