"""A result that is still open answers as its published tables do."""

import logging
from unittest.mock import patch

import pytest

import basketsql
from basketsql import InputError
from basketsql.engines.duck.engine import DuckDB
from tests.helpers import (
    awkward_connection,
    baskets_table,
    mine_t,
    page_contents,
    page_rules,
    records,
    run_cli,
    scratch_tables,
    store,
    table_names,
)
from tests.publishing.test_load_guard import COMMANDS

VARIANTS = [
    {},
    {"rules": False},
    {"keep": "maximal"},
    {"most_frequent": 5},
    {"by": "shop", "label": "label"},
    {"by": "shop", "taxonomy": "kind"},
    {"customer": "who", "min_customers": 3, "containing": "a"},
]
BASKETS = "basket,item\n1,p\n1,q\n2,p\n2,q\n3,p\n"


@pytest.mark.parametrize("options", VARIANTS, ids=str)
def test_every_table_is_the_published_one(sales, options):
    mine_t(sales, into="a", **options).close()
    with mine_t(sales, **options) as result:
        assert ("parents" in table_names(result)) == ("taxonomy" in options)
        assert records(result.pairs)
        for name in table_names(result):
            published = records(basketsql.show("a", db=sales, show=name))
            assert records(getattr(result, name)) == records(basketsql.show(result, show=name)) == published
        for asked in ({}, {"item": "a", "limit": 2}, {"order_by": "count asc"}):
            assert records(basketsql.show(result, **asked)) == records(basketsql.show("a", db=sales, **asked))
    assert scratch_tables(sales) == []


@pytest.mark.parametrize("name", ["rules", "itemsets", "pairs"])
def test_a_large_table_is_made_once_when_it_is_first_read(sales, caplog, name):
    with caplog.at_level(logging.DEBUG, "basketsql.sql"), mine_t(sales, customer="who") as result:
        assert f"-- results/{name} ->" not in caplog.text
        assert records(getattr(result, name)) == records(getattr(result, name)) != []
        assert caplog.text.count(f"-- results/{name} ->") == 1


def test_a_table_that_is_made_later_is_of_the_source_as_it_was(sales):
    with mine_t(sales, customer="who") as early, mine_t(sales, customer="who") as late:
        expected = records(early.rules), records(early.itemsets)
        sales.execute("DROP TABLE t")
        assert (records(late.rules), records(late.itemsets)) == expected


def test_a_table_that_was_first_read_in_a_transaction_outlasts_its_rollback(sales):
    with mine_t(sales, customer="who") as result:
        sales.execute("BEGIN")
        inside = records(result.rules)
        sales.execute("ROLLBACK")
        assert records(result.rules) == inside != []
    assert scratch_tables(sales) == []


def test_a_table_that_is_made_later_keeps_to_the_runs_limits(sales):
    def limit():
        return sales.sql("SELECT current_setting('memory_limit')").fetchall()[0][0]

    before, seen, real = limit(), set(), DuckDB.create_scratch
    with (
        mine_t(sales, memory_limit="256MiB") as result,
        patch.object(DuckDB, "create_scratch", lambda *given: seen.add(limit()) or real(*given)),
    ):
        assert records(result.rules)
        assert (seen, limit()) == ({"256.0 MiB"}, before)


def test_the_command_line_shows_pairs(tmp_path, capsys):
    (tmp_path / "t.csv").write_text(BASKETS)
    run_cli(
        "mine",
        tmp_path / "t.csv",
        "--basket",
        "basket",
        "--item",
        "item",
        "--show",
        "pairs",
        "--order-by",
        "confidence",
    )
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert [line[:2] + line[6:7] for line in lines[2:4]] == [["q", "p", "100.0%"], ["p", "q", "66.7%"]]
    assert " ".join(lines[-1]) == "2 of 2 pairs, from 3 baskets"


@pytest.mark.parametrize(
    "asked", [{"cart": "a"}, {"carts": "FROM t WHERE item = 'a'", "basket": "basket", "item": "item"}]
)
def test_suggestions_know_parents_and_leave_nothing(sales, asked):
    mine_t(sales, taxonomy="kind", into="a").close()
    settings = "SELECT name, value FROM duckdb_settings() ORDER BY name ASC"
    with awkward_connection() as con:
        con.register("rows", sales.table("t").df())
        con.execute("CREATE TABLE t AS FROM rows")
        result = mine_t(con, taxonomy="kind")
        assert records(result.rules) and records(result.parents)
        before = scratch_tables(con), con.sql(settings).fetchall()
        offered = basketsql.suggest(result, **asked)
        assert (scratch_tables(con), con.sql(settings).fetchall()) == before
        result.close()
        rows = records(offered)
    assert rows == records(basketsql.suggest("a", db=sales, **asked))
    assert {row["item"] for row in rows if "early" in row["item"]} == set()
    assert any("early" in row["rule"].partition("=>")[0] for row in rows)


def test_a_result_on_its_own_connection_answers_again_and_again(tmp_path):
    (tmp_path / "t.csv").write_text(BASKETS)
    source = {"basket": "basket", "item": "item"}
    with basketsql.mine(tmp_path / "t.csv", **source) as result:
        answers = [basketsql.suggest(result, cart=["p", "unknown"]), basketsql.show(result, item="q")]
        answers.append(basketsql.suggest(result, carts=tmp_path / "t.csv", **source))
        with pytest.raises(InputError, match="no frequent item"):
            basketsql.show(result, item="unknown")
        assert [each.fetchall()[0][:2] for each in answers] == [("q", 2 / 3), ("q", "p"), ("3", "q")]
        assert (len(records(result.rules)), result.summary["warnings"]) == (2, [])
        tables = result.rules.query("r", "SELECT table_name FROM duckdb_tables()").fetchall()
        assert [name for (name,) in tables if result.summary["run_id"][:8] not in name] == []


def test_a_report_has_the_same_contents(sales, tmp_path, monkeypatch):
    def contents(path):
        return {**page_contents(path)["parts"]["mine"], "finished": None}

    monkeypatch.chdir(tmp_path)
    with mine_t(sales, by="shop", into="a") as result:
        # A transaction that began after the run must survive.
        sales.execute("BEGIN")
        live = basketsql.report(result)
        sales.execute("COMMIT")
    assert live.name == "result.html"
    assert contents(live) == contents(basketsql.report("a", db=sales))


def test_show_gives_the_main_table_of_any_command(sales):
    with basketsql.sequences(
        "t", db=sales, customer="who", time="basket", item="item", max_length=2
    ) as result:
        assert records(basketsql.show(result)) == records(result.rules) != []


@pytest.mark.parametrize(
    "use",
    [
        lambda name, **db: basketsql.show(name, item="a", **db),
        lambda name, **db: basketsql.suggest(name, cart="a", **db),
        basketsql.report,
    ],
    ids=["show", "suggest", "report"],
)
def test_refusals(sales, use):
    with basketsql.compare(
        "t", db=sales, basket="basket", item="item", before="shop = 0", after="shop = 1"
    ) as result:
        if use is not basketsql.report:
            with pytest.raises(InputError, match=r"needs a result of mine.*, not one of compare"):
                use(result)
        with pytest.raises(InputError, match="db cannot be used with a result"):
            use(result, db=sales)
        with pytest.raises(InputError, match="must be a published name or a result"):
            use(result.changes)
        assert records(result.changes)
    with pytest.raises(InputError, match="this result is closed"):
        use(result)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_table_opens_under_its_python_name(con, command):
    store(con, ["pq", "pq", "r", "pr"] * 10)
    filled = {
        "related": {"customer": "basket % 7", "taxonomy": "1 AS aisle"},
        "baskets": {"customer": "basket % 7"},
        "classify": {"holdout": "basket < 8"},
        "sequences": {"customer": "basket % 7", "max_length": 2},
        "mine": {"taxonomy": "item < 'r' AS aisle"},
    }
    options = COMMANDS[command] | filled.get(command, {})
    with getattr(basketsql, command)("t", db=con, into="a", **options) as result:
        for name in table_names(result):
            rows = getattr(result, name).fetchall()
            assert basketsql.show(result, show=name).fetchall() == rows, name
            assert basketsql.show("a", db=con, show=name).fetchall() == rows, name


def test_pairs_show_report_notebook_and_frames(engine, tmp_path):
    table = engine.load(baskets_table(["pq", "pq", "p"]))
    with basketsql.mine(table, db=engine.db, basket="basket", item="item") as result:
        assert [(row["item"], row["confidence"]) for row in records(result.pairs)] == [("p", 2 / 3), ("q", 1)]
        assert all(getattr(result, name) is not None for name in table_names(result))
        held = len(engine.scratch())
        companions = basketsql.show(result, item="q")
        assert ("", "q", "p") in page_rules(basketsql.report(result, output=tmp_path / "r.html"))
        assert "1 of 2 rules, from 3 baskets" in result._repr_html_()
        assert set(result.to_mlxtend().rules["antecedents"]) == {frozenset("p"), frozenset("q")}
        assert len(engine.scratch()) == held
    assert [row["other"] for row in records(companions)] == ["p"]
    assert engine.scratch() == []
