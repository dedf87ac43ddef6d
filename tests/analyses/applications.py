"""A project application and a rewording of it, for the tests of the comparison's command, calls and view."""

from tests.docx_builder import docx, p

FIRST = [
    "稻田虫害监测项目申请书",
    "一、研究内容",
    "本项目在稻田布设太阳能诱虫灯和摄像头，用图像识别统计稻飞虱的数量。识别结果每小时上传到县植保站的平台。",
    "二、预期成果",
    "项目建成后，虫害预警可以提前五天发出，每亩稻田的农药用量减少两成。植保站据此向农户发送防治短信。",
    "团队由三名硕士研究生组成，指导教师长期从事昆虫生态学教学。",
]
AGAIN = [
    "水稻害虫预警系统",
    "课题经费主要用于购买服务器，并支付差旅费。",
    "我们在稻田布设太阳能诱虫灯和<b>高清</b>摄像头，用图像识别统计稻飞虱的密度。识别结果每天上传到县植保站的平台。",
    "系统建成后，虫害预警可以提前一周发出，每亩稻田的农药用量减少两成。植保站据此向农户发送防治短信。",
]
AGAIN_TXT = "\n".join(AGAIN).encode()


def first():
    title = p(FIRST[0], ppr='<w:jc w:val="center"/>', rpr='<w:b/><w:sz w:val="44"/>')
    return docx(title + "".join(p(line, rpr="" if line.endswith("。") else "<w:b/>") for line in FIRST[1:]))
