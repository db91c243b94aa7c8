import json
import logging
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
from basketsql.engines.postgres import Postgres
from tests.engines.conftest import baskets_table
from tests.engines.servers import PASSWORD, free_port
from tests.helpers import COMMAND, cli, digest

LONG = {"basket": "basket", "item": "item"}
FLAGS = ["--basket", "basket", "--item", "item"]


@pytest.fixture
def table(postgres):
    return postgres.load(baskets_table(["pq", "pq", "p"]))


def test_a_role_with_only_select_and_temp(postgres, table, url):
    postgres.run(
        f"CREATE ROLE {table}_reader LOGIN PASSWORD '{PASSWORD}'; GRANT SELECT ON {table} TO {table}_reader"
    )
    theirs = url.replace("owner", f"{table}_reader")
    with basketsql.mine(table, db=theirs, **LONG) as result:
        assert list(result.rules.df()["rule"]) == ["q => p", "p => q"]
    with pytest.raises(InputError, match="may not create"):
        basketsql.mine(table, db=theirs, **LONG, into="public.denied")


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
    stem = "A" + "x" * 51
    for into in (f"My {table}.{stem}", f"my {table}.{stem.lower()}"):
        basketsql.mine(f"my {table}.order lines", db=postgres.db, **LONG, into=into).close()
    assert postgres.run(f'SELECT count(*) FROM "My {table}"."{stem}_runs"') == [(2,)]
    with pytest.raises(InputError, match="63 bytes"):
        basketsql.mine(table, db=postgres.db, **LONG, into=stem + "x")


def test_two_jobs_do_not_interleave(postgres, url):
    tables = [postgres.load(baskets_table([items] * 2)) for items in ("pq", "xyz")]
    real = Postgres.publish

    def slowly(self, *arguments):
        real(self, *arguments)
        time.sleep(0.3)

    for _ in range(2):
        with patch.object(Postgres, "publish", slowly), ThreadPoolExecutor() as jobs:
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
    real = Postgres.run

    def dying(self, statement, *parameters, **settings):
        if statement.startswith("INSERT") and "_pairs" in statement.splitlines()[0]:
            postgres.run(f"SELECT pg_terminate_backend({self._connection.info.backend_pid}, 5000)")
        return real(self, statement, *parameters, **settings)

    with patch.object(Postgres, "run", dying), pytest.raises(EngineError):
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
        ([url], 2),
        ([table, url], 2),
    ]:
        done = cli("mine", *arguments, *FLAGS)
        assert (done.returncode, done.stderr.count("\n"), PASSWORD in done.stderr) == (status, 1, False)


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
