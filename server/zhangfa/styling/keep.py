"""The `keep` template: a style for each role, from the way this document mostly formats that role."""

from collections.abc import Mapping, Sequence

from zhangfa.document import Document, Role
from zhangfa.messages import Language
from zhangfa.styling import contents, references
from zhangfa.styling.closed_gaps import keep_gaps_closed, roles_with_closed_gaps
from zhangfa.styling.comments import comment_notices
from zhangfa.styling.drafts import PROSE, Draft
from zhangfa.styling.evening import even_out
from zhangfa.styling.evidence import headings_in_catch_all, in_role_styles
from zhangfa.styling.field_codes import style_fields
from zhangfa.styling.leads import lead_style, split_lead
from zhangfa.styling.lookalikes import Line, heading_lookalikes
from zhangfa.styling.names import naming_language
from zhangfa.styling.outline import outline_notices, settle_outline
from zhangfa.styling.padding import replace_padding
from zhangfa.styling.page_breaks import replace_enters
from zhangfa.styling.plan import CharacterStyle, Lead, Plan, SourceFacts
from zhangfa.styling.role_styles import Naming, assign_styles
from zhangfa.styling.scope import assign_parts, edits_for_the_rest, paragraphs_to_style


def plan_keep(document: Document, roles: Mapping[int, Role], facts: SourceFacts) -> Plan:
    """A paragraph that `roles` leaves out keeps its style."""
    language = naming_language(document)
    fields = style_fields(document, facts.aliases)
    settled = in_role_styles(document)
    drafts = [
        Draft(p, role, p.format, None) for p, role in paragraphs_to_style(document, roles, settled=settled)
    ]
    drafts = references.keep_quoted_together(drafts, fields, settled=settled)
    notices = list(comment_notices(document, roles, drafts, settled=settled))
    if not drafts:
        return Plan(notices=tuple(notices))
    lead_styles = _find_leads(drafts, language)
    assign_parts(drafts)
    settle_outline(drafts)
    for draft in drafts:
        replace_padding(draft, facts)
    gap_changes = keep_gaps_closed(document, drafts, facts.closing_gaps)
    tight = roles_with_closed_gaps(drafts, facts.closing_gaps)
    even_out([draft for draft in drafts if draft.source.index not in facts.closing_gaps], facts.with_ruby)
    removed = replace_enters(document, drafts, facts)
    single_style = references.roles_found_by_style(drafts, fields) | tight
    naming = Naming(language, single_style, contents.needs_caption_styles(fields, drafts))
    lookalikes = _text_like_headings(drafts)
    for draft in drafts:
        draft.like_heading = draft.source.index in lookalikes and draft.role not in single_style
    styles = assign_styles(drafts, naming)

    edits = [draft.edit() for draft in drafts]
    edits += edits_for_the_rest(document, {*(edit.paragraph for edit in edits), *removed}, gap_changes)
    notices += outline_notices(drafts)
    new_styles = {edit.paragraph: edit.style for edit in edits if edit.style}
    codes = [
        *contents.rewrite_contents(fields, drafts),
        *references.rewrite_quotations(fields, drafts),
        *references.rewrite_restarts(document, fields, new_styles, notices),
    ]
    field_codes = {old.text: new.text for old, new in codes if new != old}
    notices += contents.contents_notices(fields, drafts, field_codes)
    return Plan(
        styles=tuple(styles),
        character_styles=lead_styles,
        edits=tuple(sorted(edits, key=lambda edit: edit.paragraph)),
        removed=tuple(removed),
        field_codes=field_codes,
        notices=tuple(notices),
    )


def _text_like_headings(drafts: Sequence[Draft]) -> set[int]:
    found = heading_lookalikes(Line(d.source, d.role, d.text) for d in drafts if d.text)
    roles = {draft.role for draft in drafts}
    if len(roles) > 1 and Role.BODY in roles:
        return found
    # Left in one style with the sentences, these would make the result pass for an author's own styling.
    by_role = [d.source._replace(style=d.role, text_format=d.text or d.source.text_format) for d in drafts]
    return found | {p.index for p in headings_in_catch_all(by_role) if p.style in PROSE}


def _find_leads(drafts: Sequence[Draft], language: Language) -> tuple[CharacterStyle, ...]:
    styles = {}
    for draft in drafts:
        split = split_lead(draft.source, may_have_lead=draft.role in PROSE)
        draft.text = split.rest
        if split.lead:
            style = lead_style(split, language)
            styles[style.name] = style
            draft.lead = Lead(style.name, split.lead_length)
    return tuple(styles.values())
