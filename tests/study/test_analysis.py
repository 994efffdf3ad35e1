import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from lyrics_lab.charts import votes as charts
from lyrics_lab.errors import InputError
from lyrics_lab.study import bradley_terry, design, ranking, raters, simulation, spreadsheet, votes
from lyrics_lab.study.store import DECOY, Answer

TRUTH = pd.Series(np.linspace(1.5, -1.5, 8), [f"sys{i}" for i in range(8)])


def cast(*ballots):
    """Votes from one string a rater, such as "a>b b<c a=c"; "!" is an attention check's decoy."""
    rows = []
    for rater, ballot in enumerate(ballots, 1):
        for number, vote in enumerate(ballot.split(), 1):
            left, right = (DECOY if name == "!" else name for name in vote[::2])
            winner = {">": left, "<": right, "=": "equal"}[vote[1]]
            rows.append((f"p{rater}", number, "s0", left, right, winner, None, "", ""))
    return votes.table(rows)


def scores(**metrics):
    rows = [("s0", s, m, value) for m, values in metrics.items() for s, value in values.items()]
    return pd.DataFrame(rows, columns=["id", "system", "metric", "value"])


@pytest.fixture(scope="module")
def plan(make_items):
    return design.plan(make_items(8, 40), 25)


@pytest.fixture(scope="module")
def thesis(shared):
    return spreadsheet.read(shared / "benchmark" / "votes.csv")


def test_the_thesis_points(thesis):
    assert list(ranking.rank(thesis)["points"].items()) == [
        ("human", 6.04), ("mt", 4.96), ("btl_wskr", 4.00), ("bgpt2_wsk", 3.92),
        ("ogpt2_wsk", 3.36), ("btl_lst", 2.44), ("mistral", 1.76), ("tl_lsk", 1.52),
    ]  # fmt: skip


def test_the_thesis_groups_and_supporters(thesis):
    assert raters.groups(thesis).round(2).to_dict("list") == {
        "mt > 5 (n = 10)": [5.8, 6.5, 3.2, 3.3, 3.0, 2.7, 1.6, 1.9],
        "mt ≤ 5 (n = 15)": [6.2, 3.93, 4.53, 4.33, 3.6, 2.27, 1.87, 1.27],
    }
    shares = raters.supporters(thesis, "human").reset_index("share")["share"]
    assert (shares["at most", 5], shares["more than", 4], shares["more than", 6]) == (
        0.2,
        0.96,
        0.32,
    )


def test_a_tie_counts_half_and_a_check_not_at_all():
    panel = cast("a>b a=c a>!", "b<a")
    assert ranking.rank(panel)[["points", "win_rate"]].to_dict("index") == {
        "a": {"points": 1.25, "win_rate": 2.5 / 3},
        "c": {"points": 0.25, "win_rate": 0.5},
        "b": {"points": 0, "win_rate": 0},
    }
    assert ranking.win_matrix(panel).loc["a", ["b", "c"]].tolist() == [1, 0.5]


@given(st.lists(st.from_regex(r"[abc][<=>][de]", fullmatch=True), min_size=1, max_size=40))
def test_strengths_solve_the_likelihood_equations(ballot):
    panel = cast(" ".join(ballot[::2]), " ".join(ballot[1::2]))
    strength, played = ranking.rank(panel)["strength"], ranking.results(panel)
    expected = expit(played["system"].map(strength) - played["opponent"].map(strength))
    surplus = (played["won"] - expected).groupby(played["system"]).sum()
    assert (surplus - bradley_terry.PRIOR * strength).abs().max() < 1e-6


def test_unanimous_raters_leave_a_finite_strength_and_some_doubt():
    strength, low, high = ranking.rank(cast(*["a>b a>c b>c"] * 5)).loc["a", "strength":]
    assert 0 < low < strength - 1 < strength + 1 < high < 10


def test_systems_that_never_met_are_not_told_apart():
    gaps = ranking.gaps(cast(*["a>b c>d c=d"] * 30))["clear"]
    assert gaps["a", "b"] and not gaps["a", "c"]


def test_the_order_of_rows_does_not_matter(plan):
    panel = simulation.simulate(plan, dict(TRUTH))
    pd.testing.assert_frame_equal(ranking.rank(panel), ranking.rank(panel[::-1]))


def test_intervals_cover_known_strengths_95_times_in_100(plan):
    covered = []
    for seed in range(150):
        table = ranking.rank(simulation.simulate(plan, dict(TRUTH), seed=seed)).loc[TRUTH.index]
        covered.append(TRUTH.between(table["low"], table["high"]))
    assert 0.92 <= np.mean(covered) <= 0.98


def test_a_rater_who_repeats_a_vote_adds_no_certainty():
    once, often = (
        ranking.rank(cast(*["a>b " * times, "a<b " * times] * 10)).loc["a", "high"]
        for times in (1, 20)
    )
    assert often == pytest.approx(once, rel=0.05)


@pytest.mark.parametrize("bias", [0, 0.8])
def test_side_bias_is_recovered(plan, bias):
    panel = simulation.simulate(plan, dict(TRUTH), left_bias=bias)
    low, high = raters.side_bias(panel).loc["left", "low":]
    assert low < expit(bias) < high < low + 0.15


def test_conduct_shows_circles_dissent_and_failed_checks():
    panel = cast("a>b b>c a>c a>!", "a>b b>c a>c !=a", "a>b b>c a<c !>a", "a>b b>c a>c")
    table = raters.conduct(panel)
    assert table["consistency"].tolist() == [1, 1, 0, 1]
    assert table["with_majority"].tolist() == [1, 1, 2 / 3, 1]
    assert table["failed_checks"].tolist() == [0, 1, 1, 0]
    assert set(raters.attentive(panel)["participant"]) == {"p1", "p4"}


@pytest.mark.parametrize(
    ("ballots", "expected"),
    [(["a>b", "b<a"], [1, 1, 1]), (["a>b a>b", "a>b", "a<b"], [5, 0.4, -0.2])],
)
def test_agreement_is_between_different_raters(ballots, expected):
    assert raters.agreement(cast(*ballots)).loc["same covers"].tolist() == pytest.approx(expected)


def test_raters_needed_agrees_with_a_sign_test():
    # Telling 62% from 50% takes about 125 tosses, for 80% power at the 5% level.
    needed = ranking.raters_needed(cast(*["a>b"] * 50, *["a<b"] * 50), [0.5, 1])["raters"]
    assert needed.tolist() == pytest.approx([125, 33], rel=0.1)


def test_metrics_are_scored_on_decided_votes_with_both_values():
    table = ranking.predictors(
        cast("a>b b>c a>c", "a>b b<c a=c"),
        scores(good={"a": 3, "b": 2, "c": 1}, flat={"a": 1, "b": 1, "c": 1}, part={"a": 0, "b": 1}),
    )
    assert table["accuracy"].to_dict() == {"good": 0.8, "flat": 0.5, "part": 0}
    assert table["votes"].tolist() == [5, 5, 2]
    assert table.loc["part", "correlation"] == pytest.approx(-1)
    with pytest.raises(InputError, match="no voted pair"):
        ranking.predictors(cast("a>b"), scores(good={"x": 1, "y": 2}))


@pytest.mark.parametrize("simulated", [True, False])
def test_simulated_votes_and_only_they_are_labelled_everywhere(study, make_items, simulated):
    if not simulated:  # a single real vote is enough, and every analysis must cope with it
        question = next(q for q in study.questions() if DECOY not in q)
        study.save([Answer(*question[:2], "left", 1, "")])
    panel = simulation.collected_or_simulated(study.path, make_items(3, 5))
    assert len(panel) == (100 if simulated else 1)
    system = ranking.rank(panel).index[0]
    values = pd.concat(
        scores(m={"sys0": 1, "sys1": 2, "sys2": 3}).assign(id=f"s{i}") for i in range(5)
    )
    tables = [ranking.rank, ranking.win_matrix, ranking.gaps, ranking.raters_needed, raters.points]
    tables += [raters.groups, raters.side_bias, raters.conduct, raters.agreement]
    shown = [str(table(panel)) for table in tables]
    shown += [str(raters.supporters(panel, system)), str(ranking.predictors(panel, values))]
    drawn = [chart(panel) for chart in (charts.strengths, charts.win_matrix, charts.groups)]
    drawn += [charts.supporters(panel, system), charts.predictors(panel, values)]
    shown += [json.dumps(chart.to_dict()) for chart in drawn]
    assert {"SIMULATED" in text for text in shown} == {simulated}


def test_simulated_and_real_votes_do_not_mix(plan):
    with pytest.raises(InputError, match="together with real"):
        ranking.rank(pd.concat([simulation.simulate(plan, dict(TRUTH)), cast("a>b")]))
