"""The report as a page that stands alone."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from zhangfa.messages import Language, Wording
from zhangfa.styling.check import summary
from zhangfa.styling.check.findings import Checked

_PLACES_IN_VIEW = 2
_MOST_PLACES = 200


def report_html(checked: Checked, name: str, language: Language) -> str:
    """A page that needs no other file and runs no script. `name` is the document's."""
    return _page().render(
        checked=checked,
        name=name,
        language=language,
        summary=summary,
        sections=summary.sections(checked),
        say=lambda en, zh: Wording(en, zh).say(language),
        in_view=_PLACES_IN_VIEW,
        most=_MOST_PLACES,
    )


@cache
def _page() -> Template:
    folder = FileSystemLoader(Path(__file__).parent)
    pages = Environment(loader=folder, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return pages.get_template("report.html")
