"""What keeps `compare` from calling chance, habit or popularity a change."""

import pytest

import basketsql
from tests.counted import pair, store_counted
from tests.helpers import records

JOB = {"basket": "basket", "item": "item", "before": "part = 0", "after": "part = 1"}


def change(con, before, after, total=2000, **options):
    """The row of x => y, which is one of two rules."""
    store_counted(con, before, after, total=total)
    with basketsql.compare("t", db=con, **JOB, min_count=10, min_confidence=0, **options) as result:
        rows = {row["rule"]: row for row in records(result.changes)}
    assert rows.keys() == {"x => y", "y => x"}
    return rows["x => y"]


def test_a_link_that_a_few_customers_made_is_not_stronger(con):
    periods = pair(20, 200), pair(100, 200)
    plain, habit = change(con, *periods), change(con, *periods, customer="basket // 20")
    assert (plain["change"], habit["change"]) == ("stronger", None)
    assert habit["z"] == pytest.approx(plain["z"] / 20**0.5)


@pytest.mark.parametrize(
    ("before", "after"),
    [(pair(40, 140, 380), pair(1180, 1200, 1300)), (pair(180, 460, 1380), pair(1040, 1180, 1840))],
    ids=["the same lift", "the same odds ratio"],
)
def test_a_link_has_not_changed_while_one_of_its_measures_stays(con, before, after):
    """Each of the other three measures rises by over five standard errors."""
    assert abs(change(con, before, after)["z"]) < 0.2


def test_items_that_never_met_before_can_grow_stronger(con):
    assert change(con, pair(0, 200), pair(100, 200))["change"] == "stronger"


@pytest.mark.parametrize("before", [{"y": 200}, {"xy": 200, "x": 1800}], ids=["no basket", "every basket"])
def test_there_is_no_link_to_measure_with_an_item_of(con, before):
    assert change(con, before, pair(100, 200))["z"] is None
