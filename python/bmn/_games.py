"""Single games, their families, and what is known."""

import json
import operator
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypedDict, overload

from . import _native
from ._calls import Deck, Devices, Path, Shown, ask, ask_quickly, count, deck_text, path_text, start
from .results import EndlessDeal, Family, Member, Played, Record, Settled

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A longer text may be a game that lasts long enough to need Ctrl-C.
_QUICK_DEAL = 200
_SYMBOLS = dict(enumerate("-JQKA"))


# Text, or a row of debts as `play_many` takes them.
Deal = str | Iterable[SupportsIndex]


class Reading(TypedDict, total=False):
    """How deals and files are read. `help(bmn.read)` describes each."""

    notation: str
    dealt: str
    label: Mapping[str, str] | None
    format: str | None
    pattern: str | None
    players_from: int
    players: int | None


def reading_options(
    notation: str = "auto",
    dealt: str = "cut",
    label: Mapping[str, str] | None = None,
    format: str | None = None,
    pattern: str | None = None,
    players_from: int = 1,
    players: int | None = None,
) -> dict[str, Any]:
    if players_from not in (0, 1):
        raise ValueError(f"players_from must be 0 or 1, not {players_from}")
    return {
        "notation": notation,
        "dealt": dealt,
        "labels": [f"{name}={meaning}" for name, meaning in (label or {}).items()],
        "format": format,
        "pattern": pattern,
        "players_from": players_from,
        "players": count("players", players),
    }


def canonical(deal: Deal, reading: Reading, split: SupportsIndex | None = None) -> str:
    if isinstance(deal, str):
        if split is not None:
            raise TypeError("a split is for a row of debts, not for text")
    else:
        players = reading.get("players")
        deal, reading = _letters(deal, split, players), {"players": players}
        if players is None:
            return deal
    return str(ask_quickly({"deal": {"text": deal, "reading": reading_options(**reading)}}))


def _letters(row: Iterable[SupportsIndex], split: SupportsIndex | None, players: int | None) -> str:
    try:
        debts = list(map(operator.index, row))
    except TypeError:
        wanted = "a deal is a string such as 'J--/-J-', or a row of integers"
        raise TypeError(f"{wanted}, not this {type(row).__name__}") from None
    if not _SYMBOLS.keys() >= set(debts):
        raise ValueError("a card's debt is from 0 to 4")
    cards = "".join(map(_SYMBOLS.__getitem__, debts))
    if split is None and players is not None:
        return cards
    if split is None and len(debts) % 2 == 1:
        raise ValueError(f"{len(debts)} cards cannot be halved: give a split")
    cut = len(debts) // 2 if split is None else operator.index(split)
    if not 0 < cut < len(debts):
        raise ValueError(f"a split of {cut} leaves a player none of the {len(debts)} cards")
    return f"{cards[:cut]}/{cards[cut:]}"


def read(file: Path, **reading: "Unpack[Reading]") -> list[str]:
    """The deals in a log, a table or JSON, each as `hand/hand`.

    A line that cannot be read raises `ValueError`, with its number. `play`, `family` and `verify`
    take the same options:

    notation
        What a deal is written in: `digits` (debts), `ranks`, `italian` or `auto`.
    dealt
        How a deck with no separator becomes hands: `cut` or `alternately`.
    label
        What the file's own names mean, as in `{"prese": "tricks"}`.
    format
        `csv`, `json` or `text`, if neither the extension nor the start of the file shows it.
    pattern
        Read only what this matches, as in `"<deal> took <tricks>"`. Other lines give a warning.
    players_from
        The number that the file gives its first player: 0 or 1.
    players
        How many hands a deck with no separator is dealt to, from 2 to 10.
    """
    deals, lines = ask({"read": {"file": path_text(file), "reading": reading_options(**reading)}})
    if lines and lines["unmatched_lines"]:
        counts = "lines that matched the pattern: {matched_lines}; that did not: {unmatched_lines}"
        warnings.warn(counts.format(**lines), RuntimeWarning, stacklevel=2)
    return list(deals)


def _deals(
    deal: Deal | None, file: Path | None, reading: Reading, split: SupportsIndex | None = None
) -> list[str]:
    if file is not None and deal is None:
        return read(file, **reading)
    if deal is not None and file is None:
        return [canonical(deal, reading, split)]
    raise TypeError("give either a deal or a file")


@overload
def play(
    deal: Deal | None = ...,
    *,
    random: bool = ...,
    deck: Deck | None = ...,
    split: SupportsIndex | None = ...,
    rules: str = ...,
    pickup: str = ...,
    seed: int | None = ...,
    max_tricks: float | None = ...,
    trace: bool = ...,
    **reading: "Unpack[Reading]",
) -> Played: ...
@overload
def play(
    *,
    file: Path,
    rules: str = ...,
    pickup: str = ...,
    seed: int | None = ...,
    max_tricks: float | None = ...,
    trace: bool = ...,
    **reading: "Unpack[Reading]",
) -> list[Played]: ...
def play(
    deal: Deal | None = None,
    *,
    random: bool = False,
    deck: Deck | None = None,
    split: SupportsIndex | None = None,
    file: Path | None = None,
    rules: str = "standard",
    pickup: str = "in-order",
    seed: int | None = None,
    max_tricks: float | None = None,
    trace: bool = False,
    **reading: "Unpack[Reading]",
) -> Played | list[Played]:
    """Plays a deal on the plain simulator, or lists the game of each deal in a `file`.

    A deal is text with two to ten hands, or one row of the array that `play_many` takes. With
    `random`, the `deck` is shuffled and dealt to the `players`. A `split` is how many cards of a
    row or a deck player 1 gets.

    `rules` is `standard`, `contest` or `last-card`, and `pickup` is `in-order`, `reversed` or
    `shuffled`. A `seed` repeats a random deal and shuffled piles. A game that neither ends nor
    repeats within `max_tricks` is undecided. With `trace`, the result lists every trick. The other
    options are those of `read`.

    >>> play("J--/-J-").period
    Length(cards=6, tricks=2)
    """
    if seed is not None and not random and pickup != "shuffled":
        raise TypeError("a seed is for a random deal, or for shuffled piles")
    seed, cap = count("seed", seed, 0), count("max_tricks", max_tricks, 0)

    def asked(hands: dict[str, Any], how: Callable[[object], Any]) -> Played:
        options = {"rules": rules, "pickup": pickup, "seed": seed, "max_tricks": cap}
        form = "trace" if trace else "outcome"
        return Played(how({"play": {"deal": hands, **options, "form": form}}))

    if random and deal is None and file is None:
        dealing = {
            "deck": deck_text(deck),
            "players": reading_options(**reading)["players"],
            "split": None if split is None else count("split", operator.index(split)),
        }
        return asked({"random": dealing}, ask)
    if random or deck is not None:
        raise TypeError("give a deal, a file, or random=True with any deck")

    def one(deal: str) -> Played:
        is_quick = len(deal) < _QUICK_DEAL
        if is_quick and not trace:
            return Played(json.loads(_native.play(deal, rules, pickup, seed, cap)))
        return asked({"given": canonical(deal, {})}, ask_quickly if is_quick else ask)

    if isinstance(deal, str) and file is None and split is None and not reading:
        return one(deal)
    games = [one(deal) for deal in _deals(deal, file, reading, split)]
    return games[0] if file is None else games


@overload
def family(
    deal: str,
    *,
    positions: Literal[False] = ...,
    by: str = ...,
    max_positions: float | None = ...,
    **reading: "Unpack[Reading]",
) -> Family: ...
@overload
def family(
    deal: str,
    *,
    positions: Literal[True],
    max_positions: float | None = ...,
    **reading: "Unpack[Reading]",
) -> list[Member]: ...
@overload
def family(
    *,
    file: Path,
    by: str = ...,
    max_positions: float | None = ...,
    **reading: "Unpack[Reading]",
) -> list[Family]: ...
def family(
    deal: str | None = None,
    *,
    file: Path | None = None,
    positions: bool = False,
    by: str = "tricks",
    max_positions: float | None = None,
    **reading: "Unpack[Reading]",
) -> Family | list[Member] | list[Family]:
    """Plays backwards to every position that shares a deal's ending or cycle.

    With `positions`, it lists them. With a `file`, it lists the family of each deal in that. `by`
    is what makes a game the longest: `tricks` or `cards`. A family of more than `max_positions`
    raises `ValueError`. The other options are those of `read`.

    >>> family("J--/-J-").positions
    3
    """
    if positions and file is not None:
        raise TypeError("positions are listed for one deal, not for a file")
    options = {"by": by, "max_positions": count("max_positions", max_positions)}
    questions = [{"deal": deal, **options} for deal in _deals(deal, file, reading)]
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
def records(*, endless_deals: Literal[False] = ..., house_rules: bool = ...) -> list[Record]: ...
@overload
def records(*, endless_deals: Literal[True]) -> list[EndlessDeal]: ...
def records(
    *, endless_deals: bool = False, house_rules: bool = False
) -> list[Record] | list[EndlessDeal]:
    """The published deals with their credit, and then a deal for each cycle of the catalogue.

    With `endless_deals`, it lists every fair deal that reaches one of those cycles. With
    `house_rules`, it lists the endless deals for more than two players.
    """
    if endless_deals:
        return [EndlessDeal(row) for row in ask("endless_deals")]
    return [Record(row) for row in ask("house_records" if house_rules else "records")]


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
