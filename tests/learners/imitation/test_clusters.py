import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from learners.imitation.clusters import clusters, hausdorff

routes = st.frozensets(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1, max_size=8)


def test_the_distance_is_the_furthest_detour():
    straight = frozenset((x, 0) for x in range(5))
    assert hausdorff(straight, straight | {(2, 1), (2, 2), (2, 3)}) == 3


@given(routes, routes, routes)
def test_it_is_a_metric(a, b, c):
    assert hausdorff(a, b) == hausdorff(b, a)
    assert (hausdorff(a, b) == 0) == (a == b)
    assert hausdorff(a, c) <= hausdorff(a, b) + hausdorff(b, c) + 1e-9


def test_it_finds_how_many_clusters_there_are():
    points = np.array([(0, 0), (9, 0), (0, 1), (4, 8), (1, 0), (9, 1)])
    assert clusters(pdist(points)) == [[0, 2, 4], [1, 5], [3]]
    assert clusters(np.zeros(3)) == [[0, 1, 2]]
