"""A state that notes what a rule reads of it. Rules cannot tell it from any other."""

from __future__ import annotations

from collections.abc import Callable, KeysView
from typing import Any

from campaign_journal.journal.rules.state import CAMPAIGN, Character, Sieve, State

Read = tuple[str, str]
"""A sheet and one of its keys, or one of these."""
EXISTS = ""  # as a key: whether there is such a sheet
WHOLE = "*"  # as a key: any of them
SIFTED = (
    "#"  # in place of a sheet: `State.those`, once with no key and once with the name of its test
)
ANYTHING: Read = ("*", "*")

_WHOLESALE = (
    *("__iter__", "__reversed__", "__len__", "__eq__", "__ne__", "__repr__", "__or__", "__ror__"),
    *("values", "items", "copy"),
)


def _noting(name: str) -> Callable[..., Any]:
    plain = getattr(dict, name)

    def method(self: _Sheet | _Roster, *given: Any) -> Any:
        self.reads.add(self.whole)
        return plain(self, *given)

    return method


class _Sheet(Character):
    __slots__ = ("reads", "whole")

    def __init__(self, sheet: Character, reads: set[Read]) -> None:
        super().__init__(sheet.id, sheet)
        self.reads, self.whole = reads, (sheet.id, WHOLE)

    def __getitem__(self, key: str, /) -> Any:
        self.reads.add((self.id, key))
        return dict.get(self, key, 0)

    def __contains__(self, key: Any, /) -> bool:
        self.reads.add((self.id, key))
        return dict.__contains__(self, key)

    def get(self, key: str, default: Any = None, /) -> Any:
        self.reads.add((self.id, key))
        return dict.get(self, key, default)

    def keys(self) -> Any:
        return KeysView(self)  # to look for a few keys among them reads only those


class _Roster(dict[Any, Any]):
    """The cast; or with no `keyed`, the troubles or the labels, which are not followed one by one."""

    whole = ANYTHING

    def __init__(self, held: dict[Any, Any], reads: set[Read], keyed: bool = False) -> None:
        super().__init__(held)
        self.reads, self._keyed = reads, keyed

    def __getitem__(self, key: Any, /) -> Any:
        self.reads.add((key, EXISTS) if self._keyed else ANYTHING)
        return dict.__getitem__(self, key)

    def __contains__(self, key: Any, /) -> bool:
        self.reads.add((key, EXISTS) if self._keyed else ANYTHING)
        return dict.__contains__(self, key)

    def get(self, key: Any, default: Any = None, /) -> Any:
        self.reads.add((key, EXISTS) if self._keyed else ANYTHING)
        return dict.get(self, key, default)

    keys = _noting("keys")


for _name in _WHOLESALE:
    setattr(_Sheet, _name, _noting(_name))
    setattr(_Roster, _name, _noting(_name))


class Watched(State):
    """A copy of a state. `reads` grows until it is cleared, and `copy()` gives a plain state again."""

    def __init__(self, state: State) -> None:
        self.reads: set[Read] = set()
        self.sieves: dict[str, Sieve] = {}  # those met so far, by name
        cast = {key: _Sheet(who, self.reads) for key, who in state.characters.items()}
        super().__init__(
            state.game,
            _Sheet(state.campaign, self.reads),
            _Roster(cast, self.reads, keyed=True),
            _Roster(state.labels, self.reads),
            _Roster(state.troubles, self.reads),
        )

    def watch(self, identity: str) -> None:
        """For a character who has just entered."""
        if (who := self.characters.get(identity)) is not None and not isinstance(who, _Sheet):
            self.characters[identity] = _Sheet(who, self.reads)

    def those(self, test: Sieve) -> list[Character]:
        """Sifting counts as one read. Only the sheets that this entry may have changed count apart."""
        before = set(self.reads)
        found = super().those(test)
        self.reads.intersection_update(before)
        for identity in {who for who, _ in before} - {CAMPAIGN, SIFTED, WHOLE}:
            if (who := self.characters.get(identity)) is not None:
                test(who)
        name = f"{test.__module__}.{getattr(test, '__qualname__', '<unnamed>')}"
        self.sieves[name] = test
        # A lambda has no name of its own.
        self.reads.update([ANYTHING] if "<" in name else [(SIFTED, ""), (SIFTED, name)])
        return found
