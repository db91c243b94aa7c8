"""Every engine judges a source's columns alike."""

import pyarrow
import pytest

import basketsql
from tests.sources.shops import chain


def test_the_suggestion_the_warning_and_the_unused_columns(engine):
    table = engine.load(pyarrow.Table.from_pylist([row | {"day": str(row["day"])} for row in chain("day")]))
    with pytest.raises(basketsql.InputError) as raised:
        basketsql.mine(table, db=engine.db)
    assert str(raised.value).endswith(
        "db=db, basket=['receipt', 'day'], item='code', label='name', customer='customer', "
        "value='units * price', time='day', where='units > 0')"
    )
    with basketsql.mine(
        table, db=engine.db, basket="receipt", item="code", min_count=99, max_length=1
    ) as result:
        assert "add day to basket" in result.summary["warnings"][0]
        assert result.summary["unused_columns"] == {"where": "units > 0", "parent": "kind"}
    assert engine.scratch() == []
