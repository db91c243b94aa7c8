"""An explosion is refused early, with advice that works."""

import itertools
import re

import pytest

import basketsql
from basketsql import LimitError
from tests.helpers import digest, mine_t, scratch_tables, store


def refusal_and_advice(source, db=None, **options):
    """The refusal's message, after checking that the max_length it offers does work."""
    with pytest.raises(LimitError) as raised:
        basketsql.mine(source, db=db, memory_limit="2GB", **options)
    message = str(raised.value)
    options["max_length"] = int(re.search(r"set max_length to (\d+)", message)[1])
    with basketsql.mine(source, db=db, memory_limit="2GB", **options) as result:
        assert result.summary["itemsets"]
    return message


def test_two_long_baskets_explode_only_when_they_count(con):
    store(con, [["p", "q"]] * 1000 + [[f"i{n}" for n in range(40)]] * 2)
    assert set(digest(mine_t(con, min_count=3)).itemsets) == {"p", "q", "pq"}
    # Only a max_length of 1 is sure to fit, and that gives no rules.
    with pytest.raises(LimitError, match=r"max_itemsets.*raise min_support or min_count$"):
        mine_t(con, min_count=2, max_rules=10**5)


def test_dense_data_at_low_support(shared):
    assert "max_itemsets" in refusal_and_advice(shared / "data/connect.dat.gz", min_support="1%")


def test_a_giant_basket_is_named(con):
    con.execute("CREATE TABLE t AS SELECT unnest([-1, range]) AS basket, range AS item FROM range(100000)")
    with pytest.raises(LimitError, match=r"basket -1 has 100,000 frequent items.*where"):
        mine_t(con, min_count=2, memory_limit="2GB")
    assert digest(mine_t(con, min_count=2, where="basket <> -1")).itemsets == {}


def test_repeated_lines_do_not_make_a_basket_too_large(con):
    store(con, ["aabbccddp", "p"])
    assert digest(mine_t(con, min_count=2, max_basket_size=1)).itemsets == {"p": 2}


def test_limits_are_inclusive(con):
    store(con, ["pqr"] * 2)
    assert len(digest(mine_t(con, max_itemsets=7, max_rules=12, max_basket_size=3)).rules) == 12
    for name, limit in {"max_itemsets": 6, "max_rules": 11, "max_basket_size": 2}.items():
        with pytest.raises(LimitError, match=name):
            mine_t(con, min_count=2, **{name: limit})
    assert scratch_tables(con) == []


def test_too_many_candidates_are_refused_uncounted(con):
    store(con, list(itertools.combinations(range(30), 2)))
    with pytest.raises(LimitError, match="level 3 has more than 2,500 candidates"):
        mine_t(con, min_count=1, max_itemsets=500)


def test_a_refusal_names_the_segment(con):
    store(con, [[1, 2]] * 4 + [list(range(40))] * 2)
    with pytest.raises(LimitError, match="segment shop=2"):
        mine_t(con, min_count=2, by="basket // 2 AS shop")


def test_a_sure_explosion_is_refused_levels_ahead(con):
    store(con, [[item for item in range(40) if item != basket] for basket in range(40)])
    with pytest.raises(LimitError, match="level 4 shows"):
        mine_t(con, min_count=20, max_length=9)
    # 40 + 780 + 9,880 itemsets: looking ahead must never overstate.
    assert (
        digest(mine_t(con, min_count=20, max_length=3, max_itemsets=10_700, rules=False)).summary["itemsets"]
        == 10_700
    )


def test_memory_follows_the_rows_and_not_items_times_baskets(con):
    con.execute("CREATE TABLE t AS SELECT range AS basket, unnest([0, range]) AS item FROM range(1, 100001)")
    assert digest(mine_t(con, min_count=2, memory_limit="200MB")).itemsets == {"0": 100_000}


def test_a_refusal_under_by_names_options_that_help(con):
    store(con, [list(range(30))] * 2 + [[n % 5, n % 7 + 5] for n in range(300)])
    given = {"by": "basket < 2 AS is_kiosk", "max_itemsets": 5000}
    with pytest.raises(
        LimitError, match="is_kiosk=true, where 2 of 2 baskets are enough; set min_support to auto"
    ):
        mine_t(con, **given, min_support="1%")
    for advice in ({"min_support": "auto"}, {"min_count": 3}):
        with mine_t(con, **given, **advice) as result:
            assert result.summary["rules"]
