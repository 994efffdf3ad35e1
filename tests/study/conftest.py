import pytest

from lyrics_lab.study import design
from lyrics_lab.study.store import Item


@pytest.fixture(scope="session")
def make_items():
    def make(systems, sections):
        return {
            f"s{i}": Item([f"Line {i}"], {f"sys{j}": [f"Verš {i} {j}"] for j in range(systems)})
            for i in range(sections)
        }

    return make


@pytest.fixture
def study(tmp_path, make_items):
    """Two raters with three pairs and one attention check each."""
    return design.create(tmp_path / "study.db", make_items(3, 5), 2, checks=1, ties=True)
