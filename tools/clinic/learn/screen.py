"""Fitting a page to the terminal: a header and a footer that stay, and a body that scrolls."""

import sys
from collections.abc import Callable

from rich.console import Console
from rich.text import Text

_MIN_BODY_ROWS = 3


class Screen:
    def __init__(self, console: Console) -> None:
        self._console = console
        # The first row of the body that is wanted. It may lie past the end.
        self.top = 0
        self._last_top, self._page = 0, 1

    def scroll(self, key: str) -> None:
        steps = {"up": -1, "down": 1, "page-up": -self._page, "page-down": self._page}
        if key in steps:
            self.top = max(min(self.top, self._last_top) + steps[key], 0)

    def to_end(self) -> None:
        self.top = sys.maxsize

    def fit(self, *parts: Callable[[], None]) -> Text:
        """`parts` print the header, the body and the footer."""
        header, body, footer = map(self._rows, parts)
        height = self._console.height
        self._last_top = 0
        if len(header) + len(body) + len(footer) > height:
            header, footer = ([row for row in rows if row] for rows in (header, footer))
            # In a very low terminal the ends count most: the lesson's name, and the keys.
            spare = max(height - _MIN_BODY_ROWS, 2)
            header = header[: max(spare - len(footer), spare // 2)]
            footer = footer[len(header) - spare :]
            body = self._window(body, height - len(header) - len(footer))
        return Text("\n").join((*header, *body, *footer))

    def _rows(self, part: Callable[[], None]) -> list[Text]:
        with self._console.capture() as printed:
            part()
        if not (text := printed.get()):
            return []
        page = Text.from_ansi(text.removesuffix("\n"))
        return list(page.wrap(self._console, self._console.width, overflow="fold"))

    def _window(self, body: list[Text], room: int) -> list[Text]:
        if len(body) <= room:
            return body
        self._page = max(room - 1, 1)
        self._last_top = len(body) - self._page
        top = min(self.top, self._last_top)
        marks = ["more above: Up, PageUp"] if top else []
        marks += ["more below: Down, PageDown"] if top < self._last_top else []
        mark = Text(f" {'   '.join(marks)} "[: self._console.width], "reverse")
        return [*body[top : top + self._page], mark]
