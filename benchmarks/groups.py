"""`cluster`: against planted groups, known classes and scikit-learn, and on ten times the baskets."""

import time
from collections import Counter
from functools import partial
from pathlib import Path

import numpy
from scipy.sparse import csr_matrix
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import basketsql
from benchmarks import data
from benchmarks.contenders import stored
from benchmarks.customers import command_run
from benchmarks.racing import print_table, race
from tests.commands.cluster.planted import planted_baskets, planted_rows

_METHODS = ("kmeans", "neural", "demographic")
_LONG = {"basket": "basket", "item": "item"}
# As docs/methods/cluster.md defines them.
_VECTORS = """
    WITH held AS (SELECT DISTINCT basket, item FROM categories WHERE item IS NOT NULL)
    SELECT
        basket, (dense_rank() OVER (ORDER BY item) - 1)::INTEGER AS feature,
        sqrt(1 / count(*) OVER (PARTITION BY basket)
            / sqrt(count(*) OVER (PARTITION BY item) / count(*) OVER () + 0.02)) AS x
    FROM held"""
_VOTE = Path("/usr/share/doc/weka/examples/vote.arff")


def _found(source, db=None, **options):
    """Each member's cluster, in the order of their keys, and the clusters."""
    with basketsql.cluster(source, db=db, **options) as result:
        return result.members.fetchnumpy()["cluster"], result.clusters.df()


def planted_groups():
    shapes = {
        "baskets of 5 from a group's 30 items, and 1 stray": partial(
            planted_baskets, own=30, drawn=5, stray=1
        ),
        "baskets of 4 from a group's 8 items, and 2 strays": partial(
            planted_baskets, own=8, drawn=4, stray=2
        ),
        "rows of 12 attributes, 3 in 4 typical": planted_rows,
    }
    rows = []
    for title, make in shapes.items():
        scores = {method: [] for method in _METHODS}
        for seed in range(14):
            table, truth, options = make(seed, groups=2 + seed % 7, members=3000)
            for method, own in scores.items():
                own.append(adjusted_rand_score(truth, _found(table, **options, method=method)[0]))
        rows.append([title, *(f"{numpy.mean(own):.2f} ({min(own):.2f})" for own in scores.values())])
    print_table("Adjusted Rand index: the mean, and the worst", ["", *_METHODS], rows)


def _purity(found, classes):
    counts = Counter(zip(found, classes, strict=True))
    return sum(max(n for (own, _), n in counts.items() if own == cluster) for cluster in set(found)) / len(
        found
    )


def known_classes():
    data.prepare("mushroom")
    lines = _VOTE.read_text().partition("@data")[2].split()
    parties = [line.rpartition(",")[2] for line in lines if "," in line]
    with data.connect() as con:
        # A mushroom's first item says whether it is edible.
        edible = con.sql("SELECT item FROM mushroom WHERE place = 1 ORDER BY basket").fetchnumpy()["item"]
        cells = "PIVOT (FROM mushroom WHERE place > 1) ON place USING max(item::TEXT) GROUP BY basket"
        runs = {
            "vote": (_found(_VOTE, drop="Class")[0], parties),
            "mushroom": (_found(con.sql(cells).df(), layout="attributes", basket="basket")[0], edible),
        }
    rows = [
        [name, len(set(found)), f"{_purity(found, classes):.3f}"] for name, (found, classes) in runs.items()
    ]
    print_table("demographic", ["", "clusters", "purity"], rows)


def _matrix(con):
    baskets = con.sql("SELECT DISTINCT basket FROM categories ORDER BY basket").fetchnumpy()["basket"]
    cells = con.sql(_VECTORS).fetchnumpy()
    rows = numpy.searchsorted(baskets, cells["basket"]).astype("int32")
    return baskets, csr_matrix(
        (cells["x"], (rows, cells["feature"])), (len(baskets), cells["feature"].max() + 1)
    )


def _distances(matrix, found):
    """From each member to each cluster's centre, squared."""
    centres = numpy.vstack([matrix[found == cluster].mean(axis=0).A for cluster in numpy.unique(found)])
    return matrix.multiply(matrix).sum(axis=1).A - 2 * matrix @ centres.T + (centres**2).sum(axis=1)


def _error(matrix, found):
    own = numpy.unique(found, return_inverse=True)[1]
    return _distances(matrix, found)[numpy.arange(len(found)), own].sum()


def _scikit_learn(con, afterwards):
    baskets, matrix = _matrix(con)
    return stored(con, basket=baskets, cluster=KMeans(9, random_state=int(time.time())).fit_predict(matrix))


def kinds_of_trip():
    data.prepare("categories")
    with data.connect() as con:
        matrix = _matrix(con)[1]
        ours = _error(matrix, _found("categories", con, **_LONG)[0])
        found, clusters = _found("categories", con, **_LONG, method="neural")
    theirs = [_error(matrix, KMeans(9, random_state=seed).fit_predict(matrix)) for seed in range(10)]
    cells = clusters[["grid_row", "grid_column"]].to_numpy()[_distances(matrix, found).argsort(axis=1)[:, :2]]
    steps = abs(cells[:, 0] - cells[:, 1])
    rows = [
        ["squared error, over the median of scikit-learn's ten starts", f"{ours / numpy.median(theirs):.3f}"],
        ["over the best of them", f"{ours / min(theirs):.3f}"],
        ["neural: best two clusters touch, by a side or a corner", f"{(steps.max(axis=1) == 1).mean():.1%}"],
        ["by a side", f"{(steps.sum(axis=1) == 1).mean():.1%}"],
    ]
    print_table("Journey baskets by category", ["", ""], rows)


def grouping_cost():
    data.prepare("categories", "categories_varied")
    run = partial(command_run, command="cluster", show="members", **_LONG)
    contenders = {
        "scikit-learn's KMeans": _scikit_learn,
        **{method: partial(run, table="categories", method=method) for method in _METHODS},
        "kmeans, 2GB": partial(run, table="categories", memory_limit="2GB"),
        "ten times the baskets, 2GB": partial(run, table="categories_varied", memory_limit="2GB"),
    }
    timings = race(contenders, "count(*)", rounds=5, timeout=120)
    print_table(
        "cluster",
        ["", "seconds"],
        [[name, each.failure or f"{each.seconds:.2f}"] for name, each in timings.items()],
    )
