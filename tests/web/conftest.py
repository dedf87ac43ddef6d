import pytest

from tests.web.calls import Caller


@pytest.fixture
def api(tmp_path):
    return Caller(tmp_path / "data")
