"""What `import` shows of what it read."""

from collections.abc import Iterator, Sequence
from typing import Any

from campaign_journal.journal.common import Add, Note
from campaign_journal.journal.importers.entering import Entered
from campaign_journal.journal.importers.log import Restored
from campaign_journal.journal.importers.sheet import brief
from campaign_journal.journal.rules.outcome import Advice
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.upkeep.export import Lost
from campaign_journal.journal.words import Said, counted, grave, joined, quiet, say, toned
from campaign_journal.projections.file_data import Arrival, Imported
from campaign_journal.projections.page import Block, Row, dotted, pair
from campaign_journal.projections.sheet import values

_SHOWN = 20


def arrivals_page(state: State, entered: Sequence[Entered], dry_run: bool) -> Iterator[Block]:
    for one in entered:
        yield from character_read(state, one)
    if dry_run:
        yield Row(grave("Dry run: nothing was written."))
        return
    count = sum(len(one.outcomes) for one in entered)
    done = counted("{n} character imported.", "{n} characters imported.", len(entered))
    yield Row(toned("strong", done))
    yield Advice(say("To take it all back"), step("undo", steps=count))


def character_read(state: State, one: Entered) -> Iterator[Block]:
    added, *others = one.outcomes
    assert isinstance(added.entry.action, Add)
    npc = quiet("non-player character") if one.who["npc"] else None
    title = [toned("strong", one.who.name), npc, toned("quiet", one.sheet.source)]
    yield Row(dotted(title), added.entry.number)
    figures: list[Said] = []
    skills: list[Said] = []
    texts: list[Said] = []
    order = {key: place for place, key in enumerate(state.game.fields)}
    for key in sorted(added.entry.action.fields, key=lambda key: order.get(key, len(order))):
        field, value = state.field(one.who, key), state.value(one.who, key)
        if key.startswith("max-") and value == one.who.get(key.removeprefix("max-")):
            continue
        if key.startswith("item:"):
            texts.append(f"{field.word} ×{value}" if value > 1 else field.word)
        elif field.kind == "text":
            texts.append(say("{title}: {text}", title=field.word, text=brief(value, 30)))
        else:
            (skills if field.skill else figures).append(pair(field.word, field.show(value)))
    yield from (Row(dotted(parts), indent=2) for parts in (figures, skills, texts) if parts)
    for outcome in others:
        lines = [line.text.parts[line.who == one.who.id :] for line in outcome.lines]
        told = (
            quiet("a secret note") if isinstance(outcome.entry.action, Note) else dotted(lines[0])
        )
        yield Row(told, outcome.entry.number, indent=2)
    yield from (Row(toned("bad", joined(["!", remark], " ")), indent=2) for remark in one.remarks)


def arrivals_data(state: State, entered: Sequence[Entered], dry_run: bool) -> dict[str, Any]:
    characters = [
        Arrival(
            name=one.who["name"],
            format=one.sheet.source,
            entries=[outcome.entry.number for outcome in one.outcomes],
            fields=values(state, one.who),
            remarks=list(one.remarks),
        )
        for one in entered
    ]
    return Imported(characters=characters, written=not dry_run).plain()


def restored_page(done: Restored, dry_run: bool) -> Iterator[Block]:
    count = counted("{n} entry", "{n} entries", done.entries)
    sound = None if done.lost else say("the hash chain is whole")
    yield Row(dotted([toned("strong", done.init.title), done.init.game().title, count, sound]))
    yield from losses(done.lost)
    if dry_run:
        yield Row(grave("Dry run: nothing was written."))
    elif any(1 < one.first <= done.entries for one in done.lost):
        yield Row(say("A secret note holds the place of each lost entry, with what is left of it."))
        yield Advice(say("To put one back"), step("amend", entry=..., command=...))
        yield Advice(say("To see what is in conflict without them"), step("status"))
    else:
        yield Advice(say("To see where the party stands"), step("status"))


def losses(lost: Sequence[Lost]) -> Iterator[Block]:
    yield from (Row(toned("grave", one.cause)) for one in lost[:_SHOWN])
    if len(lost) > _SHOWN:
        yield Row(say("…and {n} more.", n=len(lost) - _SHOWN))
