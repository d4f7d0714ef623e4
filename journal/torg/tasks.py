"""N2: a dramatic task, four steps against the clock of the rounds."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Action, Named
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.torg.checks import actor, make
from campaign_journal.journal.torg.keys import TASK_ROUNDS
from campaign_journal.journal.torg.rolls import Solo, reward
from campaign_journal.journal.words import Said, counted, good, grave, say, toned

STEPS = "ABCD"


def progress(state: State) -> list[Said]:
    campaign = state.campaign
    return [
        say("step {step} is next", step=STEPS[campaign["steps"]]),
        counted("{n} round left", "{n} rounds left", campaign[TASK_ROUNDS]),
    ]


def close(table: Table, news: Said, outcome: str) -> None:
    campaign = table.campaign
    if "task" in campaign:
        table.tell(None, campaign["task"], news)
        table.set(campaign, "task", None, "N2")
        table.set(campaign, TASK_ROUNDS, None)
        table.set(campaign, "task-result", outcome, "N2")


def abandon(table: Table) -> None:
    close(table, grave("left unfinished"), "failure")


def end_round(table: Table) -> None:
    campaign = table.campaign
    if "task" in campaign:
        table.change(campaign, TASK_ROUNDS, -1)
        if campaign[TASK_ROUNDS]:
            table.tell(None, campaign["task"], *progress(table.state))
        else:
            close(table, grave("time has run out"), "failure")


def _rounds_go_on(state: State) -> Iterator[Advice]:
    if "task" not in state.campaign and state.campaign["round"]:
        yield Advice(say("The rounds go on. To end them"), step("combat end"))


def _under_way(table: Table) -> None:
    if "task" not in table.campaign:
        way_out = say("To start one: {command}", command=step("task start", title=...))
        raise Refused(say("No dramatic task is under way."), way_out, rule="N2")


TASK = Usage("tâche", "A dramatic task: four steps in five rounds.")


class StartTask(Action):
    """It starts the rounds, if they have not begun."""

    kind = "torg.task-started"
    verb = "task start"
    usage = Usage(
        "début commencer", "Start a dramatic task.", 'task start "Stop the pumps"', family=TASK
    )
    title: Annotated[Named, Argument(takes.TITLE)]
    rounds: Annotated[int, Flag("--rounds", "The rounds that it may take: 5.")] = Field(
        default=5, ge=1, le=99
    )

    def apply(self, table: Table) -> None:
        campaign = table.campaign
        if "task" in campaign:
            way_out = say("To end it: {command}", command=step("task end"))
            table.forbid(say("A dramatic task is already under way."), "N2", way_out)
        table.set(campaign, "round", campaign["round"] or 1, "N2")
        table.set(campaign, "task", self.title, "N2")
        table.set(campaign, "task-result", None, "N2")
        table.set(campaign, "steps", 0, "N2")
        table.set(campaign, TASK_ROUNDS, self.rounds)
        table.tell(None, toned("strong", say("Dramatic task")), self.title, *progress(table.state))


class TaskStep(Solo):
    kind = "torg.task-step-tested"
    verb = "task step"
    usage = Usage(
        "étape", "Test for the next step.", "task step kaya science 15 --dn 12", family=TASK
    )

    def apply(self, table: Table) -> None:
        _under_way(table)
        who, campaign = actor(table, self.who), table.campaign
        test = self.act(table, who, self.skill)
        test.means = say("step {step}", step=STEPS[campaign["steps"]])
        if make(table, test).level:
            table.change(campaign, "steps", 1, "N2")
        if campaign["steps"] == len(STEPS):
            close(table, good("done in time"), "success")
        else:
            table.tell(None, campaign["task"], *progress(table.state))
        if self.earns(table, test):
            reward(table, who)

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        yield from super().advice(state, outcome)
        yield from _rounds_go_on(state)


class EndTask(Action):
    kind = "torg.task-ended"
    verb = "task end"
    usage = Usage("fin finir terminer", "Give the task up.", "task end", family=TASK)

    def apply(self, table: Table) -> None:
        _under_way(table)
        abandon(table)

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        return _rounds_go_on(state)
