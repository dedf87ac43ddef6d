"""Builds a .docx from inline XML, so that a test shows all of its input.

docx(p("一、总则", ppr='<w:jc w:val="center"/>', rpr="<w:b/>") + p("正文"), styles=style("a", "Normal"))
"""

import base64
import io
import zipfile
from collections.abc import Mapping, Sequence
from xml.sax.saxutils import escape, quoteattr

Link = tuple[str, str, str]

_OOXML = "http://schemas.openxmlformats.org"
NAMESPACES = {
    "w": f"{_OOXML}/wordprocessingml/2006/main",
    "r": f"{_OOXML}/officeDocument/2006/relationships",
    "m": f"{_OOXML}/officeDocument/2006/math",
    "mc": f"{_OOXML}/markup-compatibility/2006",
    "a": f"{_OOXML}/drawingml/2006/main",
    "pic": f"{_OOXML}/drawingml/2006/picture",
    "wp": f"{_OOXML}/drawingml/2006/wordprocessingDrawing",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
    "v": "urn:schemas-microsoft-com:vml",
    "o": "urn:schemas-microsoft-com:office:office",
}
_DECLARATIONS = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
_PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_STRICT = {
    NAMESPACES["w"]: "http://purl.oclc.org/ooxml/wordprocessingml/main",
    NAMESPACES["r"]: "http://purl.oclc.org/ooxml/officeDocument/relationships",
    NAMESPACES["m"]: "http://purl.oclc.org/ooxml/officeDocument/math",
    f"{_OOXML}/drawingml/2006/": "http://purl.oclc.org/ooxml/drawingml/",
}
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def docx(
    body: str = "",
    *,
    styles: str | None = None,
    numbering: str | None = None,
    comments: str | None = None,
    footnotes: str | None = None,
    endnotes: str | None = None,
    settings: str | None = None,
    theme: str | None = None,
    headers: Sequence[str] = (),
    footers: Sequence[str] = (),
    parts: Mapping[str, str | bytes | None] | None = None,
    relationships: Sequence[Link] = (),
    content_types: Mapping[str, str] | None = None,
    strict: bool = False,
) -> bytes:
    """Each XML argument is what goes inside that part's root; `theme` goes inside `a:fontScheme`.

    `headers` and `footers` are lists, related as header1, footer1 and so on; see `section`.
    A `picture` in the body brings its image. `parts` adds or replaces parts by name (None removes one),
    `content_types` does so for their types, and `relationships` are (id, kind, target) from the main part.
    """
    files: dict[str, str | bytes] = {"word/document.xml": _root("document", f"<w:body>{body}</w:body>")}
    types = {"word/document.xml": _WORD_TYPE.format("document.main")}
    links = list(relationships)

    def add(name: str, kind: str, xml: str, content_type: str | None = None) -> None:
        files[f"word/{name}.xml"] = xml
        types[f"word/{name}.xml"] = content_type or _WORD_TYPE.format(kind)
        links.append((name, kind, f"{name}.xml"))

    optional = {
        "styles": styles,
        "numbering": numbering,
        "comments": comments,
        "footnotes": footnotes,
        "endnotes": endnotes,
        "settings": settings,
    }
    for kind, xml in optional.items():
        if xml is not None:
            add(kind, kind, _root(kind, xml))
    for kind, tag, stories in (("header", "hdr", headers), ("footer", "ftr", footers)):
        for number, xml in enumerate(stories, 1):
            add(f"{kind}{number}", kind, _root(tag, xml))
    if theme is not None:
        scheme = f'<a:themeElements><a:fontScheme name="Test">{theme}</a:fontScheme></a:themeElements>'
        xml = f"{_PROLOG}<a:theme {_DECLARATIONS}>{scheme}</a:theme>"
        add("theme", "theme", xml, "application/vnd.openxmlformats-officedocument.theme+xml")
    if 'r:embed="picture"' in body:
        files["word/media/picture.png"] = PNG
        links.append(("picture", "image", "media/picture.png"))
    files = {
        "[Content_Types].xml": _content_types({**types, **(content_types or {})}),
        "_rels/.rels": relationships_xml([("main", "officeDocument", "word/document.xml")]),
        "word/_rels/document.xml.rels": relationships_xml(links),
        **files,
    }
    if strict:
        files = {name: _to_strict(xml) if isinstance(xml, str) else xml for name, xml in files.items()}
    return zipped({**files, **(parts or {})})


def zipped(files: Mapping[str, str | bytes | None]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            if content is not None:
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def relationships_xml(links: Sequence[Link]) -> str:
    """A kind is a full URI or its last word. A target with a scheme is external."""
    entries = "".join(
        f'<Relationship Id="{id_}" Type="{kind if "/" in kind else NAMESPACES["r"] + "/" + kind}" '
        f"Target={quoteattr(target)}" + (' TargetMode="External"/>' if "://" in target else "/>")
        for id_, kind, target in links
    )
    return f'{_PROLOG}<Relationships xmlns="{_OOXML}/package/2006/relationships">{entries}</Relationships>'


def r(text: str = "", rpr: str = "") -> str:
    return f'<w:r>{_wrap("rPr", rpr)}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def p(*content: str, ppr: str = "", rpr: str = "") -> str:
    """Content that starts with `<` is XML; any other becomes a run with `rpr`."""
    inner = "".join(piece if piece.startswith("<") else r(piece, rpr) for piece in content if piece)
    return f"<w:p>{_wrap('pPr', ppr)}{inner}</w:p>"


def table(*rows: Sequence[str], tblpr: str = "") -> str:
    """A row is a list of cells; a cell is text, block XML or a whole `w:tc`."""

    def cell(content: str) -> str:
        if content.startswith("<w:tc>"):
            return content
        return f"<w:tc>{content if content.startswith('<') else p(content)}</w:tc>"

    grid = '<w:gridCol w:w="2000"/>' * max(map(len, rows))
    lines = "".join(f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows)
    return f"<w:tbl><w:tblPr>{tblpr}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{lines}</w:tbl>"


def style(
    style_id: str,
    name: str,
    *,
    kind: str = "paragraph",
    based_on: str | None = None,
    default: bool = False,
    ppr: str = "",
    rpr: str = "",
    extra: str = "",
) -> str:
    flag = ' w:default="1"' if default else ""
    parent = f'<w:basedOn w:val="{based_on}"/>' if based_on else ""
    return (
        f'<w:style w:type="{kind}"{flag} w:styleId="{style_id}"><w:name w:val="{name}"/>'
        f"{parent}{_wrap('pPr', ppr)}{_wrap('rPr', rpr)}{extra}</w:style>"
    )


def defaults(*, ppr: str = "", rpr: str = "") -> str:
    return (
        f"<w:docDefaults><w:rPrDefault>{_wrap('rPr', rpr)}</w:rPrDefault>"
        f"<w:pPrDefault>{_wrap('pPr', ppr)}</w:pPrDefault></w:docDefaults>"
    )


def level(
    depth: int,
    number_format: str = "decimal",
    text: str = "%1.",
    *,
    start: int = 1,
    extra: str = "",
    ppr: str = "",
    rpr: str = "",
) -> str:
    """`extra` stands between the format and the text: `w:lvlRestart`, `w:pStyle`, `w:isLgl`, `w:suff`."""
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{number_format}"/>{extra}'
        f'<w:lvlText w:val="{text}"/>{_wrap("pPr", ppr)}{_wrap("rPr", rpr)}</w:lvl>'
    )


def abstract_num(definition_id: int, *levels: str) -> str:
    return f'<w:abstractNum w:abstractNumId="{definition_id}">{"".join(levels)}</w:abstractNum>'


def num(num_id: int, definition_id: int, overrides: str = "") -> str:
    return f'<w:num w:numId="{num_id}"><w:abstractNumId w:val="{definition_id}"/>{overrides}</w:num>'


def numbered(num_id: int = 1, depth: int = 0) -> str:
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{num_id}"/></w:numPr>'


def field_char(kind: str) -> str:
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_start(code: str) -> str:
    instruction = f'<w:r><w:instrText xml:space="preserve"> {escape(code)} </w:instrText></w:r>'
    return field_char("begin") + instruction + field_char("separate")


def field(code: str, result: str) -> str:
    return field_start(code) + r(result) + field_char("end")


def comment(comment_id: int, text: str) -> str:
    return f'<w:comment w:id="{comment_id}" w:author="Reviewer">{p(text)}</w:comment>'


def comment_start(comment_id: int) -> str:
    return f'<w:commentRangeStart w:id="{comment_id}"/>'


def comment_end(comment_id: int) -> str:
    return f'<w:commentRangeEnd w:id="{comment_id}"/><w:r><w:commentReference w:id="{comment_id}"/></w:r>'


def picture(link: str = 'r:embed="picture"') -> str:
    """An inline picture, 4 cm square."""
    size = 'cx="1440000" cy="1440000"'
    return (
        f'<w:r><w:drawing><wp:inline><wp:extent {size}/><wp:docPr id="1" name="Picture"/><a:graphic>'
        f'<a:graphicData uri="{NAMESPACES["pic"]}"><pic:pic><pic:nvPicPr><pic:cNvPr id="1" name="Picture"/>'
        f"<pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip {link}/></pic:blipFill><pic:spPr><a:xfrm>"
        f'<a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr></pic:pic>'
        "</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )


def text_box(blocks: str) -> str:
    """As Word saves one: the same content as Choice and as Fallback."""
    content = f"<w:txbxContent>{blocks}</w:txbxContent>"
    return (
        '<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wp:inline>'
        '<wp:extent cx="1440000" cy="720000"/><wp:docPr id="2" name="Box"/><a:graphic>'
        f'<a:graphicData uri="{NAMESPACES["wps"]}"><wps:wsp><wps:cNvSpPr txBox="1"/><wps:spPr/>'
        f"<wps:txbx>{content}</wps:txbx><wps:bodyPr/></wps:wsp></a:graphicData></a:graphic></wp:inline>"
        "</w:drawing></mc:Choice><mc:Fallback><w:pict><v:shape>"
        f"<v:textbox>{content}</v:textbox></v:shape></w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )


def equation(text: str) -> str:
    return f"<m:oMath><m:r><m:t>{escape(text)}</m:t></m:r></m:oMath>"


def section(*, header: int | None = None, footer: int | None = None, extra: str = "") -> str:
    """An A4 `w:sectPr`; `header` and `footer` count from 1 in the lists given to `docx`."""
    references = "".join(
        f'<w:{kind}Reference w:type="default" r:id="{kind}{number}"/>'
        for kind, number in (("header", header), ("footer", footer))
        if number
    )
    return f'<w:sectPr>{references}<w:pgSz w:w="11906" w:h="16838"/>{extra}</w:sectPr>'


def _wrap(tag: str, xml: str) -> str:
    return f"<w:{tag}>{xml}</w:{tag}>" if xml else ""


def _root(tag: str, xml: str) -> str:
    return f'{_PROLOG}<w:{tag} {_DECLARATIONS} mc:Ignorable="w14">{xml}</w:{tag}>'


def _content_types(types: Mapping[str, str]) -> str:
    overrides = "".join(
        f'<Override PartName="/{name}" ContentType="{kind}"/>' for name, kind in types.items()
    )
    return (
        f'{_PROLOG}<Types xmlns="{_OOXML}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        f'<Default Extension="png" ContentType="image/png"/>{overrides}</Types>'
    )


def _to_strict(xml: str) -> str:
    for transitional, strict in _STRICT.items():
        xml = xml.replace(transitional, strict)
    return xml
