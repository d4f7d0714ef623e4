"""What can go wrong. Every error names its cause and, where there is one, the way out."""

from campaign_journal.journal.words import Said, say


class JournalError(Exception):
    """Nothing was written, unless it is `Uncertain`."""

    def __init__(self, cause: Said, way_out: Said | None = None, *, rule: str = "") -> None:
        super().__init__()
        self.cause = cause
        self.way_out = way_out
        self.rule = rule

    def __str__(self) -> str:
        cause = self.cause
        if self.rule:
            cause = say("{cause} (rule {rule})", cause=cause, rule=self.rule)
        return f"{cause}\n{self.way_out}" if self.way_out else str(cause)


class Refused(JournalError):
    """The story does not allow it. On replay, this makes the entry a conflict."""


class Forbidden(Refused):
    """A refusal that the game master may waive with `stand`."""


class UnknownName(Refused):
    """No character, field or entry goes by that name."""


class BadDice(JournalError):
    """A value that the dice cannot show, or one die too many."""


class StoreError(JournalError):
    """The campaign cannot be read or written."""


class NoCampaign(StoreError):
    """There is no campaign at that place yet."""


class Overtaken(StoreError):
    """Another writer appended first."""


class Moved(StoreError):
    """The campaign was renamed or deleted while it was open."""


class Replaced(StoreError):
    """A copy that lacks some entries has taken the place of an open campaign. Open it again."""


class Uncertain(StoreError):
    """The database failed in the middle of a commit, and cannot say whether it went through."""


class Damaged(StoreError):
    """A stored event is missing, altered, or from a newer release."""
