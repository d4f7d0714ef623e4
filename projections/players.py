"""The players' side of the screen, for reports other than the story: receipts and refusals."""

from collections.abc import Iterator

from campaign_journal.journal.history.corrections import Amend, Insert, Settle, played
from campaign_journal.journal.recording.recorder import Receipt
from campaign_journal.journal.rules import secrecy
from campaign_journal.journal.rules.events import Rider
from campaign_journal.journal.rules.keys import SESSIONS
from campaign_journal.journal.rules.outcome import Effect
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.text.names import matches, pick
from campaign_journal.journal.words import Said, joined, quiet, say, toned
from campaign_journal.projections.page import pair


def find_known(state: State, typed: str) -> Character:
    """As `State.find`, by the names that players know. A refusal lists player characters only."""
    people = {who.id: who for who in secrecy.known(state)}
    if typed in people:
        return people[typed]
    names = {key: [who["name"]] for key, who in people.items()}
    if len(found := matches(typed, names)) == 1:
        return people[found[0]]
    heroes = {key: name for key, name in names.items() if not people[key]["npc"]}
    unknown = say("The players know no character called “{typed}”.", typed=typed)
    return people[pick(typed, heroes, unknown, say("Add --gm."))]


def disclosures(receipt: Receipt) -> Iterator[Said]:
    """What a secret entry lets the players see, and whom an open one makes known to them."""
    if (effects := _secret_effects(receipt)) is not None:
        seen = _figures(receipt.state, effects)
        if any(effect.field == SESSIONS for effect in effects):
            seen.insert(0, say("the number of the session"))
        if receipt.outcome and not receipt.outcome.entry.secret:
            seen.append(say("how entry {entry} comes out", entry=receipt.outcome.entry.number))
        if seen:
            yield say("Players will see, with no cause: {what}", what=joined(seen, " · "))
        else:
            yield quiet("Players will see nothing of this.")
    if names := [secrecy.as_seen(who).name for who in _introduced(receipt)]:
        yield toned("strong", say("Now known to the players: {names}", names=joined(names)))


def _secret_effects(receipt: Receipt) -> list[Effect] | None:
    """Those of the entry that was recorded or rewritten. None if it is open."""
    action, outcome = receipt.event.action, receipt.outcome
    writes = not receipt.ripple or isinstance(action, Amend | Insert | Settle | Rider)
    if not (outcome and writes):
        return None
    if outcome.entry.secret:
        return outcome.effects
    own = {receipt.event.number} if isinstance(played(action), Rider) else set()
    own.update(action.entries if isinstance(action, Amend | Settle) else ())
    hidden = {one.number for one in outcome.entry.riders if one.secret and one.number in own}
    return [effect for effect in outcome.effects if effect.entry in hidden] if hidden else None


def _figures(state: State, effects: list[Effect]) -> list[Said]:
    spans: dict[str, dict[str, Effect]] = {}
    for effect in secrecy.plain_effects(state, effects):
        own = spans.setdefault(effect.who, {})
        own[effect.field] = own.get(effect.field, effect)._replace(new=effect.new)
    lines: list[Said] = []
    for identity, own in spans.items():
        who = secrecy.as_seen(state.characters[identity])
        if moved := [_figure(state, who, one) for one in own.values() if one.old != one.new]:
            lines.append(pair(who.name, joined(moved)))
    return lines


def _figure(state: State, who: Character, effect: Effect) -> Said:
    field = state.field(who, effect.field)
    old, new = field.show(effect.old), field.show(effect.new)
    if field.kind == "flag" and effect.new:
        return field.word
    return say("{field} {old} → {new}", field=field.word, old=old, new=new)


def _introduced(receipt: Receipt) -> list[Character]:
    ripple = receipt.ripple
    shifts = [*ripple.corrected, *ripple.shifts] if ripple else []
    afters = [shift.after for shift in shifts] if ripple else [receipt.outcome]
    before = {who for one in shifts if one.before for who in secrecy.introduced(one.before)}
    if ripple:  # an entry that falls into conflict had named its own
        before.update(who for trouble in ripple.conflicts for who in trouble.who)
    now = (who for outcome in afters if outcome for who in secrecy.introduced(outcome))
    people = receipt.state.characters
    return [people[who] for who in now if who not in before and who in people]
