"""Contents and caption numbers after a real update, by LibreOffice."""

import subprocess

from tests.docx_builder import abstract_num, field, level, num, p, style
from tests.styling.keeping import BOLD, NORMAL, body, keep, styled

_SCRIPT = "http://openoffice.org/2000/script"
_MACRO = """
Sub Update(source, target)
  Dim hidden(0) As New com.sun.star.beans.PropertyValue, plain(1) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  plain(0).Name = "FilterName" : plain(0).Value = "Text (encoded)"
  plain(1).Name = "FilterOptions" : plain(1).Value = "UTF8"
  document = StarDesktop.loadComponentFromURL(source, "_blank", 0, hidden())
  document.TextFields.refresh()
  For i = 0 To document.DocumentIndexes.Count - 1
    document.DocumentIndexes.getByIndex(i).update()
  Next
  document.storeToURL(target, plain())
  document.close(True)
End Sub
"""


def updated_lines(libreoffice, data, folder):
    profile, source, target = folder / "profile", folder / "in.docx", folder / "out.txt"
    command = [libreoffice, f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    subprocess.run([*command, "--terminate_after_init"], check=True, timeout=120)
    library = profile / "user" / "basic" / "Standard"
    (library / "Module1.xba").write_text(
        f'<s:module xmlns:s="{_SCRIPT}" s:name="Module1" s:language="StarBasic">{_MACRO}</s:module>'
    )
    source.write_bytes(data)
    macro = f'macro:///Standard.Module1.Update("{source.as_uri()}","{target.as_uri()}")'
    subprocess.run([*command, macro], check=True, timeout=120)
    return [" ".join(line.split()) for line in target.read_text("utf-8-sig").splitlines()]


def test_updated_contents_and_captions_are_right(libreoffice, tmp_path):
    chapter_style = style("z", "章标题", ppr='<w:numPr><w:numId w:val="1"/></w:numPr>', rpr=BOLD)
    caption = ("figure_caption", p("图", field(r"SEQ 图 \* ARABIC", "9")))
    kept = keep(
        [
            ("matter_heading", p("目次", rpr=BOLD)),
            ("toc", p(field(r'TOC \t "前言标题,1,章标题,1"', "旧的目录"))),
            ("matter_heading", p("前言", ppr=styled("q"))),
            ("heading_1", p("范围", ppr=styled("z"))),
            caption,
            *body(text="正文"),
            ("heading_1", p("要求", ppr=styled("z"))),
            caption,
        ],
        styles=NORMAL + chapter_style + style("q", "前言标题"),
        numbering=abstract_num(0, level(0, text="%1", extra='<w:pStyle w:val="z"/>')) + num(1, 0),
    )
    lines = list(filter(None, updated_lines(libreoffice, kept.data, tmp_path)))
    assert lines == [
        "目次",
        "前言 1",
        "1 范围 1",
        "2 要求 1",
        "前言",
        "1 范围",
        "图1",
        "正文",
        "2 要求",
        "图2",
    ]
