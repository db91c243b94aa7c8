"""What keeps thin evidence out of a cluster and its description."""

from collections import Counter

from tests.steps import run_step, table


def test_a_rare_purchase_does_not_outweigh_the_rest_of_a_members_spending(con):
    rows = run_step(
        con,
        "clustering/vectors.vectors",
        holdings=table("member feature level spend", (1, 1, 0, 9), (1, 2, 0, 1)),
        features=table("feature share place", (1, 0.23, 1), (2, 1e-6, 2)),
        everyone=table("member", (1,)),
        has_parents=False,
        is_voted=False,
        most=2,
    )
    assert {row["feature"]: row["x"] for row in rows} == {0: 1, 1: 1342, 2: 841}


def test_clusters_mostly_start_from_long_histories(con):
    vectors = table(
        "member feature x", *((n, feature, 1) for n in range(60) for feature in range(1 + n % 2 * 9))
    )
    lengths = Counter(
        row["cluster"] for row in run_step(con, "clustering/rounds.seeds", vectors=vectors, count=20)
    )
    assert Counter(lengths.values())[10] >= 16


def test_a_member_whom_all_vote_down_goes_to_the_likest_cluster_and_not_the_smallest(con):
    sums = table("cluster feature summed", (1, 0, 1), (1, 1, 1000), (2, 0, 50), (2, 2, 5000))
    vectors = table("member feature x", (7, 0, 1), (7, 2, 1000))
    rows = run_step(
        con, "clustering/rounds.nearest", vectors=vectors, sums=sums, clusters=[1, 2], bar=300_000
    )
    assert rows == [{"member": 7, "cluster": 2}]


def test_a_cluster_is_not_marked_by_a_difference_of_a_few_percent(con):
    vectors = table("member feature own", (1, 1, 0.52), (2, 1, 0.48), (1, 2, 0.2), (2, 2, 0.3))
    members = table("member cluster size", (1, 1, 1), (2, 2, 1))
    rows = run_step(con, "clustering/marks", vectors=vectors, members=members, total=2)
    assert [(row["cluster"], row["feature"]) for row in rows] == [(2, 2)]
