"""One font under its several names."""

from collections.abc import Iterable

from zhangfa.templates.values import squeezed

_CHINESE_NAMES = {
    "simsun": "宋体",
    "nsimsun": "宋体",
    "新宋体": "宋体",
    "songtisc": "宋体",
    "宋体-简": "宋体",
    "simhei": "黑体",
    "heitisc": "黑体",
    "黑体-简": "黑体",
    "fangsong": "仿宋",
    "fangsong_gb2312": "仿宋_gb2312",
    "kaiti": "楷体",
    "kaiti_gb2312": "楷体_gb2312",
    "kaitisc": "楷体",
    "楷体-简": "楷体",
    "stsong": "华文宋体",
    "stzhongsong": "华文中宋",
    "stfangsong": "华文仿宋",
    "stkaiti": "华文楷体",
    "stheiti": "华文黑体",
    "stxihei": "华文细黑",
    "stxingkai": "华文行楷",
    "stxinwei": "华文新魏",
    "microsoftyahei": "微软雅黑",
    "dengxian": "等线",
    "lisu": "隶书",
    "youyuan": "幼圆",
    "fzxiaobiaosong-b05s": "方正小标宋简体",
    "fzxiaobiaosong-b05": "方正小标宋_gbk",
    "fzfangsong-z02s": "方正仿宋简体",
    "fzfangsong-z02": "方正仿宋_gbk",
    "fzhei-b01s": "方正黑体简体",
    "fzhei-b01": "方正黑体_gbk",
    "fzkai-z03s": "方正楷体简体",
    "fzkai-z03": "方正楷体_gbk",
    "pmingliu": "新細明體",
    "mingliu": "細明體",
    "dfkai-sb": "標楷體",
}
_WORD_DEFAULTS = {"chinese_font": "宋体", "latin_font": "Times New Roman"}


def is_among(font: str, accepted: Iterable[str], kind: str) -> bool:
    """`kind` is `chinese_font` or `latin_font`."""
    return _key(font or _WORD_DEFAULTS[kind]) in map(_key, accepted)


def _key(font: str) -> str:
    # LibreOffice writes a font's stand-ins after it.
    name = squeezed(font).partition(";")[0]
    return _CHINESE_NAMES.get(name, name)
