"""The story as a script. Each line is recorded again in memory, so no claim is made on trust."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from campaign_journal.commands import dispatch
from campaign_journal.commands.caller import Caller
from campaign_journal.commands.syntax.lines import split
from campaign_journal.journal import limits
from campaign_journal.journal.history.replay import Story
from campaign_journal.journal.rules.outcome import Entry, Outcome
from campaign_journal.journal.rules.secrecy import is_known
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.text.quoting import quote
from campaign_journal.journal.upkeep.held import Moment, held_moments, rulings
from campaign_journal.journal.upkeep.retell import APPLIES, retell
from campaign_journal.journal.words import Said, counted, joined, language, say
from campaign_journal.projections.sheet import values


class Retelling:
    """Iterate for the lines of the script; `caveats` then says where it is not faithful."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.caveats: list[Said] = []
        self._again = Caller(None, language())
        self._numbers: dict[int, int] = {}
        self._noted: dict[str, list[int]] = defaultdict(list)

    def __iter__(self) -> Iterator[str]:
        size = 0
        for line in self._script():
            size += len(line.encode()) + 1
            yield line
        self.caveats = list(self._caveats(size))
        for caveat in self.caveats:
            yield _comment(caveat)

    def _script(self) -> Iterator[str]:
        held = deque(held_moments(self.story))
        told = retell(self.story, conflicts=True, latest=lambda e: self._numbers.get(e.number, 0))
        for entry, outcome, words in told:
            while held and (held[0].entry.place, held[0].after) <= (outcome.entry.place, False):
                yield from self._rulings(held.popleft())
            yield from self._lines(entry, outcome, " ".join(map(quote, words)))
        for moment in held:
            yield from self._rulings(moment)

    def _rulings(self, moment: Moment) -> Iterator[str]:
        self._noted["held"] += [moment.entry.number] * moment.after
        for words in list(rulings(moment, self._again.campaign.state)):
            if self._takes(line := " ".join(map(quote, words))):
                yield line

    def _lines(self, entry: Entry, outcome: Outcome, line: str) -> Iterator[str]:
        host = outcome.entry
        status = outcome.status if entry is host else outcome.status_of(entry)
        if status not in APPLIES:
            self._noted["conflict"].append(entry.number)
            yield _comment(say("In conflict, so without effect: {command}", command=line))
            return
        if getattr(entry.action, "attached", ""):
            self._noted["files"].append(entry.number)
        if entry.action.verb == "session start":
            yield ""
        owes = outcome.status == "owed" or status == "owed"
        # The engine would roll a die that is owed.
        held_back = owes and self._again.campaign.state.option("dice") == "engine"
        if held_back:
            yield self._sure("option dice=table")
        orphan = entry is not host and host.number not in self._numbers
        if orphan or len(line) > limits.LINE_LENGTH or not self._takes(line):
            self._noted["stands" if entry.stands else "left"].append(entry.number)
            short = line[: limits.LINE_LENGTH - 100]
            yield _comment(say("Refused if typed: {command}", command=short))
        else:
            self._numbers[entry.number] = self._again.campaign.story.log.head
            self._noted["owed"] += [entry.number] * (status == "owed")
            yield line
        if held_back:
            yield self._sure("option dice=engine")

    def _sure(self, line: str) -> str:
        request = dispatch.prepare(self._again, split(line))
        self._again.campaign.record(request.action, **request.details)
        return line

    def _takes(self, line: str) -> bool:
        try:
            self._sure(line)
        except (*dispatch.FAILURES, ValueError):
            return False
        return True

    def _caveats(self, size: int) -> Iterator[Said]:
        noted = {
            kind: joined([*map(str, numbers[:20]), *["…"] * (len(numbers) > 20)])
            for kind, numbers in self._noted.items()
            if numbers
        }
        if "conflict" in noted:
            yield say("In conflict, and left as comments: {entries}.", entries=noted["conflict"])
        if "stands" in noted:
            yield say(
                "Let stand against the rules, and left as comments: {entries}.",
                entries=noted["stands"],
            )
        if "left" in noted:
            yield say("Refused if typed, and left as comments: {entries}.", entries=noted["left"])
        if "held" in noted:
            yield say(
                "What --keep-story holds is given with `set`, so a test may read otherwise: {entries}.",
                entries=noted["held"],
            )
        if "files" in noted:
            yield say(
                "A script cannot hold the files of handouts. See these entries: {entries}.",
                entries=noted["files"],
            )
        if "owed" in noted:
            yield say("Dice are owed, in the script too: {entries}.", entries=noted["owed"])
        again = self._again.campaign
        now = self.story.now()
        ours, theirs = _sheets(now), _sheets(again.state)
        if differ := [name for name in {**ours, **theirs} if ours.get(name) != theirs.get(name)]:
            yield counted(
                "The script is not faithful: it gives another sheet for {names}.",
                "The script is not faithful: it gives other sheets for {names}.",
                len(differ),
                names=joined(differ),
            )
        if exposed := sorted((ours.keys() - _known(now)) & _known(again.state)):
            yield say("The script makes known to the players: {names}.", names=joined(exposed))
        if size > limits.FILE_BYTES or again.story.log.head > limits.SCRIPT_ENTRIES:
            yield say("The script is longer than `record` takes at once: split it to record it.")


def _known(state: State) -> set[str]:
    return {who["name"] for who in state.characters.values() if is_known(state, who.id)}


def _comment(text: Said) -> str:
    return "# " + "".join(letter if letter.isprintable() else " " for letter in str(text))


def _sheets(state: State) -> dict[str, dict[str, Any]]:
    return {who["name"]: values(state, who) for who in state.characters.values()}
