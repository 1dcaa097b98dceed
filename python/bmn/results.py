"""What the functions of `bmn` return.

Each field of a command's JSON is an attribute, and `to_dict()` gives that JSON. A field that the
JSON leaves out is `None`, or an empty list. The manual's page on formats describes them.
"""

import copy
import functools
import json
import reprlib
import types
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import _calls, _native


class Result:
    """An answer, or a part of one. It can be compared and pickled."""

    _fields: dict[str, Any]

    def __init__(self, fields: dict[str, Any]) -> None:
        own: type = type(self)
        unset, shaped = _attributes(own)
        values = vars(self)
        values.update(unset)
        values.update(fields, _fields=fields)
        for name, shape in shaped:
            values[name] = shape(values[name])

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return copy.deepcopy(self._fields)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other)["_fields"] == self._fields

    def __repr__(self) -> str:
        fields = (f"{name}={_BRIEF.repr(getattr(self, name))}" for name in self._fields)
        return f"{type(self).__name__}({', '.join(fields)})"


_BRIEF = reprlib.Repr()
_BRIEF.maxlist = _BRIEF.maxdict = 3
_BRIEF.maxstring = _BRIEF.maxother = 140


_Shape = Callable[[Any], Any]


@functools.cache
def _attributes(result: type) -> tuple[dict[str, None], list[tuple[str, _Shape]]]:
    """Each attribute, unset; and those whose JSON values need shaping, with what does that."""
    kinds = {name: kind for name, kind in typing.get_type_hints(result).items() if name[0] != "_"}
    shaped = [(name, shape) for name, kind in kinds.items() if (shape := _shape(kind))]
    return dict.fromkeys(kinds), shaped


def _shape(kind: Any) -> _Shape | None:
    """What makes a JSON value as an annotation describes it, unless it is so already."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin is list:
        item = _shape(parts[0])
        return lambda value: [] if not value else list(map(item, value) if item else value)
    if origin is types.UnionType:
        return _shape(parts[0])
    if origin is dict:
        key = parts[0]
        return lambda value: None if value is None else {key(it): value[it] for it in value}
    return (
        (lambda value: None if value is None else kind(value)) if issubclass(kind, Result) else None
    )


class Drawn(Result):
    """A result that draws itself in a notebook."""

    def svg(self) -> str:
        """The picture that the command writes with `--svg`."""
        raise NotImplementedError

    def save_svg(self, path: _calls.Path) -> None:
        """Writes the picture to a file, unless that holds something other than a picture."""
        _calls.ask_quickly({"may_draw_in": _calls.path_text(path)})
        Path(path).write_text(self.svg(), encoding="utf-8")

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            # A game by house rules has no picture, and a notebook then shows its text.
            return None


class Length(Result):
    """A stretch of play."""

    cards: int
    tricks: int


class Step(Result):
    """One trick of a game, and what each player holds after it."""

    trick: int
    leader: int
    pile: str
    taker: int | None
    hands: list[str]
    cards: int


class Game(Drawn):
    """A deal with its length."""

    deal: str
    cards: int
    tricks: int
    _rules = "standard"
    _pickup = "in-order"

    def svg(self) -> str:
        game = {"deal": {"given": self.deal}, "rules": self._rules, "pickup": self._pickup}
        return str(_calls.ask({"play": {**game, "max_tricks": self.tricks, "form": "svg"}}))


class Played(Game):
    """A deal that was played. Its `outcome` is `finished`, `endless` or `undecided`."""

    outcome: str
    winner: int | None
    lead_in: Length | None
    period: Length | None
    rules: str
    pickup: str | None
    seed: int | None
    trace: list[Step]

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        self._rules, self._pickup = self.rules or self._rules, self.pickup or self._pickup


class Record(Played):
    """A published deal, or a cycle of the catalogue."""

    credit: str
    kind: str
    note: str | None
    command: str | None
    balanced: int | None


class EndlessDeal(Result):
    """A fair deal that never ends, and the cycle that it reaches."""

    deal: str
    cycle: str
    lead_in: Length
    period: Length


class Family(Drawn):
    """Every position that flows into one ending or cycle. `balanced` counts its fair deals."""

    positions: int
    balanced: int
    deals: list[str]
    second_player_leads: list[str]
    longest: Game | None
    _question: dict[str, Any]

    def svg(self) -> str:
        return str(_calls.ask({"family": {**self._question, "form": "svg"}}))

    def figure(self) -> str:
        """The picture for print that `bmn family --figure` writes."""
        return str(_calls.ask({"family": {**self._question, "form": "figure"}}))


class Member(Result):
    """A position of a family, with its `tricks` to the end or `lead_in_tricks` to the cycle."""

    position: str
    next: str | None
    balanced: bool
    tricks: int | None
    lead_in_tricks: int | None


class Settled(Result):
    """What playing every fair deal of one deck shows."""

    deck: str
    deals: int
    endless: int
    cycles: int
    first_player_wins: int
    longest_by_tricks: Game
    most_cards: int
    all_cycles: int | None
    cycle_positions: int | None


class Gap(Result):
    """The part of a shard that is not done."""

    shard: str
    done: int
    of: int | None
    next: int


class Run(Result):
    """The results of a search, which `bmn.report` and `bmn.verify` take as they take a path."""

    hunters: list[str]
    missing: list[Gap]
    rejected: list[str]
    duplicates: list[str]
    unrecomputable: list[str]
    running: bool | None
    last_saved: str | None
    _sources: list[str | bytes]
    _call: _native.Call | None = None
    """The search, until something needs its work as a pack."""
    _unpacked = ""

    def _pack(self) -> None:
        if call := self._call:
            try:
                self._sources = [call.pack() or b""]
            except ValueError as cause:
                self._unpacked = f"{cause}: give the search a `dir`, and use that in its place"
            self._call = None

    def __getstate__(self) -> dict[str, Any]:
        self._pack()
        return vars(self)

    def _work(self) -> list[str | bytes]:
        self._pack()
        if self._unpacked:
            raise ValueError(self._unpacked)
        return self._sources


class Plotted(Run, Drawn):
    """A run that draws the lengths of its games."""

    def svg(self) -> str:
        return str(_calls.ask({"plot": json.dumps(self._fields)}))


class Outlook(Result):
    """How a hunt's best compares with its forecast, and what it takes to do better."""

    expected_tricks: int
    target_tricks: int
    odds: float
    games_for_even_odds: float | None
    record_tricks: int | None
    record_odds: float | None
    games_for_record: float | None
    record_cards: int | None
    record_odds_by_cards: float | None
    proved_longest: int | None
    tail_tricks: float


class LongGames(Result):
    """How many of the `games` that were played with one strategy and threshold reached it."""

    strategy: str
    threshold: int
    games: int
    tricks_histogram: dict[int, int]
    extended_histogram: dict[int, int]


class NewRecord(Game):
    """A game that is longer than any published."""

    passes: str
    entry: str
    table: str | None
    hunters: list[str]


class Hunt(Plotted):
    """What a hunt found: the `best` games, one per family, and any `endless` deals."""

    deck: str
    seed: int
    strategy: str
    threshold: int
    max_threshold: int | None
    games: int
    worth: int
    worth_error: int | None
    coverage: float | None
    seconds: float
    kernel: str
    threads: int
    best: list[Game]
    endless: list[str]
    forecast: Outlook | None
    records: list[NewRecord]
    capped: list[str]
    long_games: list[LongGames]


class Found(Game):
    """One of a pool's best games, with the index of the `run` that found it."""

    run: int
    seed: int
    hunters: list[str]


class PooledRun(Result):
    """One hunt of a pool."""

    seed: int
    strategy: str
    threshold: int
    keep: int
    games: int
    longest: int | None
    hunters: list[str]


class Pool(Plotted):
    """Hunts of one deck, with any seeds and options, read as one search."""

    deck: str
    games: int
    worth: int
    worth_error: int | None
    coverage: float | None
    best: list[Found]
    endless: list[str]
    forecast: Outlook | None
    records: list[NewRecord]
    capped: list[str]
    long_games: list[LongGames]
    runs: list[PooledRun]


class Cycle(Result):
    """A cycle, by the first of the `balanced` fair deals that reach it, or else by a position."""

    deal: str
    period: Length
    balanced: int


class Census(Plotted):
    """What playing every fair deal of a deck showed."""

    deck: str
    rules: str
    complete: bool
    deals: int
    deals_in_deck: int
    endless: int
    cycles: int
    first_player_wins: int
    longest_by_tricks: Game | None
    longest_by_cards: Game | None
    all_cycles: int | None
    cycle_positions: int | None
    settled_positions: int | None
    found: list[Cycle]
    tricks_histogram: dict[int, int]
    cards_histogram: dict[int, int]

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        for game in filter(None, [self.longest_by_tricks, self.longest_by_cards]):
            game._rules = self.rules


class Quantile(Result):
    """The length that a share of the games does not exceed, with its 95% interval."""

    share: float
    length: int
    low: int | None
    high: int | None


class LongerThan(Result):
    """The share of games that turn more than so many cards, with those that never end."""

    cards: int
    share: float
    share_error: float | None


class PooledSample(Result):
    """One sample of a pool."""

    seed: int
    games: int
    hunters: list[str]


class Stats(Plotted):
    """What a sample of random deals estimates. Each `_error` is one standard error."""

    deck: str
    players: int
    split: int | None
    rules: str
    pickup: str
    seed: int
    runs: list[PooledSample]
    games: int
    endless: int
    found: list[Cycle]
    capped: list[str]
    undecided: int
    mean_tricks: float | None
    mean_tricks_error: float | None
    mean_cards: float | None
    mean_cards_error: float | None
    first_player_win_rate: float | None
    first_player_win_rate_error: float | None
    win_rates: list[float | None]
    win_rates_error: list[float | None]
    win_rate_by_jacks: list[float | None]
    win_rate_by_jacks_error: list[float | None]
    games_by_jacks: list[int]
    longer_than: LongerThan | None
    tail_tricks: float | None
    tail_tricks_error: float | None
    tail_cutoff: int | None
    tricks_quantiles: list[Quantile]
    cards_quantiles: list[Quantile]
    longest_by_tricks: Game | None
    longest_seed: int | None
    tricks_histogram: dict[int, int]
    cards_histogram: dict[int, int]

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        if game := self.longest_by_tricks:
            game._rules, game._pickup = self.rules, self.pickup


class LongestPeriod(Result):
    """A position of a cycle from any split, such as the one with the longest period."""

    deal: str
    period: Length


class PooledLoops(Result):
    """One search for loops in a pool of them, and the loop that was its `start`."""

    seed: int
    start: str | None
    units: int
    recomputable: bool
    hunters: list[str]


class Loops(Run):
    """The endless games that a search built. `found` has the cycles with a fair deal.

    A pool of such searches has `runs` in place of a `seed`.
    """

    deck: str
    seed: int | None
    runs: list[PooledLoops]
    units: int
    seconds: float
    cycles: int
    balanced_cycles: int
    balanced_deals: int
    found: list[Cycle]
    longest_period: LongestPeriod | None
    wide: list[LongestPeriod]
    uncounted: list[str]
    uncatalogued: list[str]
    capped: list[str]


class Explanation(Result):
    """A cycle, taken apart into its modules if it has any."""

    deal: str
    cycle: str
    period: Length
    shape: dict[str, Any] | None


class Budget(Result):
    """The best game after some time: the median, and the range that holds four hunts in five."""

    seconds: float
    games: float
    expected_tricks: int
    low_tricks: int
    high_tricks: int


class Target(Result):
    """What gives even odds of a length, and the odds within the last budget."""

    tricks: int
    games: float | None
    seconds: float | None
    odds: float


class Forecast(Result):
    """What a hunt can expect to find, and how soon."""

    deck: str
    strategy: str
    threshold: int
    games_per_second: float
    hunts_at_once: int
    worth_per_game: float
    tail_tricks: float
    tail_tricks_error: float
    gain_per_trick: float
    longest_tricks: int
    longest_is_proved: bool
    budgets: list[Budget]
    targets: list[Target]


class Verdict(Result):
    """What checking some claims showed. It is true only if all was read, and none is false."""

    checked: int
    failed: int
    failures: list[dict[str, Any]]
    unclaimed: int
    unreadable: int
    errors: list[str]
    ignored: list[str]
    unproven: list[str]
    matched_lines: int | None
    unmatched_lines: int | None

    def __bool__(self) -> bool:
        return self.failed == 0 and self.unreadable == 0
