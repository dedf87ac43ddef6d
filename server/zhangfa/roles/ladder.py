"""Depth in the outline, worked out from the headings' numbers and looks as a reader would."""

from collections.abc import Hashable
from typing import NamedTuple

from zhangfa.roles.lines import Line
from zhangfa.roles.siblings import Siblings, family, look

_MAX_DEPTH = 9
_TOP_SCHEMES = ("第章", "第部分", "第篇", "第编", "chapter", "part")


class Rung(NamedTuple):
    position: int
    kind: Hashable
    level: int


class Ladder:
    """The headings that are open at a point of the document, outermost first."""

    def __init__(self, lines: list[Line], siblings: Siblings) -> None:
        self._lines = lines
        self._siblings = siblings
        self._series_levels: dict[int, int] = {}
        self.rungs: list[Rung] = []

    @property
    def depth(self) -> int:
        return self.rungs[-1].level if self.rungs else 0

    def restart(self) -> None:
        self.rungs.clear()

    def level_of(self, position: int) -> tuple[int, str]:
        """The level that the line would have as a heading, and the reason."""
        line = self._lines[position]
        if level := self._series_levels.get(self._siblings.series[position][0]):
            return level, "sibling"
        if self.rungs and self.rungs[-1].position == position - 1 and self._translates(position):
            return self.depth, "sibling"
        path, kind = line.marker.path, self._kind(line)
        if len(path) > 1:
            parent = self._siblings.parent.get(position)
            for rung in reversed(self.rungs):
                if rung.position == parent:
                    return rung.level + 1, "parent"
        if len(path) < 2 and (level := self._level_by_style(line)):
            return level, "style"
        for rung in reversed(self.rungs):
            if rung.kind == kind and not self._nests_in(rung, line):
                return rung.level, "kind"
        if len(path) > 1:
            for rung in reversed(self.rungs):
                if 1 < (above := len(self._lines[rung.position].marker.path)) < len(path):
                    return rung.level + len(path) - above, "depth"
            return len(path), "depth"
        if line.marker.scheme in _TOP_SCHEMES and not any(rung.kind in _TOP_SCHEMES for rung in self.rungs):
            return 1, "top"
        size = line.paragraph.text_format.size
        for rung in self.rungs:
            if not path and self._lines[rung.position].paragraph.text_format.size < size:
                return rung.level, "size"
        return self.depth + 1, "new"

    def place(self, position: int, level: int) -> None:
        level = min(level, _MAX_DEPTH)
        while self.rungs and self.rungs[-1].level >= level:
            self.rungs.pop()
        self._series_levels[self._siblings.series[position][0]] = level
        self.rungs.append(Rung(position, self._kind(self._lines[position]), level))

    def _translates(self, position: int) -> bool:
        """Some schools want each heading again in English, under the same number."""
        before, line = self._lines[position - 1 : position + 1]
        same_number = bool(line.marker.path) and line.marker == before.marker
        return same_number and line.bare.isascii() and not before.bare.isascii()

    def _level_by_style(self, line: Line) -> int:
        """Authors often start at Heading 2 or skip a style, but the order of their styles holds."""
        own = line.paragraph.format.outline_level
        styled = [(rung, level) for rung in self.rungs if (level := self._outline_level(rung))]
        if not own or not styled:
            return 0
        for rung, level in styled:
            # Numbers say more than styles, so a numbered line never outranks a heading by its style.
            if level >= own and (not line.marker.path or (level == own and rung.kind == self._kind(line))):
                return rung.level
        return styled[-1][0].level + 1 if styled[-1][1] < own else 0

    def _outline_level(self, rung: Rung) -> int:
        return self._lines[rung.position].paragraph.format.outline_level

    def _nests_in(self, rung: Rung, line: Line) -> bool:
        """A list that starts again at 1 inside a section numbered in the same way."""
        return (
            family(line) == "1"
            and line.marker.path == (1,)
            and (rung is not self.rungs[-1] or self._lines[rung.position].marker.scheme != line.marker.scheme)
        )

    @staticmethod
    def _kind(line: Line) -> Hashable:
        return family(line) or look(line)
