"""Itemsets and rules in the shape that mlxtend gives them."""

import math
import sys

import pytest

import basketsql
from tests.helpers import key, mine_t, store

MEASURES = [
    *("antecedent support", "consequent support", "support", "confidence", "lift", "representativity"),
    *("leverage", "conviction", "zhangs_metric", "jaccard", "certainty", "kulczynski"),
]
# As mlxtend 0.25 gives them. Every basket holds z, where several measures divide by zero.
EXPECTED = {
    ("p", "q"): [0.6, 0.6, 0.4, 2 / 3, 10 / 9, 1, 0.04, 1.2, 0.25, 0.5, 1 / 6, 2 / 3],
    ("p", "z"): [0.6, 1, 0.6, 1, 1, 1, 0, math.inf, 0, 0.6, 0, 0.8],
    ("z", "p"): [1, 0.6, 0.6, 0.6, 1, 1, 0, 1, 0, 0.6, 0, 0.8],
}


def test_names_and_values(con):
    store(con, ["pqz", "pqz", "pz", "qz", "z"])
    with mine_t(con) as result:
        itemsets, rules = result.to_mlxtend()
    assert list(itemsets) == ["support", "itemsets"]
    assert dict(zip(itemsets["itemsets"], itemsets["support"], strict=True))[frozenset("pqz")] == 0.4
    assert list(rules) == ["antecedents", "consequents", *MEASURES]
    found = {(key(left), key(right)): measures for left, right, *measures in rules.to_numpy()}
    for rule, expected in EXPECTED.items():
        assert found[rule] == pytest.approx(expected)


def test_segments_come_first_even_with_no_rules(sales):
    with mine_t(sales, by="shop", rules=False) as result:
        itemsets, rules = result.to_mlxtend()
    assert (list(itemsets), set(itemsets["shop"])) == (["shop", "support", "itemsets"], {0, 1})
    assert (list(rules)[:2], len(rules)) == (["shop", "antecedents"], 0)


def test_without_pandas(sales, monkeypatch):
    with mine_t(sales) as result:
        monkeypatch.setitem(sys.modules, "pandas", None)
        with pytest.raises(basketsql.InputError, match="needs pandas"):
            result.to_mlxtend()
