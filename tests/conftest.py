import os

import pytest
from hypothesis import HealthCheck, settings

from zhangfa.word.legacy import find_libreoffice

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _scratch_data_folder(tmp_path_factory):
    """No test, and no process that one starts, may see the developer's own corpus or models."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ZHANGFA_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def libreoffice():
    """The program's path. CI installs it, so there its absence is a failure and not a skip."""
    program = find_libreoffice()
    if program is None and not os.environ.get("CI"):
        pytest.skip("LibreOffice is not installed")
    assert program is not None
    return program
