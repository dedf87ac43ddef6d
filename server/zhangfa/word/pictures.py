"""How tall a document's pictures are, which tells a figure from a symbol."""

import re

from zhangfa.word.ooxml import EMU_PER_POINT, Element, W, local_name, measure
from zhangfa.word.package import Package

CSS_SIZE = re.compile(r"(?<![\w-])(width|height):\s*([\d.]+(?:pt|in|cm|mm|pc))")
"""In the style of a VML shape."""
_WORDS = W + "txbxContent"


def picture_heights(package: Package) -> dict[int, float]:
    """Each paragraph's tallest picture, chart or object in points, by source index. No text box counts."""
    root = package.tree(package.main)
    heights: dict[Element | None, float] = {}
    for holder in root.iter(W + "drawing", W + "pict", W + "object"):
        if sum(1 for _ in holder.iter(_WORDS)) != 1:  # several make a diagram
            paragraph = next(holder.iterancestors(W + "p"), None)
            heights[paragraph] = max(heights.get(paragraph, 0.0), _height(holder))
    return {at: heights[p] for at, p in enumerate(root.iter(W + "p") if heights else ()) if p in heights}


def _height(holder: Element) -> float:
    for element in holder.iter("*"):
        if local_name(element) == "extent":
            return measure(element.get("cy"), EMU_PER_POINT) / EMU_PER_POINT
        if height := dict(CSS_SIZE.findall(element.get("style", ""))).get("height"):
            return measure(height) / 20
    return 0.0
