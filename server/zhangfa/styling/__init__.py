"""From roles to an edit plan. Nothing here knows OOXML."""

from zhangfa.styling.declared import declared_roles
from zhangfa.styling.keep import plan_keep
from zhangfa.styling.plan import Plan

__all__ = ["Plan", "declared_roles", "plan_keep"]
