"""Writing a vault into a folder, and never over what its user has changed."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path

from campaign_journal.commands.caller import Caller, Report
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.importers.notes import first_note
from campaign_journal.journal.text.files import unwritable
from campaign_journal.journal.words import counted, grave, say, toned
from campaign_journal.projections.casebook.vault import vault
from campaign_journal.projections.page import Block, Row

LEDGER = ".campaign-journal.json"  # the hash of each file as it was written
LISTED = 20


@dataclass
class Written:
    written: int = 0
    unchanged: int = 0
    removed: int = 0
    kept: list[str] = field(default_factory=list)  # the user's own changes stand in their place
    stale: list[str] = field(default_factory=list)  # changed too, and no longer in the vault


def export_vault(caller: Caller, folder: Path | None, gm: bool) -> Report:
    if folder is None:
        raise Refused(say("A vault is a folder."), say("Name it with -o FOLDER."))
    campaign = caller.campaign
    if not gm and (note := first_note(folder)):
        raise Refused(
            say("{name} holds your own notes, such as {file}.", name=str(folder), file=note.name),
            say("Keep the two apart: give -o another name."),
        )
    try:
        done = write_vault(folder, vault(campaign, gm=gm), gm)
    except OSError as error:
        raise Refused(unwritable(error.filename or folder, error)) from error
    data = {"format": "obsidian", "file": str(folder), "gm": gm, **asdict(done)}
    return caller.report(_page(done, folder, gm), lambda: data, remind=False)


def write_vault(folder: Path, files: Iterable[tuple[str, bytes]], gm: bool) -> Written:
    done, before, now = Written(), _ledger(folder, gm), {}
    folder.mkdir(parents=True, exist_ok=True)
    try:
        files = list(files)
        # First, since a new name may differ from an old one by its case alone.
        for name in sorted(before.keys() - {name for name, _ in files}):
            if (held := _hash_of(folder / name)) == before[name]:
                (folder / name).unlink()
                done.removed += 1
            elif held:
                done.stale.append(name)
                continue
            del before[name]
        for name, data in files:
            held, new = _hash_of(folder / name), sha256(data).hexdigest()
            if held == new:
                done.unchanged += 1
            elif held in (None, before.get(name)):
                _write(folder / name, data)
                done.written += 1
            else:
                done.kept.append(name)
                continue
            now[name] = new
    finally:
        ledger = {"gm": gm, "files": dict(sorted((before | now).items()))}
        _write(folder / LEDGER, json.dumps(ledger, ensure_ascii=False, indent=1).encode())
    return done


def _ledger(folder: Path, gm: bool) -> dict[str, str]:
    """With none that can be read, every file that differs counts as the user's."""
    if folder.is_file():
        raise Refused(say("A vault is a folder."), say("Give -o another name."))
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        ledger = json.loads((folder / LEDGER).read_bytes())
        if ledger["gm"] != gm:
            theirs = say("{name} holds the players’ vault.", name=str(folder))
            yours = say("{name} holds the game master’s vault.", name=str(folder))
            raise Refused(theirs if gm else yours, say("Keep the two apart: give -o another name."))
        root = folder.resolve()
        names = (one for one in ledger["files"] if (folder / one).resolve().is_relative_to(root))
        return {name: ledger["files"][name] for name in names}
    return {}


def _hash_of(path: Path) -> str | None:
    if path.is_symlink() or path.is_dir():
        return "theirs"
    with suppress(FileNotFoundError):
        return sha256(path.read_bytes()).hexdigest()
    return None


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all: half a file would pass for one that the user changed."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{os.getpid()}.export")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _page(done: Written, folder: Path, gm: bool) -> Iterator[Block]:
    theirs = say("The players’ vault is in {name}.", name=str(folder))
    yours = say("The game master’s vault, with every secret, is in {name}.", name=str(folder))
    yield Row(toned("strong", yours if gm else theirs))
    yield Row(
        counted(
            "{n} file written, {same} as before, {gone} removed.",
            "{n} files written, {same} as before, {gone} removed.",
            done.written,
            same=done.unchanged,
            gone=done.removed,
        )
    )
    if done.kept:
        yield Row(
            say("You changed these, so they stay as they are. Delete one to have it written anew.")
        )
        yield from (
            Row(name, indent=2) for name in done.kept[:LISTED] + ["…"] * bool(done.kept[LISTED:])
        )
    if done.stale:
        yield Row(grave("These are no longer in the casebook. You changed them, so they stay:"))
        yield from (Row(name, indent=2) for name in done.stale)
