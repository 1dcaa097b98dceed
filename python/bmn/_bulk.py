"""Many deals at once, on the vector kernels."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Iterable, Iterator, Sized
from typing import TYPE_CHECKING, Any

from . import _native
from ._calls import Meter, Progress, Shown, start, wait

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# The deals that cross to the library at a time, which bounds the memory beside the answer.
_PIECE = 1 << 17


def play_many(
    deals: Iterable[str] | NDArray[Any],
    *,
    split: ArrayLike | None = None,
    rules: str = "standard",
    threads: int | None = None,
    kernel: str = "auto",
    progress: Shown = None,
) -> dict[str, NDArray[Any]]:
    """Plays many deals, and returns the NumPy columns `cards`, `tricks`, `winner` and `endless`.

    `deals` are strings, or an array of integers with a row for each deal and the debt of each card:
    0 for a plain card, and 1 to 4 for a jack to an ace. Player 1 holds the first `split` cards of a
    row. That is one number or one for each row, and by default half.

    An endless game has the `winner` 0, and its length up to the first repeat. A bad deal raises
    `ValueError`, with its index.

    >>> play_many(["J--/-J-", "J-/--"])["winner"].tolist()
    [0, 1]
    """
    # Importing NumPy takes longer than most of the `bmn` command's work.
    import numpy

    if isinstance(deals, str):
        raise TypeError("give a list of deals; bmn.play takes one")
    if getattr(deals, "ndim", 1) != 1 or split is not None:
        pieces = _debts(numpy.asarray(deals), split)
    else:
        pieces = _texts(deals)
    columns: list[bytearray] = []
    with Meter(progress) as meter:
        for piece in pieces:
            if piece.are_quick():
                more = _quick_call(threads, kernel).play(piece, rules)
            else:
                call = start(threads, kernel)
                more = wait(call, functools.partial(call.play, piece, rules), _unseen)
            columns = list(map(operator.iadd, columns, more)) if columns else more
            if meter.is_due():
                total = len(deals) if isinstance(deals, Sized) else None
                meter.show(Progress(len(columns[-1]), total))
    cards, tricks, winner, endless = columns
    return {
        "cards": numpy.frombuffer(cards, numpy.int64),
        "tricks": numpy.frombuffer(tricks, numpy.int64),
        "winner": numpy.frombuffer(winner, numpy.int8),
        "endless": numpy.frombuffer(endless, bool),
    }


# Nothing cancels these, so they can be shared.
_quick_call = functools.lru_cache(typed=True)(start)


def _unseen(_: Progress) -> None:
    pass


def _texts(deals: Iterable[Any]) -> Iterator[_native.Deals]:
    rest = iter(deals)
    for first in itertools.count(0, _PIECE):
        texts = list(itertools.islice(rest, _PIECE))
        yield _native.Deals.of_texts(texts, first)
        if len(texts) < _PIECE:
            return


def _debts(debts: NDArray[Any], split: ArrayLike | None) -> Iterator[_native.Deals]:
    import numpy

    if debts.ndim != 2 or debts.dtype.kind not in "iu":
        raise TypeError("debts are a two-dimensional array of integers, with a row for each deal")
    rows, size = debts.shape
    if split is None and size % 2 == 1:
        raise ValueError(f"{size} cards cannot be halved: give a split")
    splits = numpy.asarray(size // 2 if split is None else split)
    if splits.dtype.kind not in "iu" or splits.shape not in [(), (rows,)]:
        raise ValueError(f"split is one integer, or one for each of the {rows} deals")
    splits = splits.repeat(rows) if splits.ndim == 0 else splits
    for first in range(0, max(rows, 1), _PIECE):
        piece = slice(first, first + _PIECE)
        cards, cuts = _narrowed(debts[piece], numpy.uint8), _narrowed(splits[piece], numpy.uint16)
        yield _native.Deals.of_debts(cards, cuts, first)


def _narrowed(numbers: NDArray[Any], kind: type[Any]) -> bytes:
    """A number that does not fit becomes the largest that does, which the library refuses."""
    import numpy

    narrow = numbers.astype(kind, copy=False)
    if narrow is not numbers:
        narrow[narrow != numbers] = numpy.iinfo(kind).max
    return narrow.tobytes()
