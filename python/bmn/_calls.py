"""Calls into the compiled library, with progress and Ctrl-C."""

import json
import math
import numbers
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable, Sequence
from concurrent import futures
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypedDict, TypeVar

from . import _native

T = TypeVar("T")

Path = str | os.PathLike[str]
Time = float | str | timedelta
Deck = str | Sequence[int]
Devices = int | str | Sequence[int | str]

_TICK = 0.1
# How long Ctrl-C waits for a call to save its work. After that it winds up unwatched.
_GRACE = 0.8
_QUIET_START = 1.0


@dataclass(frozen=True)
class Progress:
    """How far a long call has got, in games, deals, units of work, runs or bytes."""

    done: int
    total: int | None = None
    longest: int | None = None
    """The most tricks that a search has found."""

    def __str__(self) -> str:
        total = "" if self.total is None else f" of {self.total:,}"
        longest = "" if self.longest is None else f", longest {self.longest} tricks"
        return f"{self.done:,}{total} done{longest}"


Shown = bool | Callable[[Progress], object] | None


class Meter:
    """Passes progress to the caller's function, or keeps a line of it on stderr."""

    def __init__(self, shown: Shown) -> None:
        self._shown = shown
        self._start = time.monotonic()
        self._width = 0

    def is_due(self) -> bool:
        """Whether progress would be shown now."""
        if callable(self._shown):
            return True
        if time.monotonic() - self._start < _QUIET_START:
            return False
        if self._shown is None:
            in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
            return in_notebook or (sys.stderr is not None and sys.stderr.isatty())
        return self._shown

    def show(self, progress: Progress) -> None:
        if callable(self._shown):
            self._shown(progress)
        elif self.is_due():
            self._width = max(self._width, len(str(progress)))
            print(f"\r{progress!s:{self._width}}", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)


class Running(TypedDict, total=False):
    """The options that all searches share."""

    threads: int | None
    kernel: str
    devices: Devices | None
    time: Time | None
    dir: Path | None
    shard: str | None
    ignore_locks: bool


def start(
    threads: int | None = None,
    kernel: str | None = None,
    devices: Devices | None = None,
    time: Time | None = None,
    dir: Path | None = None,
    shard: str | None = None,
    ignore_locks: bool = False,
) -> _native.Call:
    how = {
        "threads": count("threads", threads),
        "kernel": kernel,
        "devices": devices_text(devices),
        "time": time_text(time),
        "dir": path_text(dir),
        "shard": shard,
        "ignore_locks": bool(ignore_locks),
    }
    return _native.Call(json.dumps(how))


def wait(call: _native.Call, work: Callable[[], T], show: Callable[[Progress], None]) -> T:
    """Does `work` on another thread, since only Python code on this one can hear Ctrl-C."""
    result: futures.Future[T] = futures.Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    try:
        threading.Thread(target=run, daemon=True).start()
        while not futures.wait([result], _TICK).done:
            show(Progress(**json.loads(call.progress())))
    except BaseException:
        call.cancel()
        futures.wait([result], _GRACE)
        raise
    for warning in call.warnings():
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    return result.result()


def ask(
    question: object,
    call: _native.Call | None = None,
    progress: Shown = False,
    packs: Sequence[bytes] = (),
) -> Any:
    asked, text = call or start(), json.dumps(question)
    with Meter(progress) as meter:
        return json.loads(wait(asked, lambda: asked.ask(text, packs), meter.show))


_QUICK = _native.Call("{}")


def ask_quickly(question: object) -> Any:
    """For a question that takes less time than starting a thread would."""
    return json.loads(_QUICK.ask(json.dumps(question), ()))


def count(name: str, value: float | None, least: int = 1) -> int | None:
    """A whole number, which may be written as `1e9`."""
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not least <= value < 2**64 or value != math.floor(value):
        raise ValueError(f"{name} must be a whole number from {least} to 2**64 - 1, not {value}")
    return int(value)


def time_text(value: Time | None) -> str | None:
    if value is None or isinstance(value, str):
        return value
    seconds = value.total_seconds() if isinstance(value, timedelta) else value
    if not 0 <= seconds < math.inf:
        raise ValueError(f"a time must be 0 seconds or more, not {seconds}")
    return f"{round(seconds * 1e6)}us"


def path_text(path: Path | None) -> str | None:
    return None if path is None else os.fsdecode(path)


def devices_text(devices: Devices | None) -> str | None:
    if isinstance(devices, Sequence) and not isinstance(devices, str):
        return ",".join(map(str, devices)) or "none"
    return None if devices is None else str(devices)


def deck_text(deck: Deck | None) -> str | None:
    return deck if deck is None or isinstance(deck, str) else ",".join(map(str, deck))
