"""What people type on a Chinese keyboard, made into the YAML that they meant. Lines keep their numbers."""

import re

_KEY = r"(?:custom:)?+\w++(?: \w++)*+"
_OPENING_KEY = re.compile(rf"^([ -]*+{_KEY}) *[:：] *")
_TIGHT_DASH = re.compile(r"^( *+)-(?=\w)")
_KEY_IN_BRACES = re.compile(rf"([{{,，]) *+({_KEY}) *+[:：] *")
_CURLY_QUOTES = re.compile(r'(?<=: )“([^“”"]*+)”')
_HASH_COLOR = re.compile(r"(?<=: )#(?=[0-9A-Fa-f]{6}\b)")
_DASHED_VALUE = re.compile(r"^([^:#]*+: )(- [^'#]*-) *(?=$| #)")
"""The page number - 1 -, which YAML takes for a list."""


def as_yaml(text: str) -> str:
    return "\n".join(map(_line, text.replace("\u3000", "  ").replace("\xa0", " ").expandtabs(2).splitlines()))


def _line(line: str) -> str:
    line = _OPENING_KEY.sub(r"\1: ", _TIGHT_DASH.sub(r"\1- ", line))
    key, colon, value = line.partition(": ")
    if value.startswith("{"):
        line = key + colon + _KEY_IN_BRACES.sub(lambda m: f"{m[1].replace('，', ',')} {m[2]}: ", value)
        line = _CURLY_QUOTES.sub(r'"\1"', line)
    return _DASHED_VALUE.sub(r"\1'\2' ", _HASH_COLOR.sub("", line))
