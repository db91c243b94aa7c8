"""The load guard, holdout, the report's privacy and the statement's limits."""

import pyarrow
import pytest

import basketsql
from tests.commands.sql.test_limits import ONE_HUGE
from tests.helpers import baskets_table

LONG = {"basket": "basket", "item": "item"}


@pytest.fixture
def sales(engine):
    rows = [
        {"basket": n, "item": item, "store": "abcd"[n % 4], "who": n % 7, "mail": f"m{n % 7}"}
        for n in range(400)
        for item in "pqrs"
    ]
    return engine.load(pyarrow.Table.from_pylist(rows))


def test_a_missing_store_is_refused(engine, sales):
    options = {
        **LONG,
        "db": engine.db,
        "by": "store",
        "holding": "p",
        "customer": "who",
        "into": f"{sales}_guarded",
    }
    basketsql.baskets(sales, **options).close()
    with pytest.raises(basketsql.InputError, match="the baskets of store=b fell by 100%"):
        basketsql.baskets(sales, where="store <> 'b'", **options)


def test_a_random_holdout_takes_whole_baskets_and_an_address_is_noticed(engine, sales):
    options = {**LONG, "holdout": "random() < 0.25", "customer": "who", "label": "mail"}
    with basketsql.related(sales, db=engine.db, **options) as result:
        summary = result.summary
    assert summary["rows"] == 4 * summary["baskets"] == 4 * (400 - summary["holdout"]["baskets"])
    assert summary["holdout"]["baskets"] == pytest.approx(100, abs=55)
    assert summary["personal_columns"] == ["mail"]


def test_the_statement_stops_where_it_would_run_away(engine):
    table = engine.load(baskets_table(ONE_HUGE))
    statement = basketsql.sql(
        table, **LONG, dialect=engine.dialect, min_support="1%", max_length=7, show="itemsets"
    )
    with pytest.raises(Exception, match="shows more than max_itemsets"):
        engine.run(statement)
