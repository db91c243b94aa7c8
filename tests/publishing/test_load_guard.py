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


def publish(con, command, source="t", **options):
    with getattr(basketsql, command)(source, db=con, into="a", **{**COMMANDS[command], **options}) as result:
        return result.summary["warnings"]


def assert_refused(con, cause, command, source="t", **options):
    before = everything(con)
    with pytest.raises(InputError, match=f"{cause}.* max_drop .* 100% for one run"):
        publish(con, command, source, **options)
    assert (everything(con), scratch_tables(con)) == (before, [])


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_keeps_its_tables_through_a_bad_night(con, command):
    load(con, 40)
    publish(con, command, where="basket >= 0")
    con.execute("CREATE VIEW unjoined AS SELECT basket, if(basket < 4, item, NULL) AS item FROM t")
    con.execute("CREATE VIEW first_lines AS SELECT basket, min(item) AS item FROM t GROUP BY basket")
    fall = "fell by 55%, from (40|20) in the last run to (18|9)"
    assert_refused(con, fall, command, where="basket < 18", threads=1)
    assert_refused(
        con, "rows that give an item fell by 90%, from 70 in the last run to 7", command, "unjoined"
    )
    assert_refused(con, "rows of a basket fell from 1.8 in the last run to exactly 1", command, "first_lines")
    publish(con, command, where="basket < 18", max_drop="55%")
    assert len(con.table("a_runs")) == 2


def test_a_new_file_is_compared_with_the_last_one(con, tmp_path):
    (tmp_path / "d1.csv").write_text(
        "basket,item\n" + "".join(f"{n // 2},{'pq'[n % 2]}\n" for n in range(40))
    )
    (tmp_path / "d2.csv").write_text("basket,item\n1,p\n2,q\n3,p\n")
    publish(con, "mine", tmp_path / "d1.csv")
    assert_refused(con, "baskets fell by 85%", "mine", tmp_path / "d2.csv", min_count=1)


def test_half_is_allowed_and_only_counting_something_else_warns(con):
    load(con, 40)
    assert publish(con, "mine") == publish(con, "mine", where="basket < 20") == []
    (warning,) = publish(con, "mine", where="basket < 20", basket="basket // 5")
    assert "fell by 80%, from 20 in the last run to 4; that run had a different basket" in warning


@pytest.mark.parametrize(
    ("command", "option"),
    [("mine", "target"), ("mine", "value"), ("related", "customer"), ("recommend", "taxonomy")],
)
def test_a_column_that_a_failed_join_empties(con, command, option):
    load(con, 40)
    publish(con, command, "SELECT *, basket % 2 AS joined FROM t", **{option: "joined"})
    emptied = "SELECT *, NULL::INT AS joined FROM t"
    assert_refused(con, "rows with joined fell by 100%", command, emptied, **{option: "joined"})


def test_a_run_that_lacks_a_figure_is_not_compared_on_it(con):
    load(con, 40)
    publish(con, "mine")
    con.execute("UPDATE a_runs SET summary = json_merge_patch(summary, '{\"load\": null}')")
    assert_refused(con, "baskets fell", "mine", where="basket < 4")
    publish(con, "mine", item_where="basket < 4")


@pytest.fixture
def days(con):
    """Twelve baskets a day in each of four stores, and one in a kiosk."""
    con.execute("""
        CREATE TABLE t AS
        SELECT n AS basket, DATE '2025-01-01' + (n // 49)::INT AS day, monthname(day) AS month,
            if(n % 49 = 48, 'kiosk', chr(65 + (n % 49 // 12)::INT)) AS store, unnest(['p', 'q']) AS item
        FROM range(49 * 120) AS baskets (n)""")


@pytest.mark.parametrize(
    ("command", "by"),
    [("mine", "store"), ("mine", ["store", "month"]), ("baskets", "store"), ("compare", "store")],
)
def test_a_missing_store(con, days, command, by):
    publish(con, command, by=by, where="day < '2025-04-01'")
    for select in (
        "FROM t WHERE store <> 'B'",
        "SELECT * REPLACE (nullif(store, 'B') AS store) FROM t",
        "SELECT * REPLACE (replace(store, 'B', 'C') AS store) FROM t",
        "SELECT * REPLACE (if(store = 'B', NULL, item) AS item) FROM t",
    ):
        assert_refused(con, "of store=B fell by 100%", command, select, by=by, where="day < '2025-04-01'")
    warnings = publish(con, command, by=by, where="store <> 'kiosk'")
    assert any("now have no baskets: store=kiosk" in each for each in warnings)


@pytest.mark.parametrize(("window", "step"), [(7, 1), (31, 31), (14, 5)])
def test_a_window_may_move_through_the_months(con, days, window, step):
    for night in range(3 + 22 * (window == 7), 36 if window < 31 else 90, step):
        where = f"day - DATE '2025-01-01' BETWEEN {night - 2} AND {night - 3 + window}"
        publish(con, "baskets", by="month", where=where)
    assert con.sql("SELECT month FROM a_baskets WHERE month = 'January'").fetchall() == []


def test_allow_empty_still_accepts_a_source_with_no_rows(con):
    load(con, 40)
    mine_t(con, into="a", allow_empty=True).close()
    con.execute("DELETE FROM t")
    mine_t(con, into="a", allow_empty=True).close()
    assert con.table("a_rules").fetchall() == []
    load(con, 4)
    assert_refused(con, "from 40 in the last run to 4", "mine", allow_empty=True)
    keyless = "SELECT NULL::INT AS basket, item FROM t"
    assert_refused(con, "from 40 in the last run to 0", "mine", keyless, allow_empty=True)
