"""Evidence, measures, and the options that cut a flood."""

import math
import random
import statistics

import pytest

import basketsql
from basketsql import InputError
from basketsql.declarations.measures import MEASURES
from tests.helpers import cli, digest, mine_t, mined, store

SALES = {"basket": "order_id", "item": "product"}


def test_maximal_itemsets_keep_their_own_counts(con):
    assert mined(con, ["pq"] * 3 + ["pr"] * 2 + ["r"] * 3, min_count=2, keep="maximal").itemsets == {
        "pq": 3,
        "pr": 2,
    }


def test_a_tie_is_no_improvement(con):
    baskets = ["pqr"] * 2 + ["pr"] * 2 + ["p", "pq", "s", "s"]
    rules = mined(con, baskets, min_count=2, min_confidence=0.5, min_improvement=0).rules
    assert ("p=>r" in rules, "pq=>r" in rules) == (True, False)


@pytest.mark.parametrize(
    ("file", "options", "table", "rows"),
    [
        ("groceries.csv", {"min_support": "0.1%", "keep": "closed"}, "itemsets", 13464),
        ("groceries.csv", {"min_support": "0.1%", "keep": "maximal"}, "itemsets", 7794),
        ("chess.dat.gz", {"min_support": "60%", "keep": "closed"}, "itemsets", 98392),
        ("chess.dat.gz", {"min_support": "60%", "keep": "maximal"}, "itemsets", 3323),
        ("groceries.csv", {"min_support": "0.1%", "min_confidence": 0.5, "max_consequent": 1, "min_improvement": 0}, "rules", 5096),
    ],
)  # fmt: skip
def test_public_figures(shared, file, options, table, rows):
    with basketsql.mine(shared / "data" / file, layout="lines", rules=table == "rules", **options) as result:
        assert result.summary[table] == rows


@pytest.mark.parametrize(
    "options",
    [
        {"most_frequent": 50},
        {"most_frequent": 300, "min_confidence": 0.6},
        {"most_frequent": 500, "rules": False},
    ],
)
def test_most_frequent_is_mine_at_the_final_count(shop, options):
    top = digest(basketsql.mine("sales", db=shop, **SALES, **options))
    given = {**options, "most_frequent": None, "min_count": top.summary["min_count"]}
    assert top[:2] == digest(basketsql.mine("sales", db=shop, **SALES, **given))[:2]
    counts = [rule["count"] for rule in top.rules.values()] or list(top.itemsets.values())
    assert sum(count > min(counts) for count in counts) < options["most_frequent"] <= len(counts)


def test_measures(con):
    rule = mined(con, ["pq"] * 3 + ["p", "q", "q"] + ["r"] * 4, measures=list(MEASURES)).rules["p=>q"]
    expected = {"jaccard": 0.5, "cosine": 3 / math.sqrt(20), "kulczynski": 0.675, "certainty": 0.5}
    expected |= {"zhang": 10 / 18, "odds_ratio": 6, "chi_square": 5 / 3, "adjusted_lift": 1}
    assert {name: rule[name] for name in MEASURES} == pytest.approx(expected)


def test_undefined_measures_are_null(con):
    rules = mined(con, ["pqr", "pqr", "p"], measures=list(MEASURES)).rules
    assert [rules["q=>p"][name] for name in ("certainty", "odds_ratio", "chi_square")] == [None] * 3
    assert (rules["p=>q"]["zhang"], rules["q=>r"]["odds_ratio"]) == (None, math.inf)


def test_adjusted_lift_is_not_fooled_by_basket_size(con):
    rng = random.Random(1)
    baskets = [rng.sample(range(30), rng.choice([1, 1, 2, 3, 15])) for _ in range(6000)]
    store(con, baskets + [[30, 31, rng.randrange(30)] for _ in range(100)])
    rules = digest(mine_t(con, max_length=2, min_count=90, min_confidence=0, measures="adjusted_lift")).rules
    planted = rules.pop("30=>31"), rules.pop("31=>30")
    assert statistics.median(rule["lift"] for rule in rules.values()) > 2
    assert 0.9 < statistics.median(rule["adjusted_lift"] for rule in rules.values()) < 1
    assert planted[0]["adjusted_lift"] > 5


def test_values_are_right_when_lines_repeat(con):
    con.execute("""CREATE TABLE t AS FROM (VALUES (1, 'p', 0.1::DOUBLE), (1, 'p', 0.2), (1, 'q', 1), (1, 'q', 2), (1, NULL, 10),
                   (2, 'p', NULL), (2, 'q', 4), (3, 'q', 100)) v(basket, item, amount)""")
    rule = digest(mine_t(con, value="amount")).rules["p=>q"]
    assert (rule["consequent_value"], rule["rule_value"], rule["basket_value"]) == (7, 7.3, 17.3)


def test_one_customers_habit_goes_with_min_customers(shop):
    options = {**SALES, "min_support": "0.2%", "max_length": 2, "customer": "customer_id"}
    assert next(iter(digest(basketsql.mine("sales", db=shop, **options)).rules)) == "anchovies=>capers"
    assert (
        "anchovies=>capers" not in digest(basketsql.mine("sales", db=shop, **options, min_customers=10)).rules
    )


def test_reused_receipt_numbers_get_a_warning(con):
    store(con, ["pq", "pq"])
    assert "more than one customer: 2" in digest(mine_t(con, customer="item")).summary["warnings"][0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_customers": 2}, "without customer"),
        ({"value": "1e308 * 10"}, "must be finite"),
        ({"value": "item"}, "must be a number"),
        ({"value": "basket", "split": ","}, "LIST or split"),
        ({"most_frequent": 5, "max_support_gap": 0.1}, "with most_frequent"),
        ({"measures": "lift"}, "adjusted_lift"),
        ({"measures": "zhang", "by": "basket AS zhang"}, "also a result column"),
    ],
)
def test_refusals(con, options, message):
    store(con, ["pq", "pq"])
    with pytest.raises(InputError, match=message):
        mine_t(con, **options)


def test_ordering_by_a_measure_adds_it(shop):
    shown = cli(
        "mine", "sales", "--db", shop, "--basket", "order_id", "--item", "product", "--order-by", "jaccard"
    ).stdout
    assert shown.splitlines()[0].split()[-1] == "jaccard"


@pytest.mark.parametrize(
    "options", [{"min_count": 2}, {"keep": "closed"}, {"min_count": 2, "containing": "a"}]
)
def test_min_length_leaves_out_shorter_itemsets_and_their_rules(con, options):
    store(con, ["abcd"] * 2 + ["abc"] * 3 + ["ab", "de", "de"])
    with mine_t(con, **options) as whole, mine_t(con, **options, min_length=3) as long:
        assert long.itemsets.fetchall() == whole.itemsets.filter("length >= 3").fetchall() != []
        assert (
            long.rules.fetchall() == whole.rules.filter("len(antecedent) + len(consequent) >= 3").fetchall()
        )
    with pytest.raises(basketsql.InputError, match="is above max_length"):
        mine_t(con, min_length=3, max_length=2)
