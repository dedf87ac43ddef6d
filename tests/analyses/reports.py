"""Two short reports on one subject, for the tests of the summary's command, call and view."""

from tests.docx_builder import docx, p

FLOOD = [
    "城区防汛工作报告",
    "一、基本情况",
    "今年汛期城区共出现六次强降雨，累计雨量比常年多出三成。防汛指挥部先后四次启动应急响应，转移群众一千二百人。",
    "二、主要问题",
    "老城区排水管网标准偏低，十二处路段在强降雨后出现积水。部分泵站设备老化，抢险物资的储备也不够充足。",
]
PUMPS = [
    "泵站改造进展",
    "东湖泵站的改造工程已经完成，排水能力提高了一倍。新装的水泵<b>可以</b>远程启动，值班人员减少到两名。",
    "西河泵站计划明年三月开工，所需资金已经列入年度预算。",
]
PUMPS_MD = "\n\n".join([f"# {PUMPS[0]}", *(line.replace("<", r"\<") for line in PUMPS[1:])]).encode()
CENTRED = '<w:jc w:val="center"/>'


def flood():
    title = p(FLOOD[0], ppr=CENTRED, rpr='<w:b/><w:sz w:val="44"/>')
    return docx(title + "".join(p(line, rpr="" if line.endswith("。") else "<w:b/>") for line in FLOOD[1:]))
