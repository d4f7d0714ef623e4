"""From a path or a URL to its database. Nothing is opened until it is first used."""

import re
from os import PathLike
from urllib.parse import unquote

from campaign_journal.journal.errors import StoreError
from campaign_journal.journal.location import file_at
from campaign_journal.journal.store.database import Database
from campaign_journal.journal.store.sqlite import SQLiteFile
from campaign_journal.journal.words import say

# Our own reading, since libpq quotes the password when it cannot read a URL, and SQLAlchemy is
# slow to import. A password may hold any character, escaped or not.
_SERVER = r"""(?xis) postgres(?:ql)? (?:\+\w+)? ://
    (?: (?P<user>[^:/]*?) (?: :(?P<password>.*?) )? @ )??
    (?: \[(?P<ipv6>[0-9a-f:.]+)\] | (?P<host>[^:/?@]*) ) (?: :(?P<port>[0-9]+) )?
    (?: /(?P<dbname>[^?@]*) )? (?: \?(?P<query>\w+=.*) )?"""


def connect(location: str | PathLike[str]) -> Database:
    file = file_at(location)
    return _server(str(location).strip()) if file is None else SQLiteFile(file)


def _server(url: str) -> Database:
    name, parameters = read_url(url)
    try:
        from campaign_journal.journal.store.postgres import PostgresDatabase
    except ImportError as error:
        raise StoreError(
            say("The driver for PostgreSQL is not installed."),
            say(
                "It comes with campaign-journal[postgres]. In the project’s folder: {command}",
                command='pip install ".[postgres]"',
            ),
        ) from error
    return PostgresDatabase(name, parameters)


def read_url(url: str) -> tuple[str, dict[str, str]]:
    """A name that is safe to show, and libpq's parameters."""
    found = re.fullmatch(_SERVER, url)
    if not found:
        raise StoreError(  # which does not repeat it, as it may hold a password
            say("A campaign cannot be kept at that address."),
            say("Give the path of a file, or postgresql://USER:PASSWORD@HOST/DATABASE"),
        )
    given = {key: value for key, value in found.groupdict().items() if value}
    query = [pair.partition("=") for pair in given.pop("query", "").split("&")]
    if "ipv6" in given:
        given["host"] = given.pop("ipv6")
    given.update((key, value) for key, _, value in query if value)
    parameters = {key: unquote(value) for key, value in given.items()}
    user, host, port, database = (parameters.get(k, "") for k in ("user", "host", "port", "dbname"))
    server = "" if host.startswith("/") else host + (port and f":{port}")
    folder = f"?host={host}" if host.startswith("/") else ""
    return f"postgresql://{user and f'{user}@'}{server}/{database}{folder}", parameters
