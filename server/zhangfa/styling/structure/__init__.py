"""Live structure: what was typed becomes numbering, fields and page breaks that Word keeps up to date."""

from zhangfa.styling.structure.faults import number_faults
from zhangfa.styling.structure.records import AS_TYPED, Live, NumberFault, StructureReport

__all__ = ["AS_TYPED", "Live", "NumberFault", "StructureReport", "number_faults"]
