"""The terminal in `watch`: a header and a footer that stay, a body that scrolls, and the keys."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from prompt_toolkit import ANSI, Application
from prompt_toolkit.data_structures import Size
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output.vt100 import Vt100_Output
from rich.console import Console
from rich.text import Text

# Prints a part of the page.
Part = Callable[[], object]
_MIN_BODY_ROWS = 3
_POLL_SECONDS = 0.025


class _Output(Vt100_Output):
    def flush(self) -> None:
        with suppress(OSError):  # The terminal was closed, which the next read finds.
            super().flush()


class Screen:
    def __init__(
        self, console: Console, parts: Callable[[], Sequence[Part]], press: Callable[[str], None]
    ) -> None:
        """`parts` gives the header, the body and the footer."""
        self._console, self._parts, self._press = console, parts, press
        # The first row of the body that is wanted. It may lie past the end.
        self.top, self._last_top, self._page = 0, 0, 1
        keys = KeyBindings()
        keys.add("<any>", eager=True)(self._on_key)
        # Not sys.stdout itself: text left in that for a closed terminal would change our status.
        stream = os.fdopen(sys.stdout.fileno(), "w", encoding=console.encoding, closefd=False)
        self.app = Application[None](
            Layout(Window(FormattedTextControl(self._fit, show_cursor=False))),
            key_bindings=keys,
            full_screen=True,
            erase_when_done=True,
            max_render_postpone_time=None,
            before_render=self._repaint,
            output=_Output(stream, lambda: Size(console.height, console.width)),
        )
        self.app.ttimeoutlen = 0.05

    def run(self, poll: Callable[[], None]) -> None:
        def tick() -> None:
            poll()
            asyncio.get_running_loop().call_later(_POLL_SECONDS, tick)

        def begin() -> None:
            asyncio.get_running_loop().set_exception_handler(self._fail)
            tick()

        with suppress(EOFError):
            self.app.run(begin, set_exception_handler=False, handle_sigint=False)

    def soon(self, action: Callable[[], None]) -> None:
        """From any thread."""
        if loop := self.app.loop:
            loop.call_soon_threadsafe(action)

    def step(self, key: str) -> int:
        return {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page}.get(key, 0)

    def scroll(self, key: str) -> None:
        if step := self.step(key):
            self.top = max(min(self.top, self._last_top) + step, 0)

    def _on_key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key.lower()
        if key == "c-c":
            signal.raise_signal(signal.SIGINT)
        elif key == "c-z":
            self.app.suspend_to_background()
        elif key == "c-d":
            self.app.exit()
        else:
            self._press(key)

    def _fail(self, _: object, context: dict[str, BaseException]) -> None:
        if self.app.future and not self.app.is_done:
            self.app.exit(exception=context.get("exception", EOFError()))

    def _repaint(self, app: Application[None]) -> None:
        """Whole pages and not differences, so that a script or a screen reader can follow."""
        if app.renderer.last_rendered_screen:
            app.renderer.reset(leave_alternate_screen=False)
            app.output.erase_screen()
            app.output.cursor_goto(0, 0)

    def _fit(self) -> ANSI:
        header, body, footer = map(self._rows, self._parts())
        height = self._console.height
        if len(header) + len(body) + len(footer) > height:
            header, footer = ([row for row in rows if row] for rows in (header, footer))
            # In a very low terminal the ends count most: the lesson's name, and the keys.
            spare = max(height - _MIN_BODY_ROWS, 2)
            header = header[: max(spare - len(footer), spare // 2)]
            footer = footer[len(header) - spare :]
        body = self._window(body, height - len(header) - len(footer))
        with self._console.capture() as page:
            self._console.print(Text("\n").join((*header, *body, *footer)), end="")
        return ANSI(page.get())

    def _rows(self, part: Part) -> list[Text]:
        with self._console.capture() as printed:
            part()
        if not (text := printed.get()):
            return []
        page = Text.from_ansi(text.removesuffix("\n"))
        return list(page.wrap(self._console, self._console.width, overflow="fold"))

    def _window(self, body: list[Text], room: int) -> list[Text]:
        self._page = max(room - 1, 1)
        self._last_top = len(body) - self._page if len(body) > room else 0
        top = min(self.top, self._last_top)
        marks = ["more above: Up, PageUp"] if top else []
        marks += ["more below: Down, PageDown"] if top < self._last_top else []
        mark = Text(f" {'   '.join(marks)} "[: self._console.width], "reverse")
        return [*body[top : top + self._page], mark] if marks else body
