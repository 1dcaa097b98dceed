"""Single games, their families, and what is known."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsIndex, overload

from ._calls import Deck, Devices, Path, Shown, ask, ask_quickly, count, deck_text, path_text, start
from .results import EndlessDeal, Family, Member, Played, Record, Settled

# A longer text may be a game that lasts long enough to need Ctrl-C.
_QUICK_DEAL = 200


# Text, or a row of debts as `play_many` takes them.
Deal = str | Iterable[SupportsIndex]


def canonical(deal: Deal, notation: str, split: SupportsIndex | None = None) -> str:
    if isinstance(deal, str):
        if split is not None:
            raise TypeError("a split is for a row of debts, not for text")
    else:
        deal, notation = _digits(deal, split), "digits"
    return str(ask_quickly({"deal": {"text": deal, "notation": notation}}))


def _digits(row: Iterable[SupportsIndex], split: SupportsIndex | None) -> str:
    try:
        debts = [operator.index(debt) for debt in row]
    except TypeError:
        wanted = "a deal is a string such as 'J--/-J-', or a row of integers"
        raise TypeError(f"{wanted}, not this {type(row).__name__}") from None
    if not all(0 <= debt <= 4 for debt in debts):
        raise ValueError("a card's debt is from 0 to 4")
    if split is None and len(debts) % 2 == 1:
        raise ValueError(f"{len(debts)} cards cannot be halved: give a split")
    cut = len(debts) // 2 if split is None else operator.index(split)
    if not 0 < cut < len(debts):
        raise ValueError(f"a split of {cut} leaves a player none of the {len(debts)} cards")
    digits = "".join(map(str, debts))
    return f"{digits[:cut]}/{digits[cut:]}"


def labels(label: Mapping[str, str] | None) -> list[str]:
    return [f"{name}={meaning}" for name, meaning in (label or {}).items()]


def read(
    file: Path, *, notation: str = "auto", label: Mapping[str, str] | None = None
) -> list[str]:
    """The deals in a log, a CSV file or JSON, each as `hand/hand`.

    `label` says what the file's own names mean, as in `{"prese": "tricks"}`. A line that cannot be
    read raises `ValueError`, with its number.
    """
    question = {"file": path_text(file), "notation": notation, "labels": labels(label)}
    return list(ask({"read": question}))


def _deals(
    deal: Deal | None,
    file: Path | None,
    notation: str,
    label: Mapping[str, str] | None,
    split: SupportsIndex | None = None,
) -> list[str]:
    if file is not None and deal is None:
        return read(file, notation=notation, label=label)
    if deal is not None and file is None:
        return [canonical(deal, notation, split)]
    raise TypeError("give either a deal or a file")


@overload
def play(
    deal: Deal,
    *,
    split: SupportsIndex | None = ...,
    rules: str = ...,
    max_tricks: float | None = ...,
    trace: bool = ...,
    notation: str = ...,
) -> Played: ...
@overload
def play(
    *,
    file: Path,
    rules: str = ...,
    max_tricks: float | None = ...,
    trace: bool = ...,
    notation: str = ...,
    label: Mapping[str, str] | None = ...,
) -> list[Played]: ...
def play(
    deal: Deal | None = None,
    *,
    split: SupportsIndex | None = None,
    file: Path | None = None,
    rules: str = "standard",
    max_tricks: float | None = None,
    trace: bool = False,
    notation: str = "auto",
    label: Mapping[str, str] | None = None,
) -> Played | list[Played]:
    """Plays a deal on the plain simulator, or lists the game of each deal in a `file`.

    A deal is text, or one row of the array that `play_many` takes, with its `split`.
    `rules` is `standard`, `contest` or `last-card`. A game that neither ends nor repeats within
    `max_tricks` is undecided. With `trace`, the result lists every trick. `notation` says what
    digits in a deal mean: `digits` (debts), `ranks` or `auto`. `label` is as for `read`.

    >>> play("J--/-J-").period
    Length(cards=6, tricks=2)
    """
    cap, form = count("max_tricks", max_tricks, 0), "trace" if trace else "outcome"

    def one(deal: str) -> Played:
        question = {"play": {"deal": deal, "rules": rules, "max_tricks": cap, "form": form}}
        return Played(ask_quickly(question) if len(deal) < _QUICK_DEAL else ask(question))

    games = [one(deal) for deal in _deals(deal, file, notation, label, split)]
    return games[0] if file is None else games


@overload
def family(
    deal: str,
    *,
    positions: Literal[False] = ...,
    by: str = ...,
    max_positions: float | None = ...,
    notation: str = ...,
) -> Family: ...
@overload
def family(
    deal: str, *, positions: Literal[True], max_positions: float | None = ..., notation: str = ...
) -> list[Member]: ...
@overload
def family(
    *,
    file: Path,
    by: str = ...,
    max_positions: float | None = ...,
    notation: str = ...,
    label: Mapping[str, str] | None = ...,
) -> list[Family]: ...
def family(
    deal: str | None = None,
    *,
    file: Path | None = None,
    positions: bool = False,
    by: str = "tricks",
    max_positions: float | None = None,
    notation: str = "auto",
    label: Mapping[str, str] | None = None,
) -> Family | list[Member] | list[Family]:
    """Plays backwards to every position that shares a deal's ending or cycle.

    With `positions`, it lists them. With a `file`, it lists the family of each deal in that. `by`
    is what makes a game the longest: `tricks` or `cards`. A family of more than `max_positions`
    raises `ValueError`. `label` is as for `read`.

    >>> family("J--/-J-").positions
    3
    """
    if positions and file is not None:
        raise TypeError("positions are listed for one deal, not for a file")
    options = {"by": by, "max_positions": count("max_positions", max_positions)}
    questions = [{"deal": deal, **options} for deal in _deals(deal, file, notation, label)]
    if positions:
        return [Member(row) for row in ask({"family": {**questions[0], "form": "positions"}})]

    def one(question: dict[str, Any]) -> Family:
        fields = ask({"family": {**question, "form": "summary"}})
        found = Family(fields if file is None else {"deal": question["deal"], **fields})
        found._question = question
        return found

    families = [one(question) for question in questions]
    return families[0] if file is None else families


@overload
def records(*, endless_deals: Literal[False] = ...) -> list[Record]: ...
@overload
def records(*, endless_deals: Literal[True]) -> list[EndlessDeal]: ...
def records(*, endless_deals: bool = False) -> list[Record] | list[EndlessDeal]:
    """The published deals with their credit, and then a deal for each cycle of the catalogue.

    With `endless_deals`, it lists every fair deal that reaches one of those cycles.
    """
    if endless_deals:
        return [EndlessDeal(row) for row in ask("endless_deals")]
    return [Record(row) for row in ask("records")]


def atlas(
    deck: Deck | Iterable[Deck] = (),
    *,
    endless: bool = False,
    compute: float | None = None,
    threads: int | None = None,
    kernel: str = "auto",
    devices: Devices | None = None,
    progress: Shown = None,
) -> list[Settled]:
    """The exact results for every small deck, or for one `deck` or several.

    `endless` keeps only the decks that have an endless deal. `compute` plays the decks with up to
    that many deals afresh, and any that are named, instead of looking them up.

    >>> atlas("12,2,2,0,0")[0].endless
    18
    """
    given: list[Any] = [deck] if isinstance(deck, str) else list(deck)
    is_counts = given and not isinstance(given[0], Iterable)
    decks = [deck_text(one) for one in ([given] if is_counts else given)]
    question = {"atlas": {"decks": decks, "compute": count("compute", compute, 0)}}
    rows = ask(question, start(threads, kernel, devices), progress)
    return [Settled(row) for row in rows if row["endless"] or not endless]
