"""Findings are the same on every engine."""

import random

import pyarrow
import pytest

import basketsql
from basketsql.screens import leading
from basketsql.screens.screen import first_screen
from tests.cases import SCHEMA
from tests.commands.related.checks import LONG
from tests.core.findings.oracle import rows_with_patterns
from tests.helpers import assert_same_rows, records

ROWS = pyarrow.Table.from_pylist(rows_with_patterns(random.Random(1)), SCHEMA)


def read(engine, options):
    with basketsql.mine(engine.load(ROWS), db=engine.db, **LONG, max_length=3, **options) as result:
        tables = records(result.findings), records(result.themes)
        companions = [(row["other"], row["is_finding"]) for row in records(basketsql.show(result, item="p"))]
        with result.reading() as reader:
            return *tables, [first_screen(leading.lead(reader), 5).rows, companions]


@pytest.mark.parametrize(
    "options",
    [
        {"max_itemsets": 600, "by": "shop", "customer": "basket", "value": "amount", "taxonomy": "aisle"},
        {"max_itemsets": 150, "target": "outcome"},
    ],
)
def test_findings_themes_and_first_screens(engine, duck, options):
    (findings, themes, screens), expected = read(engine, options), read(duck, options)
    assert_same_rows(findings, expected[0])
    assert (themes, screens) == expected[1:]
    assert engine.scratch() == []
