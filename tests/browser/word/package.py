"""A .docx as parts that can be changed and zipped again."""

import base64
import io
import posixpath
import zipfile

from lxml import etree

Element = etree._Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
FLAT = "{http://schemas.microsoft.com/office/2006/xmlPackage}"
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
_RELATIONSHIPS = "{http://schemas.openxmlformats.org/package/2006/relationships}"
_TYPES = "{http://schemas.openxmlformats.org/package/2006/content-types}"


def element(tag: str, *children: Element, **attributes: str) -> Element:
    made = etree.Element(W + tag, {W + name: value for name, value in attributes.items()}, {"w": W[1:-1]})
    made.extend(children)
    return made


def value_of(parent: Element, *path: str) -> str | None:
    found = parent.find("/".join(W + tag for tag in path))
    return None if found is None else found.get(W + "val")


def remove(node: Element) -> None:
    parent = node.getparent()
    if parent is not None:
        parent.remove(node)


class Package:
    def __init__(self, data: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self._files = {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
        self._trees: dict[str, Element] = {}
        self._main_name = self._target("_rels/.rels", "", "officeDocument") or "word/document.xml"
        self._folder, file = posixpath.split(self._main_name)
        self._links = posixpath.join(self._folder, "_rels", f"{file}.rels")
        self.main = self._tree(self._main_name)

    def find(self, kind: str) -> Element | None:
        """The root of the styles, comments, numbering or settings."""
        name = self._target(self._links, self._folder, kind)
        return self._tree(name) if name and (name in self._files or name in self._trees) else None

    def ensure(self, kind: str) -> Element:
        if (found := self.find(kind)) is not None:
            return found
        name = posixpath.join(self._folder, f"{kind}.xml")
        link = {"Id": f"simulated-{kind}", "Type": _RELATION + kind, "Target": f"{kind}.xml"}
        etree.SubElement(self._tree(self._links), _RELATIONSHIPS + "Relationship", link)
        content_type = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
        override = {"PartName": f"/{name}", "ContentType": content_type}
        etree.SubElement(self._tree("[Content_Types].xml"), _TYPES + "Override", override)
        self._trees[name] = element(kind)
        return self._trees[name]

    def zipped(self, comment: bytes = b"") -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.comment = comment
            for name, content in self._contents().items():
                archive.writestr(name, content)
        return buffer.getvalue()

    def flat(self) -> str:
        """The package as Flat OPC."""
        types = {
            entry.get("PartName") or entry.get("Extension"): entry.get("ContentType", "")
            for entry in self._tree("[Content_Types].xml")
        }
        root = etree.Element(FLAT + "package", nsmap={"pkg": FLAT[1:-1]})
        for name, content in self._contents().items():
            if name == "[Content_Types].xml":
                continue
            content_type = types.get(f"/{name}") or types.get(name.rpartition(".")[2], "")
            part = etree.SubElement(root, FLAT + "part", {FLAT + "name": f"/{name}"})
            part.set(FLAT + "contentType", content_type)
            if content_type.endswith("xml"):
                etree.SubElement(part, FLAT + "xmlData").append(etree.fromstring(content))
            else:
                etree.SubElement(part, FLAT + "binaryData").text = base64.b64encode(content).decode()
        return etree.tostring(root, encoding="unicode")

    def _contents(self) -> dict[str, bytes]:
        return self._files | {
            name: etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)
            for name, tree in self._trees.items()
        }

    def _tree(self, name: str) -> Element:
        if name not in self._trees:
            self._trees[name] = etree.fromstring(self._files[name])
        return self._trees[name]

    def _target(self, links: str, folder: str, kind: str) -> str | None:
        for link in self._tree(links):
            if link.get("Type") == _RELATION + kind:
                return posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        return None
