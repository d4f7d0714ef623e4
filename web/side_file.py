"""What the live table keeps outside the log: seats, open requests, and the keys of recent writes."""

import os
import secrets
import sqlite3
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import urlsplit

import click

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.errors import StoreError
from campaign_journal.journal.location import file_at
from campaign_journal.journal.words import say

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS seats (name TEXT, token TEXT UNIQUE, plays TEXT, gm INT, code TEXT);
CREATE TABLE IF NOT EXISTS requests (id TEXT PRIMARY KEY, open INT, request TEXT);
CREATE TABLE IF NOT EXISTS writes (key TEXT PRIMARY KEY, digest TEXT, entry INT, hash BLOB);
"""


def path_for(location: str) -> Path:
    """Beside a campaign's file; for one on a server, among the user's own settings."""
    if path := file_at(location):
        return path.with_name(f"{path.name}.seats")
    url = urlsplit(location)
    name = sha256(f"{url.netloc.rpartition('@')[2]}{url.path}?{url.query}".encode()).hexdigest()
    folder = Path(click.get_app_dir("campaign-journal"))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / f"{name[:16]}.seats"


class SideFile:
    """Only its owner can read it. Any thread may use it, and so may another process."""

    def __init__(self, location: str) -> None:
        self._turn = Lock()
        self.path = Path(location)
        try:
            self.path = path_for(location)
            self.path.touch(mode=0o600)
            self.path.chmod(0o600)
            self._file = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            self._file.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise self._unusable(error) from error
        self.secret = self.setting("secret") or self.set("secret", secrets.token_hex(16))

    def __call__(self, sql: str, *values: Any) -> list[Any]:
        try:
            with self._turn:
                return self._file.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise self._unusable(error) from error

    def _unusable(self, error: Exception) -> StoreError:
        cause = getattr(error, "strerror", None) or str(error)
        return StoreError(
            say(
                "The seats cannot be kept in {file}: {cause}.",
                file=os.fspath(self.path.name),
                cause=cause,
            ),
            say(
                "If that file is damaged, delete it and give the seats again. The campaign is not in it."
            ),
        )

    def setting(self, name: str) -> str:
        return "".join(row[0] for row in self("SELECT value FROM settings WHERE name = ?", name))

    def set(self, name: str, value: str) -> str:
        self("REPLACE INTO settings VALUES (?, ?)", name, value)
        return value

    def belong_to(self, campaign: Campaign) -> None:
        """The players of a campaign that once had this name get no seat at its successor."""
        first = campaign.story.log.hash_at(1).hex()
        if self.setting("campaign") not in ("", first):
            for table in ("seats WHERE NOT gm", "requests", "writes"):
                self(f"DELETE FROM {table}")
        self.set("campaign", first)

    def version(self) -> int:
        """It moves when another process writes."""
        version: int = self("PRAGMA data_version")[0][0]
        return version

    def close(self) -> None:
        self._file.close()
