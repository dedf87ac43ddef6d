#!/usr/bin/env python3
"""Runs Zhangfa from a checkout, setting up .venv on first use.

python3 run.py format examples/notice.docx     any zhangfa command
python3 run.py test [PYTEST OPTIONS]           the tests
"""

import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
OLDEST_PYTHON = (3, 11)


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Zhangfa needs Python 3.11 or newer. 章法需要 Python 3.11 或更高版本。")
    testing = sys.argv[1:2] == ["test"]
    try:
        set_up("requirements-dev.txt" if testing else "requirements.txt")
    except subprocess.CalledProcessError:
        sys.exit(
            "The set-up failed; the cause is above. Run the command again to go on from there.\n"
            "安装失败，原因见上。再次运行同一命令即可继续。"
        )
    if testing:
        return subprocess.call([program("python"), "-m", "pytest", *sys.argv[2:]], cwd=ROOT)
    return subprocess.call([program("python"), "-P", "-m", "zhangfa", *sys.argv[1:]])


def set_up(requirements: str) -> None:
    """Looks at what is installed, so an interrupted set-up or a changed pin mends itself."""
    present = installed()
    if "pip" not in present:
        print(f"Setting up {ENVIRONMENT}. This takes a few minutes, once.", file=sys.stderr)
        print("首次运行，正在安装，需要几分钟。", file=sys.stderr)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=sys.platform != "win32")
    if not pins(requirements).items() <= present.items():
        pip_install("--requirement", requirements)
    if not is_linked():
        pip_install("--no-deps", "--editable", ".")
        link_relatively()


def is_linked() -> bool:
    """With a record no older than pyproject.toml, since `zhangfa doctor` reads the dependencies from it."""
    records = (record for folder in site_packages() for record in folder.glob("zhangfa-*.dist-info"))
    return any(record.stat().st_mtime >= (ROOT / "pyproject.toml").stat().st_mtime for record in records)


def link_relatively() -> None:
    """The link to the source is written in UTF-8 and read in the locale's encoding, so it must be ASCII."""
    for folder in site_packages():
        for link in folder.glob("*zhangfa*.pth"):
            link.write_text(os.path.relpath(ROOT / "server", folder), "ascii")


def site_packages() -> "list[Path]":
    return [*ENVIRONMENT.glob("lib/python*/site-packages"), *ENVIRONMENT.glob("Lib/site-packages")]


def program(name: str) -> Path:
    return Path(sysconfig.get_path("scripts", "venv", {"base": ENVIRONMENT}), name)


def pip_install(*arguments: str) -> None:
    # Standard output is kept for the command's own result, which may be JSON.
    command = [str(program("python")), "-m", "pip", "install", "--disable-pip-version-check", *arguments]
    subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=True)


def pins(requirements: str) -> "dict[str, str]":
    text = (ROOT / requirements).read_text("utf-8")
    found = {canonical(name): version for name, version in re.findall(r"^(\S+)==(\S+)$", text, re.MULTILINE)}
    for included in re.findall(r"^-r (\S+)$", text, re.MULTILINE):
        found.update(pins(included))
    return found


def installed() -> "dict[str, str]":
    """Versions without their local part, such as torch's +cpu."""
    records = (one.stem.split("-") for folder in site_packages() for one in folder.glob("*.dist-info"))
    return {canonical(name): version.partition("+")[0] for name, version in records}


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
