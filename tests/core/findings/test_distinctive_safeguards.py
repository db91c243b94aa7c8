"""What keeps chance, habit and popularity from making a finding distinctive.

The log of the likelihood ratio must reach ln(tests / 0.05): 3.0 for one test, 3.7 for two and 4.4 for four.
"""

from tests.counted import pair, store_counted
from tests.helpers import mine_t


def is_distinctive(con, here, there, total=2000, **options):
    store_counted(con, here, there, total=total)
    with mine_t(con, by="part", min_count=20, min_confidence=0.1, **options) as result:
        [(answer,)] = result.findings.filter("part = 0 AND items = ['x', 'y']")["is_distinctive"].fetchall()
    return answer


def test_a_finding_could_have_stood_out_in_any_segment(con):
    """100 against 60 gives 3.3."""
    assert not is_distinctive(con, pair(100, 200), pair(60, 200))


def test_each_different_finding_is_another_chance(con):
    """100 against 57 gives 4.1. The same finding in both segments counts once."""
    assert is_distinctive(con, pair(100, 200), pair(57, 200))
    assert not is_distinctive(con, pair(100, 200), pair(57, 200) | {"uv": 50})


def test_a_few_customers_baskets_count_for_less(con):
    """100 against 40 gives 10.6, and a quarter of that if each customer has four of the baskets."""
    assert is_distinctive(con, pair(100, 200), pair(40, 200), customer="basket")
    assert not is_distinctive(con, pair(100, 200), pair(40, 200), customer="basket // 4")


def test_under_a_tenth_more_is_no_difference_however_sure(con):
    assert not is_distinctive(con, pair(4360, 5000), pair(4000, 5000), total=12_000)


def test_a_finding_that_is_weaker_than_elsewhere_is_not_distinctive(con):
    assert not is_distinctive(con, pair(100, 200), pair(190, 200))


def test_nor_is_one_whose_consequent_is_merely_more_popular(con):
    """The confidence is four times that elsewhere, and the lift the same."""
    assert not is_distinctive(con, pair(120, 200, 800), pair(30, 200, 200))
