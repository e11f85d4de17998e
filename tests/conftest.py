import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", max_examples=40, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def missing():
    """Skip a test for want of something; under CI, which provides everything, fail instead."""
    return pytest.fail if os.environ.get("TEMPORALMICRO_NO_SKIP") else pytest.skip


@pytest.fixture(scope="session")
def data(missing):
    folder = os.environ.get("TEMPORALMICRO_DATA")
    if not folder or not (Path(folder) / "formats").is_dir():
        missing("needs the real data: set TEMPORALMICRO_DATA")
    return Path(folder)
