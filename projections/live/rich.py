"""A sentence that is plain text as data, and keeps its tones in a page."""

from typing import Any

from markupsafe import escape
from pydantic_core import CoreSchema, core_schema

from campaign_journal.journal.words import Joined, Said, Text
from campaign_journal.projections.recap.forms import printable


class Rich(str):
    """In the language of the moment when it was made."""

    __slots__ = ("_marked",)
    _marked: str

    def __new__(cls, said: Said) -> "Rich":
        made = super().__new__(cls, str(said))
        made._marked = _marked(said)
        return made

    def __html__(self) -> str:
        return self._marked

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        return core_schema.str_schema()


def _marked(said: Said) -> str:
    if isinstance(said, Joined):
        inner = str(escape(said.between)).join(map(_marked, said.parts))
    else:
        inner = str(escape(printable(f"|{said}|")[1:-1]))  # its spaces are kept
    tone = said.tone if isinstance(said, Joined | Text) else ""
    return f'<span class="{tone}">{inner}</span>' if tone and inner else inner
