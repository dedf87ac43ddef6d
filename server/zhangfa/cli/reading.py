"""Reading the files that a command names, for an analysis."""

from collections.abc import Sequence
from pathlib import Path

from zhangfa.analyses.text.prose import Prose
from zhangfa.cli import console
from zhangfa.startup import import_torch


def read_documents(files: Sequence[Path], *, as_json: bool) -> list[Prose]:
    import_torch()
    from zhangfa.api.learning import Workspace  # `--help` should not wait for these
    from zhangfa.api.prose import read_prose

    workspace, documents = Workspace(), []
    workspace.roles()  # comments may name the user's own
    model = workspace.model()
    console.for_each_file(
        files, lambda file: documents.append(read_prose(file, role_model=model)), as_json=as_json
    )
    return documents
