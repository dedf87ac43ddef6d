"""The writer: carries out an edit plan on the original XML, and saves the package."""

from zhangfa.word.editing.facts import source_facts, source_notices
from zhangfa.word.editing.saving import save
from zhangfa.word.editing.writer import Outcome, apply_plan

__all__ = ["Outcome", "apply_plan", "save", "source_facts", "source_notices"]
