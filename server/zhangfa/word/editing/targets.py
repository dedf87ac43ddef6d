"""What a style or an edited paragraph should resolve to."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from zhangfa.document import ParagraphFormat, Role, TextFormat
from zhangfa.styling.plan import Change, ParagraphEdit, ParagraphStyle
from zhangfa.word.editing.resolver import Layout, ListPlace
from zhangfa.word.editing.settings import FONTS, Setting, Settings, cancelling
from zhangfa.word.editing.survey import ParagraphSite, RunLook
from zhangfa.word.editing.vocabulary import (
    PARAGRAPH_SETTINGS,
    TEXT_SETTINGS,
    value_of,
    with_value,
    with_values_of,
)

_RUN_DETAILS = frozenset(
    {*FONTS, "sz", "szCs", "b", "bCs", "i", "iCs", "color", "kern", "spacing", "w", "caps"}
)
_NEVER_IN_STYLES = ("framePr", "divId", "cnfStyle", "textDirection")
_USUAL_SIZE = 12.0

_Ballots = Sequence[tuple[Settings, int]]


class Member(NamedTuple):
    edit: ParagraphEdit
    site: ParagraphSite


class StyleTarget(NamedTuple):
    layout: Layout
    text: Settings
    size: float
    lacking: frozenset[str] = frozenset()
    """Fonts that some of its text leaves to Word. Nothing direct could undo one that a style named."""


def style_target(style: ParagraphStyle, members: Sequence[Member], themes: Mapping[str, str]) -> StyleTarget:
    """The plan's values as most members spell them, and most members' choice for all else."""
    size = style.text.size if style.text else _USUAL_SIZE
    paragraphs = Counter((member.site.look, member.edit.changes) for member in members)
    runs: Counter[tuple[RunLook, tuple[Change, ...]]] = Counter()
    present = set()
    for edit, site in members:
        looks = [run.look for run in site.runs]
        present.update(looks, (site.mark_look,))
        runs[_sample_run(site), edit.changes] += 1
    ballots = [(changed(look.layout.settings, changes, size), n) for (look, changes), n in paragraphs.items()]
    layout = _elect(ballots, style.format, themes, size)
    places: Counter[ListPlace | None] = Counter()
    for (look, _), count in paragraphs.items():
        places[look.layout.place] += count
    place = next((place for place, count in places.items() if 2 * count > len(members)), None)

    ballots = [(changed_text(look.settings, changes, themes), n) for (look, changes), n in runs.items()]
    lacking = frozenset(font for font in FONTS if any(font not in look.settings for look in present))
    wanted = _RUN_DETAILS - lacking - ({"color"} if style.role is Role.TOC else set())
    text = {name: s for name, s in _elect(ballots, style.text, themes, size).items() if name in wanted}
    layout = {
        name: setting
        for name, setting in layout.items()
        if not name.startswith(_NEVER_IN_STYLES) and cancelling(name, setting.items)
    }
    return StyleTarget(Layout(layout, place if style.role is not Role.TOC else None), text, size, lacking)


def changed(settings: Settings, changes: Sequence[Change], size: float) -> Settings:
    for name, _, new in changes:
        if name in PARAGRAPH_SETTINGS:
            settings = with_value(settings, name, new, size)
    return settings


def changed_text(
    settings: Settings, changes: Sequence[Change], themes: Mapping[str, str], like: Settings | None = None
) -> Settings:
    """Where `like` has the new value, it is spelled as there, so that nothing direct is left over."""
    for name, old, new in changes:
        if name in TEXT_SETTINGS and value_of(name, settings, themes) == old:
            if like is not None and value_of(name, like, themes) == new:
                settings = with_values_of(settings, name, like)
            else:
                settings = with_value(settings, name, new, 0)
    return settings


def _sample_run(site: ParagraphSite) -> RunLook:
    """The look of its longest run of text."""
    looks = [run.look for run in site.runs if not run.look.in_equation]
    if len(set(looks)) < 2:
        return looks[0] if looks else site.mark_look
    longest, sample = 0, looks[-1]
    for run in site.runs:
        length = len((run.holder[-1].text or "").strip()) if len(run.holder) else 0
        if length > longest and not run.look.in_equation:
            longest, sample = length, run.look
    return sample


def _elect(
    ballots: _Ballots, planned: ParagraphFormat | TextFormat | None, themes: Mapping[str, str], size: float
) -> dict[str, Setting]:
    elected = _plurality(ballots)
    if planned is None:
        return elected
    for name in PARAGRAPH_SETTINGS if isinstance(planned, ParagraphFormat) else TEXT_SETTINGS:
        value = getattr(planned, name)
        if value_of(name, elected, themes) == value:
            continue
        agreeing = [ballot for ballot in ballots if value_of(name, ballot[0], themes) == value]
        if agreeing:
            elected = with_values_of(elected, name, _plurality(agreeing))
        else:
            elected = with_value(elected, name, value, size)
    return elected


def _plurality(ballots: _Ballots) -> dict[str, Setting]:
    if len(ballots) == 1:
        return dict(ballots[0][0])
    total = sum(count for _, count in ballots)
    tallies: dict[str, dict[Setting, int]] = {}
    for settings, count in ballots:
        for name, setting in settings.items():
            tally = tallies.setdefault(name, {})
            tally[setting] = tally.get(setting, 0) + count
    elected = {}
    for name, tally in tallies.items():
        meanings: dict[Hashable, int] = {}
        for setting, count in tally.items():
            meanings[setting.meaning] = meanings.get(setting.meaning, 0) + count
        winner = max(meanings, key=meanings.__getitem__)
        if meanings[winner] > total - sum(tally.values()):
            elected[name] = max((s for s in tally if s.meaning == winner), key=tally.__getitem__)
    return elected
