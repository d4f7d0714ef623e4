"""The line that is being typed, with its hints and the party under it.

It stays on the terminal's main screen, so every answer scrolls up into the terminal's own history.
"""

import asyncio
from collections.abc import Callable, Iterable

import click
from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer, CompletionState
from prompt_toolkit.completion import Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_focus, is_done
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    AnyContainer,
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.renderer import CPR_Support
from prompt_toolkit.styles import Style
from prompt_toolkit.widgets import SearchToolbar

from campaign_journal.cli.prompt import hints
from campaign_journal.cli.prompt.bar import Line, clipped, party_bar, spans
from campaign_journal.cli.prompt.files import file_offers
from campaign_journal.cli.prompt.history import History
from campaign_journal.commands.syntax.completing import Offer, kind_of, prompt_offers
from campaign_journal.commands.syntax.position import cut, locate
from campaign_journal.journal import limits
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.words import Said, quiet, say

PROMPT = "› "
GLANCE = 0.3  # seconds between two looks at what other terminals have recorded
_STYLE = Style.from_dict(
    {
        "good": "ansigreen",
        "bad": "ansiyellow",
        "grave": "ansired bold",
        "quiet": "dim",
        "strong": "bold",
        "alarm": "ansired bold reverse",
        "next": "bold underline",
        "offer": "ansicyan",
        "chosen": "ansicyan reverse",
    }
)


class News(Exception):
    """Typing is paused to show something. The next `command` takes the line up where it was."""


class Keyboard:
    def __init__(self, state: State, has_news: Callable[[], bool]) -> None:
        self.notice: Said = ""  # shown in place of the hint while the line is empty
        self._has_news = has_news
        self._state = state
        self._bar: tuple[object, list[Line]] = (None, [])
        self._offers: tuple[object, list[Offer]] = (None, [])
        self._paused = Document()
        self._question = ""
        self._line = Buffer(history=History(), multiline=False, accept_handler=self._accept)
        self._answer = Buffer(multiline=False)
        self._app = self._application()
        # Nothing is pinned to the bottom of the screen, so no round trip asks where the cursor is.
        self._app.renderer.cpr_support = CPR_Support.NOT_SUPPORTED

    def show(self, state: State) -> None:
        """The state must be a copy: the campaign's own moves on while dice are asked for."""
        self._state, self._bar, self._offers = state, (None, []), (None, [])

    @property
    def room(self) -> int:
        """How many lines of an answer stay on the screen."""
        return self._app.output.get_size().rows - 3 - len(self._party())

    def command(self) -> str:
        """Raises `click.Abort` for Ctrl-C, `EOFError` for Ctrl-D, or `News`."""
        self._question = ""
        self._line.reset(self._paused)
        self._paused = Document()
        self._app.layout.focus(self._line)
        return self._app.run(self._start_watching, handle_sigint=False)

    def hold(self, line: str) -> None:
        """The next `command` begins with this."""
        self._paused = Document(line)

    def answer(self, question: str) -> str:
        self._question = question
        self._answer.reset()
        self._app.layout.focus(self._answer)
        return self._app.run(handle_sigint=False)

    def _accept(self, buffer: Buffer) -> bool:
        self._app.exit(result=buffer.text)
        return True

    def _start_watching(self) -> None:
        async def watch() -> None:
            while True:
                await asyncio.sleep(GLANCE)
                busy = self._app.is_done or self._app.layout.is_searching
                if not busy and self._has_news():
                    self._paused = self._line.document
                    self._app.erase_when_done = True
                    self._app.exit(exception=News())

        self._app.erase_when_done = False
        self._app.create_background_task(watch())

    def _application(self) -> Application[str]:
        search = SearchToolbar(
            backward_search_prompt=f"{say('Search')}{say(': ')}",
            forward_search_prompt=f"{say('Search')}{say(': ')}",
            ignore_case=True,
        )
        asking = Condition(lambda: bool(self._question))

        def field(buffer: Buffer, lead: Callable[[], str]) -> Window:
            control = BufferControl(
                buffer,
                [BeforeInput(lead, "class:strong")],
                include_default_input_processors=False,
                search_buffer_control=search.control if buffer is self._line else None,
                preview_search=True,
            )
            return Window(control, wrap_lines=True, dont_extend_height=True)

        below = Window(FormattedTextControl(self._below), dont_extend_height=True)
        parts: list[AnyContainer] = [
            ConditionalContainer(field(self._line, lambda: PROMPT), ~asking),
            ConditionalContainer(field(self._answer, lambda: f"  {self._question}"), asking),
            search,
            ConditionalContainer(below, ~is_done),
        ]
        return Application(
            Layout(HSplit(parts)),
            _STYLE,
            include_default_pygments_style=False,
            key_bindings=self._keys(),
        )

    def _keys(self) -> KeyBindings:
        keys, typing, answering = KeyBindings(), has_focus(self._line), has_focus(self._answer)
        empty = Condition(lambda: not self._app.current_buffer.text)

        @keys.add("enter", filter=typing)
        def enter(event: KeyPressEvent) -> None:
            self._line.validate_and_handle()

        @keys.add("enter", filter=answering)
        def give(event: KeyPressEvent) -> None:
            self._accept(self._answer)

        @keys.add("c-c", filter=typing | answering)
        @keys.add("c-d", filter=answering & empty)
        def drop(event: KeyPressEvent) -> None:
            event.app.exit(exception=click.Abort())

        @keys.add("c-d", filter=typing & empty)
        def leave(event: KeyPressEvent) -> None:
            event.app.exit(exception=EOFError())

        @keys.add("tab", filter=typing)
        def complete(event: KeyPressEvent) -> None:
            self._complete()

        @keys.add("s-tab", filter=typing)
        def go_back(event: KeyPressEvent) -> None:
            self._line.complete_previous()

        @keys.add("c-z")
        def suspend(event: KeyPressEvent) -> None:
            event.app.suspend_to_background()

        return keys

    def _before_cursor(self) -> str:
        choosing = self._line.complete_state
        document = choosing.original_document if choosing else self._line.document
        return document.current_line_before_cursor[: limits.LINE_LENGTH]

    def _offered(self) -> list[Offer]:
        line = self._before_cursor()
        if self._offers[0] != line:
            words, typed = cut(line)
            position = locate(self._state.game.key, words)
            if position and kind_of(position.param) == "file" and not typed.startswith("-"):
                self._offers = line, file_offers(typed)
            else:
                self._offers = line, prompt_offers(self._state, words, typed)
        return self._offers[1]

    def _complete(self) -> None:
        """One offer is taken. Of several, each Tab takes the next."""
        buffer, offers = self._line, self._offered()
        start = -len(cut(self._before_cursor())[1])
        if len(offers) == 1:
            text = offers[0].text
            buffer.apply_completion(
                Completion(text + " " * (text.rstrip("\"'")[-1] not in "=/\\"), start)
            )
        elif offers:
            completions = [Completion(offer.text, start) for offer in offers]
            buffer.complete_state = buffer.complete_state or CompletionState(
                buffer.document, completions
            )
            buffer.complete_next()

    def _party(self) -> list[Line]:
        size = self._app.output.get_size()
        if self._bar[0] != size:
            height = max(1, size.rows // 2)
            self._bar = size, party_bar(self._state, size.columns - 1, height)
        return self._bar[1]

    def _hints(self, width: int) -> Iterable[Line]:
        if self._question:
            return [spans(quiet("Ctrl-C drops the entry")), []]
        if not self._line.text:
            return [spans(self.notice), []]
        choosing = self._line.complete_state
        chosen = choosing.complete_index if choosing else None
        return [
            hints.usage(self._state, *cut(self._before_cursor())),
            hints.strip(self._offered(), chosen, width - 2),
        ]

    def _below(self) -> StyleAndTextTuples:
        width = self._app.output.get_size().columns - 1
        lines = [clipped([("", "  "), *line], width) for line in self._hints(width)]
        pieces: StyleAndTextTuples = []
        for line in (*lines, *self._party()):
            pieces += [(tone and f"class:{tone}", text) for tone, text in (*line, ("", "\n"))]
        return pieces[:-1]
