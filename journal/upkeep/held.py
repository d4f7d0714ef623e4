"""What `--keep-story` holds, as the `set` commands that a script can say in its place."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign_journal.journal.history.replay import Story
from campaign_journal.journal.rules.game import shown
from campaign_journal.journal.rules.inputs import spell_value
from campaign_journal.journal.rules.outcome import Entry
from campaign_journal.journal.rules.playing import play
from campaign_journal.journal.rules.state import State


class Moment(NamedTuple):
    """The sheets as they have to be, just before an entry where something is held or just after."""

    entry: Entry
    after: bool
    state: State


def held_moments(story: Story) -> Iterator[Moment]:
    replay = story.replay()
    for entry in replay.entries():
        if holds := [held for one in (entry, *entry.riders) for _, held in one.holds]:
            ready = replay.state.copy()
            for kept in (kept for held in holds for kept in held.before):
                if who := ready.sheet(kept.who):
                    value = kept.over(who.pop(kept.field, None))
                    who.update({} if value is None else {kept.field: value})
            yield Moment(entry, False, ready)
        play(replay.state, entry)
        if holds:
            yield Moment(entry, True, replay.state.copy())


def rulings(moment: Moment, script: State) -> Iterator[list[str]]:
    """The commands that bring a script's sheets to what they are at that moment."""
    state, read = moment.state, moment.state.game.ruled_value
    for identity in sorted(state.characters.keys() & script.characters.keys()):
        who, theirs = state.characters[identity], script.characters[identity]
        fields = (state.field(who, key) for key in sorted(filter(shown, {*who, *theirs})))
        pairs = [
            f"{one.key}={spell_value(value)}"
            for one in fields
            if one.settable and not one.fleeting
            if (value := read(state, who, one.key)) not in (None, read(script, theirs, one.key))
        ]
        if pairs:
            yield ["set", theirs.handle, *pairs, *["--secret"] * moment.entry.secret]
