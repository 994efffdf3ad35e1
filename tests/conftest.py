from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of public test data beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public test data is not beside the checkout")
    return folder


@pytest.fixture(scope="session")
def bilingual():
    """The folder of messy sample songs in both languages."""
    return Path(__file__).resolve().parents[1] / "data" / "sample_bilingual"
