"""Makes any text printable, whatever the encoding of the console or pipe."""

import codecs
import io
import os
import sys
import unicodedata

_HANDLER = "zhangfa.stand_in"
_SIGNS = {"¶": "#", "→": "->", "•": "*", "−": "-", "‑": "-", "✓": "v", "✗": "x", "\ufffd": "?"}


def prepare_streams() -> None:
    codecs.register_error(_HANDLER, _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding_for(stream), errors=_HANDLER)


def _encoding_for(stream: io.TextIOWrapper) -> str:
    """On an English Windows, a file or pipe gets a code page in which no Chinese could be read."""
    is_wanted = stream.isatty() or os.environ.get("PYTHONIOENCODING")
    return stream.encoding if is_wanted or "章".encode(stream.encoding, "ignore") else "utf-8"


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end


def _in_ascii(character: str) -> str:
    """A look-alike, or else an escape, by which a rare character in a name can still be found."""
    if unicodedata.category(character) == "Cf":  # invisible
        return ""
    plain = _SIGNS.get(character) or unicodedata.normalize("NFKC", character)
    return plain if plain.isascii() else character.encode("ascii", "backslashreplace").decode()
