"""What a finding's p-value allows for."""

from math import log

import pytest

from tests.counted import store_counted
from tests.helpers import key, mine_t, records


def p_values(con, **options):
    """In order of rank."""
    with mine_t(con, **options) as result:
        return {key(row["items"]): row["p_value"] for row in records(result.findings)}


def test_one_customers_baskets_count_as_one_and_a_basket_with_no_customer_stands_alone(con):
    """Four items make six pairs, which get half of the allowed chance: as if there were twelve tests."""
    store_counted(con, {"ab": 50, "cd": 30}, total=500)
    plain, grouped = p_values(con), p_values(con, customer="if(place < 50, place // 5, NULL)")
    assert (list(plain), list(grouped)) == (["ab", "cd"], ["cd", "ab"])
    assert log(grouped["ab"] / 12) == pytest.approx(log(plain["ab"] / 12) / 5)
    assert log(grouped["cd"]) == pytest.approx(log(plain["cd"]))
