"""One awkward text and file name, sent through everything that shows them."""

import csv
import io
from pathlib import Path

from lxml import etree
from playwright.sync_api import expect

from tests.analyses.commands import run
from tests.browser.interface import drop, open_tab, press, settle
from tests.docx_builder import docx, p, style
from tests.web.calls import Caller

TEXT = """=1+1"'><img src=x id=planted>]]>&amp;{{7*7}}%s--></title></style></script><i id=planted>"""
NAME = """=1,"'><img src=x id=planted>&amp;{{7*7}}%s;甲.docx"""
SEEN = "<img src=x id=planted>"
VIEWS = ("Roles", "Check", "Format", "Classify", "Summarize", "Discourse", "Compare")


def awkward(topic="稻田虫害"):
    quoted = TEXT.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")
    look, named = f'<w:rFonts w:eastAsia="{quoted}"/>', '<w:pStyle w:val="odd"/>'
    lines = [f"{TEXT}本项目研究{topic}的监测方法，第{n}步是布设诱虫灯并统计数量。" for n in range(4)]
    body = [p(TEXT, ppr='<w:jc w:val="center"/>', rpr='<w:b/><w:sz w:val="44"/>')]
    body += [p(f"一、{TEXT}", rpr="<w:b/>"), *(p(line, ppr=named, rpr=look) for line in lines)]
    return docx("".join(body), styles=style("odd", quoted))


def expect_only_text(page):
    expect(page.locator("body")).to_contain_text(SEEN)
    expect(page.locator("#planted")).to_have_count(0)


def test_in_the_page_and_every_view_of_the_pane(page, open_in_word):
    drop(page, awkward(), NAME)
    expect(page.locator(".file-name")).to_have_text(NAME)
    expect(page.locator(".block").first).to_contain_text(TEXT)
    expect_only_text(page)
    open_in_word(awkward(), name=NAME)
    expect_only_text(page)
    for view in VIEWS:
        open_tab(page, view)
        settle(page)
        expect_only_text(page)
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a file to compare with…")
    chooser.value.set_files({"name": NAME, "mimeType": "", "buffer": awkward("果园病害")})
    expect(page.get_by_role("list", name="Matching passages")).to_contain_text(SEEN)
    expect_only_text(page)


def test_in_every_report_picture_and_table(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ZHANGFA_DATA", str(tmp_path / "data"))
    Path("in").mkdir()
    one, other = Path("in", NAME), Path("in", f"@{NAME}")
    one.write_bytes(awkward())
    other.write_bytes(awkward("果园病害"))
    run("check", one, "--template", "official", "--html", "check.html", status=1)
    run("summarize", one, other, "--html", "summary.html")
    run("compare", one, other, "--html", "comparison.html")
    run("discourse", one, "--html", "discourse.html", "--svg", "discourse.svg")
    run("cluster", "in", "-o", "groups.svg", "--jobs", "1")
    monkeypatch.chdir("in")
    run("classify", NAME, "--csv", "../categories.csv")
    run("duplicates", ".", "--csv", "../duplicates.csv", "--jobs", "1")

    for name in ("check", "summary", "comparison", "discourse"):
        page.set_content((tmp_path / f"{name}.html").read_text("utf-8"))
        expect_only_text(page)
    for name in ("discourse", "groups"):
        picture = etree.parse(tmp_path / f"{name}.svg").getroot()
        assert "<img" in "".join(picture.itertext()) and not picture.xpath("//*[@id='planted']")
    for name in ("categories", "duplicates"):
        rows = list(csv.reader(io.StringIO((tmp_path / f"{name}.csv").read_text("utf-8-sig"))))
        cells = [cell for row in rows for cell in row]
        assert len(set(map(len, rows))) == 1 and f"'{NAME}" in cells
        assert not any(cell.startswith(("=", "@")) for cell in cells)


def test_in_no_header(tmp_path):
    api, name = Caller(tmp_path), f"{NAME}\r\nX-Planted: 1"
    files = {"file": (io.BytesIO(awkward()), NAME)}
    snapshot = api.post_parts("/recognise", files).json["snapshot"]
    answers = [
        api.send("/report", snapshot=snapshot, name=name),
        api.send("/corpus", snapshot=snapshot, name=name, confirm_all=True),
        api.send("/format", snapshot=snapshot),
        api.post_parts("/recognise", {"file": (io.BytesIO(b"%PDF"), NAME)}),
        api.http.get(f"/{NAME}%0D%0AX-Planted: 1"),
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 422, 404]
    for answer in answers:
        assert (answer.mimetype, answer.headers["X-Content-Type-Options"]) == ("application/json", "nosniff")
        assert "planted" not in str(answer.headers).lower()
