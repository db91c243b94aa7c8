"""The statement from `sql`, written without the database, learns its columns' types as it runs."""

import random

import pyarrow
import pytest

import basketsql
from tests.cases import SCHEMA, random_rows
from tests.helpers import records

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


def test_segments_and_labels(engine):
    table = engine.load(pyarrow.Table.from_pylist(random_rows(random.Random(3), 60), SCHEMA))
    given = {
        "basket": "basket",
        "item": "item",
        "max_length": 2,
        "min_count": 3,
        "by": "shop",
        "label": "brand",
    }
    with basketsql.mine(table, db=engine.db, **given, findings=False) as result:
        expected = [(row["shop"], row["rule_id"], row["rule"]) for row in records(result.rules)]
    found = engine.run(basketsql.sql(table, dialect=engine.dialect, **given))
    assert sorted((row[:3] for row in found), key=str) == sorted(expected, key=str) != []


@pytest.mark.parametrize("options", [{"max_length": 4}, {"max_length": 2, "show": "findings"}])
def test_postgres_takes_no_step_for_one_row(postgres, table, options):
    select = basketsql.sql(table, dialect="postgres", basket="basket", item="item", **options)
    plan = [line for (line,) in postgres.run(f"EXPLAIN {select}")]
    assert [line for line in plan if "CTE Scan on basketsql_level" in line and " rows=1 " in line] == []
    assert any("CTE Scan on basketsql_level" in line for line in plan)
