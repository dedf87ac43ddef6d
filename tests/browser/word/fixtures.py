"""Fixtures for tests in tests/browser, whose conftest.py imports them."""

import pytest

from tests.browser.word.adapter import Adapter
from tests.browser.word.host import SimulatedWord


@pytest.fixture
def open_in_word(page):
    """Loads the task pane in `page`, beside a document; the options are those of `SimulatedWord`."""

    def open_document(data, **options):
        word = SimulatedWord(data, **options).attach(page)
        page.goto("/taskpane.html")
        return word

    return open_document


@pytest.fixture
def open_adapter(page):
    """The same with the Word adapter alone: gives an `Adapter`, whose `word` is the simulated Word."""
    return lambda data, **options: Adapter(page, SimulatedWord(data, **options))
