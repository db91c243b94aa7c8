"""Worked examples whose answers are known."""

import hashlib
import math
import random

import pyarrow
import pytest

import basketsql
from basketsql.declarations.common_options import EngineOptions
from basketsql.engines import connect
from basketsql.workspace.fragments import Sql
from basketsql.workspace.steps import WHOLE, Workspace
from tests.cases import SCHEMA, assert_agrees, random_rows
from tests.helpers import digest, mine_t, mined, records


def candidates(found):
    return {level["length"]: level["candidates"] for level in found.summary["levels"]}


def test_levels(con):
    found = mined(con, ["134", "235", "1235", "25"], min_support=0.5)
    assert found.itemsets == {"1": 2, "2": 3, "3": 3, "5": 3, "13": 2, "23": 2, "25": 3, "35": 2, "235": 2}
    assert candidates(found)[3] == 1
    from_triple = {name: rule["confidence"] for name, rule in found.rules.items() if len(name) == 5}
    assert from_triple == {
        "23=>5": 1,
        "35=>2": 1,
        **dict.fromkeys(["25=>3", "2=>35", "3=>25", "5=>23"], 2 / 3),
    }


def test_count_of_three(con):
    found = mined(con, ["1234", "234", "23", "124", "1234", "24"], min_count=3)
    longer = {items: count for items, count in found.itemsets.items() if len(items) > 1}
    assert longer == {"12": 3, "14": 3, "23": 4, "24": 5, "34": 3, "124": 3, "234": 3}


def test_consequent_of_two_items(con):
    lines = ["beef chicken milk", "beef cheese", "cheese boots", "beef chicken cheese"]
    lines += ["beef chicken clothes cheese milk", *["chicken clothes milk"] * 2]
    rules = mined(con, [line.split() for line in lines], min_support="30%", min_confidence="80%").rules
    rule = rules["clothes=>chickenmilk"]
    assert (rule["rule"], rule["support"], rule["confidence"]) == ("clothes => chicken, milk", 3 / 7, 1)
    assert "chickenmilk=>clothes" not in rules


def test_one_hot(con):
    cells = (
        ", ".join(str(item in basket) for item in "ABCDEF") for basket in ["AF", "ABDF", "ACDF", "ADF", "ABE"]
    )
    con.execute(f"CREATE TABLE w AS FROM (VALUES ({'), ('.join(cells)})) v(A, B, C, D, E, F)")
    found = digest(basketsql.mine("w", db=con, layout="onehot", min_support=0.6, min_confidence=0.9))
    assert found.itemsets == {"A": 5, "D": 3, "F": 4, "AD": 3, "AF": 4, "DF": 3, "ADF": 3}
    assert set(found.rules) == {"D=>F", "D=>A", "F=>A", "DF=>A", "AD=>F", "D=>AF"}


def joined_and_pruned(con, triples, min_counts):
    """Run the candidates step on a given level 3."""
    workspace = Workspace(connect(con, EngineOptions()))
    con.execute(
        "CREATE TABLE items AS SELECT unnest(?) AS code, unnest(?) AS min_count",
        [[1, 2, 3, 4, 5, 6], min_counts],
    )
    con.execute(
        """CREATE TABLE l3 AS
        SELECT itemset, itemset // 10 AS prefix, item_1, item_2, item_3, 99 AS count, min_count, false AS is_implied,
            xor(xor(hash(item_1), hash(item_2)), hash(item_3)) AS fingerprint
        FROM (SELECT n::BIGINT AS itemset, itemset // 100 AS item_1, itemset // 10 % 10 AS item_2, itemset % 10 AS item_3
              FROM unnest(?) t(n))
        JOIN items ON code = item_1""",
        [triples],
    )
    given = {"level": Sql("l3"), "items": Sql("items"), "bans": None, "part": WHOLE}
    rows = workspace.rows("apriori/3_candidates", k=4, heads_differ=len(set(min_counts)) > 1, **given)
    return sorted(row["left_id"] * 10 + row["right_id"] % 10 for row in rows)


def test_join_and_prune(con):
    assert joined_and_pruned(con, [123, 124, 134, 135, 234], [1] * 6) == [1234]


def test_prune_spares_the_subset_without_the_head(con):
    assert joined_and_pruned(con, [123, 125, 134, 135, 145, 146, 235], [1, 2, 3, 4, 5, 6]) == [1235, 1345]


def test_multiple_supports_count_a_side_that_is_not_frequent(con):
    baskets = [[1, 3]] * 6 + [[1]] * 3 + [[4]] * 3 + [[2]] * 25 + [[9]] * 63
    supports = {1: "10%", 2: "20%", 3: "5%", 4: "6%", 9: "100%"}
    found = mined(con, baskets, item_support=supports, max_support_gap="10%")
    assert found.itemsets == {"2": 25, "3": 6, "13": 6}
    assert found.rules["1=>3"]["confidence"] == 6 / 9


def test_class_rules_on_documents(con):
    education = ["student teach school", "student school", "teach school city game"]
    sport = [
        "baseball basketball",
        "basketball player spectator",
        "baseball coach game team",
        "basketball team city game",
    ]
    con.execute(
        "CREATE TABLE documents AS SELECT unnest(?) AS words, unnest(?) AS topic",
        [education + sport, ["education"] * 3 + ["sport"] * 4],
    )
    options = {"item": "words", "split": " ", "target": "topic", "min_support": 0.2, "min_confidence": 0.6}
    found = digest(basketsql.mine("documents", db=con, **options))
    figures = {name: (rule["support"], rule["confidence"]) for name, rule in found.rules.items()}
    assert len(figures) == 10
    assert figures["schoolstudent=>topic=education"] == (2 / 7, 1)
    assert figures["game=>topic=sport"] == (2 / 7, 2 / 3)
    assert all("topic=" in items for items in found.itemsets)


def test_standard_columns(con):
    rule = mined(con, ["pq"] * 3 + ["p", "q", "q"] + ["r"] * 4, min_count=2).rules["p=>q"]
    z, n, p = 1.96, 4, 3 / 4
    wilson = (p + z**2 / (2 * n) - z * math.sqrt(p * (1 - p) / n + z**2 / (4 * n**2))) / (1 + z**2 / n)
    assert list(rule) == [
        *("rule_id", "rule", "antecedent", "consequent", "count", "antecedent_count", "consequent_count"),
        *("total_baskets", "support", "confidence", "lift", "lift_low", "leverage", "conviction"),
    ]
    assert rule["rule_id"] == hashlib.md5(b"|1:p|1:q").hexdigest()
    assert list(rule.values())[4:] == pytest.approx([3, 4, 5, 10, 0.3, 0.75, 1.5, wilson / 0.5, 0.1, 2])


def test_conviction_at_its_edges(con):
    rules = mined(con, ["pqr", "pqr", "pr", "p"], min_count=2).rules
    assert (rules["q=>r"]["conviction"], rules["q=>p"]["conviction"]) == (math.inf, None)


def test_rule_id_follows_segment_and_values_but_not_labels(con):
    con.execute(
        "CREATE TABLE t AS SELECT b AS basket, i AS item, 'n' || i AS name, NULL AS shop FROM range(2) x(b), range(9, 11) y(i)"
    )
    with mine_t(con, label="name", by="shop") as result:
        found = {row["rule"]: row["rule_id"] for row in records(result.rules)}
    assert found["n9 => n10"] == hashlib.md5(b"-|1:9|2:10").hexdigest()


def test_fingerprints_that_collide_are_noticed_and_salted(con, caplog):
    # Until it is salted, this hash knows only four marks, so most itemsets share a fingerprint.
    number = "TRY_CAST(CAST(n AS VARCHAR) AS BIGINT)"
    con.execute(f"CREATE MACRO hash(n) AS system.hash(if({number} < 2 ** 32, {number} % 4, {number}))")
    rows = random_rows(random.Random(1), 60)
    con.from_arrow(pyarrow.Table.from_pylist(rows, SCHEMA)).to_table("t")
    with caplog.at_level("DEBUG", "basketsql"), mine_t(con, min_count=2, findings=False) as result:
        assert_agrees(result, rows, {"min_count": 2})
    assert caplog.text.count("-- rules/lattice") == 2
