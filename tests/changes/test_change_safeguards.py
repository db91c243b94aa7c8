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


def test_customers_who_stay_the_same_do_not_make_a_change_surer(con):
    periods = {"xy": 100}, {"xy": 110}
    plain, steady = change(con, *periods), change(con, *periods, customer="place")
    assert (steady["growth_z"], steady["change"]) == (plain["growth_z"], None)


def test_the_bar_answers_for_every_rule_both_statistics_and_both_directions(con):
    """For two rules that is 0.05 / 8, or 2.50 standard errors. Half as many tests would need 2.24."""
    under, over = (change(con, {"xy": 100}, {"xy": count}, total=5000) for count in (136, 139))
    assert 2.24 < under["growth_z"] < 2.5 < over["growth_z"] < 2.6
    assert (under["change"], over["change"]) == (None, "grew")


def test_higher_odds_of_buying_an_item_for_everyone_are_no_change_of_the_link(con):
    """The odds of y go from 1 to 9 with x, and from 1/9 to 1 without. Each of the three lifts moves."""
    assert abs(change(con, pair(500, 1000, 600), pair(900, 1000, 1400))["z"]) < 0.1


def test_items_that_never_met_before_can_grow_stronger(con):
    assert change(con, pair(0, 200), pair(100, 200))["change"] == "stronger"


@pytest.mark.parametrize("before", [{"y": 200}, {"xy": 200, "x": 1800}], ids=["no basket", "every basket"])
def test_there_is_no_link_to_measure_with_an_item_of(con, before):
    assert change(con, before, pair(100, 200))["z"] is None
