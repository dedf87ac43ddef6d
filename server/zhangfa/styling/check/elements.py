"""What a document must have, and the order of its headings and numbers."""

from collections.abc import Iterable, Iterator, Mapping

from zhangfa.document import Document, Mark, Role
from zhangfa.markers import marker_of
from zhangfa.messages import Wording
from zhangfa.styling.check.findings import Deviation, Rule
from zhangfa.styling.check.wording import subject_of, verbatim
from zhangfa.styling.drafts import OUTLINE_LEVELS, RUNNING_TEXT
from zhangfa.styling.scope import OPEN_ENCLOSURE
from zhangfa.styling.structure import number_faults

_SERVED_BY: Mapping[Role, Iterable[Role]] = {
    Role.TITLE: [Role.COVER_TITLE],
    Role.BODY: RUNNING_TEXT,
    Role.ISSUER: [Role.SIGNATURE],
    Role.ISSUE_DATE: [Role.SIGN_DATE],
}
_NUMBER_FAULTS = {
    "skipped": Wording("number skipped", "序号跳号"),
    "repeated": Wording("number repeated or out of order", "序号重复或错序"),
}


def missing_elements(
    document: Document, roles: Mapping[int, Role], required: Iterable[Role]
) -> Iterator[Deviation]:
    present = {roles.get(p.index) for p in document.paragraphs if p.needs_role}
    # Contents that have never been updated are a field without entries.
    if any(code.split()[:1] == ["TOC"] for p in document.paragraphs for code in p.fields):
        present.add(Role.TOC)
    for role in required:
        if present.isdisjoint([role, *_SERVED_BY.get(role, ())]):
            rule = Rule("missing_element", role.label, Wording("at least one", "必须具备"), False, role)
            yield Deviation(rule, None, Wording("missing", "未找到"))


def skipped_levels(document: Document, roles: Mapping[int, Role]) -> Iterator[Deviation]:
    """By role, and by a decimal number: 2.1.1 straight under 2 skips a level, whatever it is taken for."""
    level_above = depth_above = 0
    for paragraph in document.paragraphs:
        role = roles.get(paragraph.index, Role.EMPTY)
        if role in OPEN_ENCLOSURE:
            level_above = depth_above = 0
        if Mark.IN_TEXT_BOX in paragraph.marks or not (role in OUTLINE_LEVELS or role is Role.CLAUSE):
            continue
        depth = len(marker_of(f"{paragraph.number} {paragraph.text[:32]}").path)
        if role is Role.CLAUSE:
            level_above, depth_above = (depth, depth) if depth > 1 else (level_above, depth_above)
            continue
        level = OUTLINE_LEVELS[role]
        skip = (level_above, level) if level > level_above + 1 else (depth_above, depth)
        # In a form, the cell beside a heading may name the level above it.
        if skip[1] > skip[0] + 1 and (skip[0] or (level > 1 and not paragraph.cell)):
            yield _skipped_level(paragraph.index, role, *skip)
        level_above, depth_above = level, max(level, depth)


def _skipped_level(index: int, role: Role, above: int, level: int) -> Deviation:
    found = Wording(f"level {level} follows level {above}", f"第{above}级之后直接出现第{level}级")
    if not above:
        found = Wording(f"level {level} comes first", f"从第{level}级开始")
    wanted = Wording(f"a level {above + 1} heading before it", f"其前应有第{above + 1}级标题")
    return Deviation(
        Rule("skipped_level", Wording("Heading levels", "标题层级"), wanted, False, role), index, found
    )


def wrong_numbers(document: Document, roles: Mapping[int, Role]) -> Iterator[Deviation]:
    for fault in number_faults(document, roles):
        role, kind = roles[fault.paragraph], _NUMBER_FAULTS[fault.kind]
        subject = subject_of(role.label, kind)
        rule = Rule(f"{fault.kind}_number", subject, verbatim(fault.expected), False, role)
        yield Deviation(rule, fault.paragraph, verbatim(fault.found))
