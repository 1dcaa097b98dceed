import numpy
import pandas
import pytest

import bmn
from bmn import _bulk

LETTERS = numpy.array(list("-JQKA"))


def text(row, split):
    return "".join(LETTERS[row[:split]]) + "/" + "".join(LETTERS[row[split:]])


@pytest.mark.parametrize("rules", ["standard", "contest", "last-card"])
@pytest.mark.parametrize("size", [2, 9, 52, 60, 61, 120, 121])
def test_strings_and_arrays_agree_with_the_plain_simulator(size, rules, monkeypatch):
    monkeypatch.setattr(_bulk, "_PIECE", 64)
    random = numpy.random.default_rng(size)
    debts = random.choice(5, (200, size), p=[0.7, 0.15, 0.05, 0.05, 0.05])
    splits = random.integers(1, size, 200)
    texts = list(map(text, debts, splits))
    games = [bmn.play(deal, rules=rules) for deal in texts]
    expected = {
        "cards": [game.cards for game in games],
        "tricks": [game.tricks for game in games],
        "winner": [game.winner or 0 for game in games],
        "endless": [game.outcome == "endless" for game in games],
    }
    for deals, split in [
        (texts, None),
        (pandas.Series(texts), None),
        (numpy.array(texts), None),
        (debts, splits),
        (numpy.asfortranarray(debts, numpy.uint8), splits),
    ]:
        columns = bmn.play_many(deals, split=split, rules=rules)
        assert pandas.DataFrame(columns).to_dict("list") == expected


def test_any_notation_is_read_and_the_split_is_half():
    assert bmn.play_many(iter(["1: J-- 2: -J-", "j-/--"]))["endless"].tolist() == [True, False]
    assert bmn.play_many(numpy.array([[1, 0, 0, 0, 1, 0]]))["endless"].tolist() == [True]
    assert pandas.DataFrame(bmn.play_many([])).shape == (0, 4)


@pytest.mark.parametrize(
    ("deals", "split", "error", "cause"),
    [
        (["J/-"] * 70 + ["J/Z"], None, ValueError, "^deal 70: .*Z"),
        (["J/-", None], None, TypeError, "^deal 1 is not a string"),
        ("J/-", None, TypeError, "a list"),
        (numpy.array([[1, 0]] * 70 + [[0, 5]]), None, ValueError, "^deal 70: card 2"),
        (numpy.array([[1, 0], [257, 0]]), None, ValueError, "^deal 1: card 1"),
        (numpy.array([[-1, 0]]), None, ValueError, "^deal 0: card 1"),
        (numpy.array([[1, 0], [1, 0]]), [1, 0], ValueError, "^deal 1: the first hand is empty"),
        (numpy.array([[1, 0]]), 65537, ValueError, "^deal 0: the second hand is empty"),
        (numpy.array([[1, 0]]), [1, 1], ValueError, "one for each"),
        (numpy.array([[1, 0, 0]]), None, ValueError, "give a split"),
        (numpy.array([[1.5, 0]]), None, TypeError, "integers"),
    ],
)
def test_a_bad_deal_is_named_by_its_index(deals, split, error, cause, monkeypatch):
    monkeypatch.setattr(_bulk, "_PIECE", 64)
    with pytest.raises(error, match=cause):
        bmn.play_many(deals, split=split)


def test_play_takes_a_row_of_the_array():
    rows = numpy.array([[1, 0, 0, 0, 1, 0], [0, 4, 0, 2, 0, 3]], numpy.uint8)
    for split in (None, 2):
        tricks = [bmn.play(row, split=split).tricks for row in rows]
        assert tricks == bmn.play_many(rows, split=split)["tricks"].tolist()
    assert bmn.play([1, 0, 0, 0, 1, 0]).deal == "J--/-J-"
    for row, split in [([1, 10], None), ([1, 0, 0], None), ([1, 0], 2), ([1, 0], -1)]:
        with pytest.raises(ValueError):
            bmn.play(row, split=split)
    for bad in (rows, [0.5, 1.0], 7):
        with pytest.raises(TypeError):
            bmn.play(bad)
