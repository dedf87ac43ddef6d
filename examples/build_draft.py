"""Builds draft.docx, a made-up 通知 pasted as plain text: python -m examples.build_draft"""

from pathlib import Path

from tests.docx_builder import defaults, docx, p, section, style

LINES = """示例市图书馆文件
示图发〔2026〕18号
关于开展夏季阅读推广活动的通知
各部门、各分馆：
为方便市民在暑期就近借阅图书，经馆务会议研究，决定于7月至8月开展夏季阅读推广活动。现将有关事项通知如下。
一、活动安排
（一）延长开放时间。总馆和各分馆每天开放至晚上九时，自习区在闭馆前半小时停止入场。
（二）增设流动书车。书车每周前往社区和工地各一次，停靠地点由各分馆征求居民意见后确定。
（三）举办主题讲座。围绕地方历史、自然观察和家庭教育三个主题，每个主题安排两场讲座。
二、工作要求
（一）排好值班
各部门要根据读者数量合理安排晚间值班人员，保证每个楼层都有人答疑，并提前检查照明、空调和消防设施，发现问题当天报修。
（二）做好统计
各分馆要按周记录到馆人次、借还册数和读者意见，于每周一上午报送读者服务部。
附件：1.流动书车停靠安排
2.主题讲座一览表
示例市图书馆
2026年6月15日
抄送：示例市文化和旅游局，各区图书馆。
示例市图书馆办公室    2026年6月15日印发"""


def draft() -> bytes:
    fonts = '<w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:eastAsia="宋体"/><w:sz w:val="21"/>'
    styles = defaults(rpr=fonts + '<w:lang w:eastAsia="zh-CN"/>') + style("a", "Normal", default=True)
    return docx("".join(map(p, LINES.splitlines())) + section(), styles=styles)


if __name__ == "__main__":
    Path(__file__).with_name("draft.docx").write_bytes(draft())
