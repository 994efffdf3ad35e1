"""Charts of A/B votes. Each says so in its title if the votes are simulated."""

import altair as alt
import pandas as pd

from lyrics_lab.study import ranking, raters
from lyrics_lab.study.votes import is_simulated


def strengths(votes: pd.DataFrame) -> alt.LayerChart:
    table = ranking.rank(votes)
    base = alt.Chart(table.reset_index()).encode(
        y=alt.Y("system", sort=list(table.index), title=None)
    )
    return _intervals(base, "strength", "Strength (log odds)", 0).properties(
        title=_title("Bradley-Terry strengths with 95% intervals", votes)
    )


def win_matrix(votes: pd.DataFrame) -> alt.LayerChart:
    matrix = ranking.win_matrix(votes)
    cells = matrix.rename_axis(columns="opponent").stack().dropna().rename("won").reset_index()
    base = alt.Chart(cells).encode(
        x=alt.X("opponent", sort=list(matrix.index), title=None, axis=alt.Axis(labelAngle=-40)),
        y=alt.Y("system", sort=list(matrix.index), title=None),
    )
    scale = alt.Scale(scheme="redblue", domain=[-0.3, 1.3])  # pale enough for black figures
    colours = base.mark_rect().encode(color=alt.Color("won", scale=scale, legend=None))
    figures = base.mark_text().encode(text=alt.Text("won", format=".0%"))
    return (colours + figures).properties(
        title=_title("How often the row beat the column", votes),
        width=alt.Step(52),
        height=alt.Step(34),
    )


def supporters(votes: pd.DataFrame, system: str) -> alt.HConcatChart:
    """The thesis's Figures 6.19 to 6.21: the ranking among a system's critics and fans."""
    table = raters.supporters(votes, system)
    points = table.rename_axis(columns="system").stack().rename("points").reset_index()
    panels = []
    for rule, rows in points.groupby("rule"):
        x = alt.X("threshold:O", title=f"Raters who gave {system} {rule} … points")
        base = alt.Chart(rows).encode(x=x.axis(labelAngle=0))
        share = base.mark_line(color="lightgrey", strokeWidth=9, opacity=0.6).encode(
            y=alt.Y("mean(share)", title="Share of raters (grey)")
            .axis(format=".0%", orient="right")
            .scale(domain=[0, 1])
        )
        lines = base.mark_line(point=True).encode(
            y=alt.Y("points", title="Points")
            .axis(orient="left")
            .scale(domain=[0, points["points"].max()], nice=True),
            color=alt.Color("system", sort=list(table.columns), title=None),
        )
        panels.append(
            (share + lines).resolve_scale(y="independent").properties(width=270, height=240)
        )
    return alt.hconcat(*panels, title=_title(f"Points by support for {system}", votes))


def groups(
    votes: pd.DataFrame, system: str | None = None, threshold: float | None = None
) -> alt.Chart:
    table = raters.groups(votes, system, threshold)
    points = table.rename_axis(columns="raters").stack().dropna().rename("points").reset_index()
    return (
        alt.Chart(
            points, title=_title("Points by group of raters", votes), width=380, height=alt.Step(14)
        )
        .mark_bar()
        .encode(
            x=alt.X("points", title="Points"),
            y=alt.Y("system", sort=list(table.index), title=None),
            yOffset="raters",
            color=alt.Color("raters", title="Raters who gave", legend=alt.Legend(labelLimit=300)),
        )
    )


def predictors(votes: pd.DataFrame, scores: pd.DataFrame) -> alt.LayerChart:
    table = ranking.predictors(votes, scores)
    base = alt.Chart(table.reset_index()).encode(
        y=alt.Y("metric", sort=list(table.index), title=None)
    )
    return _intervals(base, "accuracy", "Share of votes won by the higher score", 0.5).properties(
        title=_title("How well each metric predicts the votes", votes)
    )


def _intervals(base: alt.Chart, value: str, title: str, neutral: float) -> alt.LayerChart:
    x = alt.X("low:Q", title=title).scale(zero=False, padding=10)
    bars = base.mark_rule(strokeWidth=2, color="steelblue").encode(x=x, x2="high:Q")
    dots = base.mark_circle(size=80, opacity=1).encode(x=f"{value}:Q")
    line = alt.Chart(pd.DataFrame({"x": [neutral]})).mark_rule(strokeDash=[3, 3]).encode(x="x:Q")
    return (bars + dots + line).properties(width=380, height=alt.Step(28))


def _title(text: str, votes: pd.DataFrame) -> alt.Title:
    warning = "SIMULATED raters: no person cast these votes" if is_simulated(votes) else ""
    return alt.Title(text, subtitle=warning, subtitleColor="firebrick", anchor="start")
