"""Automatic numbers. A label is a recipe such as `第{chineseCounting 3}章`: equal recipes show alike."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from benchmarks.independent.archive import Element, attributes, child, value


class List(NamedTuple):
    definition: str
    levels: dict[int, Element]
    restarts: dict[int, int]


def read_lists(numbering: Element, styles: Mapping[str, Element]) -> dict[str, List]:
    definitions = {attributes(one)["abstractNumId"]: one for one in numbering.iterchildren("{*}abstractNum")}
    instances = {attributes(one)["numId"]: one for one in numbering.iterchildren("{*}num")}
    lists = {}
    for num_id, instance in instances.items():
        key = value(instance, "abstractNumId") or ""
        if link := value(definitions.get(key), "numStyleLink"):
            linked = instances.get(value(styles.get(link), "pPr", "numPr", "numId") or "")
            key = value(linked, "abstractNumId") or key
        if key not in definitions or num_id == "0":
            continue
        levels = [*definitions[key].iter("{*}lvl"), *instance.iter("{*}lvl")]
        restarts = {
            int(attributes(override)["ilvl"]): int(start)
            for override in instance.iterchildren("{*}lvlOverride")
            if (start := value(override, "startOverride"))
        }
        lists[num_id] = List(key, {int(attributes(one).get("ilvl", 0)): one for one in levels}, restarts)
    return lists


class Tally:
    def __init__(self, lists: Mapping[str, List]) -> None:
        self._lists = lists
        self._counts: dict[str, list[int | None]] = defaultdict(lambda: [None] * 9)
        self._seen: set[tuple[str, int]] = set()

    def next_label(self, num_id: str, depth: int) -> str:
        definition, levels, restarts = self._lists[num_id]
        counts = self._counts[definition]
        for above in range(depth + 1):
            count = counts[above]
            restarting = above == depth and depth in restarts and (num_id, depth) not in self._seen
            if count is None or restarting:
                counts[above] = restarts.get(above, int(value(levels.get(above), "start") or 0))
            elif above == depth:
                counts[above] = count + 1
        self._seen.add((num_id, depth))
        for below in range(depth + 1, 9):
            if depth < int(value(levels.get(below), "lvlRestart") or below):
                counts[below] = None
        legal = child(levels[depth], "isLgl") is not None

        def counter(match: re.Match[str]) -> str:
            at = int(match[1]) - 1
            number_format = "decimal" if legal else value(levels.get(at), "numFmt")
            return "" if number_format == "none" else f"{{{number_format} {counts[at]}}}"

        return re.sub(r"%([1-9])", counter, value(levels[depth], "lvlText") or "")
