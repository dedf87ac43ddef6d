"""Finds the clusters of a corpus and names each after the type of most of its documents."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge

from zhangfa.roles.clusters import Clusters, Vector, profile
from zhangfa.roles.training.examples import Example
from zhangfa.roles.training.xmeans import xmeans
from zhangfa.roles.vocabulary import Vocabulary

_RIDGE = 0.5
_GENERATED_WEIGHT = 0.1
_UNSUPERVISED_AXES = 5
_MIN_CLUSTER = 8
_RADIUS_SLACK = 1.5


def find_clusters(examples: Sequence[Example], vocabulary: Vocabulary, seed: int) -> Clusters:
    """Only real documents are clustered, each as it is and stripped; generated ones help to choose the axes."""
    members = [example for example in examples for _ in example.samples[:2]]
    profiles = np.array(
        [
            profile(vocabulary.encode(sample.features), vocabulary)
            for e in examples
            for sample in e.samples[:2]
        ]
    )
    axes, offsets = _projection(profiles, members)
    real = [at for at, member in enumerate(members) if not member.generated]
    points = profiles[real] @ axes.T + offsets
    assignment = xmeans(points, min_size=_MIN_CLUSTER, seed=seed)
    clusters = range(int(assignment.max()) + 1)
    centres = np.array([points[assignment == cluster].mean(axis=0) for cluster in clusters])
    votes = [
        Counter(members[real[at]].document.type or "other" for at in np.flatnonzero(assignment == c))
        for c in clusters
    ]
    # New documents fall further out than those that the axes were fitted to, so the spread is no yardstick.
    extent = np.linalg.norm(points - points.mean(axis=0), axis=1).mean()
    radius = max(extent, _RADIUS_SLACK * np.linalg.norm(points - centres[assignment], axis=1).max())
    return Clusters(axes, offsets, centres, float(radius), tuple(vote.most_common(1)[0][0] for vote in votes))


def _projection(profiles: Vector, members: Sequence[Example]) -> tuple[Vector, Vector]:
    """Unprojected, documents group by their authors' tools and habits. Known types choose axes that matter."""
    typed = [at for at, member in enumerate(members) if member.document.type]
    types = sorted({member.document.type for member in members if member.document.type})
    if len(types) < 2:
        components = PCA(min(_UNSUPERVISED_AXES, len(profiles) - 1), svd_solver="full").fit(profiles)
        return components.components_, -components.components_ @ components.mean_
    targets = np.array([[members[at].document.type == name for name in types] for at in typed], dtype=float)
    weights = [_GENERATED_WEIGHT if members[at].generated else 1.0 for at in typed]
    fitted = Ridge(_RIDGE).fit(profiles[typed], targets, weights)
    return fitted.coef_, fitted.intercept_
