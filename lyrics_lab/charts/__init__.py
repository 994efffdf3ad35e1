"""Altair charts, one module for each topic, and the one way to save them."""

from pathlib import Path
from typing import TypeVar

import altair as alt

Chart = TypeVar("Chart", bound=alt.TopLevelMixin)


def save(chart: Chart, name: str, folder: str | Path | None = None) -> Chart:
    """Write `chart` to figures/NAME.svg and return it, so that a notebook cell also shows it.

    A name with a suffix (.png, .pdf) picks that format. figures/ is in the working directory,
    or beside it when that is notebooks/.
    """
    here = Path.cwd()
    folder = folder or (here.parent if here.name == "notebooks" else here) / "figures"
    path = Path(folder, name if name.endswith((".svg", ".png", ".pdf")) else f"{name}.svg")
    path.parent.mkdir(parents=True, exist_ok=True)
    chart.save(path, scale_factor=2 if path.suffix == ".png" else 1)
    return chart
