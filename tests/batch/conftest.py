import pytest


@pytest.fixture
def _scratch(tmp_path, monkeypatch):
    """A working folder and a data folder of the test's own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ZHANGFA_DATA", str(tmp_path / "data"))
