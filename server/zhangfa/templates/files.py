"""Template files: YAML, with keys in English or Chinese, as any editor saves it."""

import difflib
import re
from collections.abc import Mapping
from functools import cache

import yaml
from charset_normalizer import from_bytes
from pydantic import ValidationError

from zhangfa.bundle import bundled
from zhangfa.messages import Language, Refusal, Wording
from zhangfa.templates import BUILT_IN
from zhangfa.templates.conditions import When
from zhangfa.templates.fields import AS_IT_IS, read_role
from zhangfa.templates.page import Impossible, Page, PageNumbers
from zhangfa.templates.schema import VERSION, LeadLook, RoleLook, Rule, Template, Variant
from zhangfa.templates.values import Unreadable, squeezed

LARGEST_FILE = 256 * 1024
_DEEPEST = 8
_RECORDS = (Template, Page, PageNumbers, RoleLook, Variant, When, LeadLook, Rule)
_TITLES = [(name, field.title or name) for record in _RECORDS for name, field in record.model_fields.items()]
_KEYS = {title: name for name, title in _TITLES} | {"基于": "based_on", "colour": "color"}
_SECTIONS = {"page": Page, "page_numbers": PageNumbers, "when": When, "lead": LeadLook, "variants": Variant}
_SECTIONS |= {"rule_above": Rule, "rule_below": Rule}
# A Chinese keyboard gives a full-width colon and no space after it.
_TYPED_KEY = re.compile(r"^([ -]*+(?:custom:)?+\w++(?: \w++)*+) *[:：] *", re.MULTILINE)
_HASH_COLOR = re.compile(r"(?<=: )#(?=[0-9A-Fa-f]{6}\b)")

_Path = tuple[str | int, ...]
_Tree = str | list["_Tree"] | dict[str, "_Tree"]


def built_in_text(name: str) -> str:
    return (bundled("templates") / f"{name}.yaml").read_text("utf-8")


@cache
def built_in(name: str) -> Template:
    return read_template(built_in_text(name).encode())


def read_template(data: bytes) -> Template:
    if len(data) > LARGEST_FILE:
        raise _fault(None, "it is larger than 256 KB", "文件超过 256 KB")
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "gb18030"], threshold=1.0).best()
    lines: dict[_Path, int] = {}
    tree = _parse(str(text or ""), lines)
    _check_version(tree.get("version"), lines.get(("version",)))
    if (base := tree.pop("based_on", None)) is not None:
        if base not in BUILT_IN:
            names = ", ".join(BUILT_IN)
            raise _fault(lines["based_on",], f"based_on must be one of {names}", f"“基于”应为 {names} 之一")
        tree = _merged(_parse(built_in_text(str(base)), {}) | {"name": ""}, tree)
    try:
        template = Template.model_validate(tree)
    except ValidationError as error:
        raise _explained(error, lines) from None
    for role, entry in template.roles.items():
        if list(template.lineage(entry))[-1].like:
            raise _fault(
                lines.get(("roles", role.value, "like")),
                "`like` must lead to another role that the template names, and not in a circle",
                "“同”必须指向模板中列出的其他角色，且不能循环",
            )
    return template


def write_template(template: Template, language: Language) -> str:
    tree = {"version": VERSION} | template.model_dump(exclude_unset=True, context=language)
    return yaml.dump(_worded(tree, Template, language), Dumper=_Dumper, allow_unicode=True, sort_keys=False)


class _Dumper(yaml.SafeDumper):
    """Every value is read as text, so `yes` and `0` need no quotes."""

    yaml_implicit_resolvers = {}  # noqa: RUF012

    def ignore_aliases(self, data: object) -> bool:
        return True


def _worded(tree: object, record: type, language: Language) -> object:
    if isinstance(tree, list | tuple):
        return [_worded(item, record, language) for item in tree]
    if not isinstance(tree, dict):
        return AS_IT_IS.say(language) if tree is None else str(tree)
    worded: dict[str, object] = {}
    for key in sorted(tree, key=lambda key: key not in ("when", "like")):
        name = Wording(key, record.model_fields[key].title).say(language)  # type: ignore[attr-defined]
        if key == "roles":
            worded[name] = {role: _worded(look, RoleLook, language) for role, look in tree[key].items()}
        else:
            worded[name] = _worded(tree[key], _SECTIONS.get(key, record), language)
    return worded


def _parse(text: str, lines: dict[_Path, int]) -> dict[str, _Tree]:
    text = "\n".join(text.replace("\u3000", "  ").replace("\xa0", " ").expandtabs(2).splitlines())
    text = _HASH_COLOR.sub("", _TYPED_KEY.sub(r"\1: ", text))
    try:
        _refuse_excess(text)
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise _fault(
            mark.line + 1 if mark else None,
            "it is not `key: value`, or not indented like its neighbours",
            "此处不是“名称: 值”的形式，或缩进与相邻各行不一致",
        ) from None
    tree = _tree(root, (), lines) if root else ""
    if not isinstance(tree, dict):
        raise _fault(
            None, "it is neither a template file nor a Word document", "它既不是模板文件，也不是 Word 文档"
        )
    return tree


def _refuse_excess(text: str) -> None:
    """Aliases can blow a few lines up to gigabytes, and nesting overflows the stack."""
    depth = 0
    for event in yaml.parse(text, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        line = event.start_mark.line + 1 if event.start_mark else None
        if isinstance(event, yaml.AliasEvent):
            raise _fault(line, "use `like` instead of a YAML alias", "请用“同”代替 YAML 的别名")
        if depth > _DEEPEST:
            raise _fault(line, "it is nested too deeply", "嵌套层数过多")


def _tree(node: yaml.Node, path: _Path, lines: dict[_Path, int]) -> _Tree:
    lines.setdefault(path, node.start_mark.line + 1)
    if isinstance(node, yaml.SequenceNode):
        return [_tree(item, (*path, at), lines) for at, item in enumerate(node.value)]
    if not isinstance(node, yaml.MappingNode):
        return _list_of(node.value) if path == ("required",) else str(node.value).strip("“”")
    tree: dict[str, _Tree] = {}
    for key_node, value in node.value:
        line, written = key_node.start_mark.line + 1, str(key_node.value)[:80]
        try:
            key = read_role(written).value if path == ("roles",) else _KEYS.get(written, written.lower())
        except Unreadable as wanted:
            raise _wrong_value(line, written, wanted) from None
        if key in tree:
            raise _fault(line, f"{written} is given twice", f"“{written}”出现了两次")
        lines[*path, key] = line
        tree[key] = _tree(value, (*path, key), lines)
    return tree


def _list_of(text: str) -> _Tree:
    return [name.strip() for name in re.split("[,，、]", text) if name.strip()]


def _merged(base: Mapping[str, _Tree], changes: Mapping[str, _Tree]) -> dict[str, _Tree]:
    merged = dict(base)
    for key, value in changes.items():
        old = merged.get(key)
        merged[key] = _merged(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return merged


def _check_version(version: _Tree | None, line: int | None) -> None:
    if version is None:
        raise _fault(None, f"it must begin with `version: {VERSION}`", f"第一行应为“版本: {VERSION}”")
    if squeezed(str(version)) != str(VERSION):
        raise _fault(
            line,
            f"this release reads version {VERSION}. If the file is newer, upgrade Zhangfa",
            f"本版本只能读取第 {VERSION} 版模板；如果文件更新，请升级章法",
        )


def _explained(error: ValidationError, lines: Mapping[_Path, int]) -> Refusal:
    fault = error.errors()[0]
    path = fault["loc"]
    line = next((lines[path[:end]] for end in range(len(path), 0, -1) if path[:end] in lines), None)
    key = str(path[-1]) if path else ""
    if isinstance(cause := fault.get("ctx", {}).get("error"), Unreadable):
        return _wrong_value(line, str(fault["input"])[:80], cause)
    if isinstance(cause, Impossible):
        return _fault(line, *cause.wording)
    if fault["type"] == "extra_forbidden":
        near = difflib.get_close_matches(key, {*_KEYS, *_KEYS.values()} - {key}, 1, 0.5)
        hint = (
            Wording(f" (did you mean {near[0]}?)", f"（是否想写“{near[0]}”？）") if near else Wording("", "")
        )
        return _fault(line, f"there is no setting {key} here{hint.en}", f"此处没有“{key}”这一设置{hint.zh}")
    if fault["type"] == "missing":
        return _fault(line, "a variant needs `when`", "变体需要写明“条件”")
    return _fault(line, f"{key}: {fault['msg']}", f"“{key}”的写法不对，请对照内置模板")


def _wrong_value(line: int | None, written: str, wanted: Unreadable) -> Refusal:
    return _fault(
        line, f'"{written}" is not {wanted.wording.en}', f"无法识别“{written}”，应为{wanted.wording.zh}"
    )


def _fault(line: int | None, en: str, zh: str) -> Refusal:
    place = (
        Wording(f"Line {line} of the template", f"模板第 {line} 行")
        if line
        else Wording("The template", "模板")
    )
    return Refusal("bad_template", f"{place.en} cannot be used: {en}.", f"{place.zh}有误：{zh}。")
