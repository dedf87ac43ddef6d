import warnings

import numpy as np
import pytest

from zhangfa.roles.training.xmeans import xmeans


def blobs(count, size=30):
    random = np.random.default_rng(count)
    return np.vstack([random.normal(centre, 1, (size, 3)) for centre in random.uniform(-60, 60, (count, 3))])


def partition(assignment):
    return {frozenset(np.flatnonzero(assignment == cluster).tolist()) for cluster in set(assignment)}


@pytest.mark.parametrize("count", [1, 2, 4, 7])
def test_it_finds_how_many_groups_there_are(count):
    assert partition(xmeans(blobs(count))) == partition(np.repeat(np.arange(count), 30))


def test_it_stops_at_ten():
    assert len(set(xmeans(blobs(14)))) == 10


def test_equal_points_are_one_cluster():
    assert set(xmeans(np.ones((20, 3)))) == {0}


@pytest.mark.parametrize("count", [2, 3, 5])
def test_it_agrees_with_pyclustering(count):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        theirs = pytest.importorskip("pyclustering.cluster.xmeans")
    if not theirs.ccore_library.workable():
        pytest.skip("pyclustering's native core is for x86 only")
    points = blobs(count)
    # Its native core with given centres is the one path that works on current numpy.
    found = theirs.xmeans(points.tolist(), points[[0, -1]].tolist(), 10, ccore=True, random_state=0).process()
    assert partition(xmeans(points)) == set(map(frozenset, found.get_clusters()))
