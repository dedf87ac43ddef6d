"""The Word API's objects. A member that is not here, or is newer than the host, fails as it would in Word."""

import base64

from tests.browser.word import formats
from tests.browser.word.package import W
from tests.browser.word.styles import BUILT_IN


class ApiError(Exception):
    """Its argument is the error code."""


def api(version, writes=False):
    """Marks a member. `GetRange` is `get_range`; the property `Text` is `text`, and is set by `set_text`."""

    def mark(member):
        member.version, member.writes = version, writes
        return member

    return mark


class ApiObject:
    def __init__(self, word, target=None):
        self.word, self.document, self.target = word, word.document, target

    def exists(self):
        return True


class Collection(ApiObject):
    """Its target gives the items as they are now."""

    @api("1.3")
    def get_first(self):
        return self.target()[0]

    @api("1.3")
    def get_last(self):
        return self.target()[-1]


class Application(ApiObject):
    @api("1.3")
    def create_document(self, encoded):
        return CreatedDocument(self.word, base64.b64decode(encoded))


class CreatedDocument(ApiObject):
    @api("1.3")
    def open(self):
        self.word.opened.append(self.target)


class Root(ApiObject):
    @api("1.1")
    def body(self):
        return Body(self.word, "MainDoc")

    @api("1.1")
    def get_selection(self):
        return Range(self.word, self.word.selection())

    @api("1.4")
    def change_tracking_mode(self):
        return "TrackAll" if self.document.tracking else "Off"

    @api("1.7")
    def get_annotation_by_id(self, key):
        if key not in self.word.annotations:
            raise ApiError("ItemNotFound")
        return Annotation(self.word, key)


class Body(ApiObject):
    @api("1.3")
    def type(self):
        return self.target

    @api("1.1")
    def paragraphs(self):
        return Collection(self.word, lambda: [Paragraph(self.word, p) for p in self.document.paragraphs])

    @api("1.1")
    def get_ooxml(self):
        return self.document.package.flat()

    @api("1.4")
    def get_comments(self):
        return _comments(self.word, self.document.body)


def _format(name, version="1.1"):
    """The getter and the setter of a property in formats.py."""
    return (
        api(version)(lambda self: formats.read(self.target, name)),
        api(version, writes=True)(lambda self, value: formats.write(self.target, name, value)),
    )


class Font(ApiObject):
    size, set_size = _format("size")
    bold, set_bold = _format("bold")
    italic, set_italic = _format("italic")
    color, set_color = _format("color")
    name_far_east, set_name_far_east = _format("name_far_east", "D1.3")
    name_ascii, set_name_ascii = _format("name_ascii", "D1.3")

    def exists(self):
        return self.document.holds(self.target)


class Paragraph(ApiObject):
    alignment, set_alignment = _format("alignment")
    left_indent, set_left_indent = _format("left_indent")
    right_indent, set_right_indent = _format("right_indent")
    first_line_indent, set_first_line_indent = _format("first_line_indent")
    space_before, set_space_before = _format("space_before")
    space_after, set_space_after = _format("space_after")

    def exists(self):
        return self.document.holds(self.target)

    @api("1.1")
    def font(self):
        return Font(self.word, self.target)

    @api("1.1")
    def text(self):
        return self.document.listing.text(self.target)

    @api("1.1")
    def style(self):
        return self.document.styles.shown(self.document.styles.name_of(self.target))

    @api("1.1", writes=True)
    def set_style(self, shown):
        self._restyle(self.document.styles.from_shown(shown))

    @api("1.3")
    def style_built_in(self):
        name = self.document.styles.name_of(self.target).lower()
        return next((key for key, value in BUILT_IN.items() if value.lower() == name), "Other")

    @api("1.3", writes=True)
    def set_style_built_in(self, key):
        self._restyle(BUILT_IN.get(key))

    def _restyle(self, name):
        if name is None:
            raise ApiError("InvalidArgument")
        self.document.styles.apply(self.target, name)

    @api("1.3")
    def get_range(self, _location=None):
        return Range(self.word, [self.target])

    @api("1.1")
    def get_ooxml(self):
        """Word would cut the body down to this paragraph."""
        return self.document.package.flat()

    @api("1.1")
    def select(self, _mode=None):
        self.word.selected = [self.target]

    @api("1.1", writes=True)
    def insert_paragraph(self, text, location):
        paragraph = self.document.new_paragraph(text, like=self.target)
        {"Before": self.target.addprevious, "After": self.target.addnext}[location](paragraph)
        return Paragraph(self.word, paragraph)

    @api("1.1", writes=True)
    def insert_ooxml(self, flat, location):
        if location != "Start":
            raise ApiError("NotImplemented")
        self.document.insert_ooxml(self.target, flat)
        return self.get_range()

    @api("1.1", writes=True)
    def delete(self):
        self.document.delete(self.target)

    @api("1.4")
    def get_comments(self):
        return _comments(self.word, self.target)

    @api("1.7")
    def insert_annotations(self, annotations):
        if not self.word.subscription:
            raise ApiError("NotImplemented")
        keys = []
        for critique in annotations["critiques"]:
            if not 0 < critique["length"] <= len(self.text().encode("utf-16-le")) // 2 - critique["start"]:
                raise ApiError("InvalidArgument")
            keys.append(self.word.new_key())
            self.word.annotations[keys[-1]] = (self.target, critique["colorScheme"])
        return keys


class Range(ApiObject):
    """Its target is a list of whole paragraphs."""

    @api("1.1")
    def paragraphs(self):
        return Collection(self.word, lambda: [Paragraph(self.word, p) for p in self.target])

    @api("1.3")
    def parent_body(self):
        in_cell = self.target[0].getparent().tag == W + "tc"
        return Body(self.word, self.word.story or ("TableCell" if in_cell else "MainDoc"))

    @api("1.3")
    def expand_to(self, other):
        paragraphs = self.document.paragraphs
        places = [paragraphs.index(one) for one in self.target + other.target]
        return Range(self.word, paragraphs[min(places) : max(places) + 1])

    @api("1.1")
    def select(self, _mode=None):
        self.word.selected = self.target

    @api("1.3")
    def compare_location_with(self, other):
        paragraphs = self.document.paragraphs
        distance = paragraphs.index(self.target[0]) - paragraphs.index(other.target[0])
        if distance == 0:
            return "Equal"
        return ("Adjacent" if abs(distance) == 1 else "") + ("Before" if distance < 0 else "After")

    @api("1.4", writes=True)
    def insert_comment(self, text):
        return Comment(self.word, self.document.add_comment(self.target[0], text, "User", self.target[-1]))

    @api("1.8")
    def highlight(self, _color=None):
        self.word.highlights.update(self.target)

    @api("1.8")
    def remove_highlight(self):
        self.word.highlights.difference_update(self.target)


class Comment(ApiObject):
    def exists(self):
        return self.target.getparent() is not None

    @api("1.4")
    def content(self):
        return self.document.comment_text(self.target)

    @api("1.4")
    def replies(self):
        return Collection(self.word, lambda: [Reply(self.word, text) for text in self._replies()])

    def _replies(self):
        return self.document.replies.get(self.target, [])

    @api("1.4", writes=True)
    def delete(self):
        self.document.delete_comment(self.target)


class Reply(ApiObject):
    @api("1.4")
    def content(self):
        return self.target


class Annotation(ApiObject):
    @api("1.7")
    def delete(self):
        del self.word.annotations[self.target]


def _comments(word, within):
    return Collection(word, lambda: [Comment(word, comment) for comment in word.document.comments(within)])
