from unittest.mock import patch

import pytest

import basketsql
from basketsql.core import strategy
from tests.cases import EXAMPLES, seeds
from tests.commands.related.checks import LONG, check_baskets, check_related, check_suggestions
from tests.helpers import awkward_connection, baskets_table, loader, records, scratch_tables

CHECKS = [check_related, check_baskets, check_suggestions]


@pytest.mark.sampled(postgres=6, spark=3)
@seeds(EXAMPLES // 2)
@pytest.mark.parametrize("check", CHECKS)
def test_the_answer_is_that_of_the_definition(engine, check, seed):
    more = {"in_parts": engine.dialect == "duckdb"} if check is check_related else {}
    with patch.object(strategy, "CARTS_IN_SLICE", 1000 if seed % 2 else 25):
        check(seed + 1, engine.db, engine.load, **more)


@pytest.mark.parametrize("check", CHECKS)
def test_a_connections_settings_change_nothing(check):
    with awkward_connection() as con:
        check(3, con, loader(con))
        assert scratch_tables(con) == []


def test_published_lists_are_shown_and_complete_a_cart(engine):
    table, db = engine.load(baskets_table(["pq", "pq", "r", "r", "r"])), engine.db
    basketsql.related(table, db=db, **LONG, into="boxes.a").close()
    assert [row["other"] for row in records(basketsql.show("boxes.a", db=db, item="p"))] == ["q", "r"]
    assert [row["item"] for row in records(basketsql.suggest("boxes.a", db=db, cart=["r", "p"]))] == ["q"]
    assert engine.scratch() == []
