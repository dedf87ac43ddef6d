"""What a template put into a document, and its author did not."""

from dataclasses import replace

from zhangfa.analyses.text.prose import Prose
from zhangfa.document import Role


def without_boilerplate(prose: Prose) -> Prose:
    return replace(prose, passages=tuple(p for p in prose.passages if p.role is not Role.FORM_LABEL))
