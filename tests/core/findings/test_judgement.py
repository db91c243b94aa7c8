"""What is a finding, and what is not."""

import random
from collections import Counter

import pytest

import basketsql
from basketsql import InputError
from tests.helpers import key, mine_t, records, store

SHOP = {"basket": "order_id", "item": "product", "min_support": "0.2%", "min_confidence": 0.3}
PLANTED = [
    *(["pasta sauce", "spaghetti"], ["salsa", "tortilla chips"], ["bread", "butter", "jam"]),
    *(["beef patties", "burger buns", "ketchup"], ["eggs", "flour", "sugar"], ["nori", "sushi rice", "wasabi"]),
    *(["cream", "strawberries"], ["lemons", "salmon"], ["energy drink", "instant noodles"]),
]  # fmt: skip


def found(result):
    with result:
        return [key(row["items"]) for row in records(result.findings)]


def background(rng, baskets=2000):
    return [rng.sample("abcdefghijklmnop", rng.choice([1, 2, 3, 12])) for _ in range(baskets)]


def test_the_demo_gives_each_planted_pattern_once_and_one_customers_habit_only_without_customer(shop):
    for customer, habits in [(None, [["anchovies", "capers"]]), ("customer_id", [])]:
        with basketsql.mine("sales", db=shop, **SHOP, customer=customer) as result:
            assert sorted(row["items"] for row in records(result.findings)) == sorted(PLANTED + habits)
            themes = result.themes.aggregate("list_sort(list(item))", "theme").fetchall()
            assert sorted(items for (items,) in themes) == sorted(PLANTED + habits)


def test_basket_size_alone_gives_high_lifts_and_no_finding(con):
    store(con, background(random.Random(1), 5000))
    with mine_t(con, max_length=3) as result:
        assert len(result.rules.filter("lift > 1.8")) > 1000
        assert result.summary["findings"] == 0


def test_a_bystander_is_left_out_and_a_bundle_replaces_its_pairs(con):
    rng = random.Random(2)
    baskets = [
        [*each, *"xy" * (rng.random() < 0.1), *"uvw" * (rng.random() < 0.1)] for each in background(rng)
    ]
    store(con, baskets)
    assert sorted(found(mine_t(con, max_length=4))) == ["uvw", "xy"]
    assert found(mine_t(con, max_length=4, consequent="x")) == ["xy"]


def test_a_class_rule_must_beat_each_simpler_rule(shared):
    with basketsql.mine(shared / "data/car.csv", layout="attributes", target="class") as result:
        rules = [row["rule"] for row in records(result.findings)]
        assert rules[:2] == ["persons=2 => class=unacc", "safety=low => class=unacc"]
        assert [rule for rule in rules[2:] if "persons=2" in rule or "safety=low" in rule] == []
        assert "buying=vhigh, maint=high => class=unacc" in rules
        assert len(result.themes) == 0


def test_significance_sets_the_largest_p_value(con):
    rng = random.Random(3)
    store(con, [*background(rng), *["xy"] * 6])
    with mine_t(con, min_count=5, max_length=2) as result:
        [(p_value,)] = result.findings.select("p_value").fetchall()
    assert 1e-15 < p_value < 0.05
    assert found(mine_t(con, min_count=5, max_length=2, significance=f"{p_value / 2:.17f}")) == []
    with pytest.raises(InputError, match="significance must be above 0"):
        mine_t(con, significance=0)


def test_excess_value_and_customers(con):
    store(con, [*background(random.Random(4)), *["xy"] * 100, *["x"] * 20])
    source = "SELECT *, basket // 2 AS who, if(item = 'x', 3, 1) AS paid FROM t"
    options = {"basket": "basket", "item": "item", "customer": "who", "value": "paid", "max_length": 2}
    with basketsql.mine(source, db=con, **options) as result:
        [row] = records(result.findings)
    assert (row["rule"], row["customers"]) == ("y => x", 50)
    assert row["excess_value"] == pytest.approx(3 * row["excess"])


def test_with_a_taxonomy_a_finding_stands_at_one_level(con):
    store(con, [*background(random.Random(5)), *["xy"] * 100, *["z"] * 300])
    source = "SELECT *, if(item IN ('y', 'z'), 'yz', NULL) AS aisle FROM t"
    options = {"basket": "basket", "item": "item", "taxonomy": "aisle", "max_length": 2}
    assert found(basketsql.mine(source, db=con, **options)) == ["xy"]


def test_findings_are_published_and_a_run_without_them_leaves_none_behind(con):
    store(con, [*background(random.Random(6)), *["xy"] * 100])
    options = {"into": "a", "by": "'all' AS name", "max_length": 2}
    mine_t(con, **options).close()
    assert con.sql("SELECT by_name, rank, items, theme FROM a_findings").fetchall() == [
        ("all", 1, ["x", "y"], 1)
    ]
    assert con.sql("SELECT by_name, theme, item FROM a_themes").fetchall() == [
        ("all", 1, "x"),
        ("all", 1, "y"),
    ]
    types = [con.table(name).types for name in ("a_findings", "a_themes")]
    with mine_t(con, **options, findings=False, measures="adjusted_lift") as result:
        assert "findings" not in result.summary
        assert result.findings.fetchall() == con.table("a_findings").fetchall() == []
        assert result.themes.fetchall() == con.table("a_themes").fetchall() == []
    assert [con.table(name).types for name in ("a_findings", "a_themes")] == types


def test_the_items_names_do_not_shape_the_themes(con):
    """Every item has the same count, so its code follows from its name alone."""
    rng = random.Random(1)
    links = {tuple(sorted(rng.sample(range(150), 2))): 40 + n % 23 for n in range(330)}
    baskets = [list(pair) for pair, times in links.items() for _ in range(times)]
    counts = Counter(item for basket in baskets for item in basket)
    store(con, baskets + [[item] for item in counts for _ in range(max(counts.values()) - counts[item])])

    def themes(item):
        with mine_t(con, item=item, label="item", min_count=20) as result:
            return sorted(result.themes.select("theme, label").fetchall())

    assert themes("item") == themes("item * 37 % 151") != []


def test_only_a_given_min_confidence_filters_the_findings(con):
    store(con, [*background(random.Random(1)), *["x", "y"] * 2000, *["xy"] * 200])
    given = {"min_count": 150, "max_length": 2, "containing": ["x", "y"], "value": "0 * basket + 1"}
    with mine_t(con, **given) as result:
        assert result.summary["rules"] == 0
        [(confidence, excess, worth)] = result.findings.select("confidence, excess, excess_value").fetchall()
        assert (confidence, worth) == (200 / 2200, pytest.approx(excess))
    with mine_t(con, **given, min_confidence=0.1) as result:
        assert result.summary["findings"] == 0
