"""What a check finds: single deviations, and the groups in which people are told of them."""

from dataclasses import dataclass
from typing import NamedTuple

from zhangfa.document import Role
from zhangfa.messages import Language, Notice, Wording


class Place(NamedTuple):
    paragraph: int | None
    """The source index; None for the document as a whole."""
    excerpt: str = ""
    under: str = ""
    """The heading that it stands under."""


@dataclass(frozen=True, slots=True)
class Finding:
    """Like deviations."""

    code: str
    role: Role | None
    property: str | None
    subject: Wording
    found: Wording
    required: Wording
    mendable: bool
    """Whether formatting puts it right."""
    places: tuple[Place, ...]

    def message(self, language: Language) -> str:
        form = Wording("{}: {}; required: {}", "{}：{}，应为 {}").say(language)
        return form.format(*(part.say(language) for part in (self.subject, self.found, self.required)))

    def to_json(self, language: Language) -> dict[str, object]:
        return {
            "code": self.code,
            "role": self.role and self.role.value,
            "property": self.property,
            "subject": self.subject.say(language),
            "found": self.found.say(language),
            "required": self.required.say(language),
            "message": self.message(language),
            "mendable": self.mendable,
            "places": [
                {"index": at, "excerpt": excerpt, "under": under} for at, excerpt, under in self.places
            ],
        }


@dataclass(frozen=True, slots=True)
class Checked:
    template: str
    type: str | None
    """As recognised; None where the roles were given."""
    findings: tuple[Finding, ...]
    """The weightiest first."""
    notices: tuple[Notice, ...]

    def to_json(self, language: Language) -> dict[str, object]:
        return {
            "template": self.template,
            "type": self.type,
            "findings": [finding.to_json(language) for finding in self.findings],
            "notices": [
                {"code": notice.code, "message": notice.wording.say(language), "paragraph": notice.paragraph}
                for notice in self.notices
            ],
        }
