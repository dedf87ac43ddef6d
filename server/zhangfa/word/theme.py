"""The typefaces behind theme font names such as `minorEastAsia`."""

from zhangfa.word.ooxml import W
from zhangfa.word.package import Package

_SCRIPTS = {"zh-tw": "Hant", "zh-hk": "Hant", "zh-mo": "Hant", "ja-jp": "Jpan", "ko-kr": "Hang"}


def theme_fonts(package: Package) -> dict[str, str]:
    theme = package.related_tree("theme")
    if theme is None:
        return {}
    settings = package.related_tree("settings")
    languages = None if settings is None else settings.find(W + "themeFontLang")
    language = "" if languages is None else languages.get(W + "eastAsia", "")
    script = _SCRIPTS.get(language.lower(), "Hans")

    def typeface(rank: str, step: str) -> str:
        font = theme.find(f"{{*}}themeElements/{{*}}fontScheme/{{*}}{rank}Font/{{*}}{step}")
        return "" if font is None else font.get("typeface", "")

    fonts = {}
    for rank in ("major", "minor"):
        fonts[f"{rank}Ascii"] = fonts[f"{rank}HAnsi"] = typeface(rank, "latin")
        fonts[f"{rank}EastAsia"] = typeface(rank, f"font[@script='{script}']") or typeface(rank, "ea")
        fonts[f"{rank}Bidi"] = typeface(rank, "cs")
    return fonts
