"""What can go wrong. Every error names its cause and, where there is one, the way out."""

from campaign_journal.journal.words import Said, say


class JournalError(Exception):
    """Nothing was written, unless it is `Uncertain`."""

    code = "error"  # for programs: it never changes, whatever the words. docs/json.md lists them

    def __init__(
        self, cause: Said, way_out: Said | None = None, *, rule: str = "", code: str = ""
    ) -> None:
        super().__init__()
        self.code = code or self.code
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

    code = "refused"


class Forbidden(Refused):
    """A refusal that the game master may waive with `stand`."""

    code = "forbidden"


class UnknownName(Refused):
    """No character, field or entry goes by that name."""

    code = "unknown-name"


class Denied(JournalError):
    """A right that this seat at the live table lacks."""

    code = "denied"


class BadDice(JournalError):
    """A value that the dice cannot show, or one die too many."""

    code = "bad-dice"


class StoreError(JournalError):
    """The campaign cannot be read or written."""

    code = "store"


class NoCampaign(StoreError):
    """There is no campaign at that place yet."""

    code = "no-campaign"


class Overtaken(StoreError):
    """Another writer appended first."""

    code = "overtaken"


class Moved(StoreError):
    """The campaign was renamed or deleted while it was open."""

    code = "moved"


class Replaced(StoreError):
    """A copy that lacks some entries has taken the place of an open campaign. Open it again."""

    code = "replaced"


class Uncertain(StoreError):
    """The database failed in the middle of a commit, and cannot say whether it went through."""

    code = "uncertain"


class Damaged(StoreError):
    """A stored event is missing, altered, or from a newer release."""

    code = "damaged"
