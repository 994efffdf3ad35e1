"""Charts of a songbook. They count first, so that a large one stays within Altair's row limit."""

import altair as alt
import pandas as pd


def _bars(values: pd.Series, name: str, unit: str) -> alt.Chart:
    counts = values.value_counts().rename_axis(name).rename(unit).reset_index()
    return alt.Chart(counts).mark_bar().encode(tooltip=[name, unit])


def _ranked(values: pd.Series, name: str, unit: str, title: str) -> alt.Chart:
    return (
        _bars(values, name, unit)
        .encode(alt.X(unit).axis(tickMinStep=1), alt.Y(name, sort="-x", title=None))
        .properties(title=title)
    )


def _without_gaps(values: pd.Series) -> list[int]:
    return list(range(min(values, default=0), max(values, default=0) + 1))


def removals(removed: pd.DataFrame) -> alt.Chart:
    return _ranked(removed.reason, "reason", "Lines and tags", "What was removed")


def lengths(sections: pd.DataFrame) -> alt.HConcatChart:
    """How long the sections and their lines are."""
    panels = [
        _bars(values.astype(int), name, unit)
        .encode(
            alt.X(f"{name}:O").axis(labelAngle=0).scale(domain=_without_gaps(values)),
            alt.Y(unit).axis(tickMinStep=1),
        )
        .properties(height=200)
        for values, name, unit in (
            (sections.lines.map(len), "Lines in a section", "Sections"),
            (sections.syllables.explode(), "Syllables in a line", "Lines"),
        )
    ]
    return alt.hconcat(*panels, title="Lengths after segmentation")


def rhyme_schemes(sections: pd.DataFrame, most: int = 10) -> alt.Chart:
    schemes = sections.rhyme_scheme.map("".join)
    commonest = schemes[schemes.isin(schemes.value_counts().index[:most])]
    return _ranked(commonest, "scheme", "Sections", "The commonest rhyme schemes")
