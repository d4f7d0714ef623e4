"""The keys that a rule keeps for itself, each with its type. Those that users see are `Field`s."""

from typing import TYPE_CHECKING, Generic, TypeVar

T = TypeVar("T")
DECLARED: set[str] = set()
"""The tests' sheets refuse any other `_` key."""


class _Declared(str, Generic[T]):
    if not TYPE_CHECKING:

        def __new__(cls, name):
            DECLARED.add(name)
            return name  # the type is for mypy alone: a dict is fastest with plain strings


class Key(_Declared[T]):
    """`ACTED = Key[int]("_acted")`: mypy then checks `who[ACTED]` and what `Table.set` is given."""


class Family(_Declared[T]):
    """Keys that begin alike: after `PINNED = Family[bool]("_pinned:")`, one is `PINNED + "mov"`."""

    if TYPE_CHECKING:

        def __add__(self, member: str, /) -> Key[T]: ...


# On a sheet
LAST_SESSION = Key[int]("_last-session")
PINNED = Family[bool]("_pinned:")  # a ruling holds this field: it is no longer derived

# On the campaign
LANGUAGE = Key[str]("_language")
REVISION = Key[int]("_revision")
OPTION = Family[object]("_option:")
WORD = Family[str]("_word:")  # how the user first wrote a skill or thing of their own
CLOCK = Key[int]("_clock")
DATE = Key[str]("_date")
TOLD_DATE = Key[str]("_told-date")  # the last that players knew, once time has passed in secret
SESSIONS = Key[list[int]]("_sessions")  # the entry that began each
SESSION_TITLE = Key[str]("_session-title")
IN_SESSION = Key[bool]("_in-session")
