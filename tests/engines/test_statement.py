"""The statement from `sql`, written without the database, learns its columns' types as it runs."""

import pyarrow
import pytest

import basketsql

NAN = float("nan")


def items_found(engine, baskets, items, **options):
    table = engine.load(pyarrow.table({"basket": baskets, "item": items}))
    given = {"basket": "basket", "item": "item", "max_length": 1, "min_count": 1, **options}
    select = basketsql.sql(table, dialect=engine.dialect, show="itemsets", **given)
    return [(found[0], support) for found, _, _, support in engine.run(select)]


@pytest.mark.parametrize("item", ["item", "CASE WHEN item < 9 THEN CAST(item AS DECIMAL(5, 2)) END"])
def test_nan_is_no_value_and_numbers_match_by_value(engine, item):
    found = items_found(engine, [1.0, 1.0, 2.0, NAN], [1.0, 2.5, NAN, 3.0], item=item, exclude=1)
    assert found == [(2.5, 0.5)]


def test_long_ids_and_text_are_matched_exactly(engine):
    assert items_found(engine, [1, 1], [2**53, 2**53 + 1], exclude=2**53 + 1) == [(2**53, 1.0)]
    assert items_found(engine, [1, 1, 1], ["01", "1", "NaN"], exclude=1) == [("01", 1.0), ("NaN", 1.0)]
