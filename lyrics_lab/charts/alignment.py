"""Charts of an alignment project and its dataset."""

import altair as alt
import pandas as pd

_COLOURS = {"confirmed": "#2e7d4f", "sure": "#4c78a8", "stuck": "#f2a03d", "aside": "#bab0ac"}


def progress(songs: pd.DataFrame) -> alt.Chart:
    """`Project.progress()` as a bar for each song."""
    rows = songs.reset_index().melt("song", var_name="state", value_name="rows")
    scale = alt.Scale(domain=list(_COLOURS), range=list(_COLOURS.values()))
    return (
        alt.Chart(rows.reset_index(), title="What is left to check")
        .mark_bar()
        .encode(
            alt.X("rows", title="Rows").axis(tickMinStep=1),
            alt.Y("song", title=None),
            alt.Color("state", scale=scale, title=None),
            alt.Order("index"),
            tooltip=["song", "state", "rows"],
        )
    )


def syllables(pairs: pd.DataFrame) -> alt.Chart:
    """English against Czech syllables: singable pairs lie on the diagonal."""
    counts = pairs.value_counts(["english_syllables", "czech_syllables"]).reset_index(name="Pairs")
    lengths = counts[["english_syllables", "czech_syllables"]].to_numpy()
    scale = alt.Scale(domain=list(range(lengths.min(), lengths.max() + 1)))
    return (
        alt.Chart(counts, title="Syllables on the two sides", width=300, height=300)
        .mark_circle(opacity=1)
        .encode(
            alt.X("english_syllables:O", scale=scale, title="English").axis(
                labelAngle=0, grid=True
            ),
            alt.Y("czech_syllables:O", title="Czech")
            .scale(domain=scale.domain[::-1])
            .axis(grid=True),
            alt.Size("Pairs"),
            tooltip=list(counts.columns),
        )
    )
