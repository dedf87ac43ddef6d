import click
import pytest

from zhangfa.cli import main


def options_of(command):
    yield from command.params
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from options_of(command.get_command(context, name))


@pytest.mark.parametrize("value", ["nan", "inf", "-inf"])
def test_no_option_takes_a_fraction_that_is_no_number(value):
    types = [option.type for option in options_of(main) if isinstance(option.type, type(click.FLOAT))]
    assert types
    for kind in types:
        with pytest.raises(click.BadParameter):
            kind.convert(value, None, None)
