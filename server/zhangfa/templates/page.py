"""What a template says of the page and its number."""

from typing import Annotated, Literal

from pydantic import Field

from zhangfa.document import Length
from zhangfa.messages import Language, Wording
from zhangfa.templates import values
from zhangfa.templates.fields import Distance, Fonts, Gap, Indent, Record, Size, Switch, reading, saying

Position = Literal["left", "center", "right", "outside"]
_POSITIONS: dict[Position, tuple[str, ...]] = {
    "left": values.ALIGNMENTS["left"],
    "center": values.ALIGNMENTS["center"],
    "right": values.ALIGNMENTS["right"],
    "outside": ("外侧",),
}


def _read_position(text: str) -> Position:
    wanted = values.Unreadable("left, center, right or outside", "左对齐、居中、右对齐或外侧")
    return values.read_choice(text, _POSITIONS, wanted)


def _say_position(position: Position, language: Language) -> str:
    return Wording(position, _POSITIONS[position][0]).say(language)


class Page(Record):
    """Upright. Lengths are in points."""

    width: Distance = Field(default=None, title="纸宽")
    height: Distance = Field(default=None, title="纸高")
    top: Distance = Field(default=None, title="上边距")
    bottom: Distance = Field(default=None, title="下边距")
    left: Distance = Field(default=None, title="左边距")
    right: Distance = Field(default=None, title="右边距")
    gutter: Distance = Field(default=None, title="装订线")
    header: Distance = Field(default=None, title="页眉距边界")
    footer: Distance = Field(default=None, title="页脚距边界")
    mirror_margins: Switch = Field(default=None, title="对称页边距")
    line_grid: Gap = Field(default=None, title="行网格")
    """Lines to a page, or the pitch of a line, or 0 for no grid."""


class PageNumbers(Record):
    text: str = Field(default="1", title="样式")
    """As the first page shows it."""
    position: Annotated[Position, reading(_read_position), saying(_say_position)] = Field(
        default="center", title="位置"
    )
    indent: Indent = Field(default=Length(), title="缩进")
    font: Fonts = Field(default=None, title="字体")
    size: Size = Field(default=None, title="字号")
