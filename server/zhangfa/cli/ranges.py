"""The type of every option that takes a fraction."""

import math
from typing import Any

import click

from zhangfa.cli.console import say


class NumberRange(click.FloatRange):
    """No comparison holds for `nan`, so click lets it through any range."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number = float(super().convert(value, param, ctx))
        if math.isnan(number):
            self.fail(say(f"{value} is not a number.", f"{value} 不是数字。"), param, ctx)
        return number
