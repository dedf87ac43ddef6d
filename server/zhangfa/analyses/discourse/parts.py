"""The upper tree of a long text, above the largest groups that the chart considers."""

from zhangfa.analyses.discourse.trees import Outline, Span, tree_of

_MOST_CHILDREN = 60
_FEWEST_CHILDREN, _STRETCH = 4, 12


def parts_of(outline: Outline) -> set[Span]:
    """Gathers a root's children when they are too many to look over, parting at the likeliest breaks."""
    count, parts = len(outline.breaks) + 1, set()
    children = [(child.first, child.last) for child in tree_of(count, outline.spans).children]
    while len(children) > _MOST_CHILDREN:
        gathered, start = [], 0
        while len(children) - start >= _FEWEST_CHILDREN + _STRETCH:
            ends = range(start + _FEWEST_CHILDREN - 1, start + _STRETCH)
            end = max(ends, key=lambda at: outline.breaks[children[at][1]])
            gathered.append((children[start][0], children[end][1]))
            start = end + 1
        children = [*gathered, (children[start][0], count - 1)]
        parts.update(children)
    return parts
