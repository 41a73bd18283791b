"""Lines to a terminal or a pipe: colour where it shows, and a sign of life while work goes on."""

import io
import logging
import os
import re
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import cycle
from typing import Literal, NamedTuple, TextIO

Style = Literal["bold", "dim", "red", "green", "yellow", "blue", "struck", "inserted"]
_CODES: dict[Style, str] = {
    "bold": "1",
    "dim": "2",
    "red": "31",
    "green": "32",
    "yellow": "33",
    "blue": "36",
    "struck": "31;7",
    "inserted": "32;7",
}
# A proposal must not be able to repaint, or reorder, the plan that a keeper is approving.
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Styled(NamedTuple):
    text: str
    style: Style | None


Line = Sequence[str | Styled]


class Unwritable(Exception):
    """Standard output or error has failed. No Failure, since those are reported by writing."""

    def __init__(self, name: str, error: OSError) -> None:
        super().__init__(f"cannot write {name}: {error.strerror}")
        self.is_closed_pipe = isinstance(error, BrokenPipeError)


@contextmanager
def writing(stream: TextIO) -> Iterator[None]:
    """Flushes the stream afterwards, or raises Unwritable."""
    try:
        yield
        stream.flush()
    except OSError as error:
        # Or Python would fail at exit, on what is still buffered.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        name = "standard error" if stream is sys.stderr else "standard output"
        raise Unwritable(name, error) from None


class _Progress(logging.Handler):
    def __init__(self, terminal: Terminal) -> None:
        super().__init__()
        self._terminal = terminal

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(Unwritable):  # no reason to leave a change half made
            self._terminal.write([[Styled(record.getMessage(), "dim")]], sys.stderr)


class Terminal:
    def __init__(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # Buffered even under -u, or argparse would swallow a failure to write its help.
                stream.reconfigure(errors="backslashreplace", write_through=False)
        self._screen = threading.Lock()
        self._last_line = time.monotonic()
        self._is_spinning = False

    def write(self, lines: Iterable[Line], stream: TextIO | None = None) -> None:
        stream = stream or sys.stdout
        is_forced = bool(os.environ.get("FORCE_COLOR"))
        has_colour = not os.environ.get("NO_COLOR") and (is_forced or _is_screen(stream))
        text = "".join("".join(_shown(run, has_colour) for run in line) + "\n" for line in lines)
        with self._quiet(), writing(stream):
            stream.write(text)

    def ask(self, prompt: str) -> str | None:
        """None at the end of input."""
        with self._quiet():
            with writing(sys.stderr):
                print(_shown(prompt, False), end=" ", file=sys.stderr)
            answer = sys.stdin.readline()
        return answer.strip() if answer else None

    @contextmanager
    def progress(self, task: str) -> Iterator[None]:
        """Shows on standard error what the package logs, and on a screen a spinner too."""
        logger, handler = logging.getLogger("wikicompile"), _Progress(self)
        logger.addHandler(handler)
        finished = threading.Event()
        if _is_screen(sys.stderr):
            threading.Thread(target=self._spin, args=(task, finished), daemon=True).start()
        try:
            yield
        finally:
            logger.removeHandler(handler)
            finished.set()
            self.write([])

    def _spin(self, task: str, finished: threading.Event) -> None:
        for frame in cycle("|/-\\"):
            if finished.wait(0.15):
                return
            with self._screen:
                seconds = time.monotonic() - self._last_line
                if seconds >= 1 and not finished.is_set():
                    self._is_spinning = True
                    print(f"\r{frame} {task}: {seconds:.0f} s", end="", file=sys.stderr, flush=True)

    @contextmanager
    def _quiet(self) -> Iterator[None]:
        """Has the screen to itself, with the spinner wiped off."""
        with self._screen:
            if self._is_spinning:
                self._is_spinning = False
                print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            yield
            self._last_line = time.monotonic()


def _is_screen(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def _shown(run: str | Styled, has_colour: bool) -> str:
    text, style = run if isinstance(run, Styled) else (run, None)
    text = _CONTROL.sub("\ufffd", text.replace("\r", ""))
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if style and has_colour and text else text
