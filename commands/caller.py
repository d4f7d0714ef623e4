"""Whoever gives commands: their campaign, their language, and the form of their answers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from campaign_journal.commands.syntax.spelling import AtTheTable
from campaign_journal.journal.errors import JournalError, StoreError
from campaign_journal.journal.location import on_server
from campaign_journal.journal.rules.steps import spelling
from campaign_journal.journal.words import grave, quiet, say, use_language

if TYPE_CHECKING:
    from campaign_journal.journal.campaign import Campaign
    from campaign_journal.journal.recording.recorder import Receipt
    from campaign_journal.journal.rules.dice_on_record import Question
    from campaign_journal.journal.rules.state import State
    from campaign_journal.projections.page import Block
    from campaign_journal.projections.viewer import Viewer


@dataclass
class Report:
    """What a command has to say: a page for people, or data for `--json`."""

    page: list[Block] = field(default_factory=list)
    data: Any = None
    raw: str | None = None  # a document, printed as it is in place of the page
    status: int = 0
    entries: int = 0  # how many it has recorded, which holds even if this cannot be shown


class Caller:
    """One who cannot be asked anything. A terminal adds a screen and a keyboard."""

    prefix = "journal "  # what they type before a command
    viewer: Viewer | None = None  # a player or an onlooker, who can look as nobody else

    def __init__(self, location: str | None, language: str | None = None, json: bool = False):
        self.location = location
        self.language = language  # None follows the campaign
        self.json = json
        self.interactive = False
        self.script: ExitStack | None = None  # holds the batch of the script being run
        self._dry_script = False
        self.opened: Campaign | None = None
        self.seen: State | None = (
            None  # for hints, which must not wait for the store or fail with it
        )

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            from campaign_journal.journal.campaign import Campaign

            self.adopt(Campaign.open(self.location))
        assert self.opened is not None
        return self.opened

    def attend(self) -> None:
        """From now on, suggested steps are spelled for this caller."""
        spelling.set(AtTheTable(lambda: self.seen, self.prefix))

    def look(self) -> State:
        """The campaign as it stands."""
        self.seen = self.campaign.state
        return self.seen

    def looking_as(self, names: tuple[str, ...] | None) -> Viewer | None:
        """For `--seen-by`. None for the game master."""
        if names is None or self.viewer:
            return self.viewer
        from campaign_journal.projections.viewer import viewer_named

        return viewer_named(self.campaign.state, names)

    def follow_server(self) -> None:
        """A campaign on a server tells its language only once it is open."""
        if self.language is None and on_server(self.location or ""):
            with suppress(JournalError):  # the command will say so, if it needs the campaign
                use_language(self.campaign.language)

    def adopt(self, campaign: Campaign, language: str = "") -> None:
        self.opened = campaign
        use_language(self.language or language or campaign.language)
        if self.script:
            self.script.enter_context(campaign.batch(dry_run=self._dry_script))

    @contextmanager
    def scripting(self, *, dry_run: bool = False) -> Iterator[None]:
        """The block's commands ask no question, and are written together at its end or not at all."""
        before, interactive = self.opened, self.interactive
        self.interactive, self._dry_script = False, dry_run
        try:
            with ExitStack() as self.script:
                if before:
                    self.script.callback(setattr, before, "ask", before.ask)
                    self.script.callback(setattr, before, "confirm", before.confirm)
                    before.ask = before.confirm = None
                    self.script.enter_context(before.batch(dry_run=dry_run))
                yield
        finally:
            self.script, self.interactive = None, interactive

    def close(self) -> None:
        if self.opened:
            self.opened.close()
        self.opened = None

    def report(
        self, page: Iterable[Block], data: Callable[[], Any], *, remind: bool = True
    ) -> Report:
        """Both are worked out now, and only the one that is wanted: the state moves on."""
        if self.json:
            return Report(data=data())
        from campaign_journal.projections.status import reminder

        blocks = list(page)
        with suppress(StoreError):  # what was written must be told, even if the server has gone
            if remind and not self.script and (waiting := reminder(self.look(), pressing=True)):
                blocks.append(waiting)
        return Report(blocks)

    def with_backup(self, report: Report) -> Report:
        """If its entries ended a session, say where the backup is, or why there is none."""
        from campaign_journal.projections.page import Row

        if self.script or not report.entries or (kept := self.campaign.session_backup) is None:
            return report
        if isinstance(kept, JournalError):
            told = grave("It is recorded, but no backup was kept. {cause}", cause=kept.cause)
            data = {"backup": None, "backup_fault": str(kept.cause)}
        else:
            told = quiet("A checked backup is in {file}.", file=kept.as_posix())
            data = {"backup": str(kept)}
        report.page.append(Row(told))
        if isinstance(report.data, dict):
            report.data.update(data)
        return report

    def receipt(self, receipt: Receipt, dry_run: bool = False) -> Report:
        self.seen = receipt.state
        report = replace(self._receipt(receipt, dry_run), entries=int(receipt.written))
        return self.with_backup(report)

    def _receipt(self, receipt: Receipt, dry_run: bool) -> Report:
        from campaign_journal.projections.page import Row
        from campaign_journal.projections.receipt import receipt_page, tells_all

        if self.json:
            from campaign_journal.projections.data import receipt_data

            notices = [*self._on_own_words(receipt)] if receipt.written else []
            return Report(data=receipt_data(receipt, notices))
        if not (receipt.written or dry_run):
            return Report([Row(grave("Nothing was written."))], status=1)
        if receipt.confirmed:
            written = Row(say("Written."), receipt.event.number)
            return Report([written, *self._on_own_words(receipt)])
        page = list(receipt_page(receipt))
        if dry_run:
            return Report([*page, Row(grave("Dry run: nothing was written."))])
        return self.report(
            [*page, *self._on_own_words(receipt)], dict, remind=not tells_all(receipt)
        )

    def _on_own_words(self, receipt: Receipt) -> Iterable[Block]:
        from campaign_journal.journal.common.narration import NARRATED

        may_matter = receipt.ripple or receipt.event.action.verb == "narrate"
        if self.script or not (may_matter and receipt.state.campaign.members(NARRATED)):
            return ()
        from campaign_journal.projections.recap.last_word import notices

        return notices(self.campaign, receipt)

    # Only for one who is `interactive`

    def ask(self, question: str) -> str:
        raise NotImplementedError

    def ask_die(self, question: Question) -> str | None:
        raise NotImplementedError

    def tell(self, page: Iterable[Block]) -> None:
        """Show something before the command is over."""
        raise NotImplementedError

    def goes_on(self) -> bool:
        """Wait for a key. False for one that stops."""
        raise NotImplementedError
