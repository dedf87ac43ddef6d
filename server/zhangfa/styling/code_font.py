"""The fonts in which code is set."""

import re

CODE_FONT = re.compile(r"courier|consolas|mono|menlo|monaco|\bcode\b", re.IGNORECASE)
