"""Running numbers and bullets, typed or automatic."""

from random import Random
from typing import NamedTuple

_DIGITS = "〇一二三四五六七八九"
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_CLOSERS = "、）．】"


class Number(NamedTuple):
    label: str = ""
    gap: str = ""
    """What is typed between a typed label and the text."""
    list_id: str = ""
    """Empty for a typed number."""
    level: int = 0


def chinese_numeral(value: int) -> str:
    """For 1 to 99."""
    tens, units = divmod(value, 10)
    return (_DIGITS[tens] if tens > 1 else "") + ("十" if tens else "") + (_DIGITS[units] if units else "")


def chinese_year(year: int, zero: str) -> str:
    return "".join(_DIGITS[int(digit)] for digit in str(year)).replace("〇", zero)


class Series:
    """Counts in one pattern, such as `（{zh}）` or `{path}`, with an author's occasional slips."""

    def __init__(self, random: Random, pattern: str, list_id: str = "") -> None:
        self._random = random
        self.pattern = pattern
        self.list_id = list_id
        self.level = 0
        self.count = 0
        closed = pattern.endswith(tuple(_CLOSERS))
        self.gap = random.choice(
            ("", "", "", "", " ") if closed else (" ", " ", " ", "  ", "\u3000", "\t", "")
        )
        self._retyped_rate = random.choice((0.0, 0.0, 0.0, 0.3))

    def next(self, parent: str = "") -> Number:
        """`parent` is the dotted path above, such as `2.1.`."""
        slipped = self.count > 0 and not self.list_id and self._random.random() < 0.02
        self.count += self._random.choice((0, 2)) if slipped else 1
        count = self.count
        letter = chr(ord("a") + (count - 1) % 26)
        label = self.pattern.format(
            n=count,
            path=f"{parent}{count}",
            zh=chinese_numeral(count),
            circled=chr(ord("①") + (count - 1) % 20),
            a=letter,
            A=letter.upper(),
            I="X" * (count // 10) + _ROMAN_UNITS[count % 10],
        )
        retyped = self._random.random() < self._retyped_rate
        return Number(label, self.gap, "" if retyped or not label else self.list_id, self.level)
