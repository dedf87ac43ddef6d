"""`getFileAsync`: copies of the document that are opened, read in slices and closed."""

import base64
from itertools import count

_SUCCESS, _INTERNAL_ERROR = 0, 5001
_MOST_OPEN = 2


class Files:
    def __init__(self, package):
        self._package = package
        self._handles = count(1)
        self.open_now = {}
        self.available = True
        self.after_opening = []
        """Edits that come just too late for the next copy."""

    def open(self, _file_type):
        if not self.available or len(self.open_now) == _MOST_OPEN:
            return [_INTERNAL_ERROR]
        handle = next(self._handles)
        # The bytes differ each time, with no edit.
        self.open_now[handle] = self._package.zipped(comment=str(handle).encode())
        while self.after_opening:
            self.after_opening.pop()()
        return [_SUCCESS, [handle, len(self.open_now[handle])]]

    def slice(self, handle, offset, size):
        return [_SUCCESS, {"bytes": base64.b64encode(self.open_now[handle][offset : offset + size]).decode()}]

    def close(self, handle):
        del self.open_now[handle]
        return [_SUCCESS]
