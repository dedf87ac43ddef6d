"""Recognising roles, and training and scoring the model that does it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from zhangfa.api.learning import model_file
from zhangfa.corpus.folders import load_folder
from zhangfa.document import Document, Recognition
from zhangfa.messages import Refusal
from zhangfa.roles.model import RoleModel
from zhangfa.roles.scoring import Outcome, Scores, score
from zhangfa.roles.storage import load_model
from zhangfa.styling import declared_roles
from zhangfa.weights import kept_loaded

ModelChoice = str | Path | None
"""None for the model in use, `shipped`, or a file. `clustered[:FILE]` uses the cluster networks."""


def _read(path: Path, *, specialists: bool = False) -> RoleModel:
    threadpool_limits(1, "blas")  # the matrices are so small that threads only wait for each other
    return load_model(path, specialists=specialists)


_load, _load_clustered = kept_loaded(_read), kept_loaded(partial(_read, specialists=True))


def open_model(choice: ModelChoice = None) -> RoleModel:
    path, clustered = model_file(choice)
    model = (_load_clustered if clustered else _load)(path)
    if clustered and not model.specialists:
        raise Refusal("no_clusters", f"{path} has no cluster networks.", f"{path} 不含各聚类的网络。")
    return replace(model, clustered=clustered)


def recognise(document: Document, model: ModelChoice = None) -> Recognition:
    """Roles that the document's styles state are kept, and roles given in comments beat those."""
    return open_model(model).recognise(document, document.roles, declared_roles(document))


def evaluate_roles(data: Path, model: ModelChoice = None) -> Scores:
    """Scores the folder's `test` or else `dev` subfolder, or all of an unsplit folder."""
    open_model(model)
    documents = [labelled.document for labelled in load_folder(data, ("test", "dev"))]
    return score([Outcome(document, recognise(replace(document, roles={}), model)) for document in documents])
