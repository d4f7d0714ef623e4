"""Sheets that raise on a key that nobody declared, where the product's would read 0."""

import sys
from functools import cache, wraps

from campaign_journal.journal.rules.game import Game
from campaign_journal.journal.rules.keys import DECLARED
from campaign_journal.journal.rules.state import Character
from campaign_journal.journal.rules.table import Table


class Undeclared(BaseException):
    """Not an `Exception`, so that nothing on the way out can pass it off as a refusal."""


_known = {""}  # which stands for no key


def check(key):
    family = "".join(key.partition(":")[:2])
    if family in DECLARED or any({key, family} & _public(game) for game in Game.__subclasses__()):
        _known.add(key)
    elif key.startswith("_") or key in _spelt(sys._getframe(2).f_code):
        raise Undeclared(key)


@cache
def _public(kind):
    game = kind()
    return {*game.fields, *game.campaign_fields, *(f"{family}:" for family in game.families)}


@cache
def _spelt(code):
    """Any other key may be a user's own skill, unless the product's own code spells it out."""
    if code.co_filename.startswith(__file__.removesuffix("declared.py")):
        return ()
    return {word for one in code.co_consts for word in (one if type(one) is tuple else [one])}


def _on_sheet(method):
    def checked(who, key, *more):
        if key not in _known:
            check(key)
        return method(who, key, *more)

    return checked


def _at_table(method):
    @wraps(method)
    def checked(table, who, key, *more, **named):
        if key not in _known:
            check(key)
        return method(table, who, key, *more, **named)

    return checked


def install():
    for name in ("__missing__", "__contains__", "get"):
        setattr(Character, name, _on_sheet(getattr(Character, name)))
    for name in ("set", "change", "adjust", "pay"):
        setattr(Table, name, _at_table(getattr(Table, name)))
