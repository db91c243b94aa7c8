"""A partial load publishes nothing."""

import pytest

import basketsql
from basketsql import InputError
from tests.helpers import mine_t, scratch_tables, store

LONG = {"basket": "basket", "item": "item"}
COMMANDS = {
    "mine": LONG,
    "related": LONG,
    "baskets": {**LONG, "holding": "p"},
    "compare": {**LONG, "before": "basket % 2 = 0", "after": "basket % 2 = 1"},
    "sequences": {"customer": "basket", "time": "basket", "item": "item"},
    "classify": {**LONG, "target": "basket % 2 AS y"},
    "recommend": {"customer": "basket", "item": "item"},
}


def load(con, baskets):
    store(con, (["pq", "pq", "r", "pr"] * 10)[:baskets])


def everything(con):
    names = con.sql("SELECT table_name FROM duckdb_tables() WHERE table_name LIKE 'a_%'").fetchall()
    return {name: con.table(name).fetchall() for (name,) in names}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_keeps_its_tables_through_a_partial_load(con, command):
    def publish(**options):
        getattr(basketsql, command)("t", db=con, into="a", **COMMANDS[command], **options).close()

    load(con, 40)
    publish()
    before = everything(con)
    load(con, 18)
    with pytest.raises(InputError, match=r"fell by 55%, from (40|20) in the last run to (18|9), .* max_drop"):
        publish(threads=1)
    assert (everything(con), scratch_tables(con)) == (before, [])
    publish(max_drop="55%")
    assert len(con.table("a_runs")) == 2


def test_half_is_allowed_and_other_options_only_warn(con):
    for baskets, options, warnings in [(40, {}, 0), (20, {}, 0), (4, {"min_count": 2}, 1)]:
        load(con, baskets)
        with mine_t(con, into="a", **options) as result:
            assert len(result.summary["warnings"]) == warnings
    assert "fell by 80%, from 20 in the last run to 4; that run had a different min_count" in str(
        result.summary
    )


def test_allow_empty_still_accepts_a_source_with_no_rows(con):
    load(con, 40)
    mine_t(con, into="a", allow_empty=True).close()
    con.execute("DELETE FROM t")
    mine_t(con, into="a", allow_empty=True).close()
    assert con.table("a_rules").fetchall() == []
    load(con, 4)
    with pytest.raises(InputError, match="from 40 in the last run to 4"):
        mine_t(con, into="a", allow_empty=True)
