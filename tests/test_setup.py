"""The set-up script, the pins and the example stay in step with what they describe."""

import tomllib

from packaging.requirements import Requirement

import run
from examples.build_draft import draft
from examples.build_notice import notice
from tests.docx_builder import unzipped


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = run.pins("requirements.txt")
    for requirement in map(Requirement, project["dependencies"]):
        assert pins[run.canonical(requirement.name)] in requirement.specifier


def test_set_up_installs_only_what_is_missing(tmp_path, monkeypatch):
    installs = []
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "pip_install", lambda *arguments: installs.append(arguments[-1]))
    for name, version in {**run.pins("requirements.txt"), "pip": "1", "zhangfa": "1"}.items():
        record = f"{name.replace('-', '_')}-{version}+cpu.dist-info"
        (tmp_path / "Lib" / "site-packages" / record).mkdir(parents=True)
    run.set_up("requirements.txt")
    assert installs == []
    run.set_up("requirements-dev.txt")
    assert installs == ["requirements-dev.txt"]


def test_a_checkout_in_a_chinese_folder_is_linked_in_ascii(tmp_path, monkeypatch):
    root = tmp_path / "我的 章法"
    (packages := root / ".venv/Lib/site-packages").mkdir(parents=True)
    link = packages / "_editable_impl_zhangfa.pth"
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "ENVIRONMENT", root / ".venv")
    link.write_text(str(root / "server"), "utf-8")
    run.link_relatively()
    assert (packages / link.read_text("ascii")).resolve() == (root / "server").resolve()


def test_the_examples_are_what_their_scripts_build():
    assert unzipped((run.ROOT / "examples" / "draft.docx").read_bytes()) == unzipped(draft())
    assert unzipped((run.ROOT / "examples" / "notice.docx").read_bytes()) == unzipped(notice())
