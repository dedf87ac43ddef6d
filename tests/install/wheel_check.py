"""Zhangfa as a stranger installs it: in a new environment, with no Node and no checkout to fall back on.

It downloads packages, so it runs only when named: python3 run.py test tests/install/wheel_check.py
"""

import json
import os
import re
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.browser.conftest import browser, new_page, node_modules, office_js, page  # noqa: F401
from tests.browser.interface import NOTICE, block, drop, expect, expect_role
from tests.browser.word.fixtures import open_in_word  # noqa: F401
from tests.install.touring import ROOT, take_tour


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the sdist, which must therefore be whole too."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def programs(wheel, tmp_path_factory):
    """The new environment's programs, which are all that is on PATH for them."""
    folder = tmp_path_factory.mktemp("installed") / "安装 位置"
    venv.create(folder, symlinks=True)
    install(folder / "bin", "--constraint", ROOT / "requirements.txt", wheel)
    return folder / "bin"


def install(programs, *arguments):
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", *arguments], check=True)


def test_every_command_and_route_works_from_the_wheel(programs, tmp_path):
    elsewhere = [f"{folder}{os.sep}" for folder in (ROOT, ROOT.parent / "shared")]
    tour = take_tour(programs / "python", tmp_path, PATH=str(programs), GUARD_FOLDERS=json.dumps(elsewhere))
    assert tour.log["blocked"] == []


@pytest.fixture
def server(programs, office_js, tmp_path):  # noqa: F811
    command = [programs / "zhangfa", "serve", "--port", "0", "--no-tls", "--office-js", office_js]
    environment = os.environ | {"PATH": str(programs), "ZHANGFA_DATA": str(tmp_path / "数据 文件夹")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=tmp_path, env=environment) as process:
        try:
            yield re.search(rb"http://[\w.]+:\d+", process.stdout.readline())[0].decode()
        finally:
            process.terminate()


def test_the_served_pane_and_page_work(page, new_page, open_in_word):  # noqa: F811
    open_in_word(NOTICE.read_bytes())
    expect_role(page, "二、时间安排", "Heading 1")
    drop(other := new_page(), NOTICE.read_bytes())
    expect(block(other, "一、归档范围")).to_contain_text("Heading 1")


def test_a_git_url_installs_the_same_files(programs, wheel, tmp_path):
    """It takes the last commit, so this fails while a file that ships is not committed."""
    install(programs, "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
    [package] = programs.parent.glob("lib/*/site-packages/zhangfa")
    files = (file for file in package.rglob("*") if file.is_file() and file.suffix != ".pyc")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if name.startswith("zhangfa/")}
    assert {file.relative_to(package.parent).as_posix() for file in files} == shipped
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": str(programs)}}
    formatted = subprocess.run([programs / "zhangfa", "format", NOTICE, "-o", "结 果.docx"], **options)
    assert (formatted.returncode, (tmp_path / "结 果.docx").is_file()) == (0, True)


def test_the_checkout_installs_with_its_extras(programs):
    install(programs, "--constraint", ROOT / "requirements-dev.txt", f"{ROOT}[dask,team]")
    for command in (["gunicorn", "--version"], ["dask", "scheduler", "--help"], ["zhangfa", "--version"]):
        assert subprocess.check_output([programs / command[0], *command[1:]])
