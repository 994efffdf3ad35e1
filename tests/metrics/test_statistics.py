from math import nan, sqrt

import pandas as pd
import pytest

from lyrics_lab.errors import InputError
from lyrics_lab.metrics import compare, summarise


def scores(**systems):
    rows = [(str(i), name, "m", x) for name, own in systems.items() for i, x in enumerate(own)]
    return pd.DataFrame(rows, columns=["id", "system", "metric", "value"])


def test_the_interval_of_a_fair_coin():
    mean, low, high, sections = summarise(scores(a=[0, 1] * 200 + [nan])).loc["a", "m"]
    margin = 1.96 * sqrt(0.25 / 400)
    assert (mean, sections) == (0.5, 400)
    assert (low, high) == pytest.approx((0.5 - margin, 0.5 + margin), abs=0.008)


def test_too_few_scores_have_no_interval():
    table = summarise(scores(b=[nan, nan], a=[1, nan]))
    assert table.isna().to_numpy().tolist() == [
        [True, True, True, False],
        [False, True, True, False],
    ]


def test_pairing_shows_a_small_steady_lead():
    table = compare(scores(a=[1, 11, 21, 31, 41, 99], b=[0, 10, 20, 30, 40, nan]))
    *estimate, p = table.loc["a", "b", "m"]
    assert estimate == [1, 1, 1, 5]
    assert p == pytest.approx(2 / 2**5, abs=0.008)  # all five signs alike, either way


def test_equal_systems_and_strangers():
    table = compare(scores(a=[1, 2, nan], b=[1, 2, nan], c=[nan, nan, 3]))
    assert list(table["p"]) == pytest.approx([1, nan, nan], nan_ok=True)
    with pytest.raises(InputError, match="two systems"):
        compare(scores(a=[1]))
