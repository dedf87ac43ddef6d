"""Page set-up, page numbers, and the pages that no template touches."""

from collections.abc import Collection, Mapping, Set
from typing import TYPE_CHECKING

from zhangfa.document import Document, Role
from zhangfa.styling.pages.plan import PagePlan
from zhangfa.word import Package
from zhangfa.word.pages.marks import LEAVE_ALONE

if TYPE_CHECKING:
    from zhangfa.templates.page import Page, PageNumbers
    from zhangfa.templates.schema import Template

__all__ = ["LEAVE_ALONE", "apply_pages", "left_alone", "page_of", "plan_pages"]


def left_alone(package: Package, document: Document, pages: Collection[int] = ()) -> frozenset[int]:
    """Source indexes. `pages` count from 1, and are marked in the package for later runs."""
    return frozenset()


def plan_pages(
    package: Package,
    template: "Template",
    left_alone: Set[int],
    document: Document,
    roles: Mapping[int, Role],
) -> PagePlan:
    """Changes nothing. The roles tell which pages are a cover."""
    return PagePlan()


def apply_pages(package: Package, plan: PagePlan) -> None:
    """Paragraphs keep their indexes."""


def page_of(package: Package) -> "tuple[Page, PageNumbers | None]":
    """The set-up of the section that holds most text."""
    from zhangfa.templates.page import Page

    return Page(), None
