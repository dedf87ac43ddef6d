"""What people are told about numbers that were not changed."""

from zhangfa.messages import Notice, Wording
from zhangfa.styling.structure.records import NumberFault

_STAYS_TYPED = Wording(
    "This number stays typed: an automatic one would read differently, or change something else.",
    "此编号仍为手动输入：改为自动编号后显示会有不同，或会连带改变其他内容。",
)


def stays_typed(paragraph: int) -> Notice:
    return Notice("number_stays_typed", _STAYS_TYPED, paragraph)


def fault_notice(fault: NumberFault) -> Notice:
    wording = Wording(
        f"{fault.found} stands where {fault.expected} was expected. It keeps its number.",
        f"此处编号为“{fault.found}”，按顺序应为“{fault.expected}”。已保留原编号。",
    )
    return Notice(f"number_{fault.kind}", wording, fault.paragraph)
