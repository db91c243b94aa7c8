import json
import logging
import re
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import psycopg
import pytest
from psycopg.pq import TransactionStatus

import basketsql
from basketsql import EngineError, InputError
from basketsql.engines.postgres.engine import Postgres
from basketsql.engines.postgres.schema import PostgresSchema
from basketsql.engines.postgres.session import Session
from tests.engines.servers import PASSWORD, free_port
from tests.helpers import COMMAND, baskets_table, cli, digest, records, run_cli

LONG = {"basket": "basket", "item": "item"}
FLAGS = ["--basket", "basket", "--item", "item"]


def test_a_role_with_only_select_and_temp(postgres, table, url):
    postgres.run(
        f"CREATE ROLE {table}_reader LOGIN PASSWORD '{PASSWORD}'; GRANT SELECT ON {table} TO {table}_reader"
    )
    theirs = url.replace("owner", f"{table}_reader")
    with basketsql.mine(table, db=theirs, **LONG) as result:
        assert list(result.rules.df()["rule"]) == ["q => p", "p => q"]
    with pytest.raises(InputError, match="may not create"):
        basketsql.mine(table, db=theirs, **LONG, into="public.denied")


@pytest.mark.floor
def test_grants_stay_and_a_view_that_would_break_stops_the_run(postgres, table):
    basketsql.mine(table, db=postgres.db, **LONG, into=table, measures="jaccard").close()
    postgres.run(
        f"GRANT SELECT ON {table}_rules TO PUBLIC; CREATE VIEW {table}_v AS SELECT jaccard FROM {table}_rules"
    )
    basketsql.mine(table, db=postgres.db, **LONG, into=table, measures="jaccard").close()
    with pytest.raises(InputError, match=f"view {table}_v depends"):
        basketsql.mine(table, db=postgres.db, **LONG, into=table, min_count=3)
    assert postgres.run(
        f"SELECT has_table_privilege('public', '{table}_rules', 'SELECT'), count(*) FROM {table}_items"
    ) == [(True, 2)]


def test_long_and_mixed_case_names(postgres, table):
    postgres.run(
        f'CREATE SCHEMA "My {table}"; CREATE TABLE "My {table}"."Order Lines" AS SELECT * FROM {table}'
    )
    stem = "A" + "x" * 48
    for into in (f"My {table}.{stem}", f"my {table}.{stem.lower()}"):
        basketsql.mine(f"my {table}.order lines", db=postgres.db, **LONG, into=into).close()
    assert postgres.run(f'SELECT count(*) FROM "My {table}"."{stem}_runs"') == [(2,)]
    with pytest.raises(InputError, match="63 bytes"):
        basketsql.mine(table, db=postgres.db, **LONG, into=stem + "x")


def test_two_jobs_do_not_interleave(postgres, url):
    tables = [postgres.load(baskets_table([items] * 2)) for items in ("pq", "xyz")]
    real = PostgresSchema.publish

    def slowly(self, *arguments):
        real(self, *arguments)
        time.sleep(0.3)

    for _ in range(2):
        with patch.object(PostgresSchema, "publish", slowly), ThreadPoolExecutor() as jobs:
            list(jobs.map(lambda table: basketsql.mine(table, db=url, **LONG, into="race.a").close(), tables))
        assert postgres.run("SELECT (SELECT count(*) FROM race.a_items), count(*) FROM race.a_rules") in (
            [(2, 2)],
            [(3, 12)],
        )
    assert postgres.run("SELECT count(*) FROM race.a_runs") == [(4,)]


@pytest.mark.parametrize("in_transaction", [False, True])
def test_one_snapshot_and_the_connection_as_it_was(postgres, table, url, in_transaction):
    real = Postgres.create_scratch

    def loading(self, name, select):
        rows = real(self, name, select)
        postgres.run(f"INSERT INTO {table} SELECT max(basket) + 1, 'p' FROM {table}")
        return rows

    with psycopg.connect(url, row_factory=psycopg.rows.dict_row) as borrowed:
        before = borrowed.execute("SHOW ALL").fetchall()
        if not in_transaction:
            borrowed.rollback()
        with pytest.raises(InputError):
            basketsql.mine(table, db=borrowed, **LONG, where="item::int > 0")
        with patch.object(Postgres, "create_scratch", loading):
            found = digest(
                basketsql.mine(table, db=borrowed, **LONG, into=table, threads=1, memory_limit="1GB")
            )
        assert (found.summary["baskets"], found.itemsets["p"]) == (3, 3)
        assert borrowed.info.transaction_status == (
            TransactionStatus.INTRANS if in_transaction else TransactionStatus.IDLE
        )
        assert borrowed.execute("SHOW ALL").fetchall() == before
        borrowed.rollback()
    assert postgres.run(f"SELECT to_regclass('{table}_rules') IS NULL") == [(in_transaction,)]


def test_a_lost_connection_publishes_nothing(postgres, table, url):
    basketsql.mine(table, db=url, **LONG, into=table).close()
    real = Session.run

    def dying(self, statement, *parameters, **settings):
        if statement.startswith("INSERT") and "_pairs" in statement.splitlines()[0]:
            postgres.run(f"SELECT pg_terminate_backend({self.connection.info.backend_pid}, 5000)")
        return real(self, statement, *parameters, **settings)

    with patch.object(Session, "run", dying), pytest.raises(EngineError):
        basketsql.mine(table, db=url, **LONG, into=table, min_count=3)
    assert postgres.run(f"SELECT count(*) FROM {table}_rules") == [(2,)]


def test_ctrl_c_cancels_the_servers_query(postgres, table, url):
    sleeping = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    with subprocess.Popen(
        [*COMMAND, "mine", table, "--db", url, *FLAGS, "--where", "pg_sleep(60)::text = ''"],
        stderr=subprocess.PIPE,
    ) as run:
        while postgres.run(sleeping) == [(0,)] and run.poll() is None:
            time.sleep(0.05)
        run.send_signal(signal.SIGINT)
        run.communicate()
    assert (run.returncode, postgres.run(sleeping)) == (130, [(0,)])


def test_a_password_never_shows(postgres, table, url, caplog):
    with caplog.at_level(logging.DEBUG):
        basketsql.mine(table, db=url, **LONG, into=table).close()
    assert PASSWORD not in caplog.text + str(postgres.run(f"SELECT * FROM {table}_runs"))
    closed = f"postgresql://owner:{PASSWORD}@127.0.0.1:{free_port()}/postgres"
    for arguments, status in [
        ([table, "--db", closed], 4),
        ([table, "--db", url.replace("owner", "stranger")], 4),
        ([table, "--db", url.replace(PASSWORD, f"{PASSWORD}%zz")], 2),
        ([table, "--db", f"host=127.0.0.1 password={PASSWORD}"], 2),
        ([table, "--db", url.replace("://", ":/")], 2),
        ([table, "--db", url.partition("://")[2]], 2),
        ([f"host=127.0.0.1 password={PASSWORD}"], 2),
        ([url], 2),
        ([table, url], 2),
    ]:
        done = cli("mine", *arguments, *FLAGS)
        assert (done.returncode, done.stderr.count("\n"), PASSWORD in done.stderr) == (status, 1, False)


def test_the_library_hides_passwords_too(url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sales.csv").write_text("basket,item\n1,p\n")
    for call in (
        lambda: basketsql.demo(url),
        lambda: basketsql.show(url),
        lambda: basketsql.mine("sales.csv", db=f"host=127.0.0.1 password={PASSWORD}", **LONG, into="a"),
    ):
        with pytest.raises(InputError) as refusal:
            call()
        assert PASSWORD not in str(refusal.value)
    assert [path.name for path in tmp_path.iterdir()] == ["sales.csv"]


@pytest.mark.parametrize(
    ("version", "number", "message"),
    [("13.22", 130022, "says that it is 13.22$"), ("8.0.2", 80002, "8.0.2, as Redshift does")],
)
def test_an_old_server_is_told_the_version_that_is_needed(url, version, number, message):
    with (
        patch.object(psycopg.ConnectionInfo, "server_version", number),
        patch.object(psycopg.ConnectionInfo, "parameter_status", return_value=version),
        patch.object(Session, "block", side_effect=AssertionError("it ran a statement")),
        pytest.raises(InputError, match=f"needs PostgreSQL 14 or later.*{message}"),
    ):
        basketsql.mine("t", db=url, **LONG)


@pytest.mark.parametrize(
    ("password", "parameters", "message"),
    [
        (PASSWORD, "?pgbouncer=true", "parameter 'pgbouncer'"),
        (PASSWORD, "?sslmode=disable&schema=public", "parameter 'schema'"),
        (PASSWORD, "?connect_timeout=soon", "parameter 'connect_timeout'"),
        ("a/b?hush=1", "", "percent-encode"),
        (PASSWORD, "?password=a&hush=1", "percent-encode"),
    ],
)
def test_a_urls_bad_parameter_is_named_unless_it_may_be_a_password(url, password, parameters, message):
    with pytest.raises(InputError, match=message) as refusal:
        basketsql.mine("t", db=url.replace(PASSWORD, password) + parameters, **LONG)
    assert not re.search(f"hush|{PASSWORD}", str(refusal.value))


def test_what_is_not_an_open_connection(url, table):
    with psycopg.connect(url) as connection, pytest.raises(InputError, match="not Cursor"):
        basketsql.mine(table, db=connection.cursor(), **LONG)
    with pytest.raises(EngineError, match="closed"):
        basketsql.mine(table, db=connection, **LONG)


@pytest.mark.parametrize(
    ("type", "named", "other"),
    [
        ("uuid", "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11", "b0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"),
        ("timestamp", "2020-01-02T10:00:00", "2021-01-01 00:00:00"),
        ("date", "2020-1-2", "2021-01-01"),
        ("boolean", "yes", "false"),
    ],
)
def test_typed_items_match_and_are_spelled_as_on_duckdb(postgres, duck, type, named, other):
    source = f"SELECT basket, CAST(item AS {type}) AS item FROM (VALUES (1, '{named}'), (1, '{other}')) AS v (basket, item)"
    postgres.run("SET DateStyle = 'German'")
    options = {**LONG, "min_count": 1, "antecedent": [named, "no value"], "into": f"typed_{type}"}
    found, expected = (
        basketsql.mine(source, db=each.db, **options).rules.fetchall() for each in (postgres, duck)
    )
    assert [rule[:2] for rule in found] == [expected[0][:2]]
    assert len(basketsql.show(f"typed_{type}", db=postgres.db, item=named).fetchall()) == 1
    assert postgres.run("SHOW DateStyle") == [("German, DMY",)]


@pytest.mark.floor
def test_domains_extensions_and_unsized_numbers(postgres):
    postgres.run("CREATE DOMAIN sku AS INTEGER; CREATE EXTENSION citext; CREATE EXTENSION ltree")
    rows = "(VALUES ('A', '1'), ('a', '2')) AS v (basket, item)"
    for item, expected in [("item::sku", [1, 2]), ("ARRAY[item::sku]", [1, 2]), ("item::ltree", ["1", "2"])]:
        with basketsql.mine(
            f"SELECT * FROM {rows}", db=postgres.db, basket="basket::citext", item=item, min_count=1
        ) as result:
            assert expected in [row[0] for row in result.itemsets.fetchall()]
    with basketsql.mine(
        "SELECT * FROM (VALUES (1, 1.00), (2, 1.0)) AS v (basket, item)", db=postgres.db, **LONG
    ) as result:
        assert [row[1:3] for row in result.items.fetchall()] == [("1", 2)]


@pytest.mark.parametrize(
    ("item", "written"),
    [
        ("1e-12", "0.000000000001"),
        ("1.5", "1.5"),
        ("12345678901234567.89::numeric(50, 2)", "12345678901234567.89"),
        ("1200::numeric(5, -2)", "1200"),
        ("1e40", "1" + "0" * 40),
    ],
)
def test_decimals_are_exported_as_they_are(url, item, written):
    done = cli(
        "mine",
        f"SELECT 1 AS basket, {item} AS item",
        "--db",
        url,
        *FLAGS,
        "--show",
        "itemsets",
        "--min-count=1",
        "--format",
        "csv",
    )
    assert re.search(r"[\d.]+", done.stdout)[0] == written


def test_publishing_from_an_old_snapshot_leaves_no_other_jobs_rows(postgres, table, url):
    basketsql.mine(table, db=url, **LONG, into=table, min_count=100).close()
    with psycopg.connect(url) as old:
        old.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        old.execute("SELECT 1")
        for db in (url, old):
            basketsql.mine(table, db=db, **LONG, into=table).close()
    assert postgres.run(f"SELECT count(*) FROM {table}_rules") == [(2,)]


@pytest.mark.parametrize("attach", ["CREATE INDEX ON {} (jaccard)", "GRANT SELECT (jaccard) ON {} TO PUBLIC"])
@pytest.mark.floor
def test_what_users_attach_to_a_column_is_never_lost(postgres, table, attach):
    given = {"db": postgres.db, **LONG, "into": table, "measures": "jaccard"}
    basketsql.mine(table, **given, customer="basket").close()
    postgres.run(attach.format(f"{table}_rules"))
    postgres.run(f"CREATE PUBLICATION {table} FOR TABLE {table}_items")
    basketsql.mine(table, **given).close()
    with pytest.raises(InputError, match=r"column jaccard .* depends on it"):
        basketsql.mine(table, **given, by="1 AS one")


def test_a_statement_written_without_the_database_folds_bare_names(postgres, table):
    select = basketsql.sql(f"PUBLIC.{table}", basket="BASKET", item="Item", max_length=2, dialect="postgres")
    assert len(postgres.run(select)) == 2


def test_printing_and_export(table, url, tmp_path):
    done = cli(
        "mine",
        table,
        "--db",
        url,
        *FLAGS,
        "--value",
        "basket * 1.5",
        "--into",
        table,
        "--output",
        tmp_path / "r.json",
    )
    assert "q => p" in done.stdout
    assert [
        (rule["antecedent"], rule["rule_value"]) for rule in json.loads((tmp_path / "r.json").read_text())
    ] == [(["q"], 3), (["p"], 3)]
    assert "p, q" in cli("show", table, "--db", url, "--show", "itemsets").stdout
    assert "66.7%" in cli("show", table, "--db", url, "--item", "p").stdout


def test_a_name_means_what_postgres_means_by_it(postgres, table):
    postgres.run(
        f'CREATE SCHEMA {table}; CREATE SCHEMA "{table.upper()}"; SET search_path = {table}, public; '
        f'CREATE TABLE {table}."Sales" AS SELECT 1 AS basket, 1 AS item; '
        f"CREATE TABLE {table}.sales AS SELECT 1 AS basket, 2 AS item; "
        f"CREATE TEMP TABLE sales AS SELECT 1 AS basket, 3 AS item"
    )
    for name, item in [
        ("sales", "3"),
        ("pg_temp.sales", "3"),
        (f"{table}.SALES", "2"),
        (f'{table}."Sales"', "1"),
    ]:
        assert digest(basketsql.mine(name, db=postgres.db, **LONG, min_count=1)).itemsets == {item: 1}
    with pytest.raises(InputError, match="for itself"):
        basketsql.mine("sales", db=postgres.db, **LONG, into="pg_temp.x")


def test_an_aborted_transaction_can_still_be_rolled_back(table, url):
    with psycopg.connect(url) as borrowed:
        with pytest.raises(psycopg.DataError):
            borrowed.execute("SELECT 1 / 0")
        with pytest.raises(InputError, match="roll it back"):
            basketsql.mine(table, db=borrowed, **LONG)
        borrowed.rollback()


def test_a_result_read_in_an_aborted_transaction_gives_one_error(table, url, caplog):
    with psycopg.connect(url) as borrowed, basketsql.mine(table, db=borrowed, **LONG, min_count=1) as result:
        with pytest.raises(psycopg.DataError):
            borrowed.execute("SELECT 1 / 0")
        with pytest.raises(InputError, match="roll it back"):
            result.rules.fetchall()
        borrowed.rollback()
        assert len(result.rules.fetchall()) == result.summary["rules"]
    assert not caplog.records


def test_decimals_keep_their_digits_in_a_list_of_lists(postgres):
    source = """
        SELECT who, day, 1234567890123456.11 + day * 0.01 AS item
        FROM generate_series(1, 3) AS who, generate_series(0, 1) AS day"""
    columns = {"customer": "who", "time": "day", "item": "item"}
    with basketsql.sequences(source, db=postgres.db, **columns, min_count=3) as result:
        assert [row["antecedent"] for row in records(result.rules)] == [[["1234567890123456.11"]]]


def test_a_standalone_select_writes_zoned_items_in_utc(postgres):
    postgres.run("SET TimeZone = 'Asia/Kathmandu'")
    times = ["2025-01-02 10:00:00+00", "2025-01-02 10:00:00.25+00"]
    source = f"SELECT 1 AS basket, unnest(ARRAY{times}::timestamptz[]) AS item"
    found = postgres.run(basketsql.sql(source, dialect="postgres", **LONG, min_count=1, max_length=2))
    assert {row[1] for row in found} == {" => ".join(times), " => ".join(reversed(times))}


def test_the_command_line_on_postgres(postgres, url, capsys):
    table = postgres.load(baskets_table(["pq", "pq", "p", "r"]))
    given = [table, "--db", url, "--basket=basket", "--item=item"]
    run_cli("related", *given, "--into=cli.a")
    run_cli("mine", *given, "--into=cli.b")
    for _ in range(2):
        run_cli("baskets", *given, "--holding=p", "--lacking=q", "--into=cli.c")
    assert "3 of 3 items with a list" in capsys.readouterr().out
    run_cli("suggest", "cli.b", "--db", url, "--cart=q", "--format=csv")
    assert capsys.readouterr().out.splitlines()[1].startswith("p,1.0,")
    assert postgres.run("SELECT * FROM cli.c_baskets") == [(2,)]
