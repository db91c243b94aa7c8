"""Findings are the same on every engine."""

import random

import pyarrow
import pytest

import basketsql
from basketsql.commands.mine.tables import PAIRS
from basketsql.commands.show.run import item_view
from basketsql.declarations import OutputOptions
from basketsql.screens import leading
from basketsql.screens.screen import first_screen
from tests.cases import SCHEMA
from tests.core.findings.oracle import rows_with_patterns
from tests.engines.test_behaviour import LONG, assert_same_rows
from tests.helpers import records

ROWS = pyarrow.Table.from_pylist(rows_with_patterns(random.Random(1)), SCHEMA)


def read(engine, options):
    with basketsql.mine(engine.load(ROWS), db=engine.db, **LONG, max_length=3, **options) as result:
        tables = records(result.findings), records(result.themes)
        with result.reading() as reader:
            companions = item_view(reader.listing(PAIRS), "any", OutputOptions())
            return *tables, [first_screen(view, 5).rows for view in (leading.lead(reader), companions)]


@pytest.mark.parametrize(
    "options",
    [
        {"min_count": 12, "by": "shop", "customer": "basket", "value": "amount", "taxonomy": "aisle"},
        {"min_support": "auto", "max_itemsets": 150, "target": "outcome"},
    ],
)
def test_findings_themes_and_first_screens(engine, duck, options):
    (findings, themes, screens), expected = read(engine, options), read(duck, options)
    assert_same_rows(findings, expected[0])
    assert (themes, screens) == expected[1:]
    assert engine.scratch() == []
