"""A colour for each role. Related roles share a hue, so that a page reads at a glance."""

import colorsys
import zlib

from zhangfa.document import HEADINGS, Role

_FAMILIES = {
    350: (Role.TITLE, Role.COVER_TITLE, Role.BODY_TITLE, Role.SUBTITLE, Role.ISSUER_MARK),
    215: (*HEADINGS, Role.ITEM_HEADING),
    265: (Role.MATTER_HEADING, Role.TOC, Role.REFERENCE, Role.ATTACHMENT_MARK, Role.ATTACHMENT_NOTE),
    300: (Role.ABSTRACT_ZH, Role.ABSTRACT_EN, Role.KEYWORDS_ZH, Role.KEYWORDS_EN),
    135: (Role.LIST_ITEM, Role.CLAUSE, Role.INTRODUCTION),
    180: (Role.FIGURE_CAPTION, Role.TABLE_CAPTION, Role.FIGURE, Role.TABLE),
    80: (Role.FORMULA, Role.CODE, Role.NOTE),
    45: (
        *(Role.AUTHOR, Role.ADVISOR, Role.CLASS_NAME, Role.AFFILIATION, Role.EMAIL, Role.ORGANIZATION),
        *(Role.DATE, Role.COVER_TEXT, Role.FORM_LABEL),
    ),
    20: (
        *(Role.RECIPIENT, Role.ISSUER, Role.ISSUE_DATE, Role.SIGNATURE, Role.SIGN_DATE, Role.DOCUMENT_NUMBER),
        *(Role.SIGNER, Role.COPY_NUMBER, Role.SECRECY, Role.CC, Role.PRINTER),
    ),
}
_PLACES = {role: (hue, at / len(roles)) for hue, roles in _FAMILIES.items() for at, role in enumerate(roles)}
# Levels are what a reviewer compares most, so they lie further apart than other relatives.
_PLACES |= zip(HEADINGS, ((228, 0.1), (208, 0.6), (188, 0.0), (255, 1.0), (170, 0.3)), strict=True)
_GREY = frozenset({Role.BODY, Role.EMPTY, Role.HEADER, Role.FOOTER, Role.FOOTNOTE})


def role_color(role: Role) -> str:
    """#rrggbb, strong enough for a marker on a light or a dark ground."""
    return "#" + _color(role, 0.40, 0.24)


def tint(role: Role) -> str:
    """RRGGBB, pale enough to stand behind text."""
    return _color(role, 0.80, 0.13).upper()


def _color(role: Role, darkest: float, spread: float) -> str:
    hue, rank = _PLACES.get(role) or (zlib.crc32(role.encode()) % 360, 0.5)
    saturation, rank = (0.0, 1.0) if role in _GREY else (0.68, rank)
    channels = colorsys.hls_to_rgb((hue - 16 * rank) % 360 / 360, darkest + spread * rank, saturation)
    return bytes(round(255 * channel) for channel in channels).hex()
