"""`completion`: a script for bash, zsh or fish, and the answers that the script asks for."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from campaign_journal.cli.main import root
from campaign_journal.cli.terminal import harmless
from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec.kit import command
from campaign_journal.commands.syntax.completing import Offer, flag_offers, kind_of, offers
from campaign_journal.commands.syntax.position import Position, cut, locate, walk
from campaign_journal.journal.errors import JournalError
from campaign_journal.journal.words import LANGUAGES, N_, use_language

FILES = ":files"  # the answer that leaves it to the shell

# Each hands over the line as text and reads the answer as text: nothing is evaluated.
SCRIPTS = {
    "bash": """\
_journal() {
    local answer line=${COMP_LINE:0:COMP_POINT}
    local word=${line##*[[:space:]]}
    local kept=${word%"$2"}
    COMPREPLY=()
    while IFS=$'\\t' read -r answer _; do
        if [[ $answer == :files ]]; then
            compopt -o default
        else
            COMPREPLY+=("${answer#"$kept"}")
        fi
    done < <(command journal completion bash --line="$line" 2>/dev/null)
    if [[ ${#COMPREPLY[@]} == 1 && $COMPREPLY == *= ]]; then compopt -o nospace; fi
}
complete -F _journal journal
""",
    "zsh": """\
#compdef journal
_journal() {
    local answer meaning line="${words[1,CURRENT-1]} $PREFIX"
    local -a answers shown open
    while IFS=$'\\t' read -r answer meaning; do
        if [[ $answer == :files ]]; then _files; return; fi
        answers+=("$answer")
        shown+=("$answer${meaning:+  ($meaning)}")
        if [[ $answer == *= ]]; then open=(-S ''); fi
    done < <(command journal completion zsh --line="$line" 2>/dev/null)
    if (( $#answers > 1 )); then compstate[insert]=automenu; fi
    compadd -U -V journal "${open[@]}" -d shown -a answers
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _journal; else compdef _journal journal; fi
""",
    "fish": """\
function __journal_ask
    set -l line (commandline --current-process --cut-at-cursor | string collect)
    set -g __journal_answers (command journal completion fish --line="$line" 2>/dev/null)
    test "$__journal_answers" != :files
end
complete -c journal -n __journal_ask --no-files --keep-order -a '$__journal_answers'
""",
}


@command(
    "completion",
    "completion bash",
    more=N_("It prints a script for the shell to read when it starts."),
)
@click.argument("shell", type=click.Choice(list(SCRIPTS), case_sensitive=False))
@click.option("--line", hidden=True)
@click.pass_obj
def completion(caller: Caller, shell: str, line: str | None) -> Report:
    if line is None:
        return Report(raw=SCRIPTS[shell], data=SCRIPTS[shell])
    found = _answers(caller, *cut(line))
    rows = [FILES] if found is None else [f"{one.text}\t{_about(one)}" for one in found]
    return Report(raw="".join(f"{row}\n" for row in rows), data=rows)


def _about(offer: Offer) -> str:
    label = offer.label if offer.label.lower() not in offer.text else ""
    return harmless(f"{label} {offer.meaning}".strip())


def _answers(caller: Caller, words: Sequence[str], typed: str) -> list[Offer] | None:
    """None where a file is wanted."""
    if words and Path(words[0]).name == "journal":
        words = words[1:]
    start = next(n for n in range(len(words) + 1) if _is_command_at(words, n))
    before = walk(Position(), root, words[:start])
    given = {param.name: value for param, value in before.given}
    if isinstance(before.param, click.Option):
        languages = [Offer(code, code, "") for code in LANGUAGES if code.startswith(typed)]
        return languages if before.param.name == "lang" else None
    if start == len(words) and typed.startswith("-"):
        return flag_offers(root, typed)
    if "location" in given:
        caller.close()
        caller.location = os.path.expandvars(os.path.expanduser(given["location"]))  # noqa: PTH111
    if given.get("lang") in LANGUAGES:
        caller.language = given["lang"]
        use_language(given["lang"])
    state = None
    with suppress(JournalError):
        state = caller.campaign.state
    position = locate(state.game.key if state else "", words[start:])
    if position and kind_of(position.param) == "file" and not typed.startswith("-"):
        return None
    return offers(state, words[start:], typed)


def _is_command_at(words: Sequence[str], n: int) -> bool:
    """Whether the options that go before the command end here."""
    waits = isinstance(walk(Position(), root, words[:n]).param, click.Option)
    return n == len(words) or not (waits or words[n].startswith("-"))
