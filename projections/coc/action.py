"""A fight and a chase, as `status` shows them."""

from collections.abc import Iterator
from itertools import pairwise

from campaign_journal.journal.coc import turns
from campaign_journal.journal.coc.keys import (
    ACTED,
    ARM,
    DEFENDED,
    EDGE,
    FIGHTERS,
    PURSUIT,
    RUNNER,
    Hazard,
)
from campaign_journal.journal.coc.levels import DIFFICULTIES, LEVELS, Level
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.words import (
    Said,
    bad,
    counted,
    good,
    grave,
    joined,
    quiet,
    say,
    toned,
)
from campaign_journal.projections.page import Block, Grid, Row, dotted, pair

FREE_SHOWN = 3  # empty zones in a row, before the track is cut short


def loads(state: State, who: Character) -> Iterator[Said]:
    """What is left in each weapon, and which are jammed."""
    for key, figures in who.members(ARM).items():
        parts: list[Said] = [state.word(f"weapon:{key}")]
        if figures.get("ammo"):
            parts.append(
                toned(
                    "" if who[f"ammo:{key}"] else "bad", f"{who[f'ammo:{key}']}/{figures['ammo']}"
                )
            )
        if who[f"jammed:{key}"]:
            parts.append(grave("jammed"))
        if who[f"dropped:{key}"]:
            parts.append(bad("dropped"))
        if len(parts) > 1:
            yield joined(parts, " ")


def fight(state: State) -> Iterator[Block]:
    """The order of play on one line: ✓ has acted, ▶ is next."""
    if FIGHTERS not in state.campaign:
        return
    playing = turns.whose_turn(state)
    order = [_fighter(who, who is playing) for who in turns.fighters(state) if turns.can_act(who)]
    done = None if playing else quiet("everyone has acted")
    yield Row(dotted([toned("strong", say("Fight")), *order, done]))


def _fighter(who: Character, playing: bool) -> Said:
    notes: list[Said] = []
    if who[EDGE]:
        notes.append(good("bonus die") if who[EDGE] > 0 else bad("loses the first attack"))
    if turns.attacks_of(who) > 1:
        notes.append(say("attacks {n}/{most}", n=who[ACTED], most=turns.attacks_of(who)))
    if who[DEFENDED]:
        notes.append(counted("has defended", "has defended {n} times", who[DEFENDED]))
    name: Said = who.name
    if playing or turns.has_acted(who):
        name = toned("strong", "▶ ", name) if playing else toned("quiet", "✓ ", name)
    return joined([name, " (", joined(notes), ")"], "") if notes else name


def chase(state: State) -> Iterator[Block]:
    """Who has actions left, then the track."""
    if PURSUIT not in state.campaign:
        return
    able = [who for who in turns.runners(state) if turns.can_act(who) and "actions" in who]
    playing = turns.next_runner(state)
    order = [_runner(state, who, who is playing) for who in able]
    yield Row(dotted([toned("strong", say("Chase")), *order]))
    yield from track(state)


def track(state: State) -> Iterator[Block]:
    """A line to a zone, and each obstacle on its way in."""
    if PURSUIT not in state.campaign:
        return
    running, obstacles = turns.runners(state), state.campaign[PURSUIT]["obstacles"]
    start = min((who["zone"] for who in running), default=1)
    marked = {who["zone"] for who in running} | {
        int(zone) for zone in obstacles if int(zone) > start
    }
    rows: list[list[Said]] = []
    for before, zone in pairwise([start - 1, *sorted(marked)]):
        free = range(before + 1, zone)
        rows += [[str(n), "│", ""] for n in free] if len(free) <= FREE_SHOWN else [["", "┊", ""]]
        if zone > start and str(zone) in obstacles:
            rows.append(["", toned("bad", "╪"), _obstacle(state, obstacles[str(zone)])])
        here = [_piece(state, who) for who in running if who["zone"] == zone]
        rows.append([str(zone), "●" if here else "│", joined(here)])
    yield Grid(rows, right=(0,), indent=2)


def _runner(state: State, who: Character, playing: bool) -> Said:
    actions = f"{who['actions']}/{turns.allowance(state, who)}".replace("-", "−")
    return pair(toned("strong", "▶ ", who.name) if playing else who.name, actions)


def _piece(state: State, who: Character) -> Said:
    runner = who[RUNNER]
    notes: list[Said] = [say("flees") if runner["quarry"] else say("pursues")]
    if "actions" in who:  # players are not told a foe's pace
        notes.append(pair(state.game.fields["mov"].word, str(runner["mov"])))
    if vehicle := state.characters.get(runner["vehicle"]):
        build = pair(state.game.fields["build"].word, str(vehicle["build"]))
        notes.append(pair(vehicle.name, grave("wrecked") if vehicle["wrecked"] else build))
    if driver := state.characters.get(runner.get("driver", "")):
        notes = [say("rides with {driver}", driver=driver.name)]
    if runner["hidden"]:
        notes.append(say("out of sight"))
    if not turns.can_act(who):
        notes.append(grave("down"))
    return joined(
        [toned("good" if runner["quarry"] else "bad", who.name), " (", joined(notes), ")"], ""
    )


def _obstacle(state: State, obstacle: Hazard) -> Said:
    difficulty = LEVELS[obstacle["difficulty"]]
    return dotted(
        [
            obstacle["name"],
            obstacle["skill"] and state.game.field(state, obstacle["skill"]).word,
            DIFFICULTIES[difficulty] if difficulty > Level.REGULAR else None,
            obstacle["damage"] and say("{n} damage", n=obstacle["damage"].upper()),
            say("barrier") if obstacle["barrier"] else None,
        ]
    )
