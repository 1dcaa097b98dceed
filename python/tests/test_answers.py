"""Python's answers are the program's."""

import pickle
import typing
from pathlib import Path

import pytest

import bmn
from bmn.results import Result

MANASSE = "Q--J----K--K-J---Q---A---A/---K-K--JA-QA--J-----Q----"
CASELLA = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"
SMALL = "12,2,2,0,0"

QUESTIONS = {
    f"play {MANASSE} --rules contest": lambda: bmn.play(MANASSE, rules="contest"),
    "play J--/-J- --trace": lambda: bmn.play("1: J-- 2: -J-", trace=True),
    f"play {MANASSE} --max-tricks 9": lambda: bmn.play(MANASSE, max_tricks=9),
    "play 20/03 --notation digits": lambda: bmn.play("20/03", notation="digits"),
    "play --file deals": lambda: bmn.play(file="deals"),
    f"family {CASELLA}": lambda: bmn.family(CASELLA),
    "family J-Q--/-J--- --by cards": lambda: bmn.family("J-Q--/-J---", by="cards"),
    "family J-Q--/-J--- --positions": lambda: bmn.family("J-Q--/-J---", positions=True),
    "family J--/-J- --positions": lambda: bmn.family("J--/-J-", positions=True),
    "family --file deals": lambda: bmn.family(file=Path("deals")),
    "hunt --seed 1 --games 5e4 --keep 3 --by cards --record 200 --threads 1": lambda: bmn.hunt(
        seed=1, games=5e4, keep=3, by="cards", record=200, threads=1
    ),
    "hunt --strategy forks --seed 1 --games 5e4 --max-threshold 300 --threads 1": lambda: bmn.hunt(
        strategy="forks", seed=1, games=5e4, max_threshold=300, threads=1
    ),
    f"census --deck {SMALL} --rules contest": lambda: bmn.census([12, 2, 2, 0, 0], rules="contest"),
    f"census --deck {SMALL} --shard 1/2": lambda: bmn.census(SMALL, shard="1/2"),
    "census --deck 11,2,1,1,0 --all-cycles": lambda: bmn.census("11,2,1,1,0", all_cycles=True),
    "stats --seed 1 --games 2e4": lambda: bmn.stats(seed=1, games=20_000),
    f"loops --deck {SMALL} --seed 1 --units 3": lambda: bmn.loops(SMALL, seed=1, units=3),
    "loops --from J--/-J- --seed 1 --units 1": lambda: bmn.loops(from_="J--/-J-", seed=1, units=1),
    f"loops --explain {CASELLA}": lambda: bmn.explain(CASELLA),
    "records": bmn.records,
    "records --endless-deals": lambda: bmn.records(endless_deals=True),
    "atlas --endless": lambda: bmn.atlas(endless=True),
    f"atlas --compute 3 --deck {SMALL}": lambda: bmn.atlas(SMALL, compute=3),
    "verify deals": lambda: bmn.verify("deals"),
}


def untimed(fields):
    return {name: value for name, value in fields.items() if name != "seconds"}


def assert_annotated(value):
    if isinstance(value, Result):
        assert set(value.to_dict()) - {"deal"} <= set(typing.get_type_hints(type(value)))
        value = [getattr(value, name) for name in value.to_dict()]
    for part in value[:20] if isinstance(value, list) else []:
        assert_annotated(part)


@pytest.mark.parametrize("line", QUESTIONS)
def test_each_answer_is_the_commands(line, printed):
    Path("deals").write_text("J--/-J-: endless\nJ-Q--/-J---: 99 tricks\n")
    answer = QUESTIONS[line]()
    rows = answer if isinstance(answer, list) else [answer]
    assert rows and [untimed(row.to_dict()) for row in rows] == list(map(untimed, printed(line)))
    assert pickle.loads(pickle.dumps(rows[0])) == rows[0]
    assert_annotated(rows)


def test_a_forecast_is_the_commands(printed):
    # A trial of no time plays one unit, so both fit the same games.
    forecast = bmn.forecast(SMALL, trial=0, rate=1e6, time="1h", tricks=[20, 900], threads=1)
    line = f"forecast --deck {SMALL} --trial 0s --rate 1e6 --time 1h --tricks 20 --tricks 900"
    assert [forecast.to_dict()] == printed(f"{line} --threads 1")
    assert (forecast.targets[1].odds, forecast.targets[1].games) == (0, None)
    assert_annotated(forecast)


def test_reports_and_pools_are_the_commands(printed):
    bmn.hunt(seed=1, games=9000, dir="one")
    bmn.report(bmn.hunt(seed=2, games=9000), pack="two.bmn", name="Ann")
    bmn.census(SMALL, dir="part", shard="0/2")
    for paths in [["one"], ["two.bmn"], ["one", "two.bmn"], ["part"]]:
        report = bmn.report(*paths)
        assert [report.to_dict()] == printed(f"report {' '.join(paths)}")
        assert_annotated(report)
    assert bmn.report("two.bmn").hunters == ["Ann"]
    assert bmn.report("part").missing[0].shard == "1/2"


def test_fields_are_attributes():
    game = bmn.play("J--/-J-")
    assert (game.outcome, game.winner, game.period.tricks, game.trace) == ("endless", None, 2, [])
    census = bmn.census(SMALL)
    assert sum(census.tricks_histogram.values()) == census.deals - census.endless
    assert max(census.tricks_histogram) == census.longest_by_tricks.tricks


def test_counts_past_64_bits_are_exact():
    assert bmn.census("standard", time=0).deals_in_deck == 653_534_134_886_878_245_000


def test_a_verdict_is_true_only_if_all_holds():
    Path("true").write_text(f"deal,prese\n{MANASSE},712\n")
    Path("false").write_text(f"{MANASSE}: 713 tricks\n")
    assert bmn.verify("true", label={"prese": "tricks"}) and bmn.verify("false", rules="contest")
    assert not any(bmn.verify(path) for path in ["true", "false", "absent"])
    assert bmn.verify(bmn.hunt(seed=1, games=9000), recompute=2)


def test_labels_say_who_leads_in_a_file():
    Path("deals").write_text("deal,apre\n-J---/J-Q--,B\n")
    label = {"apre": "leader"}
    assert bmn.play(file="deals")[0].deal == "-J---/J-Q--"
    assert bmn.play(file="deals", label=label)[0].deal == "J-Q--/-J---"
    assert bmn.family(file="deals", label=label)[0].deal == "J-Q--/-J---"


def test_pictures_are_the_commands(program):
    for line, result in [
        (f"play {MANASSE} --rules contest", bmn.play(MANASSE, rules="contest")),
        (f"play {CASELLA}", bmn.play(CASELLA)),
        ("family J--/-J-", bmn.family("J--/-J-")),
        ("stats --seed 1 --games 9000", bmn.stats(seed=1, games=9000)),
        ("hunt --seed 1 --games 9000", bmn.hunt(seed=1, games=9000)),
    ]:
        program(f"{line} --svg picture.svg")
        assert result._repr_svg_() == Path("picture.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: bmn.play("J-Z/--"), ValueError, "Z"),
        (lambda: bmn.play(7), TypeError, "string"),
        (lambda: bmn.play("J/-", rules="mine"), ValueError, "choose standard.*last-card$"),
        (lambda: bmn.family(CASELLA, max_positions=9), ValueError, "more than 9"),
        (lambda: bmn.hunt("3,0,0,0,0"), ValueError, "odd"),
        (lambda: bmn.hunt(games=1.5), ValueError, "games must be a whole number"),
        (lambda: bmn.hunt(keep=10**6), ValueError, "keep"),
        (lambda: bmn.hunt(time="soon"), ValueError, "like 90s"),
        (lambda: bmn.stats(threads=10**6), ValueError, "threads"),
        (lambda: bmn.stats(kernel="abacus"), ValueError, "abacus"),
        (lambda: bmn.read("absent"), FileNotFoundError, "absent"),
        (lambda: bmn.report("absent"), ValueError, "absent"),
        (lambda: bmn.report(7), TypeError, "a path"),
        (lambda: bmn.atlas("standard"), ValueError, "lacks"),
    ],
)
def test_errors_are_pythons_own(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
