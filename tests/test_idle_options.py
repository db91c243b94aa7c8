"""An option that changes nothing is never taken in silence."""

import pytest

import basketsql
from tests.helpers import mine_t, store


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ({"max_drop": "10%", "keep_history": 3}, "max_drop, keep_history: no effect without into"),
        ({"significance": "1%", "findings": False}, "significance: no effect with findings turned off"),
        (
            {"measures": "zhang", "min_lift": 2, "rules": False},
            "min_lift, measures: no effect with rules turned off",
        ),
        ({"max_drop": "10%", "into": "a", "significance": "1%", "measures": "zhang"}, None),
    ],
)
def test_mine(con, options, warning):
    store(con, ["pq", "pq", "r"])
    with mine_t(con, **options) as result:
        assert result.summary["warnings"] == ([warning] if warning else [])


def test_a_column_that_compare_has_no_use_for_must_still_exist(con):
    store(con, ["pq"] * 4)
    options = {"basket": "basket", "item": "item", "before": "basket < 2", "after": "basket >= 2"}
    with pytest.raises(basketsql.InputError, match="value: there is no column 'nosuch'"):
        basketsql.compare("t", db=con, value="nosuch", **options)


def test_the_commands_that_do_not_mine(con, caplog):
    store(con, ["pq"] * 4)
    mine_t(con, into="a").close()
    basketsql.suggest("a", db=con, cart="p", encoding="cp1252")
    basketsql.sql("t", basket="basket", item="item", max_length=2, show="itemsets", min_lift=2)
    assert caplog.messages == ["encoding: no effect without carts", "min_lift: no effect with show itemsets"]
