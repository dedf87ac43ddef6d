"""The `zhangfa` program."""

import sys


def run() -> None:
    try:
        import click  # noqa: F401
    except ImportError:  # the one package that `zhangfa doctor` cannot do without
        print(
            f'The package click is missing. 缺少软件包 click。\n"{sys.executable}" -m pip install click',
            file=sys.stderr,
        )
        sys.exit(2)
    from zhangfa.cli import main

    main(prog_name="zhangfa")


if __name__ == "__main__":
    run()
