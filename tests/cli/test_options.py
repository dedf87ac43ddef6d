import click
import pytest
from hypothesis import given
from hypothesis import strategies as st

from zhangfa.cli.options import read_pages


@given(
    st.lists(st.tuples(st.integers(1, 500), st.integers(0, 9)), min_size=1),
    st.sampled_from([",", "，", " , "]),
)
def test_pages_are_numbers_and_ranges(spans, comma):
    text = comma.join(f"{first}-{first + more}" if more else str(first) for first, more in spans)
    assert read_pages(text) == {first + step for first, more in spans for step in range(more + 1)}


@pytest.mark.parametrize("text", ["", "0", "3-2", "1-", "1,,2", "cover", "1-999999999999", "²"])
def test_anything_else_is_refused(text):
    with pytest.raises(click.BadParameter):
        read_pages(text)
